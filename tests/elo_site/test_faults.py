import random
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import psycopg
import pytest

from tests.benchmarks.club import Club
from tests.benchmarks.crashes import survive
from tests.elo_site.server import POSTGRES, Visitor

ANY_MATCH = {"p0_0": "Player 001", "p1_0": "Player 002", "winner": 0, "note": "refused"}


def test_kills_lose_nothing_acknowledged_and_leave_nothing_half_done(install):
    survive(install(), kills=3)


def expect_an_outage_and_recovery(club, begin, end):
    club.owner.get("/healthz")
    begin()
    page = club.owner.post(f"{club.home}log/", **ANY_MATCH)
    assert (page.status, "The database is not available" in page.text) == (503, True)
    assert club.owner.get("/healthz").status == 503
    end()
    assert club.owner.get("/healthz").text == "ok\n"
    note = club.log(club.owner, random.Random(0))
    assert club.notes() == {"": 600, note: 1}
    club.site.run("verify_ratings")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit another process's files")
def test_a_disk_that_takes_no_more(install):
    club = Club(install(on="sqlite"), 600).start()

    def limit(size):
        for process in club.site.processes():
            process.rlimit(psutil.RLIMIT_FSIZE, (size, psutil.RLIM_INFINITY))

    expect_an_outage_and_recovery(club, lambda: limit(0), lambda: limit(psutil.RLIM_INFINITY))


def test_an_unreachable_database(install):
    club = Club(install(on="postgresql"), 600).start()
    name = club.site.env["DATABASE_URL"].rpartition("/")[2]

    def allow(connections):
        with psycopg.connect(POSTGRES, autocommit=True) as cluster:
            cluster.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS {connections}")
            cluster.execute(
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s",
                [name],
            )

    expect_an_outage_and_recovery(club, lambda: allow(False), lambda: allow(True))


def test_two_servers_share_one_postgresql_database(install):
    key = {"ELO_SECRET_KEY": "0123456789abcdefghijklmnopqrstuvwxyz" * 2}
    club = Club(install("one", on="postgresql", **key), 600).start()
    other = install("two", DATABASE_URL=club.site.env["DATABASE_URL"], **key).start()
    visitors = [club.owner, Visitor(other.url, cookies=club.owner.cookies)]

    def write(seed):
        chance, visitor, notes = random.Random(seed), visitors[seed % 2], []
        for turn in range(4):
            notes.append(club.log(visitor, chance, chance.choice(["", "2015-06-01"])))
            club.log(visitors[turn % 2], random.Random(turn), note=f"sent by all {turn}")
            club.correction(visitor, chance.randint(1, 3))()
        return notes

    def read():
        # Doubles under one K sum to zero, which half a recomputation would not.
        for _ in range(25):
            rows = visitors[1].get(f"{club.home}export/standings.csv").text.splitlines()[1:]
            assert sum(float(row.split(",")[2]) for row in rows) == pytest.approx(1500 * len(rows))

    with ThreadPoolExecutor(7) as pool:
        reading = pool.submit(read)
        acknowledged = [note for notes in pool.map(write, range(6)) for note in notes]
        reading.result()
    preview = visitors[0].post(f"{club.home}import/", pasted="Winner,Loser\nAna,Ben").url
    assert "Imported 1 match" in visitors[1].post(preview.removeprefix(club.site.url)).text
    once = dict.fromkeys([*acknowledged, *(f"sent by all {turn}" for turn in range(4))], 1)
    assert club.notes() == {"": 601} | once
    other.run("verify_ratings")
    kept_there = {file.name for file in other.folder.iterdir()}
    assert kept_there <= {"backups", "listening.json", "uses-postgresql"}
