"""Any two players side by side."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from leagues.core import log, params
from leagues.core.access import get_visit_or_403
from leagues.core.match_display import page_of_players_matches
from leagues.players.queries.chart import rating_chart
from leagues.standings.queries.table import board_table
from ratings.systems.base import RatedMatch

OFFERED = 400


@require_safe
def versus(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_visit_or_403(request, address)
    league, board = visit.league, visit.board
    names = dict(league.players.current().values_list("id", "name"))
    a, b = params.number(request, "a") or visit.me, params.number(request, "b")
    offered = [
        (pk, name) for at, (pk, name) in enumerate(names.items()) if at < OFFERED or pk in (a, b)
    ]
    context: dict[str, Any] = {"offered": offered, "chosen": {"a": a, "b": b}}
    if a in names and b in names and a != b:
        standings = board_table(league, board)
        rows = [row for pk in (a, b) if (row := standings.row(pk))]
        stakes = log.rater(league, board).stakes(
            RatedMatch([[a], [b]], (), day=league.today().toordinal())
        )
        tallies = {
            bool(each.together): each for each in log.history(league, board).tallies(a, only=b)
        }
        context |= {
            "names": [names[a], names[b]],
            "stakes": list(zip([names[a], names[b]], stakes, strict=True)),
            "against": tallies.get(False),
            "together": tallies.get(True),
            "chart": rows and rating_chart(log.history(league, board), rows),
            "page": page_of_players_matches(
                league, board, a, params.number(request, "before"), against=b
            ),
        }
    return visit.render("leagues/players/versus.html", context)
