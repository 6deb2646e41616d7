"""Confirm, dispute, flag, accept and reject results. The league's lock gives each one outcome."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from django.utils import timezone

from leagues.core import log
from leagues.core.change import CLOCK, Actor, Change, changing, set_attributes
from leagues.core.endings import Ending
from leagues.core.errors import Refusal
from leagues.core.events import Event
from leagues.core.results import Result
from leagues.core.trust import SILENCE_CONFIRMS_AFTER, Review, Trust
from leagues.matches.queries.likeness import adds_score, completed, has_same_sides
from leagues.matches.queries.reviews import Answer, ReviewDisplay, display_reviews
from leagues.matches.services.corrections import rewrite_match
from leagues.matches.services.scorekeeping import check_limits
from leagues.matches.services.states import (
    Conflict,
    locked_match,
    mark_void,
    refer_to_organisers,
    set_state,
)
from leagues.models import League, Match
from leagues.models.match import MatchQuerySet

NOT_OPEN = {
    Answer.CONFIRM: "Only someone on another side can confirm that, from their own phone.",
    Answer.DISPUTE: "That result cannot be disputed now.",
    Answer.FLAG: "A result can be flagged by those who played it, once, for a week.",
    Answer.WITHDRAW: "Only whoever sent a result can withdraw it, while it waits.",
    Answer.CONCEDE: "Only whoever sent a result can take an opponent’s instead.",
    Answer.COMPLETE: "Only an organiser can add a score to that result now.",
}


class Objection(NamedTuple):
    reason: str = ""
    instead: Result | None = None  # the result as they have it


NO_REASON = Objection()


def answer_result(
    league: League,
    actor: Actor,
    match_id: int,
    version: int,
    answer: Answer,
    objection: Objection = NO_REASON,
) -> Match:
    """As one of its players, to the result as it was shown."""
    with changing(league, actor) as change:
        match = locked_match(change, match_id)
        if match.version != version:
            now = f"is now {match.state}" if match.state else "now counts"
            message = f"Nothing was done, as that result changed while you had it open. It {now}."
            raise Conflict(message, code="conflict")
        [review] = display_reviews(change.league, [match], actor)
        if answer not in review.answers:
            raise Refusal(NOT_OPEN[answer], code="answer_not_open")
        if answer in (Answer.CONFIRM, Answer.COMPLETE) and objection.instead:
            add_score(change, review, objection.instead)
        if answer == Answer.CONFIRM:
            confirm(change, review)
        elif answer == Answer.CONCEDE:
            _concede(change, review)
        elif answer == Answer.WITHDRAW:
            withdraw(change, match)
        elif answer != Answer.COMPLETE:
            _object(change, match, objection)
        return match


def _object(change: Change, match: Match, objection: Objection) -> None:
    """One that waits goes on waiting, and one that counts goes on counting."""
    event, review = Event.RESULT_DISPUTED, Review.DISPUTED
    if not match.is_waiting:
        check_limits(change, 1)
        event, review = Event.RESULT_FLAGGED, Review.FLAGGED
    if objection.instead and not has_same_sides(objection.instead, log.result_of(match)):
        raise Refusal("That is a result between other players.", code="other_players")
    instead = objection.instead and objection.instead._replace(note="").as_json()
    set_state(change, match, event, review, match.void, reason=objection.reason, instead=instead)


def confirm(change: Change, review: ReviewDisplay) -> None:
    """Any player could have sent what a scorekeeper sent. So it takes two sides, or the losers."""
    match, result = review.match, review.display.result
    assert review.readers_side is not None
    own_place = result.places[review.readers_side]
    came_last = min(result.places) < own_place == max(result.places)
    if match.agreed_side is not None or came_last:
        set_state(change, match, Event.RESULT_CONFIRMED, Review.NONE, void=False)
    else:
        match.agreed_side = review.readers_side
        set_state(change, match, Event.RESULT_AGREED, Review.FOR_OPPONENT, void=True)


def add_score(change: Change, review: ReviewDisplay, fuller: Result) -> None:
    """To a result that has none, from another account of it. Points can depend on it."""
    stored = review.display.result
    if adds_score(fuller, stored):
        rewrite_match(change, review.match, completed(stored, fuller), None)


def _take_objectors_result(change: Change, review: ReviewDisplay) -> None:
    """But for what the two never differed on, such as the day that it was played."""
    stored, theirs = review.display.result, review.instead
    assert theirs is not None
    result = theirs._replace(
        date=stored.date,
        time=stored.time,
        note=stored.note,
        weight=stored.weight,
        game=theirs.game or stored.game,
        ending=Ending.FRIENDLY if stored.ending == Ending.FRIENDLY else theirs.ending,
    )
    rewrite_match(change, review.match, result, None)


def _concede(change: Change, review: ReviewDisplay) -> None:
    _take_objectors_result(change, review)
    if change.league.trust == Trust.ORGANISER:
        refer_to_organisers(change, review.match, Review.FOR_ORGANISER)
    else:
        set_state(change, review.match, Event.RESULT_CONFIRMED, Review.NONE, void=False)


def side_with_objector(league: League, actor: Actor, match_id: int, version: int) -> None:
    """An organiser accepts the result that was sent instead."""
    with changing(league, actor) as change:
        [review] = display_reviews(change.league, [locked_match(change, match_id, version)], None)
        if review.instead is None:
            raise Refusal("No other result has been sent for that match.", code="conflict")
        _take_objectors_result(change, review)
        mark_void(change, review.match, void=False)


def withdraw(change: Change, match: Match) -> None:
    set_state(change, match, Event.RESULT_WITHDRAWN, Review.NONE, void=True)


def decide_results(
    league: League, actor: Actor, versions: Mapping[int, int], accepted: bool
) -> int:
    """`versions` is by match. Any that has changed since is passed over. Returns how many not."""
    decided_count = 0
    with changing(league, actor) as change:
        for match in change.league.matches.filter(pk__in=versions).oldest_first():
            if match.is_under_review and match.version == versions[match.pk]:
                mark_void(change, match, void=not accepted)
                decided_count += 1
    return decided_count


def set_trust(league: League, actor: Actor, trust: Trust) -> None:
    """Results that wait go on waiting, but none slips past organisers who have asked to approve."""
    with changing(league, actor) as change:
        before, after = set_attributes(change.league, {"trust": trust.value})
        if after:
            change.emit(Event.SETTINGS_CHANGED, before=before, after=after)
        if trust == Trust.ORGANISER:
            stop_the_clocks(change)


def stop_the_clocks(change: Change) -> None:
    """Whatever waits for an opponent goes to the organisers."""
    for match in change.league.matches.in_review(Review.FOR_OPPONENT):
        refer_to_organisers(change, match, match.review)


def confirm_unchallenged() -> int:
    """In every league. It is safe in several processes at once. Returns how many."""
    confirmed_count = 0
    overdue = _overdue(Match.objects.all())
    for league in League.objects.filter(archived=False, pk__in=overdue.values("league")):
        # A refusal here means that the league has just been archived or deleted.
        with suppress(Refusal), changing(league, CLOCK) as change:
            for match in _overdue(change.league.matches.all()).oldest_first():
                _confirm_by_silence(change, match)
                confirmed_count += not match.void
    return confirmed_count


def _overdue(matches: MatchQuerySet) -> MatchQuerySet:
    sent_by = timezone.now() - SILENCE_CONFIRMS_AFTER
    return matches.in_review(Review.FOR_OPPONENT).filter(entered_at__lte=sent_by)


def _confirm_by_silence(change: Change, match: Match) -> None:
    try:
        with changing(change.league, CLOCK):  # so that this one alone is taken back
            set_state(change, match, Event.RESULT_UNCHALLENGED, Review.NONE, void=False)
    except Refusal:  # as when the league has changed to a system that cannot rate it
        refer_to_organisers(change, match, match.review)
