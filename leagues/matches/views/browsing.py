from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from leagues.core import log, params
from leagues.core.access import get_visit_or_403
from leagues.core.match_display import display_matches, page_of_matches
from leagues.matches.services import scorekeeping
from leagues.models import Match
from ratings.engine import moments


@require_safe
def match_list(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_visit_or_403(request, address)
    league, board = visit.league, visit.board
    listed = league.matches.all() if board.is_overall else Match.objects.on_board(board)
    before, on = params.number(request, "before"), params.date(request, "on")
    if on and not before:
        before = moments.end_of(on)
    page = page_of_matches(league, board, listed, before)
    return visit.render("leagues/matches/list.html", {"page": page, "on": on, "before": before})


@require_safe
def match(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    visit = get_visit_or_403(request, address)
    league = visit.league
    found = get_object_or_404(league.matches, pk=pk)
    boards = [board for board in visit.boards if board.takes(found.shape, found.game_id)]
    if visit.board not in boards:
        visit.board = boards[0]
    [line] = display_matches(league, visit.board, [found])
    why = (
        {}
        if found.void
        else log.rater(league, visit.board).explain(
            line.result.as_rated_match(found.pk, found.moment)
        )
    )
    explained = [
        (side, seat, why[seat.id].steps, _calculator_query(why[seat.id].calculator))
        for side in line.sides
        for seat in side.seats
        if seat.id in why
    ]
    context: dict[str, object] = {
        "match": found,
        "line": line,
        "explained": explained,
        "boards": boards,
        "can_undo": visit.can_log and scorekeeping.can_undo(found, visit.actor),
    }
    context["corrected"] = (
        league.audit.filter(match_id=pk, is_correction=True).exists()
        if found.version > 1
        else False
    )
    return visit.render("leagues/matches/match.html", context)


def _calculator_query(inputs: dict[str, float | str] | None) -> str:
    return urlencode(
        {
            name: value if isinstance(value, str) else f"{round(value, 2):.12g}"
            for name, value in (inputs or {}).items()
        }
    )
