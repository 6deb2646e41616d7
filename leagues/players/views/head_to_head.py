"""Any two players side by side."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from leagues.core import params, roster
from leagues.core.access import get_visit_or_403
from leagues.core.match_display import page_of_history
from leagues.players.queries.chart import rating_chart
from leagues.standings.queries.stakes import points_at_stake
from leagues.standings.queries.table import board_table
from ratings.history import meetings
from ratings.systems.base import RatedMatch

OFFERED = 400


@require_safe
def versus(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_visit_or_403(request, address)
    league, board = visit.league, visit.board
    names = dict(roster.current(league).values_list("id", "name"))
    a, b = params.number(request, "a") or visit.me, params.number(request, "b")
    offered = [
        (pk, name) for at, (pk, name) in enumerate(names.items()) if at < OFFERED or pk in (a, b)
    ]
    context: dict[str, Any] = {"offered": offered, "chosen": {"a": a, "b": b}}
    if a in names and b in names and a != b:
        standings = board_table(league, board)
        rows = [row for pk in (a, b) if (row := standings.row(pk))]
        stakes = points_at_stake(
            league, board, RatedMatch([[a], [b]], (), day=league.today().toordinal())
        )
        tallies = {bool(each.together): each for each in meetings.tallies(board.pk, a, only=b)}
        context |= {
            "names": [names[a], names[b]],
            "stakes": list(zip([names[a], names[b]], stakes, strict=True)),
            "against": tallies.get(False),
            "together": tallies.get(True),
            "chart": rows and rating_chart(board, rows),
            "page": page_of_history(
                league, board, meetings.between(board.pk, a, b), params.number(request, "before")
            ),
        }
    return visit.render("leagues/players/versus.html", context)
