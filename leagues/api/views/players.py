"""The views' names and docstrings go into the OpenAPI document."""

from typing import Any

from django.http import HttpResponse
from ninja import Query, Router

from leagues.api.callers import Caller, CallersRequest
from leagues.api.errors import not_found
from leagues.api.queries import players as queries
from leagues.api.schemas import players as schemas
from leagues.api.schemas.common import Page, Paging
from leagues.api.views.replying import check_query, replies, reply
from leagues.core.change import changing
from leagues.core.errors import Refusal
from leagues.core.roster import kept_player
from leagues.core.tags import SEPARATOR
from leagues.models import Player
from leagues.players.services.roster import add_players, edit_player

router = Router(tags=["players"])


@router.get("/standings", response=replies(schemas.Standings))
def standings(request: CallersRequest, wanted: Query[schemas.StandingsFilter]) -> HttpResponse:
    """The leaderboard, and then those who are not ranked."""
    check_query(request, wanted)
    return reply(queries.standings_page(request.auth.league, request.auth.boards, wanted))


@router.get("/players", response=replies(Page[schemas.Player]))
def list_players(request: CallersRequest, paging: Query[Paging]) -> HttpResponse:
    check_query(request, paging)
    return reply(queries.player_page(request.auth.league, paging))


@router.post("/players", response=replies(schemas.Player, 201))
def add_player(request: CallersRequest, body: schemas.NewPlayer) -> HttpResponse:
    caller = request.auth
    details = _as_stored(body)
    public_name = details.pop("public_name", "")
    with changing(caller.league, caller.actor):
        [player] = add_players(caller.league, caller.actor, [details])
        if public_name:  # which has checks of its own
            edit_player(caller.league, caller.actor, player.pk, public_name=public_name)
    return _player_reply(caller, player.pk, status=201)


@router.get("/players/{int:player_id}", response=replies(schemas.PlayerWithHistory))
def get_player(
    request: CallersRequest, player_id: int, wanted: Query[schemas.HistoryFilter]
) -> HttpResponse:
    """With their history, the newest first. A merged duplicate's id gives whoever was kept."""
    check_query(request, wanted)
    caller = request.auth
    player = _get_player(caller, player_id)
    return reply(queries.player_with_history(caller.league, caller.boards, player, wanted))


@router.patch("/players/{int:player_id}", response=replies(schemas.Player))
def change_player(
    request: CallersRequest, player_id: int, body: schemas.PlayerChange
) -> HttpResponse:
    caller = request.auth
    player = _get_player(caller, player_id)
    [as_it_stands] = queries.player_replies(caller.league, [player])
    if body.shown_as not in (None, as_it_stands["shown_as"]):
        raise Refusal("To change this, give `public_name`.", "shown_as", code="invalid")
    edit_player(caller.league, caller.actor, player.pk, **_as_stored(body))
    return _player_reply(caller, player_id)


def _as_stored(body: schemas.PlayerDetails) -> dict[str, Any]:
    details = body.model_dump(include=set(schemas.NewPlayer.model_fields), exclude_unset=True)
    if "tags" in details:
        details["tags"] = SEPARATOR.join(body.tags)
    if "public_name" in details:
        details["public_name"] = body.public_name or ""
    if details.get("name") is None:
        details.pop("name", None)
    return details


def _get_player(caller: Caller, player_id: int) -> Player:
    player = caller.league.players.filter(pk=player_id).first()
    if player is None:
        raise not_found("player")
    return kept_player(player)


def _player_reply(caller: Caller, player_id: int, status: int = 200) -> HttpResponse:
    [content] = queries.player_replies(caller.league, [_get_player(caller, player_id)])
    return reply(content, status)
