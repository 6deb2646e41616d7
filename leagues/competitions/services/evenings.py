"""Start an evening, change how it is played, call a game off, and end it."""

from collections.abc import Collection, Mapping
from typing import Any

from django.utils.dateformat import format as format_date

from leagues.competitions.queries.loading import CompetitionState
from leagues.competitions.queries.open_fixtures import tonights_evening
from leagues.competitions.services.dealing import deal
from leagues.competitions.services.editing import Edit, editing
from leagues.competitions.services.entrants import NewEntrant, check_entrants, store_entrants
from leagues.competitions.services.presence import (
    MOST_PRESENT,
    come_and_go,
    require_running,
    with_ids,
)
from leagues.competitions.services.setting_up import checked, put_options
from leagues.core.change import Actor, Change, changing
from leagues.core.errors import Refusal
from leagues.core.events import Event
from leagues.core.results import Ref
from leagues.matches.services.scorekeeping import check_limits
from leagues.models import Competition, Fixture, League
from leagues.models.competition import CLUB_NIGHT, MAX_EVENINGS


def start_evening(
    league: League, actor: Actor, players: Collection[Ref], **options: Any
) -> Competition:
    """`options` are its `game`, `tables`, `team_size` and `by_rounds`."""
    with changing(league, actor) as change:
        if tonights_evening(change.league):
            message = "Another phone has just started the evening. Save again to join these to it."
            raise Refusal(message, code="evening_on")
        check_limits(change, 1)
        fewest = 2 * options.get("team_size", 1)
        if not fewest <= len(players) <= MOST_PRESENT:
            message = f"Tick from {fewest} to {MOST_PRESENT} people."
            raise Refusal(message, "here", code="entrant_count")
        _put_earlier_evenings_away(change)
        today = change.league.today()
        evening = Competition(league=change.league, format=CLUB_NIGHT, started_on=today)
        put_options(evening, {"name": f"Club night, {format_date(today, 'j M Y')}", **options})
        entrants = [NewEntrant((player,)) for player in with_ids(league, actor, players)]
        check_entrants(change.league, entrants, already_in=set())
        store_entrants(evening, entrants, after=0)
        edit = Edit(change, checked(evening))
        edit.emit(Event.EVENING_STARTED, entrant_count=len(entrants))
        deal(edit)
        return evening


def _put_earlier_evenings_away(change: Change) -> None:
    """One that was never ended is now, and one in which nothing was played is not kept."""
    evenings = change.league.competitions.evenings()
    for lapsed in evenings.filter(is_cut_short=False):
        _forget_those_who_never_played(CompetitionState(lapsed))
    evenings.filter(is_cut_short=False).update(is_cut_short=True, is_finished=True)
    latest = evenings.first()
    if latest and not latest.fixtures.exclude(match=None).exists():
        latest.delete()
    if evenings.count() >= MAX_EVENINGS:
        message = f"A league holds at most {MAX_EVENINGS:,} evenings. Delete an old one first."
        raise Refusal(message, code="too_many_competitions")


def _forget_those_who_never_played(state: CompetitionState) -> None:
    """Someone ticked by mistake, such as a duplicate, can then be merged or removed."""
    fixtures = state.progress.fixtures.values()
    with_matches = [each for each in fixtures if state.rows[each.number].match_id]
    if not with_matches:
        return
    kept = {number for each in with_matches for number in (*each.paired, *each.everyone)}
    gone = state.progress.withdrawn - kept
    theirs = [each.number for each in fixtures if each.paired & gone]
    state.competition.fixtures.filter(number__in=theirs).delete()
    state.competition.entrants.filter(number__in=gone).delete()


def change_evening(
    evening: Competition,
    actor: Actor,
    coming: Collection[Ref],
    going: Collection[int],
    options: Mapping[str, Any],
) -> None:
    """Who is there, and how the games to come are played."""
    with editing(evening, actor) as edit:
        require_running(edit)
        if not (coming or going or options):
            return
        come_and_go(edit, with_ids(evening.league, actor, coming), going)
        if options:
            put_options(edit.competition, options)
            checked(edit.competition)
            values = dict(options)
            if "game" in values:
                values["game"] = edit.competition.game and edit.competition.game.name
            edit.emit(Event.COMPETITION_CHANGED, **values)
        deal(edit.again())


def call_off(evening: Competition, actor: Actor, number: int) -> None:
    """A game that will not be played. Its table and its players are free again."""
    with editing(evening, actor) as edit:
        require_running(edit)
        fixture = edit.state.fixture(number)
        if not fixture.is_to_play:
            raise Refusal("That game has a result already.", code="conflict")
        if not fixture.facts.is_postponed:
            Fixture.objects.filter(pk=edit.state.rows[number].pk).update(is_postponed=True)
            edit.emit(Event.GAME_CALLED_OFF, entrants=edit.state.players_in(fixture))
            deal(edit.again())


def end_evening(evening: Competition, actor: Actor) -> None:
    with editing(evening, actor) as edit:
        if edit.competition.is_on_tonight:
            require_running(edit)
            _forget_those_who_never_played(edit.state)
            edit.competition.is_cut_short = True
            edit.competition.save()
            edit.emit(Event.EVENING_ENDED)


def evening_to_resume(league: League) -> Competition | None:
    """The latest, if it was ended only lately."""
    if not league.has_recent_evening or tonights_evening(league):
        return None
    return league.competitions.evenings().first()


def resume_evening(evening: Competition, actor: Actor) -> None:
    with editing(evening, actor) as edit:
        if edit.competition.is_on_tonight:
            return
        if edit.competition != evening_to_resume(edit.change.league):
            raise Refusal("It is too late to carry on with that evening.", code="evening_ended")
        edit.competition.is_cut_short = False
        edit.competition.save()
        edit.emit(Event.COMPETITION_RESUMED)
        deal(edit.again())
