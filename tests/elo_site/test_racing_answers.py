"""Confirming, disputing and the 48 hours, racing on two servers, give a result one outcome."""

import sqlite3
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier

import psycopg

from tests.browsing import Browser
from tests.elo_site.server import RemoteClient, eventually

RESULTS = 12
SET_UP = f"""
from leagues.core.change import COMMAND
from leagues.players.services.roster import add_players
from leagues.settings.services.leagues import create_league
from tests.helpers import DAY
from tests.own_links import new_code, send, trust

league = create_league(COMMAND, name="Club")
add_players(league, COMMAND, [dict(name=name) for name in ("Ana", "Ben", "Cat", "Dev")])
trust(league, "opponent")
for _ in range({RESULTS}):
    send(league, "Ana", "Ana+Ben", "Cat+Dev", on=(league.today() - DAY).days)
print(new_code(league, "Cat"), new_code(league, "Dev"))
"""
# The job that `serve` runs each minute, here run without a pause until nothing waits.
KEEP_CONFIRMING = """
import time
from leagues.matches.services.reviews import confirm_unchallenged
from leagues.models import Match

for _ in range(20_000):
    confirm_unchallenged()
    if not Match.objects.filter(review="for_opponent").exists():
        break
    time.sleep(0.002)
"""


def execute(site, statement):
    if url := site.env["DATABASE_URL"]:
        database = psycopg.connect(url)
    else:
        database = sqlite3.connect(next(site.folder.glob("*.sqlite3")), timeout=60)
    with closing(database):
        cursor = database.execute(statement)
        rows = cursor.fetchall() if cursor.description else []
        database.commit()
    return rows


def my_page(site, code):
    browser = Browser()
    browser.client = RemoteClient(site.url)
    return browser.open("/player/").press("Open my page", {"Your link": code})


def test_each_result_has_one_outcome(install):
    one = install().start()
    other = install(DATABASE_URL=one.env["DATABASE_URL"]).start()
    cats_code, devs_code = one.run("shell", "-c", SET_UP).stdout.split()[-2:]
    confirming = [f for f in my_page(one, cats_code).forms if f.buttons("Confirm it")]
    disputing = [f for f in my_page(other, devs_code).forms if f.buttons("Dispute it")]
    together = Barrier(3, timeout=120)

    def answer(forms, button):
        said = []
        for form in forms:
            together.wait()
            said.append("Nothing was done" not in form.press(button).text)
        return said

    def let_time_run_out(form):
        match = form.action.split("/")[-3]
        execute(one, f"UPDATE leagues_match SET entered_at = '2020-01-01' WHERE id = {match}")

    with ThreadPoolExecutor(4) as pool:
        clocks = [pool.submit(site.run, "shell", "-c", KEEP_CONFIRMING) for site in (one, other)]
        let_time_run_out(confirming[0])
        eventually(lambda: execute(one, "SELECT id FROM leagues_match WHERE NOT void"))
        confirmed = pool.submit(answer, confirming, "Confirm it")
        disputed = pool.submit(answer, disputing, "Dispute it")
        for form in confirming:
            let_time_run_out(form)
            together.wait()
        told = Counter({"result.confirmed": sum(confirmed.result())})
        told["result.disputed"] = sum(disputed.result())
        for clock in clocks:
            clock.result()

    outcomes = execute(
        one,
        "SELECT match_id, event, void FROM leagues_auditentry JOIN leagues_match "
        "ON match_id = leagues_match.id WHERE event != 'result.sent'",
    )
    assert len(outcomes) == len({match for match, _, _ in outcomes}) == RESULTS
    assert all(bool(void) == (event == "result.disputed") for _, event, void in outcomes)
    assert Counter(event for _, event, _ in outcomes if event != "result.unchallenged") == told
    one.run("verify_ratings")


def test_a_server_confirms_what_has_waited(install):
    site = install().start()
    site.run("shell", "-c", SET_UP)
    site.kill()
    execute(site, "UPDATE leagues_match SET entered_at = '2020-01-01' WHERE id <= 2")
    site.start()
    counting = eventually(lambda: execute(site, "SELECT id FROM leagues_match WHERE NOT void"))
    assert sorted(counting) == [(1,), (2,)]
