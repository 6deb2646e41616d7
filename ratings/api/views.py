"""The stateless rating API."""

from collections.abc import Callable
from functools import wraps
from operator import itemgetter
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import URLPattern, path
from ninja import NinjaAPI, Swagger
from ninja.decorators import decorate_view
from ninja.errors import HttpError, ValidationError

from ratings.api import limits, schemas
from ratings.api.reading import TOTALS, Invalid, game_from, replay_for
from ratings.ranking import ranked
from ratings.replay import RatingSnapshot, Replay
from ratings.systems import SYSTEMS
from ratings.systems.base import Parameter, System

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
ERRORS = dict.fromkeys([400, 413, 422, 429], schemas.ErrorReply)


def error(status: int, message: str) -> HttpResponse:
    headers = {"Retry-After": "5"} if status == 429 else {}
    return JsonResponse({"error": {"message": message}}, status=status, headers=headers)


@api.exception_handler(ValidationError)
def malformed(request: HttpRequest, fault: ValidationError) -> HttpResponse:
    return error(422, schemas.first_fault(fault.errors, skip=2))


@api.exception_handler(Invalid)
def invalid(request: HttpRequest, fault: Invalid) -> HttpResponse:
    return error(422, str(fault))


@api.exception_handler(limits.Busy)
def busy(request: HttpRequest, fault: limits.Busy) -> HttpResponse:
    return error(429, str(fault))


@api.exception_handler(HttpError)
def unparsable(request: HttpRequest, fault: HttpError) -> HttpResponse:
    cause = "nested too deeply" if isinstance(fault.__cause__, RecursionError) else fault.__cause__
    return error(400, f"body: not valid JSON: {cause}")


def within_limits(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Runs before the body is parsed, which is itself much of the work."""

    @wraps(view)
    def limited(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        size = int(request.headers.get("Content-Length") or 0)
        if size > limits.MAX_BODY:
            return error(413, f"body: at most {limits.MAX_BODY:,} bytes")
        try:
            with limits.one_at_a_time(size > limits.LARGE_BODY):
                return view(request, **kwargs)
        except limits.Busy as fault:
            return busy(request, fault)

    return limited


@api.post("/rate", response={200: schemas.RateReply, **ERRORS}, summary="Rate a log of matches")
@decorate_view(within_limits)
def rate(request: HttpRequest, body: schemas.RateRequest) -> HttpResponse:
    replay = replay_for(body)
    system = replay.system
    games = [game_from(match, system, f"matches[{at}].") for at, match in enumerate(body.matches)]
    if (work := limits.work(games)) > limits.MAX_WORK:
        raise Invalid(
            "matches",
            f"{work:,} units of work, of at most {limits.MAX_WORK:,}. Send the log in parts.",
        )
    if (
        len({p for g in games for side in g.sides for p in side} | {*body.players})
        > limits.MAX_PLAYERS
    ):
        raise Invalid("matches", f"at most {limits.MAX_PLAYERS:,} different players")
    with limits.one_at_a_time(work > limits.LARGE_WORK):
        replay.play_all(games)
    return JsonResponse(
        {
            "algorithm": system.key,
            "params": system.params,
            "players": {player: _state(system, r) for player, r in replay.snapshots.items()},
            "leaderboard": _leaderboard(replay, max((game.day or 0 for game in games), default=0)),
        }
    )


def _state(system: System, record: RatingSnapshot) -> dict[str, Any]:
    names = [extra.name for extra in (*system.extras, *TOTALS)]
    values = (*record.state.extra, record.wins, record.draws, record.losses)
    return record.state._asdict() | {"extra": dict(zip(names, values, strict=True))}


def _leaderboard(replay: Replay, last_day: int) -> list[dict[str, Any]]:
    system = replay.system
    rows = [
        {
            "id": player,
            "rating": system.rating(system.on_day(r.state, last_day) if last_day else r.state),
            "games": r.state.games,
            "wins": r.wins,
            "draws": r.draws,
            "losses": r.losses,
        }
        for player, r in replay.snapshots.items()
    ]
    rows.sort(key=itemgetter("id"))
    return [{"rank": rank, **row} for rank, row in ranked(rows, itemgetter("rating"))]


@api.post("/predict", response={200: schemas.PredictReply, **ERRORS}, summary="Forecast a match")
@decorate_view(within_limits)
def predict(request: HttpRequest, body: schemas.PredictRequest) -> dict[str, Any]:
    replay = replay_for(body)
    match = schemas.Match(teams=body.teams, home=body.home, timestamp=0)
    game = game_from(match, replay.system)
    teams = [[replay.snapshot(player).state for player in side] for side in game.sides]
    chances = replay.system.forecast(teams, game.home)
    even = 1 / len(chances)
    unevenness = sum(abs(chance - even) for chance in chances) / (2 - 2 * even)
    return {"probabilities": chances, "quality": max(1 - unevenness, 0)}


@api.get("/algorithms", response=schemas.AlgorithmsReply, summary="List systems and parameters")
def algorithms(request: HttpRequest) -> dict[str, Any]:
    return {
        "algorithms": [
            {
                "name": key,
                "title": system.name,
                "description": system.good_for,
                "params": [_listing(parameter) for parameter in system.parameters],
                "extra": [_listing(extra) for extra in (*system.extras, *TOTALS)],
            }
            for key, system in SYSTEMS.items()
        ]
    }


def _listing(parameter: Parameter) -> dict[str, Any]:
    return vars(parameter) | {"description": f"{parameter.label}. {parameter.help}".strip()}


def url_patterns() -> list[Any]:
    """Under their prefix, and again at the root, where clients of the hosted API look."""
    patterns, *namespace = api.urls
    at_root = [
        path(str(each.pattern), each.callback)
        for each in patterns
        if isinstance(each, URLPattern) and each.name in ("rate", "predict", "algorithms")
    ]
    return [path("api/public/v1/", (patterns, namespace[0], namespace[1])), *at_root]
