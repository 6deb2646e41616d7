"""Which fixtures a match could count for, and which matches a fixture could take."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q

from leagues.competitions.queries.loading import CompetitionState
from leagues.competitions.queries.outcomes import Misfit
from leagues.competitions.queries.remembered import state_of
from leagues.competitions.rules.fixtures import FixtureState
from leagues.competitions.rules.floor import Floor
from leagues.competitions.rules.round_names import box_name, round_names
from leagues.core import log
from leagues.core.results import Ref, Result
from leagues.models import Competition, EntrantPlayer, League, Match, Participant

LOOKED_BACK = 10  # meetings of a fixture's players
OF_A_CAREER = 200  # the latest matches, among which those are looked for


class OpenFixture(NamedTuple):
    state: CompetitionState
    fixture: FixtureState

    @property
    def title(self) -> str:
        """Such as "Club Cup, Semi-final"."""
        state, table = self.state, self.fixture.facts.pairing.table
        where = round_names(state.progress.rounds)[self.fixture.round]
        if state.kind.has_boxes:
            where = box_name(self.fixture.group)
        elif state.kind.is_evening:
            where = f"{state.sport.table_word} {table}" if table else "the next game"
        return f"{state.competition.name}, {where}"

    def is_between(self, result: Result) -> bool:
        """Just those players, who in a mixer may have paired up otherwise."""
        sides = self.state.players_in(self.fixture)
        if self.state.kind.mixes:
            return {player for side in sides for player in side} == set(result.players)
        return set(map(frozenset, sides)) == {frozenset(side.players) for side in result.sides}


def under_way_with(league: League, players: Collection[Ref]) -> list[CompetitionState]:
    """The competitions that any of these has entered, under their own name or a duplicate's."""
    if not league.has_competitions:
        return []
    ids = [player for player in players if isinstance(player, int)]
    seats = EntrantPlayer.objects.filter(Q(player__in=ids) | Q(player__merged_into__isnull=False))
    entered = league.competitions.under_way().filter(pk__in=seats.values("entrant__competition"))
    return [state_of(competition) for competition in entered.select_related("game")]


def open_fixtures_for(league: League, result: Result) -> list[OpenFixture]:
    """Those between just these players. Of two in one competition, the earlier comes first."""
    if len(result.sides) != 2:
        return []
    found = []
    for state in under_way_with(league, result.sides[0].players):
        if not state.entrant_of.keys() >= set(result.players) or not is_of_its_game(state, result):
            continue
        for fixture in state.progress.fixtures.values():
            each = OpenFixture(state, fixture)
            is_theirs = fixture.is_ready and each.is_between(result)
            if is_theirs and _fits(state, fixture, result):
                found.append(each)
    return found


def tonights_evening(league: League) -> Competition | None:
    if not league.has_recent_evening:
        return None
    return league.competitions.evenings().filter(is_cut_short=False).first()


def games_tonight_for(league: League, result: Result) -> list[OpenFixture]:
    """The one between just these players, or else any that it could be with stand-ins."""
    evening = tonights_evening(league)
    if evening is None:
        return []
    state = state_of(evening)
    if not _is_from_its_evening(state, result) or not is_of_its_game(state, result):
        return []
    floor = Floor(state.progress)
    games = []
    for fixture in floor.overtaken + floor.current:
        if _fits(state, fixture, result):
            games.append(OpenFixture(state, fixture))
    return [each for each in games if each.is_between(result)][:1] or games


def _is_from_its_evening(state: CompetitionState, result: Result) -> bool:
    started_on = state.competition.started_on
    return started_on is not None and result.date >= min(started_on, state.league.today())


def is_of_its_game(state: CompetitionState, result: Result) -> bool:
    """A match of no particular game may be."""
    game = state.competition.game_id
    return game is None or result.game in (None, game)


def _fits(state: CompetitionState, fixture: FixtureState, result: Result) -> bool:
    return not isinstance(state.outcome_for(fixture, result), Misfit)


def matches_to_attach(state: CompetitionState, fixture: FixtureState) -> list[Match]:
    """The latest between its players that are no other fixture's result, the newest first."""
    first, second = (state.teams[number].ever for number in fixture.entrants)
    board = state.league.overall_board()
    theirs = []
    for player in first:
        theirs += log.latest_played_by(board, player, None, OF_A_CAREER)
    meetings = Match.objects.filter(pk__in=theirs, fixture=None).counting()
    seats = Participant.objects.filter(match=OuterRef("pk"), player__in=second)
    latest = list(meetings.filter(Exists(seats)).newest_first()[:LOOKED_BACK])
    results = log.results(latest)
    attachable = []
    for match in latest:
        if _could_have_been(state, fixture, results[match.pk]):
            attachable.append(match)
    return attachable


def _could_have_been(state: CompetitionState, fixture: FixtureState, result: Result) -> bool:
    if state.kind.is_evening and not _is_from_its_evening(state, result):
        return False
    # A mixer allows for stand-ins, so doubles would fit a game of singles.
    largest_side = max(len(side.players) for side in result.sides)
    if state.kind.mixes and largest_side != len(fixture.lineups[0]):
        return False
    return is_of_its_game(state, result) and _fits(state, fixture, result)
