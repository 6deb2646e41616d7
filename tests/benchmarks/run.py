"""`make bench`: time real HTTP requests against the targets. It exits 1 if any is missed."""

import argparse
import os
import random
import re
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from tests.benchmarks import baselines, largest, scripting
from tests.benchmarks.club import Club, doubles_csv
from tests.benchmarks.load import club_night
from tests.elo_site.server import POSTGRES, Installation, Visitor, free_port, new_database

ROOT = Path(__file__).parents[2]
FOOTBALL = Path(
    os.environ.get("ELO_REFERENCE_DATA", ROOT.parent / "shared/data"), "international_results.csv"
)
SMALL, MEDIUM, LARGE = 1000, 10_000, 100_000
PAGES = {
    "leaderboard": "",
    "player": "players/7/",
    "match": "matches/500/",
    "match list": "matches/",
    "head to head": "versus/?a=7&b=8",
    "doubles for 40": "tonight/?kind=doubles" + "".join(f"&here={n}" for n in range(1, 41)),
    "TV view": "wall/",
    "embed": "embed/",
    "printout": "print/",
}
missed = []


def report(name, shown, *targets):
    """Each target is a label, what was measured, and the most that it may be."""
    verdicts = [
        f"{label} {value:.2f} (at most {most}){'' if value <= most else ' MISSED'}"
        for label, value, most in targets
    ]
    missed.extend(name for _, value, most in targets if value > most)
    print(f"  {name}: {'; '.join([shown, *verdicts])}", flush=True)


def timed(action):
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


def correct_oldest(club, times):
    return median(timed(club.correction(club.owner, 1)) for _ in range(times))


def switch(club, system):
    settings = {"name": "Club", "time_zone": "UTC", "starting_rating": 1500, "inactive_after": 180}
    assert "Saved." in club.owner.post(f"{club.home}settings/", system=system, **settings).text


def peak_megabytes(site):
    return (
        int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{site.process.pid}/status").read_text())[1])
        / 1024
    )


def wait_for_daily_copy(site):
    """A server takes it on starting, which would slow whichever pages are timed first."""
    while not any(site.folder.glob("backups/daily-*.sqlite3")):
        assert site.process.poll() is None
        time.sleep(0.1)


def pages(clubs):
    chance = random.Random(0)

    def opener(club, path):
        def open_page():
            reply = Visitor(club.site.url).get(club.home + path)
            assert (reply.status, len(reply.text.encode()) < 100_000) == (200, True), path

        return open_page

    actions = {
        name: [opener(club, path) for club in clubs.values()] for name, path in PAGES.items()
    }
    actions["log a match"] = [
        lambda club=club: club.log(club.owner, chance) for club in clubs.values()
    ]
    for name, each in actions.items():
        # The sizes take turns, so that a busy moment slows them all alike.
        rounds = [[timed(action) for action in each] for _ in range(31)]
        ms = [1000 * median(times) for times in zip(*rounds, strict=True)]
        report(
            name,
            " / ".join(f"{each:.0f}" for each in ms) + " ms",
            ("ratio", ms[-1] / ms[0], 1.5),
            ("ms", max(ms), 50),
        )


def corrections(clubs):
    medium, large = clubs[MEDIUM], clubs[LARGE]
    floor, elo = median(baselines.floor(medium.site) for _ in range(5)), correct_oldest(medium, 5)
    report(
        "correct the oldest of 10,000",
        f"{elo:.2f} s, floor {floor:.2f} s",
        ("ratio", elo / floor, 3),
    )
    elo_large = correct_oldest(large, 3)
    memory = "MB", peak_megabytes(large.site), 150
    report(
        "correct the oldest of 100,000",
        f"{elo_large:.2f} s",
        ("ratio", elo_large / elo, 15),
        memory,
    )
    for system in "glicko2", "openskill":
        for size, elo_time in (MEDIUM, elo), (LARGE, elo_large):
            switch(clubs[size], system)
            seconds = correct_oldest(clubs[size], 3 if size == MEDIUM else 1)
            report(f"{system} at {size:,}", f"{seconds:.2f} s", ("ratio", seconds / elo_time, 2.5))
    switch(medium, "elo")


def comparison(clubs):
    club = clubs[SMALL]
    club.owner.post(
        club.owner.post(f"{club.home}import/", pasted=doubles_csv(SMALL, seed=1)).url.removeprefix(
            club.site.url
        )
    )
    report(
        "compare systems on 2,000",
        "the page",
        ("seconds", timed(lambda: club.owner.get(f"{club.home}settings/compare/")), 2),
    )


def own_results_and_api(clubs):
    for measure_one in scripting.own_results, scripting.league_api:
        by_size = [measure_one(clubs[size]) for size in (SMALL, LARGE)]
        for name in by_size[0]:
            report(name, " → ".join(f"{taken[name]:.0f}" for taken in by_size) + " ms")


def usual_way(clubs):
    site = clubs[MEDIUM].site
    seconds = site.run(
        "shell", "-v0", "-c", "from tests.benchmarks.baselines import *; usual_way()"
    ).stdout
    report("the usual way at 10,000", f"{float(seconds):.1f} s")
    site.run("verify_ratings", "--repair")


def measure(kind, parts):
    print(f"{kind}, at 1,000 / 10,000 / 100,000 matches", flush=True)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))

        def new_site(name):
            site = Installation(folder / name, DATABASE_URL=stack.enter_context(new_database(kind)))
            site.env["ELO_WEBHOOK_HOSTS"] = f"127.0.0.1:{free_port()}"
            stack.callback(site.kill)
            return site

        if "import" in parts and FOOTBALL.exists():
            site = new_site("football")
            site.run("migrate")  # so that creating the database is not counted
            seconds = timed(lambda: site.run("import_matches", "World", FOOTBALL))
            report("import 49,520 matches", "the whole command", ("seconds", seconds, 5))
        clubs = {
            size: Club(new_site(f"league{size}"), size).start() for size in (SMALL, MEDIUM, LARGE)
        }
        for club in clubs.values():
            wait_for_daily_copy(club.site)
        for part in pages, corrections, comparison, usual_way:
            if part.__name__ in parts:
                part(clubs)
        if "load" in parts:
            report(
                "a minute's load at 10,000, with no error or lost match",
                club_night(clubs[MEDIUM], MEDIUM),
            )
        if "api" in parts:  # last, since it leaves webhooks behind
            own_results_and_api(clubs)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--on", nargs="+", default=["sqlite", "postgresql"][: 1 + bool(POSTGRES)])
    parser.add_argument(
        "--only",
        nargs="+",
        default=["import", "pages", "corrections", "comparison", "usual_way", "load", "api"],
    )
    parser.add_argument("--matches", type=int, default=499_000, help="for `--only largest`")
    options = parser.parse_args()
    for kind in options.on:
        if options.only != ["largest"]:
            measure(kind, options.only)
        if "largest" in options.only:
            largest.measure(kind, options.matches, report)
    sys.exit(f"Missed: {', '.join(missed)}" if missed else 0)
