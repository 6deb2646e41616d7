"""What other pages say of competitions: the list of them, a player's page, and a match's."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from leagues.competitions.formats import FORMATS
from leagues.competitions.queries.display.fixtures import FixtureDisplay
from leagues.competitions.queries.display.labels import Labels
from leagues.competitions.queries.loading import CompetitionState
from leagues.competitions.queries.open_fixtures import under_way_with
from leagues.core import roster
from leagues.models import Competition, EntrantPlayer, Fixture, League


class ListedCompetition(NamedTuple):
    competition: Competition
    format_name: str
    champions: list[str]


def listed_competitions(
    league: League, competitions: Sequence[Competition]
) -> list[ListedCompetition]:
    seats = EntrantPlayer.objects.filter(
        entrant__competition__in=competitions, entrant__place=1, is_replaced=False
    )
    rows = list(seats.values_list("entrant__competition", "entrant", "entrant__name", "player"))
    kept = roster.kept_players(league)
    names = roster.names(league, [kept.get(player, player) for *_, player in rows])
    teams: dict[int, dict[int, dict[str, None]]] = defaultdict(lambda: defaultdict(dict))
    for competition, entrant, team_name, player in rows:
        teams[competition][entrant][team_name or names[kept.get(player, player)]] = None
    listed = []
    for each in competitions:
        champions = [" & ".join(team) for team in teams[each.pk].values()]
        listed.append(ListedCompetition(each, FORMATS[each.format].name, champions))
    return listed


def titles_of(league: League, player: int) -> list[Competition]:
    """The newest first."""
    duplicates = [each for each, kept in roster.kept_players(league).items() if kept == player]
    seats = EntrantPlayer.objects.filter(
        player__in=[player, *duplicates], entrant__place=1, is_replaced=False
    )
    won = league.competitions.filter(pk__in=seats.values("entrant__competition"))
    return list(won.order_by("-started_on", "-id"))


def next_fixtures_of(league: League, player: int) -> list[FixtureDisplay]:
    """One in each competition that is under way. A postponed one comes after the others."""
    displays = []
    for state in under_way_with(league, [player]):
        numbers = {number for number, team in state.teams.items() if player in team.players}
        to_come = []
        for fixture in state.progress.fixtures.values():
            if fixture.is_open and numbers.intersection(fixture.entrants):
                to_come.append(fixture)
        if to_come:
            soonest = min(to_come, key=lambda fixture: fixture.facts.is_postponed)
            displays.append(FixtureDisplay(Labels(state), soonest))
    return displays


def find_fixture(league: League, **which: int) -> FixtureDisplay | None:
    """By its `pk`, or its `match`."""
    row = Fixture.objects.filter(competition__league=league, **which).first()
    if row is None:
        return None
    state = CompetitionState(league.competitions.get(pk=row.competition_id))
    return FixtureDisplay(Labels(state), state.fixture(row.number))
