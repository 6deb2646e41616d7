"""Readers are served whatever writers do, and a write that cannot start is sent again."""

import json
import random
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import psutil
import psycopg
import pytest

from elo_site.serving.lanes import MOST_HEAVY_WAITING, THREADS, Lane, lane_of
from elo_site.serving.workers import usual_count
from tests.benchmarks.club import Club
from tests.browsing import Browser
from tests.elo_site.server import PASSWORD, RemoteClient, Visitor, eventually, is_listening
from tests.helpers import entry


@contextmanager
def a_long_change(site):
    """Holds the lock that a recomputation would."""
    if url := site.env["DATABASE_URL"]:
        with psycopg.connect(url) as database:
            database.execute("SELECT 1 FROM leagues_league FOR NO KEY UPDATE")
            yield
        return
    with closing(sqlite3.connect(site.folder / "elo.sqlite3", timeout=60)) as database:
        database.execute("BEGIN IMMEDIATE")
        yield


@pytest.fixture
def club(install):
    club = Club(install(), 600)
    club.site.start("--workers", "1")
    club.owner = club.site.owner()
    return club


def signed_in(club):
    browser = Browser()
    browser.client = RemoteClient(club.site.url)
    browser.open("/sign-in/").press("Sign in", {"Username": "olga", "Password": PASSWORD})
    return browser


def test_pages_are_served_while_every_thread_for_changes_waits(club):
    count = THREADS[Lane.CHANGES] + sum(THREADS.values())
    with ThreadPoolExecutor(count) as pool:
        with a_long_change(club.site):
            saving = [pool.submit(club.log, club.owner, random.Random(n)) for n in range(count)]
            for path in 10 * [club.home, "/healthz", f"{club.home}matches/"]:
                assert club.owner.get(path).status == 200
            assert not any(each.done() for each in saving)
        notes = [each.result() for each in saving]
    assert club.notes() == {"": 600} | dict.fromkeys(notes, 1)


def test_a_form_that_is_turned_away_keeps_what_was_typed_and_saves_it_once(club):
    note = '"<b>&amp; ü'
    form = signed_in(club).open(f"{club.home}log/").press("Singles")
    with a_long_change(club.site):
        busy = form.press("Save", entry("Player 001", "Player 002", note=note))
    assert (busy.status, busy.heading) == (503, "Busy")
    assert "Tap Try again now" in busy.text
    assert "Keep this page open" not in busy.text
    assert club.notes() == {"": 600}
    for _ in range(2):
        assert "Match saved" in busy.press("Try again now").text
    assert club.notes() == {"": 600, note: 1}
    assert "ERROR" not in club.site.log.read_text()


def test_a_program_is_told_when_to_try_again(club):
    headers = {"Authorization": f"Bearer {club.token}"}
    body = json.dumps({"teams": [["Player 001"], ["Player 002"]], "winner": 0}).encode()
    with a_long_change(club.site):
        # The token's first use, which the request notes before it comes to the league's lock.
        reply = Visitor(club.site.url).send("/api/v1/league/matches", body, headers)
        assert club.call("standings")["items"]
    assert (reply.status, reply.headers["Retry-After"]) == (503, "1")
    assert json.loads(reply.text)["error"]["code"] == "busy"
    assert club.notes() == {"": 600}


def test_a_poster_that_is_scanned_during_a_long_change_opens_afterwards(install):
    club = Club(install(on="sqlite"), 600).start()
    club.scorekeeper()
    sharing = signed_in(club).open(f"{club.home}sharing/")
    link = sharing.html.select_one('[value*="/score/"]')["value"].removeprefix(club.site.url)
    phone = Visitor(club.site.url)
    with a_long_change(club.site):
        busy = phone.get(link)
    assert (busy.status, busy.headers["Refresh"]) == (503, "1")
    assert phone.get(link).url.endswith("/log/")


@pytest.mark.parametrize(
    ("request_line", "lane"),
    [
        ("GET /l/club/", Lane.PAGES),
        ("GET /healthz", Lane.PAGES),
        ("GET /l/club/players/7/?board=2&all=1", Lane.HEAVY),
        ("GET /l/club/export/matches.csv", Lane.HEAVY),
        ("GET /l/club/competitions/3/chances/", Lane.HEAVY),
        ("POST /rate", Lane.HEAVY),
        ("POST /api/public/v1/rate", Lane.HEAVY),
        ("POST /l/club/log/", Lane.CHANGES),
        ("GET /l/club/import/4/", Lane.CHANGES),
    ],
)
def test_each_request_has_its_lane(request_line, lane):
    method, address = request_line.split()
    path, _, query = address.partition("?")
    assert lane_of(method, path, query) == lane


def test_heavy_requests_crowd_out_nothing_and_too_many_are_refused(club):
    matches = [{"teams": [[str(side)] for side in range(100)]}] * 8  # just short of large
    body = json.dumps({"algorithm": "glicko2", "matches": matches}).encode()
    count = 3 * MOST_HEAVY_WAITING
    with ThreadPoolExecutor(count) as pool:
        rating = [pool.submit(Visitor(club.site.url).send, "/rate", body, {}) for _ in range(count)]
        eventually(lambda: any(each.done() and each.result().status == 503 for each in rating))
        assert club.owner.get(club.home).status == 200
        club.log(club.owner, random.Random(0))
    assert {each.result().status for each in rating} == {200, 503}


def test_a_worker_that_dies_is_replaced_and_none_outlives_the_supervisor(install):
    site = install().start("--workers", "3")
    eventually(lambda: len(site.processes()) == 4)
    _, *first = site.processes()
    for worker in first:
        worker.kill()
    assert Visitor(site.url).get("/healthz").text == "ok\n"
    eventually(lambda: len(set(site.processes()[1:]) - set(first)) == 3)
    _, *second = site.processes()
    site.kill()
    eventually(lambda: not is_listening(site.port))
    eventually(lambda: all(map(has_ended, second)))
    assert site.log.read_text().count("is replaced") == 3


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_workers_start_from_nothing_as_on_macos_and_windows(install):
    start = "import multiprocessing as m, elo_site.cli as c; m.set_start_method('spawn'); c.main()"
    site = install(program=[sys.executable, "-c", start]).start("--workers", "2")
    assert "Sign out olga" in site.owner().get("/").text
    site.process.terminate()
    assert (site.process.wait(120), site.log.read_text()) == (0, "")


@pytest.mark.parametrize(
    ("cores", "database", "count"), [(1, "sqlite", 1), (16, "sqlite", 4), (16, "postgresql", 2)]
)
def test_workers_follow_the_cores_within_what_the_database_takes(
    monkeypatch, cores, database, count
):
    monkeypatch.setattr(psutil.Process, "cpu_affinity", lambda _: [0] * cores, raising=False)
    assert usual_count(database) == count


@pytest.mark.parametrize("count", ["0", "65"])
def test_an_unlikely_number_of_workers_is_refused(install, count):
    assert "--workers must be from 1 to 64" in install().refusal("serve", "--workers", count)
