"""The one write path."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from leagues.core import log
from leagues.core.errors import Refusal
from leagues.models import Action, AuditEntry, Board, League, Via
from leagues.models.guard import inside_change
from ratings.history.write import recompute


@dataclass(frozen=True)
class Actor:
    user: User | None
    via: Via = Via.APP
    device: str = ""


COMMAND = Actor(None, Via.COMMAND)
ARCHIVED = "This league is archived. An organiser can reopen it under Sharing."


@dataclass
class Change:
    league: League
    actor: Actor
    undoes: int | None = None  # the audit entry that this change reverses
    stale_from: dict[int, int] = field(default_factory=dict)  # a moment, by board
    watch: Callable[[Iterable[Any]], Iterable[Any]] = (
        iter  # sees the events go by, to show progress
    )

    @cached_property
    def boards(self) -> list[Board]:
        return list(self.league.boards.all())

    def touch(self, moment: int, shape: str, game: int | None) -> None:
        """Mark the boards that a match of this kind counts on as stale from a moment."""
        for board in self.boards:
            if board.takes(shape, game):
                self.touch_board(board, moment)

    def touch_board(self, board: Board, moment: int = 0) -> None:
        self.stale_from[board.pk] = min(moment, self.stale_from.get(board.pk, moment))

    def touch_all(self, moment: int = 0) -> None:
        for board in self.boards:
            self.touch_board(board, moment)

    def record(self, action: Action, **details: Any) -> AuditEntry:
        return AuditEntry.objects.create(
            league=self.league,
            user=self.actor.user,
            via=self.actor.via,
            action=action,
            undoes=self.undoes,
            **details,
        )


@contextmanager
def changing(league: League, actor: Actor, even_archived: bool = False) -> Iterator[Change]:
    """Lock and reread a league; at the end, save it and recompute from the earliest point touched.

    The change, its audit entries and the recomputation commit together or not at all.
    """
    with transaction.atomic():
        # SQLite ignores the row lock: its IMMEDIATE transaction already holds the only write lock.
        locked = League.objects.select_for_update(no_key=True).filter(pk=league.pk).first()
        if locked is None:
            raise Refusal("This league has been deleted.")
        if locked.archived and not even_archived:
            raise Refusal(ARCHIVED)
        change = Change(locked, actor)
        token = inside_change.set(True)
        try:
            yield change
        finally:
            inside_change.reset(token)
        if locked.pk:  # it has none once deleted
            locked.save()
            for board in change.boards:
                if (since := change.stale_from.get(board.pk)) is not None:
                    recompute(
                        log.rated(locked, board), change.watch(log.events(board, since)), since
                    )


def set_attributes(target: object, values: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Set attributes, and return those that changed as they were and as they are."""
    after = {name: value for name, value in values.items() if getattr(target, name) != value}
    before = {name: getattr(target, name) for name in after}
    for name, value in after.items():
        setattr(target, name, value)
    return before, after
