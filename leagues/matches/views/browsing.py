from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from leagues.core import log, params, roster
from leagues.core.access import Visit, get_visit_or_403
from leagues.core.match_display import (
    PAGE_SIZE,
    MatchDisplay,
    SeatDisplay,
    SideDisplay,
    display_matches,
    page_of_matches,
)
from leagues.core.names import name_key
from leagues.matches.queries.reviews import display_reviews
from leagues.matches.services import scorekeeping
from leagues.models import Match
from ratings.engine import moments

MOST_CANDIDATES = 12


class ExplainedSeat(NamedTuple):
    side: SideDisplay
    seat: SeatDisplay
    steps: list[str]
    calculator_query: str


@require_safe
def match_list(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_visit_or_403(request, address)
    context = _player_filter(visit)
    before = params.number(request, "before")
    day = params.date(request, "on")
    if day and not before:
        before = moments.end_of(day)
    if "player" in context:
        matches = log.candidates_for_page(visit.board, context["player"].id, before, PAGE_SIZE + 1)
    else:
        matches = Match.objects.taken_by(visit.board)
    if not visit.board.is_overall:  # which alone lists the void ones
        matches = matches.counting_or_waiting()
    page = page_of_matches(visit.league, visit.board, matches, before)
    context |= {"page": page, "on": day, "before": before}
    return visit.render("leagues/matches/list.html", context)


def _player_filter(visit: Visit) -> dict[str, Any]:
    """The `player` whom the address names, or else the `candidates` for what was typed."""
    typed = params.search_text(visit.request)
    wanted = params.number(visit.request, "player")
    if not typed and not wanted:
        return {}
    candidates = roster.everyone(visit.league)
    if wanted:
        candidates = [player for player in candidates if player.id == wanted]
    else:
        candidates = roster.find(visit.league, candidates, typed)
    if candidates and (len(candidates) == 1 or name_key(candidates[0].name) == name_key(typed)):
        return {"player": candidates[0], "query": candidates[0].name}
    return {"candidates": candidates[:MOST_CANDIDATES], "query": typed, "is_unsure": True}


@require_safe
def match_detail(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    visit = get_visit_or_403(request, address)
    match = get_object_or_404(visit.league.matches, pk=pk)
    boards = [board for board in visit.boards if board.takes(match.shape, match.game_id)]
    if visit.board not in boards:
        visit.board = boards[0]
    [display] = display_matches(visit.league, visit.board, [match])
    context = {
        "match": match,
        "display": display,
        "explained": _explain_seats(visit, match, display),
        "boards": boards,
        "can_undo": visit.can_enter and scorekeeping.can_undo(match, visit.actor),
        "corrected": _has_been_corrected(match),
        "is_note_private": bool(match.note) and roster.has_private_name(visit.league, match.note),
    }
    if match.is_under_review or visit.player_id in display.result.players:
        reader = visit.actor if visit.player_id else None
        [context["review"]] = display_reviews(visit.league, [match], reader)
    return visit.render("leagues/matches/match.html", context)


def _explain_seats(visit: Visit, match: Match, display: MatchDisplay) -> list[ExplainedSeat]:
    if match.void or not display.result.is_rated:
        return []
    rater = log.rater(visit.league, visit.board)
    explanations = rater.explain(display.result.as_rated_match(match.pk, match.moment))
    explained_seats = []
    for side in display.sides:
        for seat in side.seats:
            explanation = explanations[seat.id]
            query = _calculator_query(explanation.calculator or {})
            explained_seats.append(ExplainedSeat(side, seat, explanation.steps, query))
    return explained_seats


def _calculator_query(inputs: dict[str, float | str]) -> str:
    query = {}
    for name, value in inputs.items():
        if isinstance(value, str):
            query[name] = value
        else:
            query[name] = f"{round(value, 2):.12g}"
    return urlencode(query)


def _has_been_corrected(match: Match) -> bool:
    if match.version == 1:
        return False
    return match.league.audit.filter(match_id=match.pk, is_correction=True).exists()
