"""Read stored history back as records."""

from collections.abc import Collection, Iterator
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery

from ratings.history.models import History, Standing
from ratings.replay import RatingSnapshot
from ratings.systems.base import State, System

_PLAIN = len(RatingSnapshot._fields) - 1


def columns(system: System) -> list[str]:
    extras = [f"extra{at}" for at in range(len(system.extras))]
    return [*RatingSnapshot._fields[:_PLAIN], "mu", "sigma", "games", *extras]


def as_row(record: RatingSnapshot, *after: int) -> tuple[Any, ...]:
    state = record.state
    return record[:_PLAIN] + state[:3] + state.extra + after


def as_record(row: tuple[Any, ...]) -> RatingSnapshot:
    state = State(row[_PLAIN], row[_PLAIN + 1], row[_PLAIN + 2], row[_PLAIN + 3 :])
    return RatingSnapshot._make((*row[:_PLAIN], state))


def records(rows: QuerySet[History], system: System) -> list[RatingSnapshot]:
    return [as_record(row) for row in rows.values_list(*columns(system))]


def whole_history(board: int, system: System) -> Iterator[RatingSnapshot]:
    rows = History.objects.filter(board=board).order_by("moment", "player")
    return map(as_record, rows.values_list(*columns(system)).iterator())


def latest(
    board: int, system: System, before: int | None = None, players: Collection[int] | None = None
) -> dict[int, RatingSnapshot]:
    """Each player's last record, now or before a moment, found by one index look-up each."""
    standings = Standing.objects.filter(board=board)
    if players is not None:
        standings = standings.filter(player__in=players)
    if before is None:
        wanted = set(standings.values_list("moment", "player"))
    else:
        earlier = History.objects.filter(board=board, player=OuterRef("player"), moment__lt=before)
        last = Subquery(earlier.order_by("-moment").values("moment")[:1])
        wanted = set(standings.annotate(last=last).values_list("last", "player"))
    rows = History.objects.filter(board=board, moment__in={moment for moment, _ in wanted})
    return {
        row[1]: as_record(row) for row in rows.values_list(*columns(system)) if row[:2] in wanted
    }


def at_moments(board: int, system: System, moments: Collection[int]) -> list[RatingSnapshot]:
    return records(History.objects.filter(board=board, moment__in=moments), system)


def of_player(board: int, player: int) -> QuerySet[History]:
    return History.objects.filter(board=board, player=player)


def curve(board: int, system: System, last: RatingSnapshot, most: int) -> list[RatingSnapshot]:
    """A player's records up to `last`, thinned evenly to about `most`."""
    games = last.state.games
    step = -(-games // most)
    wanted = {1, *range(games, 0, -step)}
    rows = of_player(board, last.player).filter(games__in=wanted).order_by("moment")
    return records(rows, system)
