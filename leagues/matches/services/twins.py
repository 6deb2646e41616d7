"""A result that somebody has entered already: to confirm, or to ask about."""

import datetime as dt
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from leagues.core import log, roster
from leagues.core.change import Actor, Change, changing
from leagues.core.errors import Refusal
from leagues.core.events import Event
from leagues.core.results import Result
from leagues.core.trust import MAY_BE_ONE_WITHIN, Trust
from leagues.core.wording import stop_after
from leagues.matches.queries.likeness import adds_score, agrees, has_same_sides, is_same_result
from leagues.matches.queries.reviews import Answer, ReviewDisplay, display_reviews
from leagues.matches.services.reviews import add_score, confirm, withdraw
from leagues.matches.services.scorekeeping import A_FEW_MINUTES
from leagues.matches.services.states import locked_match, mark_void
from leagues.models import League, Match
from leagues.models.match import MatchQuerySet
from ratings.engine import moments
from ratings.prepared import prepared

LOOKED_BACK = 30  # matches
A_DAY = dt.timedelta(days=1)
NEEDS_THE_OTHER_SIDE = (
    "Only your opponent or an organiser can count that match for this fixture. "
    "Ask your opponent to log it on the fixture too, or tell an organiser."
)


class Twins(NamedTuple):
    """The matches that a result could be another entry of."""

    among: Q = Q()
    is_for_occasion: bool = False


ANY_MATCH = Twins()


def is_a_winners_word(league: League, actor: Actor, result: Result) -> bool:
    """That an ordinary match was a fixture's is then only the word of someone who gains by it."""
    side = result.side_of(actor.player_id)
    if side is None or actor.is_trusted or league.trust == Trust.AT_ONCE:
        return False
    return result.places[side] == min(result.places)


class MaybeLogged(Refusal):
    def __init__(
        self, message: str, twin: ReviewDisplay | None = None, sent: Result | None = None
    ) -> None:
        super().__init__(message, code="maybe_logged")
        self.twin = twin
        self.differs = self.adds_score = False
        if twin and sent:
            stored = twin.display.result
            self.differs = not agrees(sent, stored)
            self.adds_score = adds_score(sent, stored)

    @property
    def loses_nothing(self) -> bool:
        """If it is left unanswered, as the same is in already."""
        return self.twin is not None and not self.differs and not self.adds_score

    @property
    def can_be_taken_whole(self) -> bool:
        """If it is the same match, nothing that was typed needs anyone else's word."""
        if self.twin is None or self.differs:
            return False
        return not self.adds_score or Answer.COMPLETE in self.twin.answers

    @property
    def obstacle_to_occasion(self) -> str:
        """Why the sender cannot make it a fixture's result, if they cannot."""
        twin = self.twin
        if twin is None or twin.reader is None or twin.match.void or hasattr(twin.match, "fixture"):
            return ""
        if is_a_winners_word(twin.match.league, twin.reader, twin.display.result):
            return NEEDS_THE_OTHER_SIDE
        return ""

    @property
    def can_replace_twin(self) -> bool:
        """The sender's own, which says something else and has not come to count."""
        if self.twin is None or self.loses_nothing:
            return False
        return Answer.WITHDRAW in self.twin.answers


def confirm_twin(change: Change, shown: League, result: Result, twins: Twins) -> Match | None:
    """The waiting match that this result has confirmed. It asks about any other that is like it.

    `shown` is the league as the sender reads it, which says what names they see.
    """
    if not change.actor.device_id:
        return None
    if change.actor.player_id or change.league.trust != Trust.AT_ONCE:
        meetings = _meetings(change, shown, result, twins.among)
        for review in meetings:
            is_the_same = review.match.date == result.date and agrees(result, review.display.result)
            if is_the_same and _vouch_for(change, review, result):
                return review.match
        for review in reversed(meetings):
            if _is_likely_meant(review, result, twins.is_for_occasion):
                raise _question(review, result)
            if review.is_readers_entry:  # they were asked about the earlier ones then
                break
    _check_not_just_logged(change, result)
    return None


def second_account(change: Change, shown: League, match: Match, result: Result) -> bool:
    """For a result that is known to be of that match. Returns whether the two agree."""
    [review] = display_reviews(shown, [match], change.actor)
    if not has_same_sides(result, review.display.result):
        return False
    question = _question(review, result)
    if not question.differs and _vouch_for(change, review, result):
        return True
    would_lose_score = question.adds_score and review.readers_side is not None
    is_worth_asking = would_lose_score or (review.can_be_objected_to and not question.loses_nothing)
    if question.adds_score and (change.actor.is_trusted or Answer.COMPLETE in review.answers):
        add_score(change, review, result)
    elif is_worth_asking:
        raise question
    elif not question.differs:
        _note_agreement(change, review)
    return not question.differs


def keep_twin(league: League, actor: Actor, match_id: int) -> None:
    """The sender lets another's entry stand in place of their own."""
    with changing(league, actor) as change:
        [review] = display_reviews(league, [locked_match(change, match_id)], actor)
        _note_agreement(change, review)


def _note_agreement(change: Change, review: ReviewDisplay) -> None:
    """It is now this player's entry too, so its sender can no longer undo it."""
    match = review.match
    if review.readers_side is None or review.is_readers_entry or not review.sender_key:
        return
    agreements = change.league.audit.filter(match_id=match.pk, event=Event.RESULT_AGREED)
    if not agreements.exists():
        values = log.event_values(review.display.result, match.void) | {"review": match.review}
        change.emit(Event.RESULT_AGREED, match_id=match.pk, after=values)


def withdraw_in_favour_of(change: Change, match: Match, result: Result) -> Result | None:
    """If it is the sender's own, still waits, and says something else. Returns what to send."""
    [review] = display_reviews(change.league, [match], change.actor)
    if not has_same_sides(result, review.display.result):
        return None
    if not _question(review, result).can_replace_twin:
        return None
    withdraw(change, match)
    if result.date == change.league.today():  # people forget to change the date
        return result._replace(date=match.date)
    return result


def _vouch_for(change: Change, review: ReviewDisplay, result: Result) -> bool:
    """Returns whether the sender's word is one that it waits for."""
    if change.actor.is_trusted and review.match.is_waiting:
        add_score(change, review, result)
        mark_void(change, review.match, void=False)
        return True
    if Answer.CONFIRM in review.answers:
        add_score(change, review, result)
        confirm(change, review)
        return True
    return False


def _meetings(change: Change, shown: League, result: Result, among: Q) -> list[ReviewDisplay]:
    """Of the same sides, the oldest first. People forget to change the date, so it need not fit."""
    player = change.actor.player_id if change.actor.player_id in result.players else None
    theirs = change.league.matches.filter(among).newest_first()
    matches = list(theirs.waiting().played_by(int(result.players[0]))[:LOOKED_BACK])
    if player:
        latest = theirs.filter(pk__in=roster.latest_entered_with(player, LOOKED_BACK))
        matches += latest.between_days(
            result.date - MAY_BE_ONE_WITHIN, result.date + MAY_BE_ONE_WITHIN
        ).counting()
    matches.sort(key=lambda match: match.pk)
    reviews = display_reviews(shown, matches, change.actor)
    return [review for review in reviews if has_same_sides(result, review.display.result)]


def _is_likely_meant(review: ReviewDisplay, result: Result, has_occasion: bool) -> bool:
    match = review.match
    is_alike = is_same_result(result, review.display.result)
    if review.readers_side is None:  # whoever logs for others sees rematches all evening
        return match.is_waiting and is_alike and not review.is_readers_entry
    if result.game not in (None, match.game_id):
        return False
    if has_occasion:  # whose table has not moved, however the match was entered
        return True
    if review.is_readers_entry:  # sent again, perhaps, because no rating has moved
        is_out_of_sight = match.entered_at < timezone.now() - A_FEW_MINUTES
        return bool(review.sender_id) and is_alike and match.is_waiting and is_out_of_sight
    return match.is_waiting or is_alike or _could_be_misremembered(review, result)


def _could_be_misremembered(review: ReviewDisplay, result: Result) -> bool:
    """Whether someone else's different result, which counts, may still be of the same match."""
    match = review.match
    if not review.sender_key:  # an organiser's, who is seldom wrong
        return False
    is_near = abs(match.date - result.date) <= A_DAY or timezone.now() - match.entered_at <= A_DAY
    has_same_winner = is_same_result(result.without_scores(), review.display.result)
    return is_near or has_same_winner or hasattr(match, "fixture")


def _question(review: ReviewDisplay, result: Result) -> MaybeLogged:
    day = review.match.date
    text = f"“{review.display.sentence}” is in already, for {day:%A} {day.day} {day:%B}"
    if review.sender:
        text += f", from {'you' if review.is_readers_entry else review.sender}"
    if review.match.state:
        text += f", and is {review.match.state}"
    return MaybeLogged(text + stop_after(text), review, result)


@prepared
def _entered_elsewhere(
    league_id: int, start: int, end: int, device_id: str, since: dt.datetime
) -> MatchQuerySet:
    """Of the latest between two moments, those that another device has entered since a time."""
    latest = Match.objects.filter(league=league_id).between(start, end).newest_first()
    matches = Match.objects.filter(pk__in=latest[:LOOKED_BACK], entered_at__gte=since)
    by_hand = matches.counting().filter(imported_by=None, device_id__gt="")
    return by_hand.exclude(device_id=device_id)


def _check_not_just_logged(change: Change, result: Result) -> None:
    day = moments.start_of(result.date), moments.end_of(result.date)
    since = timezone.now() - A_FEW_MINUTES
    from_elsewhere = _entered_elsewhere(change.league.pk, *day, change.actor.device_id, since)
    for other_result in log.results(from_elsewhere).values():
        if is_same_result(result, other_result):
            raise MaybeLogged("Another phone logged this result in the last few minutes.")
