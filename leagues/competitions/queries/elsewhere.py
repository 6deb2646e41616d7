"""What other pages say of competitions: the list of them, a player's page, and a match's."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import F, OuterRef, Q, QuerySet, Subquery

from leagues.competitions.formats import FORMATS
from leagues.competitions.queries.display.fixtures import FixtureDisplay
from leagues.competitions.queries.display.labels import Labels
from leagues.competitions.queries.loading import CompetitionState
from leagues.competitions.queries.remembered import state_of
from leagues.competitions.rules.fixtures import FixtureState
from leagues.core import roster
from leagues.core.wording import isolated
from leagues.models import Competition, Entrant, EntrantPlayer, Fixture, League
from leagues.standings.queries.rows import Table
from ratings.prepared import prepared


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
    names_by_entrant = defaultdict(list)
    for competition, entrant, team_name, player in rows:
        name = team_name or names[kept.get(player, player)]
        names_by_entrant[competition, entrant].append(isolated(name))
    champions = defaultdict(list)
    for (competition, _), its_names in names_by_entrant.items():
        champions[competition].append(" & ".join(dict.fromkeys(its_names)))
    return [
        ListedCompetition(each, FORMATS[each.format].name, champions[each.pk])
        for each in competitions
    ]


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


@prepared
def _entries_of(players: list[int]) -> QuerySet[Any]:
    """Their competitions with a box, a title or play to come, the oldest first."""
    seats = EntrantPlayer.objects.filter(player__in=players, is_replaced=False)
    entered = Competition.objects.named().started().filter(entrants__in=seats.values("entrant"))
    same_box = Entrant.objects.filter(competition=OuterRef("pk"), box=OuterRef("box"))
    entries = entered.annotate(
        box=F("entrants__box"), place=F("entrants__place"), absence=F("entrants__absence")
    ).annotate(
        best_place=Subquery(same_box.exclude(place=None).order_by("place").values("place")[:1])
    )
    is_shown = Q(box__isnull=False) | Q(place=1) | Q(is_finished=False)
    return entries.filter(is_shown).order_by("started_on", "id")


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


@prepared
def _fixtures(league_id: int, pk: int | None, match_id: int | None) -> QuerySet[Fixture]:
    rows = Fixture.objects.filter(Q(pk=pk) | Q(match=match_id), competition__league=league_id)
    return rows.select_related("competition__game")


def find_fixture(
    league: League, pk: int | None = None, match_id: int | None = None
) -> Fixture | None:
    for row in _fixtures(league.pk, pk, match_id):
        row.competition.league = league  # which says whose names are shown
        return row
    return None


def display_fixture(row: Fixture) -> FixtureDisplay:
    state = state_of(row.competition)
    return FixtureDisplay(Labels(state), state.fixture(row.number))
