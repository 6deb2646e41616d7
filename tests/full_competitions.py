"""Competitions in every state that has a page or a button of its own, for any league of five."""

from leagues.competitions.queries.loading import CompetitionState
from leagues.competitions.rules.boxes import Absence, Placing
from leagues.competitions.rules.seating import playable
from leagues.competitions.services.cycles import draft_next_cycle, place_entrants
from leagues.competitions.services.entrants import NewEntrant, set_withdrawn
from leagues.competitions.services.evenings import end_evening, start_evening
from leagues.competitions.services.logging import log_fixture
from leagues.competitions.services.presence import change_presence
from leagues.competitions.services.rounds import pair_round, set_deadline, set_postponed
from leagues.competitions.services.setting_up import (
    create_competition,
    set_cut_short,
    set_embedded,
    start_competition,
)
from leagues.core.results import Result, Side
from leagues.matches.services.corrections import correct_match
from leagues.models import Competition
from tests.helpers import DAY


def state_of(competition):
    return CompetitionState(Competition.objects.get(pk=competition.pk))


def won_by_first(first, second):
    return Result(DAY, (Side(tuple(first), 1), Side(tuple(second), 2)))


def play_on(competition, actor, count):
    """The first side wins each. Returns the matches."""
    matches = []
    for _ in range(count):
        state = state_of(competition)
        fixture = playable(state.progress)[0]
        result = won_by_first(*state.players_in(fixture))
        matches.append(log_fixture(competition, actor, fixture.number, result).match)
    return matches


def _add_boxes(made, actor, boxes):
    play_on(boxes, actor, 2)
    made["Next cycle"] = draft_next_cycle(boxes, actor)
    place_entrants(made["Next cycle"], actor, {1: Placing(1), 2: Placing(0, Absence.RESTING)})


def _add_evenings(made, league, actor, players):
    """One that has ended, and one in which someone has left during a game."""
    made["Last week"] = start_evening(league, actor, players[:2])
    play_on(made["Last week"], actor, 1)
    end_evening(made["Last week"], actor)
    evening = made["Tonight"] = start_evening(league, actor, players, tables=1, by_rounds=False)
    play_on(evening, actor, 1)
    state = state_of(evening)
    change_presence(evening, actor, [], state.players_in(playable(state.progress)[0])[0])


def add_competitions(league, actor):
    """By name."""
    players = list(league.players.current().filter(archived=False).order_by("id"))
    singles = [NewEntrant((each.pk,)) for each in players[:5]]
    pairs = [NewEntrant((players[0].pk, players[1].pk), "Aces"), NewEntrant((players[2].pk,))]
    made = {}

    def start(name, format_key, entrants, **options):
        made[name] = create_competition(league, actor, name, format_key, entrants, False, **options)
        start_competition(made[name], actor)
        return made[name]

    cup = start("Cup", "knockout", singles[:4])
    semi_final, *_ = play_on(cup, actor, 3)
    turned = won_by_first(singles[3].players, singles[0].players)
    correct_match(league, actor, semi_final.pk, semi_final.version, turned)
    set_embedded(cup, actor, True)

    ladder = start("Championship", "round_robin", singles, tables=2)
    play_on(ladder, actor, 2)
    set_deadline(ladder, actor, "table-2", DAY)
    set_postponed(ladder, actor, 10, True)

    swiss = start("Open", "swiss", singles)
    pair_round(swiss, actor, 1)
    set_withdrawn(start("Plate", "double_elimination", singles), actor, 5, True)
    play_on(start("Shield", "groups_knockout", singles[:3]), actor, 3)  # which leaves them level
    start("Blitz", "swiss", singles[:2])
    set_cut_short(start("Pairs", "knockout", pairs), actor, True)
    _add_boxes(made, actor, start("Boxes", "boxes", singles, box_size=3))
    mixer = start("Americano", "americano", singles)
    pair_round(mixer, actor, 1)
    start("Mexicano", "mexicano", singles)
    _add_evenings(made, league, actor, [each.pk for each in players[:5]])
    made["Draft"] = create_competition(league, actor, "Draft", "knockout", singles)
    made["Swiss draft"] = create_competition(league, actor, "Swiss draft", "swiss", singles)
    league.refresh_from_db()
    return made
