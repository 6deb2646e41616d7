"""What makes a player's or a league's page worth coming back to."""

from typing import NamedTuple

from leagues.models import Board, League, Match
from leagues.queries import log
from leagues.queries.matches import Line, lines
from leagues.queries.table import Row, Table
from ratings.history import meetings, read
from ratings.history.meetings import Tally
from ratings.history.models import History

RECENT_MATCHES = 200  # of a player's, unless all are asked for; it keeps the page's cost flat
RECENT_ROWS = 200  # of a league's history, in which to look for upsets
UPSET_BELOW = 0.4
SHOWN = 3


class Other(NamedTuple):
    name: str
    tally: Tally


class Rivalries(NamedTuple):
    opponents: list[Other]  # the most played first
    partners: list[Other]  # the furthest above expectation first
    bogey: Other | None
    best_wins: list[tuple[float, Line]]


def rivalries(league: League, board: Board, table: Table, player: int, every: bool) -> Rivalries:
    last = meetings.EVERY if every else RECENT_MATCHES
    names = {row.id: row.name for row in table.rows}
    met = [Other(names[each.other], each) for each in meetings.tallies(board.pk, player, last)]
    opponents = sorted(
        (o for o in met if not o.tally.together), key=lambda o: (-o.tally.games, o.name)
    )
    partners = sorted(
        (o for o in met if o.tally.together), key=lambda o: (-o.tally.surprise, o.name)
    )
    # One upset does not make a bogey opponent.
    troubling = [o for o in opponents if o.tally.games >= 3 and o.tally.surprise <= -1.5]
    bogey = min(troubling, key=lambda other: other.tally.surprise, default=None)
    wins = meetings.unlikeliest_wins(read.of_player(board.pk, player), last)[:SHOWN]
    told = _lines_by_id(league, None, [match for _, match in wins])
    return Rivalries(opponents, partners[:5], bogey, [(chance, told[pk]) for chance, pk in wins])


class News(NamedTuple):
    results: list[Line]
    climbers: list[Row]
    upsets: list[tuple[float, Line]]


def news(league: League, board: Board, table: Table) -> News:
    """The table's rows must have their movement."""
    recent = list(log.matches_of(board).order_by("-moment").values_list("id", flat=True)[:4])
    wins = meetings.unlikeliest_wins(History.objects.filter(board=board.pk), RECENT_ROWS)[:8]
    told = _lines_by_id(league, board, recent + [match for _, match in wins])
    # Among many sides every winner was unlikely, so the bar falls with their number.
    upsets = [(c, told[pk]) for c, pk in wins if c * len(told[pk].result.sides) < 2 * UPSET_BELOW]
    climbers = sorted(
        (row for row in table.ranked if (row.movement or 0) > 0),
        key=lambda row: -(row.movement or 0),
    )
    return News([told[pk] for pk in recent], climbers[:SHOWN], upsets[:SHOWN])


def _lines_by_id(league: League, board: Board | None, ids: list[int]) -> dict[int, Line]:
    matches = list(Match.objects.filter(pk__in=ids))
    return dict(zip([match.pk for match in matches], lines(league, board, matches), strict=True))
