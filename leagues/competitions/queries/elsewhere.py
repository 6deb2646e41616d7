"""What other pages say of competitions: the list of them, a player's page, and a match's."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import OuterRef, Q, Subquery

from leagues.competitions.formats import FORMATS
from leagues.competitions.queries.display.fixtures import FixtureDisplay
from leagues.competitions.queries.display.labels import Labels
from leagues.competitions.queries.loading import CompetitionState
from leagues.competitions.queries.remembered import state_of
from leagues.competitions.rules.fixtures import FixtureState
from leagues.core import roster
from leagues.models import Competition, Entrant, EntrantPlayer, Fixture, League
from leagues.models.competition import CLUB_NIGHT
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
    for entry in reversed(entries):
        competition = entry.competition
        competition.league = league  # which says whose names are shown
        if competition.is_finished:
            if entry.place == 1:
                found.titles.append(competition)
            continue
        state = state_of(competition)
        labels = Labels(state, table.names)
        found.fixtures.extend(FixtureDisplay(labels, each) for each in to_play(state, player))
    return found


def _entries_of(players: list[int]) -> list[Any]:
    """In a box, with a title, or still to be played, the oldest first. Each has a `best_place`."""
    in_box = Entrant.objects.filter(competition=OuterRef("competition"), box=OuterRef("box"))
    best_place = Subquery(in_box.exclude(place=None).order_by("place").values("place")[:1])
    seats = EntrantPlayer.objects.filter(player__in=players, is_replaced=False)
    entries = Entrant.objects.filter(
        Q(box__isnull=False) | Q(place=1) | Q(competition__is_finished=False),
        pk__in=seats.values("entrant"),
        competition__started_on__isnull=False,
    ).exclude(competition__format=CLUB_NIGHT)
    in_order = entries.order_by("competition__started_on", "competition_id")
    return list(in_order.select_related("competition__game").annotate(best_place=best_place))


def _path_through_boxes(league: League, entries: list[Any]) -> list[BoxPlace]:
    path = []
    boxes: dict[int | None, int] = {}  # by cycle
    for entry in entries:
        if entry.box is None:
            continue
        cycle = entry.competition
        boxes[cycle.pk] = entry.box
        rank = entry.place and entry.place - entry.best_place + 1
        if rank and league.hides_rank(rank):
            rank = None
        step = 0
        if before := boxes.get(cycle.previous_id):
            step = (entry.box > before) - (entry.box < before)
        path.append(BoxPlace(cycle, None if entry.absence else entry.box, rank, step))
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
