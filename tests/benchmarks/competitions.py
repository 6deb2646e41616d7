"""`python -m tests.benchmarks.competitions`: time the services. A missed target exits 1."""

import os
import random
import sys
from functools import partial
from itertools import product
from statistics import median

import django
from django.core.management import call_command

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # a throwaway data folder
django.setup()

from leagues.competitions.services.cycles import draft_next_cycle  # noqa: E402
from leagues.competitions.services.logging import log_fixture  # noqa: E402
from leagues.competitions.services.rounds import pair_round  # noqa: E402
from leagues.core.change import COMMAND  # noqa: E402
from leagues.core.results import Result, Side  # noqa: E402
from tests.benchmarks.run import missed, report, timed  # noqa: E402
from tests.helpers import DAY  # noqa: E402
from tests.leagues.competitions.random_mixers import RunningEvening  # noqa: E402
from tests.leagues.competitions.running import Running  # noqa: E402
from tests.leagues.tonight.test_evenings import club_of  # noqa: E402

ROUNDS = 9
TIMED_ROUNDS = (1, 5, 9)
TIMED_RESULTS = 5
EVENING_ROUNDS = 5
MOST_SECONDS_TO_PAIR = {100: 1.0}

chance = random.Random(0)


def result_for(running, fixture):
    """The better seed usually wins, and some games for points are drawn."""
    outcomes = [(1, 2), (1, 2), (1, 2), (2, 1)]
    if running.progress.has_table:
        outcomes.append((1, 1))
    result = running.result(*sorted(fixture.sides), chance.choice(outcomes))
    first, second = fixture.sides
    if first > second:  # the side that is logged first had White
        return result._replace(sides=result.sides[::-1])
    return result


def play(running, fixtures):
    running.play_together({each.number: result_for(running, each) for each in fixtures})


def seconds_to_log(running):
    fixture = running.ready()[0]
    result = result_for(running, fixture)
    seconds = timed(lambda: log_fixture(running.competition, COMMAND, fixture.number, result))
    running.reload()
    return seconds


def report_logging(name, running):
    seconds = median(seconds_to_log(running) for _ in range(TIMED_RESULTS))
    report(f"log a result in {name}", f"{1000 * seconds:.0f} ms")


def seconds_to_pair(running, number):
    seconds = timed(lambda: pair_round(running.competition, COMMAND, number))
    running.reload()
    return seconds


def swiss(count, colours):
    running = Running("swiss", count, rounds=ROUNDS, colours=colours, points=(1, 0.5, 0))
    name = f"a Swiss of {count} {'with' if colours else 'without'} colours"
    for number in range(1, ROUNDS + 1):
        play(running, running.ready())
        seconds = seconds_to_pair(running, number)
        if number in TIMED_ROUNDS:
            most = MOST_SECONDS_TO_PAIR.get(count)
            targets = [("seconds", seconds, most)] if most else []
            report(f"pair round {number} of {name}", f"{seconds:.2f} s", *targets)
    report_logging(f"the last round of {name}", running)


def round_robin(count, cycles):
    running = Running("round_robin", count, cycles=cycles)
    name = f"a {'double ' if cycles == 2 else ''}round robin of {count}"
    report_logging(f"{name}, at its start", running)
    play(running, running.ready()[: -TIMED_RESULTS - 1])
    report_logging(f"{name}, near its end", running)


def double_elimination(count):
    running = Running("double_elimination", count)
    report_logging(f"a double elimination of {count}, at its start", running)
    while len(running.ready()) > 2 * TIMED_RESULTS:
        play(running, running.ready())
    report_logging(f"a double elimination of {count}, near its end", running)


def boxes(count):
    running = Running("boxes", count)
    play(running, running.ready()[: -TIMED_RESULTS - 1])
    report_logging(f"boxes of {count}, near their end", running)
    running.competition = running.do(draft_next_cycle)
    report(f"work out the next cycle of {count}", f"{1000 * timed(running.reload):.0f} ms")


def americano(count):
    running = Running("americano", count, rounds=ROUNDS)
    for number in range(1, ROUNDS + 1):
        seconds = seconds_to_pair(running, number)
        results = {}
        for fixture in running.ready():
            sides = map(tuple, running.state.players_in(fixture))
            results[fixture.number] = Result(DAY, tuple(map(Side, sides, (1, 2), (14, 10))))
        running.play_together(results)
    report(f"pair round {ROUNDS} of an Americano of {count}", f"{1000 * seconds:.0f} ms")


def evening(count, team_size, by_rounds):
    """The slowest result is the last of a round, which pairs the next."""
    league, players = club_of(count)
    tables = count // (2 * team_size) - 1
    options = {"team_size": team_size, "tables": tables, "by_rounds": by_rounds}
    running = RunningEvening(count, league, players, **options)
    seconds = []
    for _ in range(EVENING_ROUNDS * tables):
        fixture = min(running.floor.in_play, key=lambda each: each.number)
        sides = map(tuple, running.state.players_in(fixture))
        result = Result(league.today(), tuple(map(Side, sides, (1, 2))))
        seconds.append(
            timed(partial(log_fixture, running.competition, COMMAND, fixture.number, result))
        )
        running.reload()
    name = f"an evening of {count}, {'doubles' if team_size == 2 else 'singles'}"
    name += ", in rounds" if by_rounds else ", table by table"
    report(
        f"log a result in {name}",
        f"{1000 * median(seconds):.0f} ms, at most {1000 * max(seconds):.0f}",
    )


if __name__ == "__main__":
    call_command("migrate", verbosity=0)
    warm_up = Running("swiss", 2)
    report("load gacrux, once in each process", f"{seconds_to_pair(warm_up, 1):.2f} s")
    swiss(100, "white")
    swiss(100, None)
    swiss(256, "white")
    round_robin(40, cycles=1)
    round_robin(40, cycles=2)
    double_elimination(256)
    boxes(256)
    americano(14)
    americano(100)
    for count, team_size, by_rounds in product((16, 100), (1, 2), (True, False)):
        evening(count, team_size, by_rounds)
    sys.exit(f"Missed: {', '.join(missed)}" if missed else 0)
