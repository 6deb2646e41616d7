"""Competitions, run through the API alone."""

import pytest

from leagues.competitions.formats import FORMATS
from tests.helpers import run

pytestmark = pytest.mark.usefixtures("clock")
NAMES = ["Ana", "Ben", "Cat", "Dev", "Eli", "Fay", "Gus", "Hal"]


@pytest.fixture
def start(script):
    for name in NAMES[4:]:
        script.post("players", name=name)

    def start(format_key, count=8, status=201, **settings):
        entrants = [[name] for name in NAMES[:count]]
        body = {"name": "Cup", "format": format_key, "entrants": entrants, "settings": settings}
        return script.post("competitions", status, **body)

    return start


def ready(competition):
    return [each for each in competition["fixtures"] if each["status"] == "ready"]


def play_out(script, competition, most=60):
    """Whichever side is first in the alphabet wins."""
    path = f"competitions/{competition['id']}"
    for _ in range(most):
        competition = script.get(path)
        if competition["finished"]:
            break
        if not ready(competition):
            script.post(f"{path}/rounds")
            continue
        fixture = ready(competition)[0]
        first, second = map(min, fixture["teams"])
        scores = [15, 9] if first < second else [9, 15]
        match = script.post("matches", teams=fixture["teams"], scores=scores, fixture=fixture["id"])
        assert match["fixture"] == fixture["id"]
    return competition


def test_a_cup_from_start_to_end(script, start):
    cup = start("knockout", 5)
    assert [(each["status"], each["teams"]) for each in cup["fixtures"]] == [
        ("bye", [["Ana"]]),
        ("ready", [["Dev"], ["Eli"]]),
        ("bye", [["Ben"]]),
        ("bye", [["Cat"]]),
        ("waiting", [["Ana"], []]),
        ("ready", [["Ben"], ["Cat"]]),
        ("waiting", [[], []]),
    ]
    assert script.post(f"competitions/{cup['id']}/rounds", 409)["code"] in (
        "conflict",
        "nothing_to_pair",
    )
    cup = play_out(script, cup)
    places = [(each["place"], *each["entrant"]) for each in cup["places"]]
    assert sorted(places) == [(1, "Ana"), (2, "Ben"), (3, "Cat"), (3, "Dev"), (5, "Eli")]

    final = cup["fixtures"][-1]
    script.patch(f"matches/{final['match']}", version=1, scores=[9, 15])
    assert script.get(f"competitions/{cup['id']}")["places"][0]["entrant"] == ["Ben"]


@pytest.mark.parametrize(
    ("answer", "ready_teams"), [("keep", []), ("reopen", [[["Dev"], ["Ben"]]])]
)
def test_a_contradicted_bracket_says_so_and_can_be_settled(script, start, answer, ready_teams):
    cup = play_out(script, start("knockout", 4))
    path = f"competitions/{cup['id']}"
    script.patch(f"matches/{cup['fixtures'][0]['match']}", version=1, scores=[9, 15])
    [contradiction] = script.get(path)["contradictions"]
    assert contradiction["message"].endswith("but that is now Dev.")
    cup = script.post(f"{path}/bracket", 200, key=contradiction["key"], answer=answer)
    assert (cup["contradictions"], [each["teams"] for each in ready(cup)]) == ([], ready_teams)


def test_a_key_starts_one_competition(league, script):
    body = {"name": "Cup", "format": "knockout", "entrants": [["Ana"], ["Ben"]]}
    key = {"Idempotency-Key": "1"}
    first, again = (script.send("POST", "competitions", body, **key).json() for _ in range(2))
    assert (first == again, league.competitions.count()) == (True, 1)
    for other in {"name": "Plate"}, {"entrants": [["Ben"], ["Ana"]]}, {"rated": False}:
        assert script.send("POST", "competitions", body | other, **key).status_code == 409


def test_a_swiss_from_start_to_end(script, start):
    swiss = start("swiss", rounds=3, colours="black", points=[1, 0.5, 0], tiebreaks=["buchholz"])
    assert (swiss["fixtures"], swiss["rounds_to_pair"]) == ([], 3)
    path = f"competitions/{swiss['id']}/rounds"
    assert script.post(path, round=1)["fixtures"][0]["teams"] == [["Eli"], ["Ana"]]
    assert script.post(path, 409)["code"] == "results_awaited"
    assert script.post(path, 409, round=1)["code"] == "conflict"
    swiss = play_out(script, swiss)
    opponents = {
        name for each in swiss["fixtures"] if ["Ana"] in each["teams"] for [name] in each["teams"]
    }
    points = {row["entrant"][0]: row["points"] for row in swiss["table"]}
    top = swiss["table"][0]
    assert (top["rank"], top["entrant"], top["points"]) == (1, ["Ana"], 3)
    assert top["tiebreaks"] == {"buchholz": sum(points[name] for name in opponents - {"Ana"})}
    assert script.post(path, 409)["code"] == "nothing_to_pair"


@pytest.mark.parametrize("format_key", FORMATS)
def test_every_format_can_be_played(script, start, format_key):
    is_evening = format_key == "club_night"
    competition = play_out(script, start(format_key), most=6 if is_evening else 60)
    assert competition["finished"] != is_evening
    ended = script.post(f"competitions/{competition['id']}/end", 200)
    assert {each["status"] for each in ended["fixtures"]} <= {"played", "bye"}
    assert [each["finished"] for each in script.everything("competitions")] == [True]
    run("verify_ratings")


def test_a_result_must_fit_its_fixture_and_is_never_guessed_to(league, script, start):
    cup = start("knockout", 2)
    [final] = cup["fixtures"]
    for wrong in (
        {"teams": [["Ana"], ["Cat"]], "winner": 0},
        {"teams": final["teams"], "ranks": [1, 1]},
    ):
        assert script.post("matches", 409, fixture=final["id"], **wrong)["code"] == "does_not_fit"
    assert script.post("matches", teams=final["teams"], winner=0)["fixture"] is None
    script.post("matches", teams=final["teams"], winner=0, fixture=final["id"])
    for winner in 0, 1:
        script.post("matches", 409, teams=final["teams"], winner=winner, fixture=final["id"])
    assert league.matches.count() == 2


@pytest.mark.parametrize(
    ("format_key", "count", "settings", "code"),
    [
        ("knockout", 1, {}, "entrant_count"),
        ("knockout", 4, {"rounds": 3}, "no_such_setting"),
        ("swiss", 8, {"rounds": 0}, "setting_range"),
        ("round_robin", 4, {"tiebreaks": ["buchholz"]}, "no_such_tiebreak"),
        ("americano", 3, {}, "entrant_count"),
        ("ladder", 4, {}, "invalid"),
    ],
)
def test_one_that_cannot_start_leaves_no_draft(league, start, format_key, count, settings, code):
    assert start(format_key, count, 422, **settings)["code"] == code
    assert not league.competitions.exists()
