"""Any two players side by side."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from leagues.core import log, params
from leagues.core.access import Visit, get_visit_or_403
from leagues.core.match_display import PLAYERS_PAGE_SIZE, page_of_players_matches
from leagues.core.remembered_roster import Roster, roster_of
from leagues.players.queries.careers import curve_up_to, shared_record
from leagues.players.queries.chart import rating_chart
from leagues.standings.queries.table import opening_of, table_from_snapshots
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
    everyone = rater.standings(now)
    snapshots = {player: everyone[player] for player in (one, other) if player in everyone}
    before = params.number(visit.request, "before")
    is_whole = "all" in visit.request.GET
    record = shared_record(rater.history, list(snapshots.values()), is_whole, before)
    unrated = log.latest_unrated(board, one, before, PLAYERS_PAGE_SIZE + 1, against=other)

    context: dict[str, Any] = {
        "names": names,
        "sport": visit.sport,
        "stakes": list(zip(names, rater.stakes(next_match, now), strict=True)),
        "page": page_of_players_matches(
            league, board, one, record.meetings + unrated, roster.names
        ),
        "since": record.since,
    }
    for tally in record.tallies:
        context["together" if tally.together else "against"] = tally
    if snapshots:
        latest = log.latest_date(league)
        table = table_from_snapshots(league, snapshots, latest, None, opening_of(rater, None))
        curves = []
        for row in table.rows_of(list(snapshots)):
            curves.append((row, curve_up_to(rater.history, row.snapshot, lines=len(snapshots))))
        context["chart"] = rating_chart(curves)
    return context
