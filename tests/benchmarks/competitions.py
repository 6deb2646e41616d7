"""`python -m tests.benchmarks.competitions`: time the services. A missed target exits 1."""

import os
import random
import sys
from statistics import median

import django
from django.core.management import call_command

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # a throwaway data folder
django.setup()

from leagues.competitions.services.logging import log_fixture  # noqa: E402
from leagues.competitions.services.rounds import pair_round  # noqa: E402
from leagues.core.change import COMMAND  # noqa: E402
from tests.benchmarks.run import missed, report, timed  # noqa: E402
from tests.leagues.competitions.running import Running  # noqa: E402

ROUNDS = 9
TIMED_ROUNDS = (1, 5, 9)
TIMED_RESULTS = 5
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
    sys.exit(f"Missed: {', '.join(missed)}" if missed else 0)
