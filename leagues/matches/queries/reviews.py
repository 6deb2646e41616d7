"""Who sent a result, who has questioned it, and what a player may say to it."""

import datetime as dt
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from django.utils import timezone

from leagues.core import roster
from leagues.core.change import Actor
from leagues.core.events import ENTRY_EVENTS, Event
from leagues.core.match_display import MatchDisplay, display_matches
from leagues.core.results import Result
from leagues.core.senders import Sender
from leagues.core.trust import (
    FLAGGED_WITHIN,
    MAY_BE_ONE_WITHIN,
    OPEN,
    SILENCE_CONFIRMS_AFTER,
    Review,
    Trust,
)
from leagues.matches.queries.likeness import adds_score, agrees, has_same_sides
from leagues.models import AuditEntry, Board, League, Match
from leagues.models.audit import WITHOUT_ACCOUNT

OBJECTIONS = (Event.RESULT_DISPUTED, Event.RESULT_FLAGGED)


class Answer(StrEnum):
    CONFIRM = "confirm"
    DISPUTE = "dispute"
    FLAG = "flag"
    WITHDRAW = "withdraw"
    CONCEDE = "concede"  # that the result which was sent instead is right
    COMPLETE = "complete"  # with the score that it lacks


@dataclass
class ReviewDisplay:
    match: Match
    display: MatchDisplay
    reader: Actor | None
    entry: AuditEntry | None = None  # an imported match has none
    objection: AuditEntry | None = None
    # Players, as they are since any merge.
    sender_id: int | None = None
    objector_id: int | None = None
    changer_id: int | None = None  # the last to correct it, if that was a player

    @property
    def reading_player(self) -> int | None:
        return self.reader.player_id if self.reader else None

    @property
    def readers_side(self) -> int | None:
        return self.display.result.side_of(self.reading_player)

    @property
    def readers_change(self) -> float | None:
        snapshot = self.display.snapshots.get(self.reading_player)
        return snapshot.change if snapshot else None

    @property
    def is_readers_entry(self) -> bool:
        if self.reader is None:
            return False
        if self.sender_id:
            return self.sender_id == self.reader.player_id
        return self.is_from_readers_device

    @property
    def answers(self) -> set[Answer]:
        """Those that are open to the reader."""
        match = self.match
        if self.reader is None or self.readers_side is None or match.league.archived:
            return set()
        if self.is_readers_entry and self._is_countered_by_an_opponent:
            return {Answer.CONCEDE, Answer.WITHDRAW} if match.is_waiting else {Answer.CONCEDE}
        if match.is_waiting:
            return self._answers_while_it_waits()
        return self._answers_once_it_counts()

    def _answers_while_it_waits(self) -> set[Answer]:
        if self.is_readers_entry:
            return {Answer.WITHDRAW}
        if self.match.review == Review.DISPUTED:
            return set()
        if self.awaits_readers_side and not self.is_from_readers_device:
            return {Answer.CONFIRM, Answer.DISPUTE, Answer.COMPLETE}
        if self.readers_side == self.match.agreed_side:
            return {Answer.DISPUTE}
        return {Answer.DISPUTE, Answer.COMPLETE}

    def _answers_once_it_counts(self) -> set[Answer]:
        if not self._can_be_flagged:
            return set()
        # Its sender could as well have typed the score at first.
        may_add_score = self.is_readers_entry or self.readers_side != self.match.agreed_side
        if may_add_score and self.match.league.trust == Trust.AT_ONCE:
            return {Answer.FLAG, Answer.COMPLETE}
        return {Answer.FLAG}

    @property
    def awaits_readers_side(self) -> bool:
        is_on_another_side = self.readers_side not in (None, self.match.agreed_side)
        return self.match.review == Review.FOR_OPPONENT and is_on_another_side

    @property
    def is_from_readers_device(self) -> bool:
        return self.reader is not None and self.match.device_id == self.reader.device_id

    @property
    def can_be_objected_to(self) -> bool:
        return not self.answers.isdisjoint([Answer.DISPUTE, Answer.FLAG])

    @property
    def instead(self) -> Result | None:
        """What the objector sent, while that is still to be decided."""
        if self.objection is None or "instead" not in self.objection.after:
            return None
        if self.match.review not in (Review.DISPUTED, Review.FLAGGED):
            return None
        theirs = Result.from_json(self.objection.after["instead"])
        stored = self.display.result
        is_taken = agrees(theirs, stored) and not adds_score(theirs, stored)
        return theirs if has_same_sides(theirs, stored) and not is_taken else None

    @property
    def is_senders_second_thought(self) -> bool:
        return self.instead is not None and self.objector_id == self.sender_id

    @property
    def needs_readers_answer(self) -> bool:
        return not self.answers.isdisjoint([Answer.CONFIRM, Answer.CONCEDE])

    @property
    def _is_countered_by_an_opponent(self) -> bool:
        objectors_side = self.display.result.side_of(self.objector_id)
        if self.instead is None or self.objection is None or objectors_side == self.readers_side:
            return False
        return self.objection.device_id != self.match.device_id

    @property
    def _can_be_flagged(self) -> bool:
        match = self.match
        is_recent = timezone.now() - match.entered_at <= FLAGGED_WITHIN
        return is_recent and self.entry is not None and not match.void and not match.review

    @property
    def confirms_itself_at(self) -> dt.datetime:
        return self.match.entered_at + SILENCE_CONFIRMS_AFTER

    @property
    def sender(self) -> str:
        if self.entry is None:
            return ""
        if self.entry.by_token:
            return "a program"
        if self.entry.via not in WITHOUT_ACCOUNT:
            return "an organiser"
        return self.display.name(self.sender_id) if self.sender_id else "a scorekeeper"

    @property
    def sender_key(self) -> str:
        """For the audit trail, unless an organiser sent it."""
        sender = self.entry and Sender.of(self.entry)
        return sender.key if sender else ""

    @property
    def changer(self) -> str:
        if self.changer_id in (None, self.sender_id):
            return ""
        return self.display.name(self.changer_id)

    @property
    def has_possible_double(self) -> bool:
        """It takes a query."""
        match, sides = self.match, self.display.result.sides
        if len(sides) < 2:
            return False
        days = (match.date - MAY_BE_ONE_WITHIN, match.date + MAY_BE_ONE_WITHIN)
        near = match.league.matches.between_days(*days).counting_or_waiting()
        one, other = (int(side.players[0]) for side in sides[:2])
        return near.filter(shape=match.shape).played_by(one, other).exclude(pk=match.pk).exists()

    @property
    def objector(self) -> str:
        return self.display.name(self.objector_id) if self.objector_id else "A player"

    @property
    def reason(self) -> str:
        """Only for organisers and those who played."""
        if self.objection is None:
            return ""
        if self.match.league.is_for_public and self.readers_side is None:
            return ""
        values = self.objection.after
        if "instead" in values:
            return replace(self.display, result=Result.from_json(values["instead"])).sentence
        return str(values.get("reason", ""))


def display_reviews(
    league: League, matches: Iterable[Match], reader: Actor | None, board: Board | None = None
) -> list[ReviewDisplay]:
    matches = list(matches)
    if not matches:
        return []
    events = (*ENTRY_EVENTS, *OBJECTIONS, Event.MATCH_CORRECTED)
    # Not by league, or SQLite would go through its whole trail.
    of_matches = AuditEntry.objects.filter(match_id__in=[match.pk for match in matches])
    entries = list(of_matches.filter(event__in=events).order_by("id"))
    kept = roster.kept_players(league)
    displays = display_matches(league, board, matches, roster.names(league))
    reviews = {}
    for match, display in zip(matches, displays, strict=True):
        reviews[match.pk] = ReviewDisplay(match, display, reader)
    for entry in entries:
        review = reviews[entry.match_id or 0]
        player = kept.get(entry.by_player or 0, entry.by_player)
        if entry.event in OBJECTIONS:
            review.objection, review.objector_id = entry, player
        elif entry.event == Event.MATCH_CORRECTED:
            review.changer_id = player
        else:
            review.entry, review.sender_id = entry, player
    return list(reviews.values())


def entered_lately(league: League, player: int, most: int) -> list[Match]:
    """A player's matches that are still open, or that could be flagged. The latest entry first."""
    latest = Match.objects.filter(pk__in=roster.latest_entered_with(player, most))
    recent = latest.filter(imported_by=None, entered_at__gte=timezone.now() - FLAGGED_WITHIN)
    still_open = league.matches.in_review(*OPEN).played_by(player).order_by("-id")[:most]
    return sorted({*recent, *still_open}, key=lambda match: -match.pk)
