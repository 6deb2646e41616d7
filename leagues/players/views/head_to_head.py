"""Any two players side by side."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from leagues.core import log, params
from leagues.core.access import Visit, get_visit_or_403
from leagues.core.match_display import page_of_players_matches
from leagues.core.remembered_roster import Roster, roster_of
from leagues.players.queries.careers import CHART_POINTS
from leagues.players.queries.chart import rating_chart
from leagues.players.queries.rivalries import start_of_recent_meetings
from leagues.standings.queries.table import opening_of, table_from_snapshots
from ratings.engine import moments
from ratings.systems.base import RatedMatch

OFFERED = 400  # players in each list, besides the two who are chosen


@require_safe
def versus(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_visit_or_403(request, address)
    roster = roster_of(visit.league)
    everyone = roster.choices
    one = params.number(request, "a") or visit.me
    other = params.number(request, "b")

    chosen = [player for player in everyone[OFFERED:] if player.id in (one, other)]
    offered = everyone[:OFFERED] + chosen
    context: dict[str, Any] = {"offered": offered, "chosen": {"a": one, "b": other}}
    if one and other and one != other and roster.is_current(one) and roster.is_current(other):
        context |= _comparison(visit, roster, one, other)
    return visit.render("leagues/players/versus.html", context)


def _comparison(visit: Visit, roster: Roster, one: int, other: int) -> dict[str, Any]:
    league, board = visit.league, visit.board
    seasons = log.seasons_of(league)
    rater = log.rater_with(league, board, roster, seasons)
    names = [roster.names[one], roster.names[other]]
    next_match = RatedMatch([[one], [other]], places=(), day=league.today().toordinal())
    now = log.end_of_present(league, seasons)
    before = params.number(visit.request, "before")
    context: dict[str, Any] = {
        "names": names,
        "sport": visit.sport,
        "stakes": list(zip(names, rater.stakes(next_match, now), strict=True)),
        "page": page_of_players_matches(league, board, one, before, other, roster.names),
    }
    snapshots = rater.standings(now, players=[one, other])
    since = None
    if "all" not in visit.request.GET:
        since = start_of_recent_meetings(rater.history, snapshots)
    context["since"] = since
    first_moment = moments.start_of(since) if since else moments.BEGINNING
    for tally in rater.history.tallies_between(one, other, first_moment):
        context["together" if tally.together else "against"] = tally

    latest = log.latest_date(league)
    table = table_from_snapshots(league, snapshots, latest, None, opening_of(rater, None))
    rows = [row for row in (table.row(one), table.row(other)) if row]
    if rows:
        points = CHART_POINTS // len(rows)
        curves = [(row, rater.history.curve(row.snapshot, points)) for row in rows]
        context["chart"] = rating_chart(curves)
    return context
