"""Read a competition and its matches, and work out how far it has got."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from django.db.models import F

from leagues.competitions.formats import FORMATS
from leagues.competitions.queries.outcomes import Misfit, Squad, outcome_of
from leagues.competitions.rules.fixtures import FixtureState
from leagues.competitions.rules.progress import Progress
from leagues.competitions.rules.settings import settings_from
from leagues.competitions.rules.values import (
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
from leagues.core.errors import Refusal
from leagues.core.results import Result
from leagues.models import Competition, Entrant, Fixture

ChangedResults = Mapping[int, Result | None]  # by match. None for one that would not count


@dataclass
class Team:
    """An entrant with its players, of whom there is often one."""

    entrant: Entrant
    players: list[int] = field(default_factory=list)
    ever: set[int] = field(default_factory=set)  # with those who were replaced

    @property
    def squad(self) -> Squad:
        return Squad(self.ever, is_team=len(self.players) > 1)


class CompetitionState:
    """As it is stored, or as it would be if some matches were changed."""

    def __init__(self, competition: Competition, changed: ChangedResults | None = None) -> None:
        self.competition = competition
        self.league = competition.league
        self.format = FORMATS[competition.format]
        self.sport = self.league.sport_of(competition.game)
        self.teams = _teams_of(competition)  # by number, in the order of their seeds
        defaults = self.format.defaults(len(self.teams), self.sport.competition)
        self.settings = settings_from(defaults | competition.settings)
        self.misfits: dict[int, Misfit] = {}  # by fixture, once `progress` is known
        self._changed = changed or {}

    @cached_property
    def rows(self) -> dict[int, Fixture]:
        """By number."""
        return {row.number: row for row in self.competition.fixtures.select_related("match")}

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
        facts = Facts(
            settings=self.settings,
            entrants=[_entrant_facts(team.entrant) for team in self.teams.values()],
            fixtures=self._draft_fixtures() if competition.is_draft else self._stored_fixtures(),
            pairs_as_it_goes=self.format.pairs_as_it_goes,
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
        except Refusal as refusal:
            return refusal
        return None

    def _draft_fixtures(self) -> list[FixtureFacts]:
        if self.obstacle:
            return []
        return list(map(FixtureFacts, self.format.draw(list(self.teams), self.settings)))

    def _stored_fixtures(self) -> list[FixtureFacts]:
        fixtures = []
        for number, row in self.rows.items():
            facts = FixtureFacts(
                pairing_of(row), None, None, tuple(row.defaulted), row.is_postponed
            )
            if row.played_by:
                facts = facts._replace(played_by=tuple(row.played_by))
            if row.played_by and number in self.results:
                outcome = self._outcome(self.results[number], row.played_by, Stage(row.stage))
                if isinstance(outcome, Misfit):
                    self.misfits[number] = outcome
                else:
                    facts = facts._replace(outcome=outcome)
            fixtures.append(facts)
        return fixtures

    def _outcome(self, result: Result, entrants: Pair, stage: Stage) -> Outcome | Misfit:
        first, second = (self.teams[number].squad for number in entrants)
        is_rated = self.competition.is_rated
        return outcome_of(result, (first, second), stage, is_rated, self._lowest_wins(result))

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
        return self._outcome(result, (first, second), fixture.round.stage)

    def players_in(self, fixture: FixtureState) -> list[list[int]]:
        return [self.teams[number].players for number in fixture.entrants]

    def fixture(self, number: int) -> FixtureState:
        if number not in self.progress.fixtures:
            raise Refusal("That fixture has been taken back.", code="fixture_gone")
        return self.progress.fixtures[number]

    def team(self, number: int) -> Team:
        if number not in self.teams:
            raise Refusal("That entrant is no longer in this competition.", code="entrant_gone")
        return self.teams[number]


def _teams_of(competition: Competition) -> dict[int, Team]:
    # An entrant comes once for each of its players.
    rows = competition.entrants.order_by("seed", "players__id").annotate(
        player=F("players__player"),
        is_replaced=F("players__is_replaced"),
        merged_into=F("players__player__merged_into"),
    )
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
    return teams


def _entrant_facts(entrant: Entrant) -> EntrantFacts:
    byes = {int(round_number): RequestedBye(bye) for round_number, bye in entrant.byes.items()}
    return EntrantFacts(entrant.number, entrant.has_withdrawn, byes)


def pairing_of(row: Fixture) -> Pairing:
    first, second = (Source(Origin(origin), number, rank) for origin, number, rank in row.sources)
    return Pairing(row.number, Round(Stage(row.stage), row.round), (first, second), row.group)
