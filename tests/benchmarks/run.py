"""`make bench`: time real HTTP requests against the targets. It exits 1 if any is missed."""

import argparse
import os
import random
import sys
import tempfile
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from statistics import median, quantiles

from tests.benchmarks import baselines, crowd, largest, release, scripting, sizes
from tests.benchmarks.club import Club, doubles_csv
from tests.benchmarks.load import tournament
from tests.benchmarks.reporting import in_turns, missed, report, timed
from tests.elo_site.server import (
    MANAGE,
    POSTGRES,
    Installation,
    Visitor,
    eventually,
    free_port,
    new_database,
)

ROOT = Path(__file__).parents[2]
FOOTBALL = Path(
    os.environ.get("ELO_REFERENCE_DATA", ROOT.parent / "shared/data"), "international_results.csv"
)
SMALL, MEDIUM, LARGE = 1000, 10_000, 100_000
FIRST_VIEWS = {"leaderboard": "", "player": "players/7/", "head to head": "versus/?a=7&b=8"}

COMMANDS = [
    ("standings", "Club"),
    ("create_token", "Club", "--scope=read"),
    ("confirm_results",),
    ("send_webhooks",),
    ("export_matches", "Club"),
    ("verify_ratings",),
    ("compare_systems", "Club"),
    ("backup", "{copy}"),
    ("restore", "{copy}", "--overwrite"),
]


class Bench:
    """Makes each installation when it is first wanted, and stops them all at the end of a part."""

    def __init__(self, kind, stack, largest_size):
        self.kind, self.stack, self.largest_size = kind, stack, largest_size
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self.club = cache(self.new_club)

    def new_site(self, name, program=MANAGE):
        url = self.stack.enter_context(new_database(self.kind))
        site = Installation(self.folder / name, program, DATABASE_URL=url)
        site.env["ELO_WEBHOOK_HOSTS"] = f"127.0.0.1:{free_port()}"
        self.stack.callback(site.kill)
        return site

    def new_club(self, matches, players=200, program=MANAGE):
        name = f"league{len(list(self.folder.iterdir()))}"
        club = Club(self.new_site(name, program), matches, players).start()
        # A server takes a copy on starting, which would slow whichever pages are timed first.
        if program == MANAGE or self.kind == "sqlite":  # the release takes none on PostgreSQL
            eventually(lambda: any(club.site.folder.glob("backups/daily-*.sqlite3")), seconds=600)
        return club


def against_the_release(bench):
    old = bench.new_club(MEDIUM, program=release.install(bench.folder / "release"))
    new = bench.new_club(MEDIUM)
    old_rate, rate = (crowd.requests_a_second(club.site.port, club.home) for club in (old, new))
    healthz = crowd.requests_a_second(new.site.port, "/healthz")
    report(
        "leaderboards a second",
        f"{old_rate:.0f} → {rate:.0f}, and /healthz {healthz:.0f}",
        ("40 × the release over ours", 40 * old_rate / rate, 1),
        ("/healthz over ours", healthz / rate, 2),
    )
    chance = random.Random(0)

    def compare(name, action, most, before=None):
        then, now = in_turns([old, new], action, before)
        report(name, f"{then:.1f} → {now:.1f} ms", ("ratio", now / then, most))

    def log(club):
        club.log(club.owner, chance)

    def log_theirs(club):
        club.log(club.owner, chance, with_player=club.seventh_player)

    viewers = {club: Visitor(club.site.url) for club in (old, new)}

    def view(path):
        def open_it(club):
            assert viewers[club].get(club.home + path).status == 200

        return open_it

    for name, path in FIRST_VIEWS.items():
        compare(f"{name}, just after a change", view(path), 0.5, before=log)
    compare("a player, just after their own match", view("players/7/"), 0.5, before=log_theirs)
    compare("log a match", log, 1)
    # The release has no fixtures, so it goes on logging ordinary matches.
    fixtures = iter(new.round_robin(10)["fixtures"])
    compare(
        "log a fixture's result",
        lambda club: new.log_fixture(new.owner, next(fixtures)) if club is new else log(old),
        1,
    )


def players(bench):
    sizes.compare(bench.new_club(2 * MEDIUM), bench.new_club(2 * MEDIUM, players=5000))


def matches(bench):
    sizes.compare(bench.new_club(SMALL), bench.new_club(bench.largest_size))


def correct_oldest(club, times):
    return median(timed(club.correction(club.owner, 1)) for _ in range(times))


def switch(club, system):
    settings = {"name": "Club", "time_zone": "UTC", "starting_rating": 1500, "inactive_after": 180}
    assert "Saved." in club.owner.post(f"{club.home}settings/", system=system, **settings).text


def corrections(bench):
    medium, large = bench.club(MEDIUM), bench.club(LARGE)
    floor, elo = median(baselines.floor(medium.site) for _ in range(5)), correct_oldest(medium, 5)
    report(
        "correct the oldest of 10,000",
        f"{elo:.2f} s, floor {floor:.2f} s",
        ("ratio", elo / floor, 2),
    )
    elo_large = correct_oldest(large, 3)
    memory = "MB", large.site.peak_megabytes(), 150
    report(
        "correct the oldest of 100,000",
        f"{elo_large:.2f} s",
        ("ratio", elo_large / elo, 15),
        memory,
    )
    for system in "glicko2", "openskill":
        for size, elo_time in (MEDIUM, elo), (LARGE, elo_large):
            switch(bench.club(size), system)
            seconds = correct_oldest(bench.club(size), 3 if size == MEDIUM else 1)
            report(f"{system} at {size:,}", f"{seconds:.2f} s", ("ratio", seconds / elo_time, 2.5))
    switch(medium, "elo")


def comparison(bench):
    club = bench.club(SMALL)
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


def api(bench):
    for measure_one in scripting.own_results, scripting.league_api:
        by_size = [measure_one(bench.club(size)) for size in (SMALL, LARGE)]
        for name in by_size[0]:
            report(name, " → ".join(f"{taken[name]:.0f}" for taken in by_size) + " ms")


def usual_way(bench):
    site = bench.club(MEDIUM).site
    seconds = site.run(
        "shell", "-v0", "-c", "from tests.benchmarks.baselines import *; usual_way()"
    ).stdout
    report("the usual way at 10,000", f"{float(seconds):.1f} s")
    site.run("verify_ratings", "--repair")


def commands(bench):
    sites = [bench.club(size).site for size in (MEDIUM, LARGE)]
    for name, *arguments in COMMANDS:
        taken = []
        for site in sites:
            copy = site.folder.with_suffix(".sqlite3")
            taken.append(timed(site.run, name, *(each.format(copy=copy) for each in arguments)))
        report(name, " → ".join(f"{seconds:.1f}" for seconds in taken) + " s")


def extremes(bench):
    site = bench.new_site("extremes")
    lines = site.run("shell", "-v0", "-c", "from tests.benchmarks.extremes import *; run()").stdout
    for line in lines.splitlines():
        report(*line.split(": "))


def football(bench):
    if FOOTBALL.exists():
        site = bench.new_site("football")
        site.run("migrate")  # so that creating the database is not counted
        seconds = timed(lambda: site.run("import_matches", "World", FOOTBALL))
        report("import 49,520 matches", "the whole command", ("seconds", seconds, 5))


def load(bench):
    taken = tournament(bench.new_club(MEDIUM), MEDIUM)
    shown = [f"{len(each)} {name} (median {median(each):.3f} s)" for name, each in taken.items()]
    slow_page = 1000 * quantiles(taken["pages"], n=20)[-1]
    report("a tournament's minute", ", ".join(shown), ("ms for 95% of pages", slow_page, 200))


PARTS = {
    "release": against_the_release,
    "load": load,
    "players": players,
    "matches": matches,
    "extremes": extremes,
    "import": football,
    "corrections": corrections,
    "comparison": comparison,
    "usual_way": usual_way,
    "api": api,
    "commands": commands,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--on", nargs="+", default=["sqlite", "postgresql"][: 1 + bool(POSTGRES)])
    parser.add_argument("--only", nargs="+", choices=[*PARTS, "largest"], default=list(PARTS))
    parser.add_argument("--matches", type=int, default=499_000, help="in the largest league")
    options = parser.parse_args()
    for kind in options.on:
        print(kind, flush=True)
        for name, part in PARTS.items():
            if name in options.only:
                print(f" {name}", flush=True)
                with ExitStack() as stack:
                    part(Bench(kind, stack, options.matches))
        if "largest" in options.only:
            largest.measure(kind, options.matches, report)
    sys.exit(f"Missed: {', '.join(missed)}" if missed else 0)
