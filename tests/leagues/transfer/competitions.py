"""Competitions to export and import, made through the services."""

from leagues.boards.services.boards import add_board
from leagues.competitions.queries.display.fixtures import display_fixtures
from leagues.competitions.queries.display.labels import Labels
from leagues.competitions.queries.display.tables import display_tables
from leagues.competitions.queries.loading import CompetitionState
from leagues.competitions.rules.boxes import Absence, Placing
from leagues.competitions.rules.fixtures import Status
from leagues.competitions.rules.values import RequestedBye
from leagues.competitions.services import (
    cycles,
    entrants,
    evenings,
    presence,
    results,
    rounds,
    setting_up,
)
from leagues.competitions.services.logging import log_fixture
from leagues.core.change import COMMAND, changing
from leagues.core.endings import Ending
from leagues.core.results import Result, Side
from leagues.matches.services.corrections import set_void
from leagues.models import Competition
from leagues.players.services.identity import merge_players
from leagues.players.services.roster import add_players, edit_player
from tests.helpers import day, play, player

EIGHT = ["Ana", "Ben", "Cat", "Dev", "Eli", "Fay", "Gus", "Hal"]


def state_of(competition):
    return CompetitionState(Competition.objects.get(pk=competition.pk))


def ids_of(league, names):
    """Whoever is new is added."""
    new = [name for name in names if not league.players.filter(name=name).exists()]
    add_players(league, COMMAND, [{"name": name} for name in new])
    return tuple(player(league, name).pk for name in names)


def draft(league, name, format_key, field, **options):
    """Entrants such as "Ana" or "Ana+Ben", in the order of their seeds."""
    teams = [entrants.NewEntrant(ids_of(league, each.split("+"))) for each in field]
    return setting_up.create_competition(
        league, COMMAND, name, format_key, teams, by_rating=False, **options
    )


def start(league, name, format_key, field, **options):
    competition = draft(league, name, format_key, field, **options)
    setting_up.start_competition(competition, COMMAND)
    league.refresh_from_db()
    return state_of(competition).competition


def ready(competition):
    fixtures = state_of(competition).progress.fixtures.values()
    return [fixture.number for fixture in fixtures if fixture.status == Status.READY]


def score(competition, number, places=(1, 2), turned=False, on=0, **details):
    """The places are those of the fixture's sides. Returns the match."""
    state = state_of(competition)
    players = state.players_in(state.fixture(number))
    sides = [Side(tuple(side), place) for side, place in zip(players, places, strict=True)]
    result = Result(day(on), tuple(sides[::-1] if turned else sides), **details)
    return log_fixture(competition, COMMAND, number, result).match


def play_out(competition, **details):
    """The first side wins every fixture that can be played."""
    while numbers := ready(competition):
        score(competition, numbers[0], **details)


def as_shown(league):
    """All that a reader can tell of a league's competitions."""
    league.refresh_from_db()
    shown = []
    for competition in league.competitions.all():
        labels = Labels(CompetitionState(competition))
        fixtures = display_fixtures(labels, labels.progress.fixtures.values())
        shown.append(
            {
                "name": competition.name,
                "game": competition.game and competition.game.name,
                "facts": labels.progress.facts,
                "tables": display_tables(labels),
                "fixtures": [(each.meeting, each.result, each.note) for each in fixtures],
                "deadlines": competition.deadlines,
                "champions": labels.champions(),
                "stored": (competition.is_finished, competition.is_rated, competition.started_on),
                "places": list(competition.entrants.values_list("number", "seed", "place")),
            }
        )
    return shown


def hold_one_of_each(league):
    """Every format, and everything that a competition can hold."""
    play(league, "Ana", "Ben", on=3)  # so that the log's order is not that of logging
    _cup_kept_as_played(league)
    _swiss_under_way(league)
    _groups_with_a_decision(league)
    _doubles_cut_short(league)
    second_chance = start(league, "Second Chance", "double_elimination", EIGHT[:5])
    play_out(second_chance, on=2)
    draft(league, "Next Year", "round_robin", EIGHT[:3], cycles=2)
    edit_player(league, COMMAND, player(league, "Ana").pk, federation_id="1503014")
    merge_players(league, COMMAND, *ids_of(league, ["Dev", "Devi Rao"]))
    league.refresh_from_db()


def hold_boxes_and_mixers(league):
    """Three cycles, an Americano and an evening, with everything that those can hold."""
    first = start(league, "Boxes 1", "boxes", EIGHT, box_size=4, deadline=day(30))
    play_out(first, sets=((11, 5), (9, 11), (11, 7), (11, 8)))
    second = cycles.draft_next_cycle(first, COMMAND)
    cycles.place_entrants(second, COMMAND, {8: Placing(0, Absence.RESTING)})
    setting_up.start_competition(second, COMMAND)
    score(second, 1, ending=Ending.WALKOVER, on=1)
    cycles.place_entrants(cycles.draft_next_cycle(second, COMMAND), COMMAND, {1: Placing(2)})

    americano = start(league, "Friday", "americano", EIGHT[:5], match_points=16)
    for number in (1, 2):
        rounds.pair_round(americano, COMMAND, number)
        score(americano, number, sets=((10, 6),), on=2)
    presence.change_presence(americano, COMMAND, ids_of(league, ["Fay"]), ids_of(league, ["Ana"]))
    rounds.pair_round(americano, COMMAND, 3)

    evening = evenings.start_evening(league, COMMAND, ids_of(league, EIGHT[:5]), tables=1)
    score(evening, 1, on=3)
    evenings.call_off(evening, COMMAND, 2)
    evenings.change_evening(evening, COMMAND, ids_of(league, ["Hal"]), [], {"team_size": 2})
    score(evening, 3, on=3)
    evenings.end_evening(evening, COMMAND)
    league.refresh_from_db()


def _cup_kept_as_played(league):
    cup = start(league, "Cup", "knockout", EIGHT[:4], third_place=True)
    semi_final = score(cup, 1)
    play_out(cup, on=1)
    set_void(league, COMMAND, [semi_final.pk], True)
    [departure] = state_of(cup).progress.open_departures
    results.keep_as_played(cup, COMMAND, departure.key)
    setting_up.set_embedded(cup, COMMAND, True)


def _swiss_under_way(league):
    swiss = start(league, "Open", "swiss", EIGHT, rounds=4, colours="black", tables=2)
    entrants.request_byes(swiss, COMMAND, 3, {1: RequestedBye.HALF, 4: RequestedBye.ZERO})
    rounds.pair_round(swiss, COMMAND, 1)
    first, second, third = ready(swiss)
    score(swiss, first, (1, 1), turned=True)
    rounds.set_postponed(swiss, COMMAND, second, True)
    entrants.set_withdrawn(swiss, COMMAND, state_of(swiss).fixture(third).entrants[0], True)
    entrants.enter_late(swiss, COMMAND, entrants.NewEntrant(ids_of(league, ["Ivy"])))
    rounds.pair_round(swiss, COMMAND, 2)
    rounds.set_deadline(swiss, COMMAND, "table-2", day(7))
    score(swiss, ready(swiss)[-1], ending=Ending.WALKOVER, on=1)


def _groups_with_a_decision(league):
    groups = start(league, "Masters", "groups_knockout", EIGHT[:4], groups=2, qualifiers=1)
    score(groups, 1, (1, 1))
    score(groups, 2)
    [tie] = state_of(groups).progress.undecided_ties()
    results.decide_tie(groups, COMMAND, tie[::-1])
    play_out(groups, on=1)


def _doubles_cut_short(league):
    with changing(league, COMMAND) as change:
        darts = add_board(change, kind="game", name="Darts", lowest_wins=False)
    pairs = ["Ana+Ben", "Cat+Dev", "Eli+Fay"]
    doubles = start(league, "Pairs", "round_robin", pairs, game=darts.pk, is_rated=False)
    entrants.rename_team(doubles, COMMAND, 1, "The Aces")
    score(doubles, 1)
    entrants.substitute(doubles, COMMAND, 2, *ids_of(league, ["Cat", "Gus"]))
    setting_up.set_cut_short(doubles, COMMAND, True)
