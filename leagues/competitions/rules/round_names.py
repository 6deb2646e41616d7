"""What rounds and groups are called."""

from collections.abc import Collection
from string import ascii_uppercase

from leagues.competitions.rules.values import Round, Stage

LAST_ROUNDS = ["Final", "Semi-final", "Quarter-final"]


def round_names(rounds: Collection[Round]) -> dict[Round, str]:
    last = {each.stage: each.number for each in sorted(rounds)}
    return {each: _name(each, last) for each in rounds}


def _name(round_: Round, last: dict[Stage, int]) -> str:
    to_go = last[round_.stage] - round_.number
    match round_.stage:
        case Stage.TABLE:
            return f"Round {round_.number}"
        case Stage.THIRD:
            return "Third place"
        case Stage.FINAL:
            return "Final" if round_.number == 1 else "Second final"
        case Stage.MAIN if Stage.FINAL not in last:
            return LAST_ROUNDS[to_go] if to_go < len(LAST_ROUNDS) else f"Last {2 ** (to_go + 1)}"
        case _:
            half = "Winners’" if round_.stage == Stage.MAIN else "Losers’"
            return f"{half} round {round_.number}" if to_go else f"{half} final"


def group_name(group: int) -> str:
    """A to Z, and then AA onwards."""
    laps, letter = divmod(group - 1, len(ascii_uppercase))
    prefix = ascii_uppercase[laps - 1] if laps else ""
    return f"Group {prefix}{ascii_uppercase[letter]}"


def box_name(box: int) -> str:
    return f"Box {box}"
