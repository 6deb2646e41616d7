"""What other pages say of competitions: the list of them, a player's page, and a match's."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from leagues.competitions.formats import FORMATS
from leagues.competitions.queries.display.fixtures import FixtureDisplay
from leagues.competitions.queries.display.labels import Labels
from leagues.competitions.queries.loading import CompetitionState
from leagues.competitions.queries.remembered import state_of
from leagues.competitions.rules.fixtures import FixtureState
from leagues.core import roster
from leagues.models import Competition, EntrantPlayer, Fixture, League
from leagues.models.competition import CLUB_NIGHT
from leagues.standings.queries.rows import Table
from ratings.database import marks

# In a box, with a title, or still to be played, the oldest first. Every player's page asks, and
# the ORM took a third of that page's time to build it.
_ENTRIES = """
    SELECT competition.*, entrant.box, entrant.place, entrant.absence, (
        SELECT MIN(place) FROM leagues_entrant
        WHERE competition_id = competition.id AND box = entrant.box
    ) AS best_place
    FROM leagues_entrant entrant
    JOIN leagues_competition competition ON competition.id = entrant.competition_id
    WHERE entrant.id IN (
        SELECT entrant_id FROM leagues_entrantplayer
        WHERE player_id IN ({players}) AND NOT is_replaced
    ) AND competition.started_on IS NOT NULL AND competition.format <> %s
        AND (entrant.box IS NOT NULL OR entrant.place = 1 OR NOT competition.is_finished)
    ORDER BY competition.started_on, competition.id
"""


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


class BoxPlace(NamedTuple):
    cycle: Competition
    box: int | None  # None if they sat it out
    rank: int | None  # in their box, once it has finished
    step: int  # from their cycle before: -1 for a box up, 1 for one down


class PlayersCompetitions(NamedTuple):
    fixtures: list[FixtureDisplay]  # their next in each that is under way
    titles: list[Competition]  # the newest first
    path: list[BoxPlace]  # likewise


def competitions_of(league: League, table: Table, player: int) -> PlayersCompetitions:
    """`table` is any of the league's, which has read its roster."""
    duplicates = [duplicate for duplicate, kept in table.roster.kept.items() if kept == player]
    entries = _entries_of([player, *duplicates])
    found = PlayersCompetitions([], [], _path_through_boxes(league, entries))
    for competition in reversed(entries):
        competition.league = league  # which says whose names are shown
        if competition.is_finished:
            if competition.place == 1:
                found.titles.append(competition)
            continue
        state = state_of(competition)
        labels = Labels(state, table.names)
        found.fixtures.extend(FixtureDisplay(labels, each) for each in to_play(state, player))
    return found


def _entries_of(players: list[int]) -> list[Any]:
    """Their competitions, each with the `box`, `place` and `absence` of their entrant."""
    query = _ENTRIES.format(players=marks(players))
    return list(Competition.objects.raw(query, [*players, CLUB_NIGHT]))


def _path_through_boxes(league: League, entries: list[Any]) -> list[BoxPlace]:
    path = []
    boxes: dict[int | None, int] = {}  # by cycle
    for cycle in entries:
        if cycle.box is None:
            continue
        boxes[cycle.pk] = cycle.box
        rank = cycle.place and cycle.place - cycle.best_place + 1
        if rank and league.hides_rank(rank):
            rank = None
        step = 0
        if before := boxes.get(cycle.previous_id):
            step = (cycle.box > before) - (cycle.box < before)
        path.append(BoxPlace(cycle, None if cycle.absence else cycle.box, rank, step))
    return path[::-1]


def to_play(state: CompetitionState, player: int) -> list[FixtureState]:
    """The next, where a postponed one comes after the others. In a box, all of them."""
    numbers = state.entrants_with(player)
    to_come = []
    for fixture in state.progress.fixtures.values():
        if fixture.is_to_play and numbers.intersection(fixture.everyone):
            to_come.append(fixture)
    to_come.sort(key=lambda fixture: fixture.facts.is_postponed)
    return to_come if state.kind.has_boxes else to_come[:1]


def find_fixture(league: League, **which: int) -> FixtureDisplay | None:
    """By its `pk`, or its `match`."""
    rows = Fixture.objects.filter(competition__league=league, **which)
    row = rows.select_related("competition__game").first()
    if row is None:
        return None
    row.competition.league = league  # which says whose names are shown
    state = state_of(row.competition)
    return FixtureDisplay(Labels(state), state.fixture(row.number))
