"""`make crashes`: kill the server in the middle of its work, and check what is left."""

import http.client
import random
import secrets
import sys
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


class Trial:
    def __init__(self, site):
        self.club, self.chance = Club(site, SIZE).start(), random.Random(1)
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


def survive(site, kills):
    trial = Trial(site)
    try:
        for work in islice(cycle([trial.save, trial.recompute, trial.import_file]), kills):
            trial.crash_during(work)
    finally:
        site.kill()
    return len(trial.acknowledged)


if __name__ == "__main__":
    for kind in sys.argv[1:] or ["sqlite", "postgresql"][: 1 + bool(POSTGRES)]:
        with tempfile.TemporaryDirectory() as folder, new_database(kind) as url:
            saved = survive(Installation(Path(folder, "data"), DATABASE_URL=url), kills=50)
        print(f"{kind}: 50 kills, {saved} acknowledged matches all present, nothing half done")
