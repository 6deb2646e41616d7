"""The stateless rating API. Its views' names and docstrings go into the OpenAPI document."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import NinjaAPI, Swagger
from ninja.decorators import decorate_view

from ratings.api import limits, replies, schemas
from ratings.api.errors import ERROR_REPLIES, add_error_handlers, busy_reply, error_reply
from ratings.api.reading import Invalid, rated_match_from, replay_for
from ratings.systems import SYSTEMS
from ratings.systems.base import RatedMatch

api = NinjaAPI(
    title="Elo Leagues rating API",
    version="1",
    description=(
        "Send a log of matches, and get ratings back. It needs no key and stores nothing. "
        f"A request holds at most {limits.MAX_BODY // 2**20} MiB, {limits.MAX_MATCHES:,} matches "
        f"and {limits.MAX_PLAYERS:,} players. An error is a 4xx that names the match and field. "
        "[Back to the site](/)"
    ),
    docs=Swagger({"validatorUrl": None, "docExpansion": "full", "tryItOutEnabled": True}),
    urls_namespace="api",
)
add_error_handlers(api)


def within_limits(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Runs before the body is parsed, which is itself much of the work."""

    @wraps(view)
    def limited(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        size = int(request.headers.get("Content-Length") or 0)
        if size > limits.MAX_BODY:
            return error_reply(413, f"body: at most {limits.MAX_BODY:,} bytes")
        try:
            with limits.one_at_a_time(size > limits.LARGE_BODY):
                return view(request, **kwargs)
        except limits.Busy as error:
            return busy_reply(error)

    return limited


@api.post(
    "/rate", response={200: schemas.RateReply, **ERROR_REPLIES}, summary="Rate a log of matches"
)
@decorate_view(within_limits)
def rate(request: HttpRequest, body: schemas.RateRequest) -> HttpResponse:
    replay = replay_for(body)
    matches = []
    for index, match in enumerate(body.matches):
        matches.append(rated_match_from(match, replay.system, where=f"matches[{index}]."))
    work = limits.work(matches)
    if work > limits.MAX_WORK:
        raise Invalid(
            "matches",
            f"{work:,} units of work, of at most {limits.MAX_WORK:,}. Send the log in parts.",
        )
    if _count_players(body.players, matches) > limits.MAX_PLAYERS:
        raise Invalid("matches", f"at most {limits.MAX_PLAYERS:,} different players")
    with limits.one_at_a_time(work > limits.LARGE_WORK):
        replay.play_all(matches)
    last_day = max((match.day or 0 for match in matches), default=0)
    return JsonResponse(replies.rate_reply(replay, last_day))


def _count_players(known_players: Iterable[str], matches: list[RatedMatch]) -> int:
    players: set[object] = set(known_players)
    for match in matches:
        players.update(*match.sides)
    return len(players)


@api.post(
    "/predict", response={200: schemas.PredictReply, **ERROR_REPLIES}, summary="Forecast a match"
)
@decorate_view(within_limits)
def predict(request: HttpRequest, body: schemas.PredictRequest) -> dict[str, Any]:
    replay = replay_for(body)
    # FIDE refuses a match with no date, though a forecast makes no use of it.
    dated_match = schemas.Match(teams=body.teams, home=body.home, timestamp=0)
    match = rated_match_from(dated_match, replay.system)
    teams = []
    for side in match.sides:
        teams.append([replay.snapshot(player).state for player in side])
    chances = replay.system.forecast(teams, match.home)
    return replies.predict_reply(chances)


@api.get("/algorithms", response=schemas.AlgorithmsReply, summary="List systems and parameters")
def algorithms(request: HttpRequest) -> dict[str, Any]:
    return {"algorithms": [replies.system_listing(system) for system in SYSTEMS.values()]}
