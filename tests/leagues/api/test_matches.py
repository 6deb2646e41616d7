"""Logging, correcting and listing matches."""

import datetime as dt

import pytest

from leagues.boards.services.boards import save_game
from leagues.players.services.identity import merge_players
from leagues.settings.services.leagues import change_settings
from leagues.sharing.services.sharing import set_archived
from tests.helpers import DAY, day, play, player, ratings
from tests.leagues.api.calling import ROOT, Script, content_of
from tests.own_links import send, trust

pytestmark = pytest.mark.usefixtures("clock")
TWO, THREE = [["Ana"], ["Ben"]], [["Ana"], ["Ben"], ["Cat"]]


def test_a_reply_has_each_rating_change(league, script):
    ben = player(league, "Ben").pk
    match = script.post("matches", teams=[[" ANA "], [ben]], scores=[7, 11], note="Close")
    assert (match["summary"], match["winner"], match["date"]) == ("Ben beat Ana 11–7", 1, str(DAY))
    assert match["changes"][1] == {
        "id": ben,
        "name": "Ben",
        "before": 1500,
        "after": 1516,
        "change": 16,
    }
    assert script.get(f"matches/{match['id']}") == match
    assert ratings(league) == {"Ana": 1484, "Ben": 1516}


@pytest.mark.parametrize(
    ("body", "ranks"),
    [
        ({"teams": TWO, "winner": 0}, [1, 2]),
        ({"teams": TWO, "ranks": [0, 0]}, [1, 1]),
        ({"teams": TWO, "scores": [3, 3]}, [1, 1]),
        ({"teams": TWO, "scores": [3, 3], "winner": 1}, [2, 1]),
        ({"teams": TWO, "sets": [[7, 11], [11, 2], [9, 11]]}, [2, 1]),
        ({"teams": TWO, "sets": "11-7 11-9"}, [1, 2]),
        ({"teams": TWO, "sets": "6-1 2-0", "winner": 1, "ending": "retired"}, [2, 1]),
        ({"teams": TWO, "ending": "no_result"}, [1, 1]),
        ({"teams": TWO, "scores": [9, 1], "winner": 1, "overrules_scores": True}, [2, 1]),
        ({"teams": THREE, "winner": 2}, [2, 2, 1]),
        ({"teams": THREE, "winner": 2, "scores": [1, 5, 9]}, [3, 2, 1]),
        ({"teams": THREE, "ranks": [5, 0, 5]}, [2, 1, 2]),
        ({"teams": [["Ana", "Ben"]], "ending": "all_lost"}, [1]),
    ],
)
def test_ways_to_give_a_result(script, body, ranks):
    assert script.post("matches", **body)["ranks"] == ranks


def test_scores_follow_the_games_direction(league, actor, script):
    save_game(league, actor, None, "Golf", lowest_wins=True)
    assert script.post("matches", teams=TWO, scores=[80, 72], game="golf")["winner"] == 1
    error = script.post("matches", 422, teams=TWO, scores=[80, 72], game="Gold")
    assert (error["code"], error["suggestions"]) == ("game_unknown", ["Golf"])


@pytest.mark.parametrize(
    ("body", "code", "opening"),
    [
        ({}, "result_missing", "winner: "),
        ({"winer": 1}, "invalid", "winer: "),
        ({"winner": 2}, "invalid", "winner: "),
        ({"winner": "0"}, "invalid", "winner: "),
        ({"ranks": [1]}, "invalid", "ranks: "),
        ({"winner": 0, "ranks": [2, 1]}, "invalid", "winner: "),
        ({"winner": 0, "scores": [1, 2]}, "result_contradicts_scores", "winner: "),
        ({"winner": 0, "sets": "1-11"}, "result_contradicts_sets", "sets: "),
        ({"scores": [1, 0], "ending": "retired"}, "result_missing", "winner: "),
        ({"winner": 0, "scores": [1, 0], "ending": "walkover"}, "walkover_has_no_score", "ending"),
        ({"winner": 0, "date": "2025-02-30"}, "invalid", "date: "),
        ({"winner": 0, "date": "1/3/2025"}, "invalid", "date: Write it like"),
        ({"winner": 0, "date": "2025-03-12"}, "date_in_future", "date: "),
        ({"winner": 0, "weight": 4}, "invalid", "weight: "),
        ({"winner": 0, "teams": [["Ana"], ["ana"]]}, "player_twice", "teams[1]: "),
        ({"winner": 0, "teams": [["Ana"]]}, "side_count", "A match has"),
        ({"winner": 0, "teams": [["Ana"], [10**9]]}, "player_unknown", "teams[1]: "),
        ({"winner": 0, "teams": [["Ana"], [None]]}, "invalid", "teams[1][0]: "),
    ],
)
def test_a_refusal_names_its_field_and_saves_nothing(league, script, body, code, opening):
    error = script.post("matches", 422, **{"teams": TWO} | body)
    assert (error["code"], error["message"][: len(opening)]) == (code, opening)
    assert not league.matches.exists()


def test_an_unknown_name_gets_the_near_ones_and_is_not_added(league, script):
    error = script.post("matches", 422, teams=[["Anna"], ["Ben"]], winner=0)
    assert (error["code"], error["suggestions"]) == ("player_unknown", ["Ana"])
    assert league.players.count() == 4


def test_a_merged_duplicates_name_and_id_still_work(league, actor, script):
    dev = player(league, "Dev").pk
    merge_players(league, actor, dev, player(league, "Cat").pk)
    for known_as in "Dev", dev:
        assert script.post("matches", teams=[[known_as], ["Ben"]], winner=0)["teams"][0] == ["Cat"]


def test_a_key_saves_one_match_for_its_token(league, script, clock):
    def send(caller, winner, status=201):
        body = {"teams": TWO, "winner": winner}
        return content_of(caller.send("POST", "matches", body, **{"Idempotency-Key": "1"}), status)

    first = send(script, 0)
    clock.shift(dt.timedelta(hours=5))  # past midnight
    assert send(script, 0) == first
    assert send(script, 1, 409)["code"] == "already_saved"
    assert send(Script(league, name="another"), 0)["id"] != first["id"]
    assert league.matches.count() == 2


def test_a_correction_changes_only_what_is_given_and_needs_the_version(league, script):
    first = script.post("matches", teams=TWO, scores=[11, 7], note="Close", date=str(day(-1)))
    later = script.post("matches", teams=[["Ana"], ["Cat"]], winner=0)
    path = f"matches/{first['id']}"
    assert script.patch(path, 422, version=1, winner=1)["code"] == "result_contradicts_scores"
    turned = script.patch(path, version=1, scores=[7, 11])
    assert (turned["winner"], turned["note"], turned["date"]) == (1, "Close", first["date"])
    assert script.get(f"matches/{later['id']}")["changes"][0]["before"] == 1484
    assert script.patch(path, 409, version=1, note="")["code"] == "conflict"
    assert script.patch(path, 422, note="")["message"].startswith("version: ")
    emptied = script.patch(path, version=2, scores=None, note=None, teams=[["Dev"], ["Ben"]])
    assert emptied["summary"] == "Ben beat Dev"
    assert script.patch(path, 422, version=3, date=None)["message"].startswith("date: ")
    assert ratings(league) == {"Ana": 1516, "Ben": 1516, "Cat": 1484, "Dev": 1484}


def test_what_was_read_can_be_changed_and_sent_back(league, actor, script):
    save_game(league, actor, None, "Darts", lowest_wins=False)
    game = league.boards.get(name="Darts").pk
    odd = play(league, "Ana", "Ben", "Cat", scores=[9, None, 2], time=dt.time(19, 5), game=game)
    match = script.get(f"matches/{odd.pk}")
    assert script.patch(f"matches/{odd.pk}", **match) == match
    for only_read in {"team_ids": [[1]]}, {"status": "void"}:
        script.patch(f"matches/{odd.pk}", 422, **match | only_read)
    plain = script.post("matches", teams=TWO, sets="11-7")
    assert script.patch(f"matches/{plain['id']}", **plain | {"sets": [[7, 11]]})["winner"] == 1
    assert script.patch(f"matches/{odd.pk}", version=1, note="Odd")["scores"] == [9, None, 2]


def test_voiding_and_restoring(league, script):
    path = f"matches/{play(league, 'Ana', 'Ben').pk}"
    assert script.post(f"{path}/void", 200, version=1)["status"] == "void"
    assert (ratings(league), script.everything("matches")) == ({}, [])
    assert script.post(f"{path}/restore", 409, version=1)["code"] == "conflict"
    assert script.post(f"{path}/restore", 200, version=2)["changes"][0]["after"] == 1516


def test_its_results_count_at_once_and_it_can_accept_one_that_waits(league, script):
    trust(league, "organiser")
    waiting = send(league, "Cat", "Cat", "Dev")
    script.post("matches", teams=TWO, winner=0)
    assert [each["status"] for each in script.everything("matches", all="true")] == [
        "counts",
        "waiting",
    ]
    script.post(f"matches/{waiting.pk}/restore", 200, version=1)
    assert len(ratings(league)) == 4


def test_the_leagues_own_rules_hold(league, actor, script):
    change_settings(league, actor, system="fide")
    assert script.post("matches", 422, teams=THREE, winner=0)["code"] == "system_cannot_rate"
    set_archived(league, actor, True)
    assert script.post("matches", 409, teams=TWO, winner=0)["code"] == "league_archived"


def test_pages_neither_repeat_nor_skip_and_cost_the_same(
    league, script, django_assert_max_num_queries
):
    ids = [play(league, "Ana", ["Ben", "Cat"][n % 2], on=-n % 3 - 2).pk for n in range(9)]
    first = script.get("matches", limit=4)
    play(league, "Cat", "Dev")
    with django_assert_max_num_queries(8):
        second = script.get("matches", limit=4, cursor=first["next"])
    last = script.get("matches", limit=4, cursor=second["next"])
    listed = [each for page in (first, second, last) for each in page["items"]]
    assert (sorted(each["id"] for each in listed), last["next"]) == (ids, None)
    assert [each["date"] for each in listed] == sorted(
        (each["date"] for each in listed), reverse=True
    )
    assert len(script.everything("matches", player="ben", limit=2)) == 5
    assert len(script.everything("matches", since=day(-1), until=day(-1))) == 3


@pytest.mark.parametrize(
    "query",
    ["palyer=Ana", "limit=0", "cursor=x", "player=Zed", "since=0001-01-01", "board=a&board=b"],
)
def test_a_filter_that_cannot_be_followed_is_refused(script, query):
    error = content_of(script.client.get(f"{ROOT}matches?{query}"), 422)
    assert error["message"].startswith(query.partition("=")[0])
