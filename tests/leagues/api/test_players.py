"""Players, their histories and the leaderboard."""

import pytest

from leagues.boards.services.boards import set_shape_boards
from leagues.players.services.roster import edit_player
from leagues.seasons.services import save_season
from leagues.settings.services.leagues import change_settings
from tests.helpers import day, play, player
from tests.leagues.api.calling import ROOT, content_of

pytestmark = pytest.mark.usefixtures("clock")


def table(script, **query):
    return [
        (row["rank"], row["name"], round(row["rating"]))
        for row in script.everything("standings", **query)
    ]


def test_adding_and_changing_a_player(league, script):
    eli = script.post(
        "players", name="Eli Roe", public_name="Tiger", starting_rating=1700, tags=["5B"]
    )
    assert (eli["public_name"], eli["tags"]) == ("Tiger", ["5B"])
    assert script.post("players", 409, name="eli  roe")["code"] == "name_taken"
    assert script.post("players", 409, name="Fay", public_name="Ana")["code"] == "name_taken"
    assert script.everything("players", limit=2)[4:] == [eli]
    assert script.patch(f"players/{eli['id']}", tags=[]) == eli | {"tags": []}
    match = script.post("matches", teams=[["Tiger"], ["Ana"]], winner=0)
    assert match["changes"][0]["before"] == 1700


def test_sending_a_player_back_fixes_no_public_name(league, actor, script, reader):
    path = f"players/{script.post('players', name='Maya Rodriguez')['id']}"
    script.patch(path, **script.get(path) | {"tags": ["5B"]})
    script.patch(path, 422, shown_as="Kitty")
    change_settings(league, actor, shortens_names=True)
    assert (reader.get(path)["name"], reader.get(path)["tags"]) == ("Maya R.", ["5B"])


def test_a_history_is_paged_and_stops_at_the_present(league, actor, script):
    matches = [play(league, "Ana", "Ben", on=-3).pk, play(league, "Cat", "Ana", on=-1).pk]
    save_season(league, actor, None, "Spring", day(-2), pull=50)
    save_season(league, actor, None, "Summer", day(30), pull=100)
    path = f"players/{player(league, 'Ana').pk}"
    first = script.get(path, limit=2)
    rest = script.get(path, cursor=first["history"]["next"])
    steps = first["history"]["items"] + rest["history"]["items"]
    assert [(step["match"], round(step["after"])) for step in steps] == [
        (matches[1], 1492),
        (None, 1508),
        (matches[0], 1516),
    ]
    assert first["rating"] == steps[0]["after"]


def test_standings_by_board_season_day_and_tag(league, actor, script):
    set_shape_boards(league, actor, ["doubles"])
    play(league, "Ana", "Ben", on=-5)
    play(league, "Cat+Ben", "Ana+Dev", on=-1)
    save_season(league, actor, None, "Spring", day(-2), pull=100, earlier="Winter")
    edit_player(league, actor, player(league, "Dev").pk, tags="Juniors")
    edit_player(league, actor, player(league, "Cat").pk, is_guest=True)
    winter = [(1, "Ana", 1516), (2, "Ben", 1484)]
    assert table(script, season="winter") == table(script, on=day(-3)) == winter
    now = [(1, "Ben", 1516), (2, "Ana", 1484), (2, "Dev", 1484), (None, "Cat", 1516)]
    assert table(script, limit=3) == table(script, season="Spring", board="doubles") == now
    assert table(script, tag="juniors") == [(1, "Dev", 1484)]
    for name in "board", "season", "tag":
        error = content_of(script.client.get(f"{ROOT}standings?{name}=Nope"), 422)
        assert error["code"] == f"{name}_unknown"


def test_a_read_token_sees_and_finds_only_what_viewers_do(league, actor, script, reader):
    for name in "Ana", "Ben", "Cat":
        edit_player(league, actor, player(league, name).pk, name=f"{name} Qwertz")
    change_settings(league, actor, shortens_names=True, top_shown=1)
    match = play(league, "Ana Qwertz", "Ben Qwertz", note="Qwertz served well")
    entrants = [["Ana Qwertz"], ["Ben Qwertz"]]
    cup = script.post("competitions", name="Cup", format="round_robin", entrants=entrants)
    script.post("matches", teams=entrants, winner=0, fixture=cup["fixtures"][0]["id"])
    paths = ["standings", "players", "matches", f"matches/{match.pk}", f"competitions/{cup['id']}"]
    for path in [*paths, f"players/{player(league, 'Ana Qwertz').pk}", "matches?player=Anna"]:
        assert b"Qwertz" in script.client.get(ROOT + path).content, path
        assert b"Qwertz" not in reader.client.get(ROOT + path).content, path
    assert reader.client.get(f"{ROOT}matches", {"player": "Ana Qwertz"}).status_code == 422
    assert table(reader) == [(1, "Ana Q.", 1531)]
    shown = reader.get(f"competitions/{cup['id']}")
    assert (len(shown["table"]), len(shown["places"])) == (1, 1)
