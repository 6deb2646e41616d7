"""The views' names and docstrings go into the OpenAPI document."""

from django.http import HttpResponse
from ninja import Query, Router

from leagues.api.callers import Caller, CallersRequest
from leagues.api.errors import not_found
from leagues.api.queries.matches import match_page, match_replies
from leagues.api.queries.results import changes_in, corrected, result_from
from leagues.api.schemas import matches as schemas
from leagues.api.schemas.common import Page
from leagues.api.views.replying import IDEMPOTENCY_KEY, check_query, replies, reply
from leagues.competitions.services.logging import log_entry
from leagues.core import log
from leagues.core.change import changing
from leagues.core.errors import Refusal
from leagues.matches.services.corrections import correct_match, set_void
from leagues.matches.services.entries import AlreadySaved
from leagues.matches.services.occasions import NO_OCCASION, Entry, WhichOccasion
from leagues.models import Match
from ratings.database import snapshot

router = Router(tags=["matches"])


@router.get("/matches", response=replies(Page[schemas.Match]))
def list_matches(request: CallersRequest, wanted: Query[schemas.MatchFilter]) -> HttpResponse:
    """The newest first."""
    check_query(request, wanted)
    return reply(match_page(request.auth.league, request.auth.boards, wanted))


@router.post("/matches", response=replies(schemas.Match, 201))
def log_match(
    request: CallersRequest,
    body: schemas.NewMatch,
    key: str = IDEMPOTENCY_KEY,
) -> HttpResponse:
    """Sent again with the same key, it is saved once."""
    caller = request.auth
    result = result_from(caller.league, caller.boards, body.teams, body)
    entry = Entry(result, caller.own_key(key), occasion=str(body.fixture or NO_OCCASION))
    try:
        logged = log_entry(caller.league, caller.actor, entry)
    except AlreadySaved as refusal:
        message = f"It saved match {refusal.match.pk}, which is not, or is no longer, this result."
        raise Refusal(message, "Idempotency-Key", code=refusal.code) from refusal
    except WhichOccasion as refusal:
        raise Refusal(str(refusal), "fixture", code="does_not_fit") from refusal
    return _match_reply(caller, logged.match.pk, status=201)


@router.get("/matches/{int:match_id}", response=replies(schemas.Match))
def get_match(request: CallersRequest, match_id: int) -> HttpResponse:
    return _match_reply(request.auth, match_id)


@router.patch("/matches/{int:match_id}", response=replies(schemas.Match))
def correct(request: CallersRequest, match_id: int, body: schemas.Correction) -> HttpResponse:
    """Every later rating follows."""
    caller = request.auth
    with changing(caller.league, caller.actor) as change:
        match = _at_version(caller, match_id, body.version)
        [as_it_stands] = match_replies(change.league, change.boards[0], [match])
        given = changes_in(body, as_it_stands)
        result = corrected(change.league, change.boards, log.result_of(match), given)
        correct_match(caller.league, caller.actor, match_id, body.version, result)
    return _match_reply(caller, match_id)


@router.post("/matches/{int:match_id}/void", response=replies(schemas.Match))
def void(request: CallersRequest, match_id: int, body: schemas.Versioned) -> HttpResponse:
    """It rejects one that waits or is flagged."""
    return _set_void(request.auth, match_id, body.version, is_void=True)


@router.post("/matches/{int:match_id}/restore", response=replies(schemas.Match))
def restore(request: CallersRequest, match_id: int, body: schemas.Versioned) -> HttpResponse:
    """It accepts one that waits or is flagged."""
    return _set_void(request.auth, match_id, body.version, is_void=False)


def _set_void(caller: Caller, match_id: int, version: int, is_void: bool) -> HttpResponse:
    _at_version(caller, match_id, version)
    set_void(caller.league, caller.actor, [match_id], is_void, version)
    return _match_reply(caller, match_id)


def _at_version(caller: Caller, match_id: int, version: int) -> Match:
    match = _get_match(caller, match_id)
    if match.version != version:
        message = f"The match has changed, and is at version {match.version}. Read it again."
        raise Refusal(message, "version", code="conflict")
    return match


def _get_match(caller: Caller, match_id: int) -> Match:
    match = caller.league.matches.filter(pk=match_id).first()
    if match is None:
        raise not_found("match")
    return match


def _match_reply(caller: Caller, match_id: int, status: int = 200) -> HttpResponse:
    with snapshot():
        [content] = match_replies(caller.league, caller.boards[0], [_get_match(caller, match_id)])
    return reply(content, status)
