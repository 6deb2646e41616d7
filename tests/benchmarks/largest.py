"""`--only largest`: export and import the largest league, in processes that cannot pass 400 MB."""

import datetime as dt
import os
import random
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.benchmarks.club import FIRST_DAY
from tests.elo_site.server import MANAGE, Installation, StayPut, Visitor, new_database

CAP_MB = 400
# The kernel refuses to allocate beyond this, so a process that needs more fails.
CAPPED = ["prlimit", f"--data={CAP_MB * 10**6}", *MANAGE]
PLAYERS = [f"Player {number:04}" for number in range(5000)]
EXPORTS = [
    "matches.csv",
    "league.json",
    "request.json",
    "history.csv",
    "standings.csv",
    "standings.json",
]
IMPORTS = ["league.json", "matches.csv", "plain.csv"]
CHUNK_SIZE = 2**20
PATIENCE = 1800  # seconds, for one request


def measure(kind, match_count, report):
    print(f"{kind}, at {match_count:,} doubles matches among 5,000 players", flush=True)
    with tempfile.TemporaryDirectory() as name:
        bench = Bench(kind, Path(name), match_count, report)
        write_plain_csv(bench.folder / "plain.csv", match_count)
        bench.exports()
        for file in IMPORTS:
            bench.import_by_command(file)
            bench.import_by_page(file)


def write_plain_csv(path, match_count):
    chance = random.Random(0)
    with path.open("w") as file:
        file.write("date,red 1,red 2,blue 1,blue 2,red score,blue score\n")
        for number in range(match_count):
            day = FIRST_DAY + dt.timedelta(days=number * 3650 // match_count)
            scores = chance.sample([10, chance.randrange(10)], 2)
            print(day, *chance.sample(PLAYERS, 4), *scores, sep=",", file=file)


class Bench:
    def __init__(self, kind, folder, match_count, report):
        self.kind = kind
        self.folder = folder
        self.match_count = match_count
        self.report = report

    @contextmanager
    def new_site(self):
        with ExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=self.folder)))
            database = stack.enter_context(new_database(self.kind))
            site = Installation(folder / "data", CAPPED, DATABASE_URL=database)
            stack.callback(site.kill)
            yield site

    def record(self, name, began, kilobytes, succeeded):
        seconds = f"{time.perf_counter() - began:.1f} s"
        targets = [("MB", kilobytes * 1024 / 10**6, CAP_MB)]
        if not succeeded:
            targets.append(("failures", 1, 0))
        self.report(name, seconds, *targets)

    def run(self, name, site, arguments, output):
        began = time.perf_counter()
        with output.open("wb") as out, site.log.open("a") as log:
            process = subprocess.Popen([*CAPPED, *arguments], env=site.env, stdout=out, stderr=log)
            _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        self.record(name, began, usage.ru_maxrss, process.returncode == 0)

    @contextmanager
    def request(self, name, site):
        """Its peak is the server's highest so far. A failed assertion within it is reported."""
        began = time.perf_counter()
        succeeded = True
        try:
            yield
        except (AssertionError, OSError):
            succeeded = False
        self.record(name, began, site.peak_megabytes() * 1024, succeeded)

    def exports(self):
        with self.new_site() as site:
            # Without the cap, so that the exports are measured even if an import would pass it.
            building = [*MANAGE, "import_matches", "Club", self.folder / "plain.csv"]
            built = subprocess.run(building, env=site.env, capture_output=True, check=True)
            home = built.stdout.decode().split()[-1]
            for name in EXPORTS:
                arguments = ["export_matches", "Club", f"--as={name}"]
                self.run(f"export {name} by command", site, arguments, self.folder / name)
            owner = site.start().owner()
            for name in EXPORTS:
                with self.request(f"export {name} by page", site):
                    size = download_size(owner, f"{home}export/{name}")
                    assert size >= (self.folder / name).stat().st_size

    def import_by_command(self, name):
        with self.new_site() as site:
            arguments = ["import_matches", "Club", self.folder / name]
            self.run(f"import {name} by command", site, arguments, self.folder / "output")

    def import_by_page(self, name):
        path = self.folder / name
        confirm_button = f"Import {self.match_count:,} matches"
        with self.new_site() as site, path.open("rb") as file:
            roster = self.folder / "roster.csv"
            roster.write_text(f"name,rating\n{PLAYERS[0]},1500\n")
            home = site.run("import_matches", "Club", roster).stdout.split()[-1]
            owner = site.start().owner()
            owner.patience = PATIENCE
            owner.get(f"{home}import/")
            sender = Visitor(site.url, StayPut, cookies=owner.cookies)
            preview = ""
            with self.request(f"upload {name}", site):
                chunks = iter(lambda: file.read(CHUNK_SIZE), b"")
                reply = sender.upload(f"{home}import/", chunks, path.stat().st_size)
                assert reply.status == 302
                preview = reply.headers["Location"]
            for step in "preview", "reload":
                with self.request(f"{step} {name}", site):
                    assert confirm_button in owner.get(preview).text
            with self.request(f"confirm {name}", site):
                assert f"Imported {self.match_count:,} matches" in owner.post(preview).text


def download_size(visitor, path):
    size = 0
    with visitor.opener.open(visitor.url + path, timeout=PATIENCE) as reply:
        while chunk := reply.read(CHUNK_SIZE):
            size += len(chunk)
    return size
