import datetime as dt
import html
import json
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from ratings.api import limits
from ratings.systems import SYSTEMS
from tests.ratings.test_published_values import public_matches

GAME = {"teams": [["ana"], ["ben"]]}


def post(client, body, path="/api/public/v1/rate"):
    content = body if isinstance(body, str) else json.dumps(body)
    return client.post(
        path, content, content_type="application/json", headers={"X-RapidAPI-Key": "x"}
    )


def board(response):
    return {row["id"]: round(row["rating"], 4) for row in response.json()["leaderboard"]}


@pytest.mark.parametrize("path", ["/api/public/v1/rate", "/rate"])
def test_the_documented_request_needs_no_database(client, path):
    matches = [GAME | {"winner": 0}, {"teams": [["ben"], ["cat"]], "ranks": [0, 0]}]
    response = post(client, {"algorithm": "elo", "params": {"k": 32}, "matches": matches}, path)
    assert board(response) == {"ana": 1516, "cat": 1499.2637, "ben": 1484.7363}
    assert response.json()["leaderboard"][0] == {
        "rank": 1,
        "id": "ana",
        "rating": 1516,
        "games": 1,
        "wins": 1,
        "draws": 0,
        "losses": 0,
    }


def test_by_default_openskill_rates_and_team_0_won(client):
    reply = post(client, {"matches": [GAME]}).json()
    assert (reply["algorithm"], round(reply["players"]["ana"]["mu"], 4)) == ("openskill", 27.6354)


@pytest.mark.parametrize(
    ("said", "ratings"),
    [
        ({"winner": 2}, [1492, 1492, 1516]),
        ({"scores": [1, 9, 5]}, [1484, 1516, 1500]),
        ({"scores": [9, 9, 5], "ranks": [2, 1, 3]}, [1500, 1516, 1484]),
    ],
)
def test_ways_to_say_who_won(client, said, ratings):
    rated = board(
        post(client, {"algorithm": "elo", "matches": [{"teams": [["a"], ["b"], ["c"]]} | said]})
    )
    assert [rated[player] for player in "abc"] == ratings


@pytest.mark.parametrize("algorithm", SYSTEMS)
def test_a_log_split_over_two_calls_gives_the_same_as_one(client, algorithm):
    log = [
        {"teams": [[f"p{n % 5}"], [f"q{n % 3}"]], "ranks": [n % 2, n % 3], "timestamp": n * 400_000}
        for n in range(40)
    ]
    first = post(client, {"algorithm": algorithm, "matches": log[:17]}).json()
    second = post(
        client, {"algorithm": algorithm, "players": first["players"], "matches": log[17:]}
    )
    assert second.json() == post(client, {"algorithm": algorithm, "matches": log}).json()
    assert len(second.json()["leaderboard"]) == 8


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"weight": float("nan")}, "weight"),
        ({"scores": [1, float("inf")]}, "scores[1]"),
        ({"weight": "2"}, "weight"),
        ({"winner": True}, "winner"),
        ({"winner": 2}, "winner"),
        ({"winner": -1}, "winner"),
        ({"winer": 1}, "winer"),
        ({"home": 2}, "home"),
        ({"ranks": [0]}, "ranks"),
        ({"ranks": [0, 1], "winner": 1}, "winner"),
        ({"ranks": [0, 1], "scores": [3, 11]}, "ranks"),
        ({"winner": 0, "scores": [3, 11]}, "winner"),
        ({"teams": [["a"], ["a"]]}, "teams"),
        ({"teams": [["a"], []]}, "teams[1]"),
        ({"teams": [["a"], [["b"]]]}, "teams[1][0]"),
        ({"teams": [[str(n)] for n in range(101)]}, "teams"),
        ({"timestamp": "yesterday"}, "timestamp"),
        ({"timestamp": 1e300}, "timestamp"),
        ({"timestamp": []}, "timestamp"),
    ],
)
def test_a_bad_match_is_named_with_its_field(client, fields, named):
    response = post(client, {"matches": [GAME, GAME | fields]})
    assert response.status_code == 422
    assert response.json()["error"]["message"].startswith(f"matches[1].{named}: ")


@pytest.mark.parametrize(
    ("body", "status", "said"),
    [
        ('{"matches": [', 400, "not valid JSON"),
        ("[" * 50_000, 400, "nested too deeply"),
        ("[]", 422, "body"),
        ("", 422, "body"),
        (" " * (limits.MAX_BODY + 1), 413, "at most"),
        ({"algorithm": "custom", "matches": []}, 422, "'custom' is not offered"),
        ({"params": {"k": 1}, "matches": []}, 422, "'k' is not a parameter of openskill"),
        ({"algorithm": "elo", "params": {"k": 0}, "matches": []}, 422, "k must be from 1"),
        ({"algorithm": "fide", "matches": [GAME]}, 422, "matches[0].timestamp"),
        ({"players": {"a": {"mu": 1, "extra": {"x": 1}}}, "matches": []}, 422, "players.a.extra"),
        ({"matches": [{"teams": [[str(n)] for n in range(100)]}] * 400}, 422, "units of work"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_request_says_why(client, body, status, said):
    response = post(client, body)
    assert (response.status_code, said in response.json()["error"]["message"]) == (status, True)


def test_only_one_large_request_runs_at_a_time(client):
    long = {"matches": [GAME] * 5000}
    heavy = {"matches": [{"teams": [[str(n)] for n in range(100)]}] * 10}
    with ThreadPoolExecutor(1) as other_thread, limits.one_at_a_time(is_large=True):
        replies = other_thread.map(
            lambda body: post(client, body), [long, heavy, {"matches": [GAME]}]
        )
        assert [reply.status_code for reply in replies] == [429, 429, 200]
    assert post(client, long).status_code == 200


def test_predict_gives_chances_and_quality(client):
    body = {"algorithm": "elo", "players": {"ben": {"mu": 1700}}} | GAME
    reply = post(client, body, "/predict").json()
    assert [round(n, 4) for n in [*reply["probabilities"], reply["quality"]]] == [
        0.2403,
        0.7597,
        0.4805,
    ]


@pytest.mark.django_db
def test_algorithms_lists_parameters_with_defaults_and_ranges(client):
    listed = {each["name"]: each for each in client.get("/algorithms").json()["algorithms"]}
    k = next(parameter for parameter in listed["elo"]["params"] if parameter["name"] == "k")
    assert set(listed) == set(SYSTEMS)
    assert (k["default"], k["minimum"], k["maximum"]) == (32, 1, 200)


@pytest.mark.django_db
@pytest.mark.parametrize(("query", "rating"), [("", 1524.3119), ("?fide=on&k=20", 1515.2)])
def test_the_calculators_curl_example_works(client, query, rating):
    shown = re.search(r"<pre>(.*)</pre>", client.get(f"/calculator/{query}").content.decode())[1]
    _, url, *_, body = shlex.split(html.unescape(shown))
    assert board(post(client, body, url))["a"] == rating


def test_one_request_rates_every_international_match(client, reference):
    matches = [
        {
            "teams": g.sides,
            "scores": g.scores,
            "home": g.home,
            "timestamp": str(dt.date.fromordinal(g.day)),
        }
        for g in public_matches(reference / "international_results.csv")
    ]
    assert (
        round(board(post(client, {"algorithm": "elo", "matches": matches}))["Spain"], 2) == 2112.06
    )


@pytest.mark.slow
def test_schemathesis_finds_no_fault(live_server, tmp_path):
    checks = "not_a_server_error,status_code_conformance,content_type_conformance"
    done = subprocess.run(
        [
            Path(sys.executable).with_name("schemathesis"),
            *(
                "run",
                f"{live_server.url}/api/public/v1/openapi.json",
                "--seed=1",
                "--max-examples=40",
            ),
            f"--checks={checks},response_schema_conformance,negative_data_rejection",
        ],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == 0, done.stdout[-4000:]
