"""The one write path."""

import datetime as dt
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal

from leagues.core import log
from leagues.core.errors import LeagueArchived, Refusal
from leagues.core.events import Event
from leagues.core.remembered_roster import roster_of
from leagues.models import AuditEntry, Board, League, Match, Via
from leagues.models.audit import WITHOUT_ACCOUNT
from leagues.models.guard import Permit, allowing_writes
from leagues.models.league import new_version
from ratings.engine import moments
from ratings.prepared import prepared

Values = dict[str, Any]

# Sent with a `change` once all its events are known, before it commits. A feature that stores
# something derived from an earlier feature's data brings it up to date here.
finishing = Signal()
# Sent with `change` last of all, once ratings are up to date, but still inside its transaction.
finished = Signal()


@dataclass(frozen=True)
class Actor:
    user: User | None
    via: Via = Via.APP
    device_id: str = ""
    player_id: int | None = None  # as whom the device is signed in
    token_id: int | None = None

    @property
    def is_trusted(self) -> bool:
        """If not, the league's `trust` and the limits on entries apply."""
        return self.via not in WITHOUT_ACCOUNT


COMMAND = Actor(None, Via.COMMAND)
CLOCK = Actor(None, Via.CLOCK)


class Change:
    """What a service works with. `league` is the locked copy, which is saved at the end."""

    def __init__(self, league: League, actor: Actor) -> None:
        self.league = league
        self.actor = actor
        self.events: list[AuditEntry] = []
        self.undoes: int | None = None  # the audit entry that this change reverses
        self.show_progress: Callable[[Iterable[Any]], Iterable[Any]] = iter  # wraps each replay
        self._stale_from: dict[int, int] = {}  # a moment, by board
        self._rules_at_start = league.rating_rules
        self._values_at_start = self._values_saved = _stored_values(league)

    @cached_property
    def boards(self) -> list[Board]:
        return log.boards_of(self.league)

    def emit(
        self,
        event: Event,
        *,
        match_id: int | None = None,
        player_id: int | None = None,
        before: Values | None = None,
        after: Values | None = None,
        is_correction: bool = False,
    ) -> AuditEntry:
        """Report what was done. A correction is what can move a rating without a new match."""
        entry = self.draft_entry(
            event,
            match_id=match_id,
            player_id=player_id,
            before=before or {},
            after=after or {},
            is_correction=is_correction,
        )
        entry.save()
        self.events.append(entry)
        return entry

    def draft_entry(self, event: Event, **details: Any) -> AuditEntry:
        """For `emit_all`."""
        actor = self.actor
        return AuditEntry(
            league=self.league,
            user=actor.user,
            via=actor.via,
            by_player=actor.player_id,
            by_token=actor.token_id,
            device_id=actor.device_id,
            event=event,
            undoes=self.undoes,
            **details,
        )

    def emit_all(self, entries: list[AuditEntry]) -> None:
        self.events += AuditEntry.objects.bulk_create(entries)

    @property
    def moves_ratings(self) -> bool:
        return bool(self._stale_from)

    def touch_match(self, match: Match) -> None:
        """Mark the boards that a match counts on as stale, from where it stands."""
        self.touch_boards_taking(match.shape, match.game_id, match.moment)

    def touch_boards_taking(self, shape: str, game: int | None, moment: int) -> None:
        for board in self.boards:
            if board.takes(shape, game):
                self.touch_board(board, moment)

    def touch_all(self, moment: int = moments.BEGINNING) -> None:
        for board in self.boards:
            self.touch_board(board, moment)

    def touch_board(self, board: Board, moment: int = moments.BEGINNING) -> None:
        self._stale_from[board.pk] = min(moment, self._stale_from.get(board.pk, moment))

    def save_league(self) -> None:
        if (values := _stored_values(self.league)) != self._values_saved:
            self.league.save()
            self._values_saved = values

    def _finish(self, permit: Permit) -> None:
        league = self.league
        if league.pk is None:  # it has been deleted
            return
        finishing.send(Change, change=self)
        if league.rating_rules != self._rules_at_start:
            self.touch_all()
        has_written = permit.is_used or _stored_values(league) != self._values_at_start
        if self.events or self._stale_from or has_written:
            league.version = new_version()
        league.save()
        if self._stale_from:
            self._recompute()
        finished.send(Change, change=self)

    def _recompute(self) -> None:
        roster, seasons = roster_of(self.league), log.seasons_of(self.league)
        for board in self.boards:
            if board.pk in self._stale_from:
                since = self._stale_from[board.pk]
                items = self.show_progress(log.items(board, since, seasons))
                log.rater_with(self.league, board, roster, seasons).recompute(items, since)


def _stored_values(league: League) -> list[str]:
    return [repr(field.value_from_object(league)) for field in League._meta.concrete_fields]


_open_changes: ContextVar[tuple[Change, ...]] = ContextVar("open_changes", default=())


@contextmanager
def changing(league: League, actor: Actor, even_archived: bool = False) -> Iterator[Change]:
    """Lock and reread a league; at the end, save it and recompute each board that was touched.

    The change, its events and the recomputation commit together or not at all. Inside an open
    change to the same league it joins that change, so ratings are recomputed once, at the very end.
    """
    open_change = _open_change_to(league)
    context = _joining(open_change, actor) if open_change else _opening(league, actor)
    with context as change:
        if change.league.archived and not even_archived:
            raise LeagueArchived
        yield change


def _open_change_to(league: League) -> Change | None:
    for change in _open_changes.get():
        if change.league.pk == league.pk:
            return change
    return None


@prepared
def _locked_league(pk: int, created_at: dt.datetime) -> QuerySet[League]:
    # SQLite ignores the row lock: its IMMEDIATE transaction already holds the only write lock.
    lockable = League.objects.select_for_update(no_key=True).order_by()
    # A restored backup may have given the id to another league.
    return lockable.filter(pk=pk, created_at=created_at)


@contextmanager
def _opening(league: League, actor: Actor) -> Iterator[Change]:
    with transaction.atomic():
        found = _locked_league(league.pk, league.created_at)
        if not found:
            raise Refusal("This league has been deleted.", code="league_deleted")
        [locked] = found
        change = Change(locked, actor)
        token = _open_changes.set((*_open_changes.get(), change))
        try:
            with allowing_writes(locked) as permit:
                yield change
                change._finish(permit)
        finally:
            _open_changes.reset(token)


@contextmanager
def _joining(change: Change, actor: Actor) -> Iterator[Change]:
    """If the inner part fails, it alone is taken back, in case the outer part carries on."""
    outer_actor, outer_undoes = change.actor, change.undoes
    event_count = len(change.events)
    change.save_league()  # so that rereading it gives what the outer part has done so far
    change.actor = actor
    try:
        with transaction.atomic():
            yield change
    except Exception:
        change.league.refresh_from_db()
        change._values_saved = _stored_values(change.league)
        change.boards = log.boards_of(change.league)
        del change.events[event_count:]
        raise
    finally:
        change.actor, change.undoes = outer_actor, outer_undoes


def set_attributes(target: object, values: Mapping[str, Any]) -> tuple[Values, Values]:
    """Returns those that changed, as they were and as they are."""
    before = {}
    after = {}
    for name, value in values.items():
        if getattr(target, name) != value:
            before[name] = getattr(target, name)
            after[name] = value
            setattr(target, name, value)
    return before, after
