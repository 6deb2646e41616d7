"""What other pages say of competitions: the list of them, a player's page, and a match's."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Q

from leagues.competitions.formats import FORMATS
from leagues.competitions.queries.display.fixtures import FixtureDisplay
from leagues.competitions.queries.display.labels import Labels
from leagues.competitions.queries.loading import CompetitionState
from leagues.competitions.rules.fixtures import FixtureState
from leagues.core import roster
from leagues.models import Competition, EntrantPlayer, Fixture, League
from leagues.standings.queries.rows import Table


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


class PlayersCompetitions(NamedTuple):
    fixtures: list[FixtureDisplay]  # their next in each that is under way
    titles: list[Competition]  # the newest first


def competitions_of(league: League, table: Table, player: int) -> PlayersCompetitions:
    """`table` is any of the league's, which has read its roster."""
    selves = [player]
    for each in selves:  # grows by the duplicates merged into each
        selves += [pk for pk, member in table.members.items() if member.merged_into == each]
    seats = EntrantPlayer.objects.filter(player__in=selves, is_replaced=False)
    counting = seats.filter(Q(entrant__place=1) | Q(entrant__competition__is_finished=False))
    entered = league.competitions.started().filter(pk__in=counting.values("entrant__competition"))
    found = PlayersCompetitions([], [])
    for competition in entered.select_related("game").order_by("-started_on", "-id"):
        if competition.is_finished:
            found.titles.append(competition)
            continue
        state = CompetitionState(competition)
        if fixture := _next_fixture(state, player):
            found.fixtures.append(FixtureDisplay(Labels(state, table.names), fixture))
    return found


def _next_fixture(state: CompetitionState, player: int) -> FixtureState | None:
    """A postponed one comes after the others."""
    numbers = {number for number, team in state.teams.items() if player in team.players}
    to_come = []
    for fixture in state.progress.fixtures.values():
        if fixture.is_open and numbers.intersection(fixture.entrants):
            to_come.append(fixture)
    return min(to_come, key=lambda fixture: fixture.facts.is_postponed, default=None)


def find_fixture(league: League, **which: int) -> FixtureDisplay | None:
    """By its `pk`, or its `match`."""
    rows = Fixture.objects.filter(competition__league=league, **which)
    row = rows.select_related("competition__game").first()
    if row is None:
        return None
    row.competition.league = league  # which says whose names are shown
    state = CompetitionState(row.competition)
    return FixtureDisplay(Labels(state), state.fixture(row.number))
