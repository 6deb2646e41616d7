"""Whether the highest or the lowest score wins."""

import pytest

from leagues.boards.services.boards import save_game
from leagues.core import log
from leagues.matches.services.corrections import set_void
from tests.helpers import play, ratings

LOWEST = {"The lowest score wins": True}


def places(match):
    return log.result_of(match).places


@pytest.fixture
def golf(league, actor):
    save_game(league, actor, None, "Golf", lowest_wins=True)
    return league.boards.get(name="Golf")


@pytest.mark.parametrize(
    ("sides", "details", "after", "expected"),
    [
        (["Ana", "Ben"], {"scores": [80, 70]}, "Ben beat Ana 70–80", [2, 1]),
        (["Ana", "Ben"], {"sets": ((5, 3), (6, 4))}, "Ben beat Ana 3–5 4–6", [2, 1]),
        (["Ana", "Ben"], {}, "Ana beat Ben", [1, 2]),
        (["Ana", "Ben", "Cat"], {"scores": [9, 9, 7]}, "1. Cat (7), 2. Ana (9), 3. Ben", [2, 3, 1]),
    ],
)
def test_correcting_the_game_follows_its_direction(
    league, olga, golf, sides, details, after, expected
):
    match = play(league, *sides, **details)
    was = places(match)
    page = olga.open(league.url("correct", match.pk))
    preview = page.press("Preview the change", {"game": "Golf (lowest wins)"})
    assert f"After {after}" in preview.text
    preview.press("Save the correction")
    assert places(match) == expected
    olga.open(league.url("undo", league.audit.latest("id").pk)).press("Undo it")
    assert places(match) == was


def test_correcting_the_game_on_the_admin_site_follows_it_too(league, owner, golf):
    match = play(league, "Ana", "Ben", scores=[80, 70])
    owner.open(f"/admin/leagues/match/{match.pk}/change/").press("Save", {"game": golf.pk})
    assert ratings(league, golf) == {"Ben": 1516, "Ana": 1484}


@pytest.fixture
def offer(league, olga, golf):
    """The league's direction has just been changed, with one result of each kind in the log."""
    play(league, "Ana", "Ben", scores=[80, 70])
    play(league, "Cat", "Dev")
    play(league, "Eli", "Fay", scores=[68, 71], game=golf.pk)
    return olga.open(league.url("settings")).press("Save settings", LOWEST)


def test_changing_the_direction_offers_to_turn_results_round(league, offer):
    assert offer.heading == "Turn the earlier results round?"
    assert "Before: Ana beat Ben 80–70 After: Ben beat Ana 70–80" in offer.text
    assert "Ben 1484 → 1516 +32.0" in offer.text
    assert ratings(league)["Ana"] == 1516
    offer.press("Turn it round")
    winners = {name for name, rating in ratings(league).items() if rating == 1516}
    assert winners == {"Ben", "Cat", "Eli"}


def test_the_results_can_be_kept_and_turned_later(league, offer):
    settings = offer.follow("Keep it")
    assert ratings(league)["Ana"] == 1516
    settings.follow("Check the earlier results").press("Turn it round")
    assert ratings(league)["Ana"] == 1484
    assert "Every earlier result agrees" in settings.follow("Check the earlier results").text


def test_turning_is_public_and_can_be_undone(league, offer, olga, viewer):
    offer.press("Turn it round")
    assert "Results turned round matches: 1" in viewer.open(league.url("corrections")).text
    olga.open(league.url("undo", league.audit.latest("id").pk)).press("Undo it")
    assert ratings(league)["Ana"] == 1516


def test_only_what_was_previewed_is_turned(league, offer, actor):
    set_void(league, actor, [league.matches.earliest("id").pk], True)
    assert "The results changed while you had this open" in offer.press("Turn it round").text
    assert places(league.matches.earliest("id")) == [1, 2]


def test_a_games_direction_turns_only_its_own_results(league, olga, golf):
    play(league, "Ana", "Ben", scores=[70, 80], game=golf.pk)
    play(league, "Cat", "Dev", scores=[11, 7])
    page = olga.open(league.url("boards")).follow("Golf")
    page.press("Save the game", {"The lowest score wins": False}).press("Turn it round")
    assert ratings(league) == {"Ben": 1516, "Cat": 1516, "Ana": 1484, "Dev": 1484}


def test_the_admin_site_makes_the_same_offer(league, owner):
    play(league, "Ana", "Ben", scores=[80, 70])
    page = owner.open(f"/admin/leagues/league/{league.pk}/change/")
    page.press("Save", LOWEST).press("Turn it round")
    assert ratings(league) == {"Ben": 1516, "Ana": 1484}


def test_nothing_is_offered_where_no_result_has_scores(league, olga):
    play(league, "Ana", "Ben")
    assert olga.open(league.url("settings")).press("Save settings", LOWEST).heading == "Settings"
