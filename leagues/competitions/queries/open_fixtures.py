"""Which fixtures a match could count for, and which matches a fixture could take."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Q

from leagues.competitions.queries.loading import CompetitionState
from leagues.competitions.queries.outcomes import Misfit
from leagues.competitions.rules.fixtures import FixtureState, Status
from leagues.competitions.rules.round_names import round_names
from leagues.core import log
from leagues.core.results import Ref, Result
from leagues.models import EntrantPlayer, League, Match

LOOKED_BACK = 10  # meetings of a fixture's players


class OpenFixture(NamedTuple):
    state: CompetitionState
    fixture: FixtureState

    @property
    def title(self) -> str:
        """Such as "Club Cup, Semi-final"."""
        names = round_names(self.state.progress.rounds)
        return f"{self.state.competition.name}, {names[self.fixture.round]}"


def under_way_with(league: League, players: Collection[Ref]) -> list[CompetitionState]:
    """The competitions that any of these has entered, under their own name or a duplicate's."""
    if not league.has_competitions:
        return []
    ids = [player for player in players if isinstance(player, int)]
    seats = EntrantPlayer.objects.filter(Q(player__in=ids) | Q(player__merged_into__isnull=False))
    entered = league.competitions.under_way().filter(pk__in=seats.values("entrant__competition"))
    return [CompetitionState(competition) for competition in entered.select_related("game")]


def open_fixtures_for(league: League, result: Result) -> list[OpenFixture]:
    """Those between just these players. Of two in one competition, the earlier comes first."""
    if len(result.sides) != 2:
        return []
    sides = {frozenset(side.players) for side in result.sides}
    found = []
    for state in under_way_with(league, result.sides[0].players):
        teams = {frozenset(team.players) for team in state.teams.values()}
        if not sides <= teams or not is_of_its_game(state, result):
            continue
        for fixture in state.progress.fixtures.values():
            is_theirs = set(map(frozenset, state.players_in(fixture))) == sides
            if is_theirs and fixture.status == Status.READY and _fits(state, fixture, result):
                found.append(OpenFixture(state, fixture))
    return found


def is_of_its_game(state: CompetitionState, result: Result) -> bool:
    """A match of no particular game may be."""
    game = state.competition.game_id
    return game is None or result.game in (None, game)


def _fits(state: CompetitionState, fixture: FixtureState, result: Result) -> bool:
    return not isinstance(state.outcome_for(fixture, result), Misfit)


def matches_to_attach(state: CompetitionState, fixture: FixtureState) -> list[Match]:
    """The latest between its players that are no other fixture's result, the newest first."""
    first, second = (state.teams[number].ever for number in fixture.entrants)
    meetings = state.league.matches.counting().filter(participants__player__in=first)
    meetings = meetings.filter(participants__player__in=second).filter(fixture=None)
    latest = list(meetings.distinct().newest_first()[:LOOKED_BACK])
    results = log.results(latest)
    attachable = []
    for match in latest:
        result = results[match.pk]
        if is_of_its_game(state, result) and _fits(state, fixture, result):
            attachable.append(match)
    return attachable
