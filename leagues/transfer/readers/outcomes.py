"""Results that say who won without a score: 1-0, .5, W, X and the like."""

import re
from collections import Counter
from functools import lru_cache

from leagues.transfer.readers import cells, words

FIRST, LEVEL, SECOND = (1, 2), (1, 1), (2, 1)
Scheme = dict[str, tuple[int, int]]

_DRAWS = dict.fromkeys(words.DRAWS, LEVEL)
POINTS: Scheme = {
    "1": FIRST,
    "0.5": LEVEL,
    "0": SECOND,
    "1-0": FIRST,
    "0.5-0.5": LEVEL,
    "0-1": SECOND,
} | _DRAWS
LETTERS: Scheme = dict.fromkeys(words.WINS, FIRST) | dict.fromkeys(words.LOSSES, SECOND) | _DRAWS
SIDES: Scheme = {"1": FIRST, "2": SECOND, "0": LEVEL, "a": FIRST, "b": SECOND} | _DRAWS
GROUNDS: Scheme = (
    dict.fromkeys({"h"} | words.HOME | words.WHITE, FIRST)
    | dict.fromkeys({"a"} | words.AWAY | words.BLACK, SECOND)
    | _DRAWS
)
VICTORIES: Scheme = {
    "v": FIRST,
    "d": SECOND,
    "p": SECOND,
    "n": LEVEL,
    "e": LEVEL,
}  # French, Spanish
SIEGE: Scheme = {"s": FIRST, "n": SECOND, "u": LEVEL}
OWN_RESULTS = LETTERS, VICTORIES, SIEGE  # as one side tells them


@lru_cache(maxsize=1000)
def key(cell: str) -> str:
    """One spelling for 0,5 and .5, and for ½:½ and 1/2-1/2."""
    if (number := cells.number(cell)) is not None:
        return f"{number:g}"
    if (score := cells.score(cell)) and score.points and not score.sets:
        return "-".join(f"{points:g}" for points in score.points)
    if go := re.fullmatch(r"([bw])\+.{0,8}", cells.plain(cell)):
        return {"b": "black", "w": "white"}[go[1]]
    return cells.plain(cells.without_verb(cell))


def scheme_for(counts: Counter[str]) -> Scheme | None:
    """The way of writing that covers a column, if one does."""
    if len(counts) > 30:
        return None
    said: Counter[str] = Counter()
    for cell, count in counts.items():
        if not cells.not_a_match(cell):
            said[key(cell)] += count
    # Any other score makes 1-0 a score too. In chess, 0-0 is a double forfeit.
    scores = {cell for cell in said if cells.score(cell)} - set(POINTS)
    if scores and not (scores == {"0-0"} and said["0.5-0.5"]):
        return None
    best = max(
        (LETTERS, POINTS, SIDES, GROUNDS, VICTORIES, SIEGE),
        key=lambda scheme: sum(said[k] for k in scheme),
    )
    return best if said and sum(said[k] for k in best) >= 0.8 * said.total() else None
