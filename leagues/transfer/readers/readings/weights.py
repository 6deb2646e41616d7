"""Whether a column could hold scores, and how surely its title says that they decide a match."""

from leagues.transfer.readers import words
from leagues.transfer.readers.columns import Column
from leagues.transfer.readers.readings.reading import Weight

NOT_SCORES = {"other", "rating", "match", "born", "date", "time", "weight", "place", "draw", "tags"}
ABOUT_SCORES = {"score", "points", "result", "set", "game", "total"}
TIE_BREAKS = {"tiebreak", "tb"}


def could_be_a_score(column: Column) -> bool:
    """One side's, as a number."""
    return column.kind == "number" and not column.concepts & NOT_SCORES and not column.counts_up


def could_be_both_scores(column: Column) -> bool:
    """In one cell, as 11-7. A tie-break's points do not change who won a numbered set."""
    if column.kind not in ("score", "time") or column.concepts & (NOT_SCORES - {"match"}):
        return False
    return not column.says({"id"}) and not (column.says(TIE_BREAKS) and column.numbers)


def weight_of(column: Column) -> Weight:
    if not column.is_plain:
        return Weight.LIKELY if column.concepts & ABOUT_SCORES else Weight.UNKNOWN
    if column.says(words.SET_TALLIES):
        return Weight.SETS
    if column.concepts & {"points", "total"}:
        return Weight.POINTS
    if column.concepts & (ABOUT_SCORES | {"winner", "loser"}):
        return Weight.SCORE
    return Weight.LIKELY
