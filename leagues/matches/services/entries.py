"""Log a match exactly once, and let the device that logged it take it back or replace it."""

from django.utils import timezone

from leagues.core import log, roster
from leagues.core.change import Actor, Change, changing
from leagues.core.errors import Refusal
from leagues.core.events import ENTRY_EVENTS, Event
from leagues.core.results import Result
from leagues.core.trust import REVIEW_OF_A_NEW_RESULT, Review, Trust
from leagues.matches.services import scorekeeping
from leagues.matches.services.checking import check_result
from leagues.matches.services.corrections import rewrite_match
from leagues.matches.services.newcomers import (
    check_no_name_is_guessed,
    newcomers_dropped_from,
    newcomers_only_in,
    record_newcomers,
    remove_newcomers,
    with_player_ids,
)
from leagues.matches.services.reviews import withdraw
from leagues.matches.services.states import mark_void
from leagues.matches.services.twins import ANY_MATCH, Twins, confirm_twin
from leagues.matches.services.writing import append_match
from leagues.models import League, Match
from leagues.models.match import MatchQuerySet
from ratings.prepared import prepared

TOO_LATE = (
    "It is too late to change that here: only this device’s latest entry can be changed, for five "
    "minutes, and until someone else answers it. An organiser can correct it."
)
AGREED = (
    "It is too late to undo that: another player in it has logged or confirmed it too. "
    "An organiser can correct it."
)
AGREEMENTS = [Event.RESULT_AGREED, Event.RESULT_CONFIRMED]


class AlreadySaved(Refusal):
    """A form that has saved one result came back with another."""

    def __init__(self, match: Match) -> None:
        super().__init__("This form has saved a match already.", code="already_saved")
        self.match = match


@prepared
def _with_key(league_id: int, key: str) -> MatchQuerySet:
    """The first test of the key lets an index be used."""
    return Match.objects.filter(league=league_id, submission_key__gt="", submission_key=key)


def saved_by(league: League, key: str) -> Match | None:
    """The match that a form with this key has saved."""
    for match in _with_key(league.pk, key):
        match.league = league
        return match
    return None


def log_match(
    league: League,
    actor: Actor,
    result: Result,
    key: str = "",
    is_rematch: bool = False,
    twins: Twins = ANY_MATCH,
) -> Match:
    """Add a match, last in its day. Sent again with the same key, it is saved once.

    Whether it counts yet goes by the league's `trust`. If it confirms a match, that is returned.
    """
    with changing(league, actor) as change:
        typed = result
        result, newcomers = with_player_ids(change, typed)
        check_result(change.league, change.boards, result)
        saved = saved_by(change.league, key)
        if saved:
            if not is_resent(saved, result):
                raise AlreadySaved(saved)
            return saved
        check_no_name_is_guessed(league, typed.players, allowed=[player.pk for player in newcomers])
        scorekeeping.check_may_send(change, result, len(newcomers))
        if not is_rematch and (twin := confirm_twin(change, league, result, twins)):
            return twin
        review = Review.NONE
        if not actor.is_trusted:
            review = REVIEW_OF_A_NEW_RESULT[Trust(change.league.trust)]
        match = append_match(change, result, key, review)
        record_newcomers(change, newcomers, match)
        _report_entry(change, match, result)
        return match


def _report_entry(change: Change, match: Match, result: Result) -> None:
    values = log.event_values(result, match.void)
    if match.is_waiting:
        change.emit(Event.RESULT_SENT, match_id=match.pk, after=values | {"review": match.review})
        return
    is_correction = result.is_rated and log.latest_rated_moment(change.league) != match.moment
    change.emit(Event.MATCH_LOGGED, match_id=match.pk, after=values, is_correction=is_correction)


def is_resent(saved: Match, result: Result) -> bool:
    """Whether this is the very result that the match was saved with."""
    league = saved.league
    saved_for_today = saved.date == timezone.localdate(saved.entered_at, league.zone)
    if saved_for_today and result.date == league.today():  # midnight may have come between
        result = result._replace(date=saved.date)
    return not saved.is_struck_out and log.result_of(saved) == result


def replace_entry(league: League, actor: Actor, result: Result, key: str) -> Match:
    """Give the match that a form has saved the result that the form now holds."""
    with changing(league, actor) as change:
        match = saved_by(change.league, key)
        if match is None or not scorekeeping.can_replace(match, actor):
            raise Refusal(TOO_LATE, code="too_late")
        new_names = [player for player in result.players if isinstance(player, str)]
        scorekeeping.check_may_send(change, result, len(new_names))
        own_newcomers = [player.pk for player in newcomers_only_in(change, match)]
        check_no_name_is_guessed(league, result.players, allowed=own_newcomers)
        new_moment = log.moment_for(match, result.date, after=None)
        match.agreed_side = result.side_of(actor.player_id)
        rewrite_match(change, match, result, new_moment)
        remove_newcomers(change, newcomers_dropped_from(change, match))
        return match


def undo_own_entry(league: League, actor: Actor, match_id: int) -> list[str]:
    """Returns the names of the newcomers who went with it."""
    with changing(league, actor) as change:
        match = change.league.matches.counting_or_waiting().filter(pk=match_id).first()
        if match is None:  # the reply to an earlier tap was lost
            return []
        if not scorekeeping.can_undo(match, actor):
            is_agreed = change.league.audit.filter(match_id=match_id, event__in=AGREEMENTS).exists()
            raise Refusal(AGREED if is_agreed else TOO_LATE, code="too_late")
        logging_entry = change.league.audit.get(match_id=match_id, event__in=ENTRY_EVENTS)
        change.undoes = logging_entry.pk
        if match.is_waiting:
            withdraw(change, match)
        else:
            mark_void(change, match, void=True)
        newcomers = newcomers_only_in(change, match)
        names = roster.names(league, [player.pk for player in newcomers])
        if newcomers:  # even a void match would hold them on the roster
            match.delete()
        remove_newcomers(change, newcomers)
        return list(names.values())
