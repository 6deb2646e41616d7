"""A player's page, and any two players side by side."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from leagues import params
from leagues.access import enter
from leagues.queries import highlights, log, matches, roster
from leagues.queries.chart import rating_chart
from leagues.queries.table import table
from ratings.history import meetings, read
from ratings.systems.base import Game

A_YEAR = 365 * 24 * 3600
OFFERED = 400


@require_safe
def player(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    visit = enter(request, address)
    league, board = visit.league, visit.board
    found = get_object_or_404(league.players, pk=pk)
    if found.merged_into_id:
        return redirect(league.url("player", found.merged_into_id) + visit.board_query)
    standings = table(league, board)
    row, ranked = standings.row(pk), standings.ranked
    leader = next((each for each in ranked if each.id != pk), None)
    context: dict[str, Any] = {"player": found, "row": row, "ranked": len(ranked), "leader": leader}
    if row:
        every = "all" in request.GET or row.state.games <= highlights.RECENT_MATCHES
        rivalries = highlights.rivalries(league, board, standings, pk, every)
        context |= {
            "chart": rating_chart(board, [row]),
            "quantities": row.system.quantities(row.state),
            "rivalries": rivalries,
            "window": None if every else highlights.RECENT_MATCHES,
            "opponents": Paginator(rivalries.opponents, 12).get_page(request.GET.get("page")),
            "page": matches.page_of(
                league, board, read.of_player(board.pk, pk), params.number(request, "before")
            ),
        }
    else:
        context["start"] = log.rated(league, board).resume(0).record(pk).rating
    return visit.render("player.html", context)


@require_POST
def this_is_me(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    visit = enter(request, address)
    get_object_or_404(visit.league.players, pk=pk)
    response = redirect(visit.league.get_absolute_url() + visit.board_query)
    if "unpin" in request.POST:
        response.delete_cookie(visit.me_cookie)
    else:
        response.set_cookie(visit.me_cookie, str(pk), A_YEAR, httponly=True, samesite="Lax")
    return response


@require_safe
def versus(request: HttpRequest, address: str) -> HttpResponse:
    visit = enter(request, address)
    league, board = visit.league, visit.board
    names = dict(roster.current(league).values_list("id", "name"))
    a, b = params.number(request, "a") or visit.me, params.number(request, "b")
    offered = [
        (pk, name) for at, (pk, name) in enumerate(names.items()) if at < OFFERED or pk in (a, b)
    ]
    context: dict[str, Any] = {"offered": offered, "chosen": {"a": a, "b": b}}
    if a in names and b in names and a != b:
        standings = table(league, board)
        rows = [row for pk in (a, b) if (row := standings.row(pk))]
        stakes = matches.stakes(league, board, Game([[a], [b]], (), day=league.today().toordinal()))
        tallies = {bool(each.together): each for each in meetings.tallies(board.pk, a, only=b)}
        context |= {
            "names": [names[a], names[b]],
            "stakes": list(zip([names[a], names[b]], stakes, strict=True)),
            "against": tallies.get(False),
            "together": tallies.get(True),
            "chart": rows and rating_chart(board, rows),
            "page": matches.page_of(
                league, board, meetings.between(board.pk, a, b), params.number(request, "before")
            ),
        }
    return visit.render("versus.html", context)
