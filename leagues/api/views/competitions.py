"""The views' names and docstrings go into the OpenAPI document."""

import datetime as dt
from typing import Any

from django.http import HttpResponse
from ninja import Query, Router

from leagues.api.callers import Caller, CallersRequest
from leagues.api.errors import not_found
from leagues.api.queries.competitions import competition_page, competition_reply
from leagues.api.queries.finding import find_game, find_teams
from leagues.api.schemas import competitions as schemas
from leagues.api.schemas.common import Page, Paging
from leagues.api.views.replying import IDEMPOTENCY_KEY, check_query, replies, reply
from leagues.competitions.queries.loading import CompetitionState
from leagues.competitions.services.at_once import start_at_once
from leagues.competitions.services.evenings import end_evening
from leagues.competitions.services.results import keep_as_played, reopen_after
from leagues.competitions.services.rounds import pair_round
from leagues.competitions.services.setting_up import set_cut_short
from leagues.models import Competition
from leagues.models.competition import CLUB_NIGHT
from ratings.database import snapshot

router = Router(tags=["competitions"])


@router.get("/competitions", response=replies(Page[schemas.CompetitionSummary]))
def list_competitions(request: CallersRequest, paging: Query[Paging]) -> HttpResponse:
    """The newest first."""
    check_query(request, paging)
    return reply(competition_page(request.auth.league, paging))


@router.post("/competitions", response=replies(schemas.Competition, 201))
def start(
    request: CallersRequest, body: schemas.NewCompetition, key: str = IDEMPOTENCY_KEY
) -> HttpResponse:
    """It starts at once. In a format that pairs as it goes, pair the first round next."""
    caller = request.auth
    teams = find_teams(caller.league, body.entrants, "entrants")
    options = _options(caller, body)
    competition = start_at_once(
        caller.league, caller.actor, body.name, body.format, teams, caller.own_key(key), **options
    )
    return _competition_reply(caller, competition.pk, status=201)


def _options(caller: Caller, body: schemas.NewCompetition) -> dict[str, Any]:
    options = body.settings.model_dump(exclude_none=True)
    if "colours" in body.settings.model_fields_set:  # where null is a choice
        options["colours"] = body.settings.colours
    if "score_points" in options:
        options["score_points"] = [list(row.values()) for row in options["score_points"]]
    if body.deadline:
        options["deadline"] = dt.date.fromisoformat(body.deadline)
    return options | {"game": find_game(caller.boards, body.game), "is_rated": body.rated}


@router.get("/competitions/{int:competition_id}", response=replies(schemas.Competition))
def get_competition(request: CallersRequest, competition_id: int) -> HttpResponse:
    return _competition_reply(request.auth, competition_id)


@router.post(
    "/competitions/{int:competition_id}/rounds", response=replies(schemas.Competition, 201)
)
def pair_next_round(
    request: CallersRequest, competition_id: int, body: schemas.NextRound | None = None
) -> HttpResponse:
    """In a Swiss, an Americano or a Mexicano. A club night pairs itself."""
    caller, wanted = request.auth, body or schemas.NextRound()
    competition = _get_competition(caller, competition_id)
    if competition.format != CLUB_NIGHT:
        with snapshot():
            next_number = len(CompetitionState(competition).progress.rounds) + 1
        pair_round(competition, caller.actor, wanted.round or next_number, wanted.loosely)
    return _competition_reply(caller, competition_id, status=201)


@router.post("/competitions/{int:competition_id}/bracket", response=replies(schemas.Competition))
def settle(request: CallersRequest, competition_id: int, body: schemas.Settling) -> HttpResponse:
    """Answer one of its `contradictions`."""
    caller = request.auth
    answer = keep_as_played if body.answer == "keep" else reopen_after
    answer(_get_competition(caller, competition_id), caller.actor, body.key)
    return _competition_reply(caller, competition_id)


@router.post("/competitions/{int:competition_id}/end", response=replies(schemas.Competition))
def end(request: CallersRequest, competition_id: int) -> HttpResponse:
    """As it stands. One whose fixtures are all played ends by itself."""
    caller = request.auth
    competition = _get_competition(caller, competition_id)
    if competition.format == CLUB_NIGHT:
        end_evening(competition, caller.actor)
    elif not competition.is_finished:
        set_cut_short(competition, caller.actor, True)
    return _competition_reply(caller, competition_id)


def _get_competition(caller: Caller, competition_id: int) -> Competition:
    competition = caller.league.competitions.started().filter(pk=competition_id).first()
    if competition is None:
        raise not_found("competition")
    return competition


def _competition_reply(caller: Caller, competition_id: int, status: int = 200) -> HttpResponse:
    with snapshot():
        return reply(competition_reply(_get_competition(caller, competition_id)), status)
