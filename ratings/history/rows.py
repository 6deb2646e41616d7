"""A snapshot as a row of the history table, and back. Plain tuples, since there are millions."""

from collections.abc import Iterable, Iterator
from typing import Any

from ratings.replay import RatingSnapshot
from ratings.systems.base import State, System

Row = tuple[Any, ...]

# A row holds the snapshot's own fields, then its state's, then the system's extras.
_OWN_COLUMNS = [name for name in RatingSnapshot._fields if name != "state"]
_STATE_COLUMNS = [name for name in State._fields if name != "extra"]
_STATE_STARTS = len(_OWN_COLUMNS)
_EXTRAS_START = _STATE_STARTS + len(_STATE_COLUMNS)


def columns(system: System) -> list[str]:
    extras = [f"extra{index}" for index in range(len(system.extras))]
    return [*_OWN_COLUMNS, *_STATE_COLUMNS, *extras]


def as_rows(snapshots: Iterable[RatingSnapshot], *more_columns: Any) -> Iterator[Row]:
    for snapshot in snapshots:
        mu, sigma, games, extra = snapshot.state
        yield snapshot[:_STATE_STARTS] + ((mu, sigma, games) + extra + more_columns)  # noqa: RUF005


def as_snapshot(row: Row) -> RatingSnapshot:
    mu, sigma, games = row[_STATE_STARTS:_EXTRAS_START]
    state = State(mu, sigma, games, row[_EXTRAS_START:])
    return RatingSnapshot._make((*row[:_STATE_STARTS], state))
