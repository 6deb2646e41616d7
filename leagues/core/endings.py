"""How a match ended. The codes are stored and exported: never change one."""

import re
from enum import StrEnum


class Ending(StrEnum):
    PLAYED = "played"
    RETIRED = "retired"
    WALKOVER = "walkover"
    NO_RESULT = "no_result"
    FRIENDLY = "friendly"
    # A co-operative game, which has one side.
    ALL_WON = "all_won"
    ALL_LOST = "all_lost"


RATED = (Ending.PLAYED, Ending.RETIRED)
CO_OPERATIVE = (Ending.ALL_WON, Ending.ALL_LOST)
UNFINISHED = (Ending.RETIRED, Ending.NO_RESULT)  # any score is only how things stood
CONCEDED = (Ending.RETIRED, Ending.WALKOVER)  # one side gave the match to the other

NAMES = {
    Ending.PLAYED: "played",
    Ending.RETIRED: "retired",
    Ending.WALKOVER: "walkover",
    Ending.NO_RESULT: "no result",
    Ending.FRIENDLY: "friendly",
    Ending.ALL_WON: "co-op",
    Ending.ALL_LOST: "co-op",
}

_MARKS = {
    Ending.RETIRED: r"ret(?:'?d|ired)?|rtd",
    Ending.WALKOVER: r"w ?[/.]? ?o|walk-?over",
    Ending.NO_RESULT: r"abd|abn|abandoned|no result",
    Ending.FRIENDLY: r"friendly",
}
_ANY_MARK = "|".join(f"(?P<{ending}>{pattern})" for ending, pattern in _MARKS.items())
_MARK_AT_END = re.compile(rf"(?<![^\W\d])\(?(?:{_ANY_MARK})\.?\)?\.?$", re.IGNORECASE)


def split_ending(score: str) -> tuple[str, Ending | None]:
    """A score as people write it, such as "6-4 2-1 ret." or "w/o", without its ending; and that."""
    score = score.strip()
    mark = _MARK_AT_END.search(score)
    if mark is None:
        return score, None
    return score[: mark.start()].rstrip(" ,;"), Ending(str(mark.lastgroup))
