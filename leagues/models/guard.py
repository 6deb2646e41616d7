"""Ratings derive from these models, so they can be written only inside `changing`."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, TypeVar

from django.db import models

M = TypeVar("M", bound=models.Model)


@dataclass
class Permit:
    league: models.Model  # the locked copy
    is_used: bool = False


_permits: ContextVar[tuple[Permit, ...]] = ContextVar("permits", default=())


class OutsideChange(RuntimeError):
    pass


@contextmanager
def allowing_writes(locked_league: models.Model) -> Iterator[Permit]:
    permit = Permit(locked_league)
    token = _permits.set((*_permits.get(), permit))
    try:
        yield permit
    finally:
        _permits.reset(token)


def require_open_change() -> None:
    if not _permits.get():
        raise OutsideChange("Write inside `changing`, or the ratings would go stale.")
    for permit in _permits.get():
        permit.is_used = True


def require_locked(league: models.Model) -> None:
    """The change saves its own copy of the league last, over whatever another copy has saved."""
    if not any(league is permit.league for permit in _permits.get()):
        raise OutsideChange("Change a league as `change.league`, or the ratings would go stale.")


class GuardedQuerySet(models.QuerySet[M]):
    def update(self, **kwargs: Any) -> int:
        require_open_change()
        return super().update(**kwargs)

    def delete(self) -> tuple[int, dict[str, int]]:
        require_open_change()
        return super().delete()

    def bulk_create(self, *args: Any, **kwargs: Any) -> list[M]:
        require_open_change()
        return super().bulk_create(*args, **kwargs)


class Guarded(models.Model):
    objects = GuardedQuerySet.as_manager()

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        require_open_change()
        super().save(*args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        require_open_change()
        return super().delete(*args, **kwargs)
