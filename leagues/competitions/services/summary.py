"""The little that is stored of a competition's progress: its places, and who has which table.

It spares lists and players' pages from reading every competition whole. It is brought up to date
at the end of each change that could have moved it, whichever feature made that change.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from django.db.models import Q, QuerySet

from leagues.competitions.formats import FORMATS
from leagues.competitions.queries.loading import CompetitionState
from leagues.competitions.queries.open_fixtures import tonights_evening
from leagues.competitions.rules.seating import Waiting, playable, seat
from leagues.competitions.services.dealing import deal
from leagues.competitions.services.editing import Edit
from leagues.core.change import Change
from leagues.core.events import (
    COMPETITION_EVENTS,
    ENTRY_EVENTS,
    MATCH_EVENTS,
    MERGE_EVENTS,
    SWEEP_EVENTS,
    Event,
)
from leagues.models import AuditEntry, Competition, Entrant, Fixture, League
from leagues.models.competition import CLUB_NIGHT
from ratings.prepared import prepared

OF_ONE_MATCH = set(MATCH_EVENTS).difference(ENTRY_EVENTS)
OF_ANY_MATCHES = (
    *MERGE_EVENTS,
    *SWEEP_EVENTS,
    Event.IMPORT_DONE,
    Event.IMPORT_UNDONE,
    Event.PLAYER_REMOVED,  # undoing a newcomer's entry deletes its match
    Event.RATINGS_REBUILT,
    Event.RESULTS_TURNED,
)
MOST_MATCHES_NAMED = 500  # in one query


class Reach(NamedTuple):
    """What a change has altered."""

    competitions: set[int]
    matches: set[int | None]
    is_wide: bool  # it could have moved any competition


_moved: WeakKeyDictionary[Change, list[CompetitionState]] = WeakKeyDictionary()


def competitions_moved_by(change: Change) -> list[CompetitionState]:
    """As they were read at its end, for whoever would otherwise read them again."""
    return _moved.get(change, [])


def bring_up_to_date(change: Change, **signal: Any) -> None:
    league = change.league
    reach = _reach_of(change.events)
    if reach.competitions or reach.is_wide:
        league.has_competitions = bool(_first_started(league.pk))
    if reach.matches and league.has_recent_evening:
        _deal_after_corrections(change, reach.matches)
    if not (reach.competitions or reach.is_wide or (reach.matches and league.has_competitions)):
        return
    states = _states_within(league, reach)
    _moved[change] = states
    for state in states:
        _store_places(state)
    if states or reach.competitions:
        _give_out_tables(league, states)


@prepared
def _first_started(league_id: int) -> Iterable[tuple[int]]:
    return Competition.objects.filter(league=league_id).named().started().values_list("id")[:1]


def _deal_after_corrections(change: Change, matches: set[int | None]) -> None:
    """A match that counts again frees its table."""
    evening = tonights_evening(change.league)
    if evening and matches.intersection(evening.fixtures.values_list("match", flat=True)):
        deal(Edit(change, CompetitionState(evening)))


def _reach_of(events: Iterable[AuditEntry]) -> Reach:
    competitions = set()
    matches = set()
    is_wide = False
    for entry in events:
        if entry.event in COMPETITION_EVENTS:
            competitions.add(entry.after["competition"])
        elif entry.event in OF_ONE_MATCH:
            matches.add(entry.match_id)
        elif _could_move_any(entry):
            is_wide = True
    return Reach(competitions, matches, is_wide)


def _states_within(league: League, reach: Reach) -> list[CompetitionState]:
    if reach.is_wide or len(reach.matches) > MOST_MATCHES_NAMED:
        competitions = _all_that_can_move(league.pk, reach.competitions)
    else:
        competitions = _named_or_linked(league.pk, reach.competitions, reach.matches)
    for competition in competitions:
        competition.league = league
    return list(map(CompetitionState, competitions))


@prepared
def _all_that_can_move(league_id: int, named: set[int]) -> QuerySet[Competition]:
    """Evenings that are over are many, and have no places."""
    is_over = Q(format=CLUB_NIGHT, is_finished=True)
    return Competition.objects.filter(Q(pk__in=named) | ~is_over, league=league_id).started()


@prepared
def _named_or_linked(
    league_id: int, named: set[int], matches: set[int | None]
) -> QuerySet[Competition]:
    linked = Fixture.objects.filter(match__in=matches).values("competition")
    return Competition.objects.filter(
        Q(pk__in=named) | Q(pk__in=linked), league=league_id
    ).started()


def _could_move_any(entry: AuditEntry) -> bool:
    if entry.event in (Event.SETTINGS_CHANGED, Event.BOARD_CHANGED):
        return "lowest_wins" in entry.after  # which says what the scores of a draw are worth
    return entry.event in OF_ANY_MATCHES


def is_up_to_date(state: CompetitionState) -> bool:
    places = {number: team.entrant.place for number, team in state.teams.items()}
    stored = {number: place for number, place in places.items() if place}
    progress = state.progress
    return (state.competition.is_finished, stored) == (progress.is_finished, progress.places())


def _store_places(state: CompetitionState) -> None:
    if is_up_to_date(state):
        return
    state.competition.is_finished = state.progress.is_finished
    state.competition.save(update_fields=["is_finished"])
    places = state.progress.places()
    for number, team in state.teams.items():
        team.entrant.place = places.get(number)
    Entrant.objects.bulk_update([team.entrant for team in state.teams.values()], ["place"], 200)


@prepared
def _using_tables(league_id: int) -> QuerySet[Competition]:
    return Competition.objects.filter(league=league_id, settings__tables__gt=0).under_way()


@prepared
def _tables_by_fixture(league_id: int) -> Iterable[tuple[int, int | None]]:
    seated = Fixture.objects.filter(competition__league=league_id).exclude(table=None)
    return seated.order_by().values_list("id", "table")


def _give_out_tables(league: League, known: Iterable[CompetitionState]) -> None:
    """The competitions that are under way share the club's tables, and its players."""
    states = {state.competition.pk: state for state in known}
    turns = []
    for competition in _using_tables(league.pk):
        competition.league = league
        if FORMATS[competition.format].kind.mixes:  # which gives out its own
            continue
        state = states.get(competition.pk) or CompetitionState(competition)
        for turn, fixture in enumerate(playable(state.progress)):
            row = state.rows[fixture.number]
            players = frozenset().union(*state.players_in(fixture))
            turns.append((turn, row.pk, Waiting(row.pk, players, state.settings.tables, row.table)))
    tables = seat([waiting for *_, waiting in sorted(turns)])

    before = dict(_tables_by_fixture(league.pk))
    for pk in before.keys() | tables.keys():
        if before.get(pk) != tables.get(pk):
            Fixture.objects.filter(pk=pk).update(table=tables.get(pk))
