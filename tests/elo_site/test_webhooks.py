"""Webhooks under real servers: through a kill, from two at once, and after a restore."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.elo_site.server import Visitor, eventually
from tests.elo_site.test_racing_answers import execute
from tests.leagues.webhooks.receiving import Receiver, answer, hang

ADD_WEBHOOK = """
from leagues.core.change import COMMAND
from leagues.models import League
from leagues.webhooks.services.managing import add_webhook

add_webhook(League.objects.get(), COMMAND, {url!r}, ["results", "digest"])
"""
LET_TIME_PASS = "UPDATE leagues_webhook SET claimed_until = '2020-01-01', send_after = '2020-01-01'"


@pytest.fixture
def receiver():
    with Receiver() as receiver:
        yield receiver


@pytest.fixture
def club(install, receiver, tmp_path):
    site = install(ELO_WEBHOOK_HOSTS=f"elsewhere.test, {receiver.host}")
    (tmp_path / "log.csv").write_text("Winner,Loser\nAna,Ben\n")
    site.run("import_matches", "Club", tmp_path / "log.csv")
    site.run("shell", "-c", ADD_WEBHOOK.format(url=receiver.url))
    site.token = site.run("create_token", "Club", "--scope=write").stdout.split()[-1]
    return site


def log(site, token, score):
    body = json.dumps({"teams": [["Ana"], ["Ben"]], "scores": [score, 0]}).encode()
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    reply = Visitor(site.url).send("/api/v1/league/matches", body, headers)
    assert reply.status == 201, reply.text
    return json.loads(reply.text)["id"]


def told(receiver):
    return [each.json["data"]["matches"][0]["id"] for each in receiver.received]


def all_are_sent(site):
    return not execute(site, "SELECT id FROM leagues_delivery WHERE state != 'sent'")


def test_a_kill_between_commit_and_delivery_loses_nothing(club, receiver):
    receiver.replies = [hang]
    club.start()
    first = log(club, club.token, 1)
    eventually(lambda: receiver.received)
    others = [log(club, club.token, score) for score in (2, 3)]  # while the receiver hangs
    club.kill()
    execute(club, LET_TIME_PASS)
    club.start()
    eventually(lambda: all_are_sent(club))
    assert told(receiver) == [first, first, *others]
    assert len({each.headers["webhook-id"] for each in receiver.received}) == 3
    assert "S3CRET" not in club.log.read_text()


def test_two_servers_send_each_message_once_and_in_order(club, receiver, install):
    other = install(**{name: club.env[name] for name in ("DATABASE_URL", "ELO_WEBHOOK_HOSTS")})
    sites = [club.start(), other.start()]
    with ThreadPoolExecutor(4) as pool:
        ids = list(pool.map(lambda score: log(sites[score % 2], club.token, score), range(1, 41)))
    eventually(lambda: all_are_sent(club))
    assert told(receiver) == sorted(ids)
    assert execute(club, "SELECT count(used_at) FROM leagues_token") == [(1,)]


def test_a_restored_backup_replays_nothing(club, receiver, tmp_path):
    receiver.replies = [answer(503)]
    club.start()
    first = log(club, club.token, 1)
    eventually(lambda: execute(club, "SELECT id FROM leagues_delivery WHERE attempts > 0"))
    club.kill()
    execute(club, "UPDATE leagues_announced SET next_digest_at = '2020-01-01'")
    club.run("backup", tmp_path / "backup.sqlite3")
    execute(club, LET_TIME_PASS)
    assert "attempt" in club.run("send_webhooks").stdout
    assert receiver.received[1].json["data"]["matches"][0]["id"] == first

    receiver.received.clear()
    club.run("restore", "--overwrite", tmp_path / "backup.sqlite3")
    execute(club, LET_TIME_PASS)
    assert "Made 0 attempts" in club.run("send_webhooks").stdout
    club.start()
    later = log(club, club.token, 2)
    eventually(lambda: receiver.received)
    assert told(receiver) == [later]
