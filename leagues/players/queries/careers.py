"""What a player's page reads of their history, remembered until that history changes."""

from typing import NamedTuple

from ratings.engine import BoardHistory, RatingSnapshot, Tally, UnlikelyWin
from ratings.memo import Memo

BEST_WINS = 3
CHART_POINTS = 100  # shared between its lines
MOST_REMEMBERED = 15_000  # tallies and points, in each process


class Career(NamedTuple):
    """Threads share it, so none may change it."""

    last: RatingSnapshot
    curve: list[RatingSnapshot]
    tallies: list[Tally]
    best_wins: list[UnlikelyWin]


_careers: Memo[Career] = Memo(MOST_REMEMBERED, lambda each: len(each.tallies) + CHART_POINTS)


def career_up_to(history: BoardHistory, last: RatingSnapshot, window: int) -> Career:
    """The tallies and wins are of the last `window` matches.

    A table's snapshot stays the very same object until its player's history is written again.
    """
    key = history.board, last.player, window
    career = _careers.get(key)
    if career is None or career.last is not last:
        career = Career(
            last,
            curve=history.curve(last, CHART_POINTS),
            tallies=history.tallies(last.player, window),
            best_wins=history.unlikeliest_wins(BEST_WINS, window, last.player),
        )
        _careers.keep(key, career)
    return career
