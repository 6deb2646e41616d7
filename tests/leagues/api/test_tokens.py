"""Making and revoking tokens, and their limits."""

import datetime as dt
import re
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest
from django.apps import apps

from leagues.api import limits
from leagues.settings.services.leagues import create_league
from tests.helpers import play, player, ratings, run
from tests.leagues.api.calling import ROOT, Script, content_of

pytestmark = pytest.mark.usefixtures("clock")
A_MATCH = {"teams": [["Ana"], ["Ben"]], "winner": 0}


def status_with(client, code):
    return client.get(f"{ROOT}standings", headers={"Authorization": f"Bearer {code}"}).status_code


def test_a_token_is_shown_once_and_then_its_last_use(
    league, olga, client, django_capture_on_commit_callbacks
):
    form = olga.open(league.url("manage")).follow("API tokens")
    page = form.press("Create the token", {"Name": "Slack bot"})
    code = page.html.select_one("[aria-label='The new token']")["value"]
    assert "Slack bot read Never used" in page.reload().text
    assert code not in page.reload().body.decode()
    assert not any(code in str(list(model._base_manager.values())) for model in apps.get_models())
    assert "There is a token of that name" in form.press("Create the token").text  # a reload

    with django_capture_on_commit_callbacks(execute=True):
        assert status_with(client, code) == 200
    assert "Last used 10 Mar 2025, 20:00" in page.reload().text
    page.reload().press("Revoke Slack bot")
    assert status_with(client, code) == 401


def test_the_command_prints_it_last(league, client):
    for scope in "read", "write":
        code = run("create_token", "tuesday club", "--scope", scope).splitlines()[-1]
        assert re.fullmatch("elo_[0-9a-f]{40}", code)
        assert status_with(client, code) == 200
    assert list(league.tokens.values_list("scope", flat=True)) == ["read", "write"]


def test_the_audit_trail_names_it_and_can_void_what_it_sent(league, script, olga):
    play(league, "Cat", "Dev")
    script.post("matches", **A_MATCH)
    olga.open(league.url("tokens")).press("Revoke write bot")
    trail = olga.open(league.url("audit"))
    assert "token “write bot” through the API" in trail.text
    trail.follow("token “write bot”").follow("Void what they sent").press("Void it")
    assert set(ratings(league)) == {"Cat", "Dev"}


def test_it_reaches_nothing_of_another_league(league, actor, script):
    match, ana = play(league, "Ana", "Ben").pk, player(league, "Ana").pk
    cup = script.post("competitions", name="Cup", format="knockout", entrants=A_MATCH["teams"])
    other = Script(create_league(actor, name="Other"))
    for name in "Ana", "Ben":
        other.post("players", name=name)
    for path in f"matches/{match}", f"players/{ana}", f"competitions/{cup['id']}":
        assert content_of(other.send("GET", path), 404)["code"] == "not_found"
    other.patch(f"matches/{match}", 404, version=1)
    other.patch(f"players/{ana}", 404, name="Mine")
    other.post(f"matches/{match}/void", 404, version=1)
    other.post(f"competitions/{cup['id']}/end", 404)
    other.post("matches", 422, teams=[[ana], ["Ben"]], winner=0)
    other.post("matches", 409, fixture=cup["fixtures"][0]["id"], **A_MATCH)
    assert other.everything("matches") == other.everything("competitions") == []


def test_past_its_rate_a_token_waits_and_others_do_not(script, reader, monkeypatch, clock):
    monkeypatch.setattr(limits, "REQUESTS_A_MINUTE", 3)
    clock.shift(dt.timedelta(seconds=15))
    replies = [script.send("GET", "players") for _ in range(4)]
    assert [reply.status_code for reply in replies] == [200, 200, 200, 429]
    assert 40 <= int(replies[-1]["Retry-After"]) <= 45
    reader.get("players")
    clock.shift(dt.timedelta(seconds=45))
    script.get("players")


def test_processes_share_the_count(script, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_A_MINUTE", 150)
    with ProcessPoolExecutor(4, get_context("fork")) as processes:
        waits = list(processes.map(limits.seconds_to_wait, [script.token] * 200))
    assert waits.count(0) == 150


@pytest.mark.parametrize(
    ("path", "body", "status", "code"),
    [
        ("matches", "{", 400, "not_json"),
        ("matches", "[" * 100_000, 400, "not_json"),
        ("matches", "[]", 422, "invalid"),
        ("matches", "", 422, "invalid"),
        ("players", '{"name": "\\ud800"}', 422, "invalid"),
        ("players", '{"name": "\\u0000"}', 422, "name_length"),
        ("players", '{"name": "Zed", "starting_rating": NaN}', 422, "invalid"),
        ("matches", " " * (limits.MAX_BODY + 1), 413, "too_large"),
        ("matches/", "{}", 404, "not_found"),
        ("standings", "{}", 405, "wrong_method"),
        ("matches?a=%00", "{}", 400, "bad_request"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_odd_request_gets_an_error_of_the_usual_shape(script, path, body, status, code):
    reply = script.client.generic("POST", ROOT + path, body, "application/json")
    assert content_of(reply, status)["code"] == code
