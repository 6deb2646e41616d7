"""`make crashes`: kill the server in the middle of its work, and check what is left."""

import argparse
import http.client
import random
import secrets
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path

from tests.benchmarks.club import Club, doubles_csv
from tests.elo_site.server import POSTGRES, Installation, new_database

SIZE = 3000
MOST_WRITES = 500
KILLS_IN_A_LEAGUE = 25  # after which it has grown, and is slow to check


class Trial:
    def __init__(self, site, seed):
        self.club, self.chance = Club(site, SIZE).start(), random.Random(seed)
        self.acknowledged, self.plain_matches, self.uploads = set(), SIZE, 0
        self.writing = threading.Event()

    def save(self):
        self.writing.set()
        self.acknowledged.add(
            self.club.log(self.club.owner, self.chance, note=secrets.token_hex(8))
        )

    def recompute(self):
        save = self.club.correction(self.club.owner, 1)
        self.writing.set()
        save()

    def import_file(self):
        self.uploads += 1
        owner, home = self.club.owner, self.club.home
        preview = owner.post(f"{home}import/", pasted=doubles_csv(SIZE // 3, seed=self.uploads))
        self.writing.set()
        assert "Imported" in owner.post(preview.url.removeprefix(owner.url)).text
        self.plain_matches += SIZE // 3

    def crash_during(self, work):
        def keep_working():
            with suppress(OSError, http.client.HTTPException):
                for _ in range(MOST_WRITES):
                    work()
                raise AssertionError("the server outlived its kill")

        self.writing.clear()
        with ThreadPoolExecutor(1) as pool:
            working = pool.submit(keep_working)
            assert self.writing.wait(120)
            time.sleep(self.chance.uniform(0.01, 0.4))
            supervisor, *workers = self.club.site.processes()
            for process in self.chance.choice([[supervisor], [*workers, supervisor]]):
                process.kill()
            self.club.site.kill()
            working.result()
        self.club.start()
        notes = self.club.notes()
        plain = notes.pop("")
        # An import may have committed just before its reply was lost, but never in part.
        assert plain - self.plain_matches in ((0, SIZE // 3) if work == self.import_file else (0,))
        self.plain_matches = plain
        assert self.acknowledged <= set(notes)
        assert set(notes.values()) <= {1}
        self.club.site.run("verify_ratings")


def survive(site, kills, seed=1):
    trial = Trial(site, seed)
    try:
        for work in islice(cycle([trial.save, trial.recompute, trial.import_file]), kills):
            trial.crash_during(work)
    finally:
        site.kill()
    return len(trial.acknowledged)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--on", nargs="+", default=["sqlite", "postgresql"][: 1 + bool(POSTGRES)])
    parser.add_argument("--kills", type=int, default=50, help="on each database")
    options = parser.parse_args()
    for kind in options.on:
        saved = 0
        for done in range(0, options.kills, KILLS_IN_A_LEAGUE):
            kills = min(KILLS_IN_A_LEAGUE, options.kills - done)
            with tempfile.TemporaryDirectory() as folder, new_database(kind) as url:
                site = Installation(Path(folder, "data"), DATABASE_URL=url)
                saved += survive(site, kills, seed=done)
        print(f"{kind}: {options.kills} kills, {saved} acknowledged matches, all there and whole")
