"""Read a competition and its matches, and work out how far it has got."""

import datetime as dt
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.db.models import F, QuerySet

from leagues.competitions.formats import FORMATS
from leagues.competitions.formats.boxes import check_boxes, draw_boxes
from leagues.competitions.queries.outcomes import (
    Misfit,
    Squad,
    as_one_set_if_it_is,
    mixed_outcome_of,
    outcome_of,
    without_unfinished_set,
)
from leagues.competitions.rules.boxes import (
    Absence,
    Placing,
    arrivals,
    closed_up,
    draft_placings,
    in_boxes,
)
from leagues.competitions.rules.fixtures import FixtureState
from leagues.competitions.rules.progress import Progress
from leagues.competitions.rules.settings import settings_from
from leagues.competitions.rules.values import (
    WHOLE_COMPETITION,
    EntrantFacts,
    Facts,
    FixtureFacts,
    Origin,
    Outcome,
    Pair,
    Pairing,
    RequestedBye,
    Round,
    Source,
    Stage,
)
from leagues.core import log, roster
from leagues.core.endings import Ending
from leagues.core.errors import Refusal
from leagues.core.results import Ref, Result
from leagues.models import Competition, Entrant, Fixture
from ratings.prepared import prepared

ChangedResults = Mapping[int, Result | None]  # by match. None for one that would not count


@dataclass
class Team:
    """An entrant with its players, of whom there is often one."""

    entrant: Entrant
    players: list[int] = field(default_factory=list)
    ever: set[int] = field(default_factory=set)  # with those who were replaced
    is_archived: bool = False  # one of its players has left the league

    @property
    def squad(self) -> Squad:
        return Squad(self.ever, is_team=len(self.players) > 1)


class CompetitionState:
    """As it is stored, or as it would be if some matches were changed."""

    def __init__(self, competition: Competition, changed: ChangedResults | None = None) -> None:
        self.competition = competition
        self.league = competition.league
        self.format = FORMATS[competition.format]
        self.kind = self.format.kind
        self.sport = self.league.sport_of(competition.game)
        self.teams = _teams_of(competition)  # by number, in the order of their seeds
        defaults = self.format.defaults(len(self.teams), self.sport.competition)
        self.settings = settings_from(defaults | competition.settings)
        self.misfits: dict[int, Misfit] = {}  # by fixture, once `progress` is known
        self._changed = changed or {}

    @property
    def playing_count(self) -> int:
        if self.kind.has_boxes and self.competition.is_draft:
            return sum(map(len, in_boxes(self.placings)))
        return sum(not team.entrant.absence for team in self.teams.values())

    @property
    def reported_count(self) -> int:
        """Of its results that wait."""
        return sum(each.facts.is_reported for each in self.progress.fixtures.values())

    @property
    def deadline(self) -> dt.date | None:
        """For all of it."""
        stored = self.competition.deadlines.get(WHOLE_COMPETITION)
        return dt.date.fromisoformat(stored) if stored else None

    @cached_property
    def rows(self) -> dict[int, Fixture]:
        """By number."""
        return {row.number: row for row in _fixtures(self.competition.pk)}

    @cached_property
    def results(self) -> dict[int, Result]:
        """By fixture, of the linked matches that are not void."""
        linked = [row.match for row in self.rows.values() if row.match and not row.match.void]
        by_match = {**log.results(linked), **self._changed}
        results = {}
        for number, row in self.rows.items():
            if result := by_match.get(row.match_id or 0):
                results[number] = result
        return results

    @cached_property
    def progress(self) -> Progress:
        competition = self.competition
        entrants = []
        for team in self.teams.values():
            if not team.entrant.absence or competition.is_draft:
                entrants.append(self._entrant_facts(team))
        facts = Facts(
            settings=self.settings,
            entrants=entrants,
            fixtures=self._draft_fixtures() if competition.is_draft else self._stored_fixtures(),
            kind=self.kind,
            is_cut_short=competition.is_cut_short,
            decisions=competition.decisions,
            kept=competition.kept,
        )
        return Progress(facts)

    @cached_property
    def obstacle(self) -> Refusal | None:
        """To starting it."""
        try:
            self.format.check(len(self.teams), self.settings)
            if self.kind.mixes and any(len(team.players) > 1 for team in self.teams.values()):
                raise Refusal("Partners change in this format, so tick players.", code="side_size")
            if self.kind.has_boxes and self.competition.is_draft:
                check_boxes(in_boxes(self.placings))
        except Refusal as refusal:
            return refusal
        return None

    def _draft_fixtures(self) -> list[FixtureFacts]:
        if self.obstacle:
            return []
        return list(map(FixtureFacts, self.draw()))

    def draw(self) -> list[Pairing]:
        """What starting it would publish."""
        if self.kind.has_boxes:
            return draw_boxes(in_boxes(self.placings))
        return self.format.draw(list(self.teams), self.settings)

    @cached_property
    def placings(self) -> dict[int, Placing]:
        return closed_up(self.placings_as_stored)

    @cached_property
    def placings_as_stored(self) -> dict[int, Placing]:
        """In a draft of boxes: as the cycle before stands now, but for what an organiser chose."""
        chosen = {}
        for number, team in self.teams.items():
            if team.is_archived:
                chosen[number] = Placing(0, Absence.LEAVING)
            elif team.entrant.box or team.entrant.absence:
                absence = Absence(team.entrant.absence) if team.entrant.absence else None
                chosen[number] = Placing(team.entrant.box or 0, absence)
        arrived = {}
        if previous := self.previous:
            boxes = {number: team.entrant.box or 1 for number, team in previous.teams.items()}
            earlier = arrivals(previous.progress, boxes)
            for number, number_then in self.numbers_in(previous).items():
                arrived[number] = earlier[number_then]
        return draft_placings(list(self.teams), arrived, chosen, self.settings.box_size)

    @cached_property
    def previous(self) -> "CompetitionState | None":
        """Of a box league, the cycle before."""
        if self.competition.previous_id is None:
            return None
        return CompetitionState(self.league.competitions.get(pk=self.competition.previous_id))

    def numbers_in(self, other: "CompetitionState") -> dict[int, int]:
        """For each entrant who is in another competition too, their number there."""
        theirs = {frozenset(team.players): number for number, team in other.teams.items()}
        numbers = {}
        for number, team in self.teams.items():
            if frozenset(team.players) in theirs:
                numbers[number] = theirs[frozenset(team.players)]
        return numbers

    def _entrant_facts(self, team: Team) -> EntrantFacts:
        entrant = team.entrant
        byes = {int(number): RequestedBye(bye) for number, bye in entrant.byes.items()}
        has_left = entrant.has_withdrawn or (self.kind.mixes and team.is_archived)
        return EntrantFacts(entrant.number, has_left, byes, entrant.missed_turns)

    def _stored_fixtures(self) -> list[FixtureFacts]:
        fixtures = []
        for number, row in self.rows.items():
            is_waiting = row.match is not None and row.match.is_waiting
            facts = FixtureFacts(
                pairing_of(row),
                played_by=tuple(row.played_by) if row.played_by else None,
                defaulted=tuple(row.defaulted),
                is_postponed=row.is_postponed,
                is_reported=is_waiting and row.match_id not in self._changed,
            )
            if row.played_by and number in self.results:
                outcome = self._outcome(self.results[number], row.played_by, facts.pairing)
                if isinstance(outcome, Misfit):
                    self.misfits[number] = outcome
                else:
                    facts = facts._replace(outcome=outcome)
            fixtures.append(facts)
        return fixtures

    def _outcome(self, result: Result, entrants: Pair, pairing: Pairing) -> Outcome | Misfit:
        is_rated = self.competition.is_rated and not self.kind.is_evening
        if is_rated and result.ending == Ending.FRIENDLY:
            return Misfit.FRIENDLY
        lowest_wins = self._lowest_wins(result)
        if self.kind.mixes:
            needs_score = bool(self.settings.match_points)
            return mixed_outcome_of(result, pairing, self.entrant_of, needs_score, lowest_wins)
        first, second = (self.teams[number].squad for number in entrants)
        result = without_unfinished_set(result, self.sport)
        outcome = outcome_of(result, (first, second), pairing.round.stage, lowest_wins)
        if outcome == Misfit.NO_WINNER and self.sport.is_chess:  # which has no level scores
            return Misfit.NEEDS_A_REPLAY
        if self.sport.has_sets and not result.sets and isinstance(outcome, Outcome):
            return as_one_set_if_it_is(outcome)
        return outcome

    @cached_property
    def entrant_of(self) -> dict[Ref, int]:
        """By player."""
        return {player: number for number, team in self.teams.items() for player in team.ever}

    def _lowest_wins(self, result: Result) -> bool:
        if result.game is None:
            return self.league.lowest_wins
        return result.game in self._games_won_by_lowest

    @cached_property
    def _games_won_by_lowest(self) -> set[int]:
        return set(self.league.boards.filter(lowest_wins=True).values_list("id", flat=True))

    def outcome_for(self, fixture: FixtureState, result: Result) -> Outcome | Misfit:
        """If this were the result of a fixture whose sides are known."""
        first, second = fixture.entrants
        return self._outcome(result, (first, second), fixture.facts.pairing)

    def players_in(self, fixture: FixtureState) -> list[list[int]]:
        return [self.players_of(lineup) for lineup in fixture.lineups]

    def entrants_with(self, player: int) -> set[int]:
        return {number for number, team in self.teams.items() if player in team.players}

    def players_of(self, entrants: Iterable[int]) -> list[int]:
        return [player for number in entrants for player in self.teams[number].players]

    def fixture(self, number: int) -> FixtureState:
        if number not in self.progress.fixtures:
            raise Refusal("That fixture has been taken back.", code="fixture_gone")
        return self.progress.fixtures[number]

    def team(self, number: int) -> Team:
        if number not in self.teams:
            raise Refusal("That entrant is no longer in this competition.", code="entrant_gone")
        return self.teams[number]


@prepared
def _fixtures(competition_id: int) -> QuerySet[Fixture]:
    return Fixture.objects.filter(competition=competition_id).select_related("match")


@prepared
def _entrants(competition_id: int) -> QuerySet[Any]:
    """Each comes once for each of its players."""
    entrants = Entrant.objects.filter(competition=competition_id)
    return entrants.order_by("seed", "players__id").annotate(
        player=F("players__player"),
        is_replaced=F("players__is_replaced"),
        merged_into=F("players__player__merged_into"),
        is_archived=F("players__player__archived"),
    )


def _teams_of(competition: Competition) -> dict[int, Team]:
    rows = _entrants(competition.pk)
    kept = {}
    if any(row.merged_into for row in rows):
        kept = roster.kept_players(competition.league)
    teams: dict[int, Team] = {}
    for row in rows:
        team = teams.setdefault(row.number, Team(row))
        player: int = kept.get(row.player) or row.player
        team.ever.add(player)
        if not row.is_replaced and player not in team.players:
            team.players.append(player)
            team.is_archived |= row.is_archived and not row.merged_into
    return teams


def pairing_of(row: Fixture) -> Pairing:
    first, second = (Source(Origin(origin), number, rank) for origin, number, rank in row.sources)
    round_ = Round(Stage(row.stage), row.round)
    partners = tuple(row.partners)
    return Pairing(row.number, round_, (first, second), row.group, partners, row.own_table)
