"""Ratings derive from these models, so they can be written only inside `changing`."""

from contextvars import ContextVar
from typing import Any, TypeVar

from django.db import models

inside_change: ContextVar[bool] = ContextVar("inside_change", default=False)

M = TypeVar("M", bound=models.Model)


class OutsideChange(RuntimeError):
    pass


def _insist() -> None:
    if not inside_change.get():
        raise OutsideChange("Write through leagues.services, or the ratings would go stale.")


class GuardedQuerySet(models.QuerySet[M]):
    def update(self, **kwargs: Any) -> int:
        _insist()
        return super().update(**kwargs)

    def delete(self) -> tuple[int, dict[str, int]]:
        _insist()
        return super().delete()

    def bulk_create(self, *args: Any, **kwargs: Any) -> list[M]:
        _insist()
        return super().bulk_create(*args, **kwargs)


class Guarded(models.Model):
    objects = GuardedQuerySet.as_manager()

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        _insist()
        super().save(*args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        _insist()
        return super().delete(*args, **kwargs)
