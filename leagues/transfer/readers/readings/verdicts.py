"""Which columns could say outright who won a row's match."""

import re
from collections.abc import Iterator

from leagues.transfer.readers import cells, outcomes, words
from leagues.transfer.readers.columns import Column, names_in, sampled_rows
from leagues.transfer.readers.readings.lineups import Lineup
from leagues.transfer.readers.readings.reading import Decider, Weight, of_kind, without
from leagues.transfer.readers.readings.tallies import one_each

SAYS_WHO_WON = {"winner", "result", "score"}
_A_TEAM = re.compile(r"(?i)(team |side |pair )?[12ab]")


def propose(lineup: Lineup, free: list[Column]) -> Iterator[Decider]:
    yield from _places(lineup, free)
    for column in free:
        is_about_losers = "loser" in column.concepts and "winner" not in column.concepts
        if is_about_losers or column.concepts & {"other", "rating", "place", "set"}:
            continue
        other_numbers = of_kind("number", without([column], free))
        if len(lineup.sides) == 2 and _holds_outcomes(column, other_numbers):
            verdict = _as_outcome(column)
        else:
            verdict = _as_winner(column, lineup, other_numbers)
        if verdict.weight:
            yield verdict


def _places(lineup: Lineup, free: list[Column]) -> Iterator[Decider]:
    """Places in a match start from 1 in every row, unlike rankings."""
    columns = [column for column in free if "place" in column.concepts]
    if len(columns) != len(lineup.sides):
        return
    have_a_first = [1 in map(cells.place, row) for row in sampled_rows(columns)]
    if sum(have_a_first) > 0.8 * len(have_a_first):
        yield Decider(one_each("place", columns, lineup), Weight.STATED)


def _holds_outcomes(column: Column, other_numbers: list[Column]) -> bool:
    """W and L, or 1 and 0. Under "Winner", 1 and 2 name a side instead."""
    if not column.scheme or column.kind == "score":
        return False
    if set(column.counts) <= {"x", "X"} and not column.title:  # as in 3 x 1
        return False
    if column.kind == "number" and any(_are_a_pair(column, other) for other in other_numbers):
        return False
    if "winner" not in column.concepts or column.scheme in outcomes.OWN_RESULTS:
        return True
    asks_whether = column.says({"won", "win"}) and column.scheme is outcomes.POINTS
    return asks_whether and not _count_wins(other_numbers)


def _are_a_pair(column: Column, other: Column) -> bool:
    """Then each is half of a score, however low the numbers are."""
    if not column.title:
        return abs(other.index - column.index) <= 2
    return bool(column.subject) and column.subject == other.subject


def _count_wins(numbers: list[Column]) -> bool:
    """Beside "Lost", the numbers under "Won" are a score."""
    return any(column.concepts & {"winner", "loser"} for column in numbers)


def _as_outcome(column: Column) -> Decider:
    verdict = Decider({column: "outcome"}, _weight_as_outcome(column))
    if verdict.weight == Weight.UNKNOWN and column.title:
        return verdict._replace(doubt=f"Does {column.label} say who won?")
    return verdict


def _weight_as_outcome(column: Column) -> Weight:
    """An outcome is the first side's. Yes and no count only under a title such as "Won?"."""
    if _is_a_sides_score(column) or _is_the_second_sides(column):
        return Weight.NONE
    if column.concepts & SAYS_WHO_WON or _title_lists_the_outcomes(column):
        return Weight.STATED
    if column.concepts or words.YES_OR_NO.intersection(map(cells.plain, column.counts)):
        return Weight.NONE
    if column.scheme is outcomes.LETTERS:
        return Weight.LIKELY
    if column.title and column.kind == "number":
        return Weight.NONE
    return Weight.UNKNOWN


def _is_a_sides_score(column: Column) -> bool:
    return "score" in column.concepts and bool(column.markers) and column.kind == "number"


def _is_the_second_sides(column: Column) -> bool:
    return column.side == "2" or column.numbers[:1] == ["2"]


def _title_lists_the_outcomes(column: Column) -> bool:
    """As "V/D" does."""
    spellings = set(column.scheme or ())
    return len(spellings.intersection(column.tokens)) > 1


def _as_winner(column: Column, lineup: Lineup, other_numbers: list[Column]) -> Decider:
    roles = {column: "winner"}
    if column.kind not in ("text", "number") or not _suits_the_sides(column, lineup):
        return Decider(roles, Weight.NONE)
    if _is_titled_as_winner(column, len(lineup.sides), other_numbers):
        return Decider(roles, Weight.STATED)
    if column.kind == "number" or column.share_naming_one_of(lineup.columns) <= 0.6:
        return Decider(roles, Weight.NONE)
    if column.concepts & SAYS_WHO_WON:
        return Decider(roles, Weight.STATED)
    if not column.title:
        return Decider(roles, Weight.LIKELY)
    doubt = f"{column.label} keeps naming one of the players. Is it the winner?"
    return Decider(roles, Weight.UNKNOWN, doubt=doubt)


def _is_titled_as_winner(column: Column, side_count: int, other_numbers: list[Column]) -> bool:
    if "winner" not in column.concepts or column.concepts & {"score", "points"}:
        return False
    if column.kind == "text":
        return column.is_plain or bool(column.scheme)
    _, highest = column.value_range
    return highest <= side_count and not _count_wins(other_numbers)


def _suits_the_sides(winner: Column, lineup: Lineup) -> bool:
    """Under "Player 1" to "Player 4", it was doubles if the winner is a team or half of the row."""
    columns = lineup.columns
    half, odd_one = divmod(len(columns), 2)
    markers = {column.marker for column in columns} - {""}
    titles_tell = any(column.side for column in columns) or 0 < len(markers) < len(columns)
    if half < 2 or odd_one or titles_tell:
        return True
    halves_named = sum(map(winner.share_naming_one_of, [columns[:half], columns[half:]]))
    names_a_half = halves_named <= 1 and winner.mostly(_names_several, 0.85)
    is_doubles = names_a_half or winner.mostly(_A_TEAM.fullmatch, 0.85)
    return is_doubles == (len(lineup.sides) == 2)


def _names_several(cell: str) -> bool:
    return len(names_in(cell)) > 1
