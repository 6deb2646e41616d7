"""Results that say who won without a score: 1-0, .5, W, X and the like."""

import re
from collections import Counter
from functools import lru_cache

from leagues.transfer.readers import cells, words

# The places of the first side and the second.
FIRST_WINS = (1, 2)
DRAW = (1, 1)
SECOND_WINS = (2, 1)

Scheme = dict[str, tuple[int, int]]  # a way of writing results: the places, by a cell's `key`

_DRAWS = dict.fromkeys(words.DRAWS, DRAW)
POINTS: Scheme = {
    "1": FIRST_WINS,
    "0.5": DRAW,
    "0": SECOND_WINS,
    "1-0": FIRST_WINS,
    "0.5-0.5": DRAW,
    "0-1": SECOND_WINS,
    **_DRAWS,
}
LETTERS: Scheme = {
    **dict.fromkeys(words.WINS, FIRST_WINS),
    **dict.fromkeys(words.LOSSES, SECOND_WINS),
    **_DRAWS,
}
SIDES: Scheme = {
    "1": FIRST_WINS,
    "2": SECOND_WINS,
    "0": DRAW,
    "a": FIRST_WINS,
    "b": SECOND_WINS,
    **_DRAWS,
}
GROUNDS: Scheme = {
    **dict.fromkeys({"h"} | words.HOME | words.WHITE, FIRST_WINS),
    **dict.fromkeys({"a"} | words.AWAY | words.BLACK, SECOND_WINS),
    **_DRAWS,
}
SIGNS: Scheme = {"1": FIRST_WINS, "0": DRAW, "-1": SECOND_WINS}
FRENCH_OR_SPANISH: Scheme = {
    "v": FIRST_WINS,
    "d": SECOND_WINS,
    "p": SECOND_WINS,
    "n": DRAW,
    "e": DRAW,
}
GERMAN: Scheme = {"s": FIRST_WINS, "n": SECOND_WINS, "u": DRAW}

# The likeliest first.
SCHEMES = (LETTERS, POINTS, SIDES, SIGNS, GROUNDS, FRENCH_OR_SPANISH, GERMAN)
OWN_RESULTS = (LETTERS, FRENCH_OR_SPANISH, GERMAN)  # as one side tells them


@lru_cache(maxsize=1000)
def key(cell: str) -> str:
    """One spelling for 0,5 and .5, and for ½:½ and 1/2-1/2."""
    number = cells.number(cell)
    if number is not None:
        return f"{number:g}"
    score = cells.score(cell)
    if score and score.points and not score.sets:
        first, second = score.points
        return f"{first:g}-{second:g}"
    # Go writes the winner's colour and the margin, as B+R or W+3.5.
    if re.fullmatch(r"b\+.{0,8}", cells.plain(cell)):
        return "black"
    if re.fullmatch(r"w\+.{0,8}", cells.plain(cell)):
        return "white"
    return cells.plain(cells.without_verb(cell))


def scheme_for(counts: Counter[str]) -> Scheme | None:
    """The way of writing that covers a column, if one does."""
    if len(counts) > 30:
        return None
    keys: Counter[str] = Counter()
    for cell, count in counts.items():
        if not cells.why_no_match(cell) and not cells.is_retirement(cell):
            keys[key(cell)] += count
    if not keys or _holds_scores(keys):
        return None

    def cells_covered(scheme: Scheme) -> int:
        return sum(keys[spelling] for spelling in scheme)

    best = max(SCHEMES, key=cells_covered)
    if cells_covered(best) < 0.8 * keys.total():
        return None
    return best


def _holds_scores(keys: Counter[str]) -> bool:
    """Any other score makes 1-0 a score too. In chess, 0-0 is a double forfeit."""
    other_scores = {spelling for spelling in keys if cells.score(spelling)} - set(POINTS)
    is_chess = keys["0.5-0.5"] > 0
    if is_chess:
        other_scores.discard("0-0")
    return bool(other_scores)


def verdict_on_retirement(cell: str) -> tuple[int, int] | None:
    """From "W 6-4 2-1 ret." or "L (ret.)"."""
    verdict = re.split(r"[ ,:(]", cells.plain(cells.without_retirement(cell)))[0]
    if verdict in words.DRAWS:
        return None
    return LETTERS.get(verdict)


def as_place_cell(own_result: str) -> str:
    """1 for a win or a draw, and 2 for a loss. Anything else may be a place already."""
    places = (POINTS | LETTERS).get(key(own_result))
    if not places:
        return own_result
    own_place, _ = places
    return str(own_place)
