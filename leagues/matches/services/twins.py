"""A result that somebody has entered already: to confirm, or to ask about."""

import datetime as dt

from django.db.models import Q
from django.utils import timezone

from leagues.core import log
from leagues.core.change import Change
from leagues.core.errors import Refusal
from leagues.core.results import Result
from leagues.core.trust import WAITING, Trust
from leagues.matches.queries.likeness import agrees, has_same_sides, is_same_result
from leagues.matches.queries.reviews import Answer, ReviewDisplay, display_reviews
from leagues.matches.services.reviews import confirm
from leagues.matches.services.scorekeeping import A_FEW_MINUTES
from leagues.matches.services.states import mark_void
from leagues.models import League, Match

LOOKED_BACK = 30  # matches
A_DAY = dt.timedelta(days=1)
ANY_MATCH = Q()


class MaybeLogged(Refusal):
    def __init__(self, message: str, twin: ReviewDisplay | None = None, differs: bool = False):
        super().__init__(message, code="maybe_logged")
        self.twin = twin
        self.differs = differs


def confirm_twin(change: Change, shown: League, result: Result, among: Q) -> Match | None:
    """The waiting match that this result has confirmed. It asks about any other that is like it.

    `shown` is the league as the sender reads it, which says what names they see.
    """
    if not change.actor.device_id:
        return None
    if change.actor.player_id or change.league.trust != Trust.AT_ONCE:
        meetings = _meetings(change, shown, result, among)
        for review in meetings:
            is_the_same = review.match.date == result.date and agrees(result, review.display.result)
            if is_the_same and _vouch_for(change, review):
                return review.match
        for review in reversed(meetings):
            if _is_likely_meant(review, result):
                raise _question(review, result)
    _check_not_just_logged(change, result)
    return None


def answer_waiting(change: Change, shown: League, waiting: Match, result: Result) -> bool:
    """For a result that is known to be of that match. Returns whether the two agree."""
    [review] = display_reviews(shown, [waiting], change.actor)
    if agrees(result, review.display.result):
        _vouch_for(change, review)
        return True
    if has_same_sides(result, review.display.result) and Answer.DISPUTE in review.answers:
        raise _question(review, result)
    return False


def _vouch_for(change: Change, review: ReviewDisplay) -> bool:
    """Returns whether the sender's word is one that it waits for."""
    if change.actor.is_trusted and review.match.is_waiting:
        mark_void(change, review.match, void=False)
        return True
    if Answer.CONFIRM in review.answers:
        confirm(change, review)
        return True
    return False


def _meetings(change: Change, shown: League, result: Result, among: Q) -> list[ReviewDisplay]:
    """Of the same sides, the oldest first. People forget to change the date, so it need not fit."""
    theirs = change.league.matches.filter(among).played_by(int(result.players[0])).newest_first()
    near = theirs.between_days(result.date - A_DAY, result.date + A_DAY).counting()
    matches = [*near[:LOOKED_BACK], *theirs.in_review(*WAITING)[:LOOKED_BACK]]
    matches.sort(key=lambda match: match.moment)
    reviews = display_reviews(shown, matches, change.actor)
    return [review for review in reviews if has_same_sides(result, review.display.result)]


def _is_likely_meant(review: ReviewDisplay, result: Result) -> bool:
    match = review.match
    is_alike = is_same_result(result, review.display.result)
    if review.is_readers_entry:  # sent again, perhaps, because no rating has moved
        is_out_of_sight = match.entered_at < timezone.now() - A_FEW_MINUTES
        return bool(review.sender_id) and match.is_waiting and is_alike and is_out_of_sight
    if review.readers_side is None:  # whoever logs for others sees rematches all evening
        return match.is_waiting and is_alike
    return is_alike or match.is_waiting


def _question(review: ReviewDisplay, result: Result) -> MaybeLogged:
    day = review.match.date
    text = f"“{review.display.sentence}” is in already, for {day:%A} {day.day} {day:%B}"
    if review.sender:
        text += f", from {'you' if review.is_readers_entry else review.sender}"
    if review.match.state:
        text += f", and is {review.match.state}"
    return MaybeLogged(f"{text}.", review, differs=not agrees(result, review.display.result))


def _check_not_just_logged(change: Change, result: Result) -> None:
    latest = change.league.matches.on_day(result.date).newest_first()[:LOOKED_BACK]
    from_elsewhere = [match for match in latest if _is_just_in_from_elsewhere(match, change)]
    for other_result in log.results(from_elsewhere).values():
        if is_same_result(result, other_result):
            raise MaybeLogged("Another phone logged this result in the last few minutes.")


def _is_just_in_from_elsewhere(match: Match, change: Change) -> bool:
    if match.void or match.imported_by:
        return False
    if match.device_id in ("", change.actor.device_id):
        return False
    return match.entered_at >= timezone.now() - A_FEW_MINUTES
