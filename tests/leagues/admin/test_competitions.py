import pytest

from leagues.core.change import COMMAND
from leagues.sharing.services.sharing import set_archived
from tests.leagues.transfer.competitions import draft, hold_one_of_each, play_out, start

COMPETITIONS = "/admin/leagues/competition/"
MATCHES = "/admin/leagues/match/"


@pytest.fixture
def cup(league):
    cup = start(league, "<Cup>", "knockout", ["Ana", "Ben", "Cat", "Dev"])
    play_out(cup)
    return cup


def test_competitions_are_listed_and_searched(league, cup, owner):
    draft(league, "Ladder", "swiss", ["Ana", "Ben"])
    listed = owner.open("/admin/").follow("Competitions")
    assert listed.texts(".field-state") == ["Draft", "Finished"]
    assert listed.press("Search", {"q": "cup"}).texts(".field-name") == ["<Cup>"]


def test_one_shows_its_entrants_and_fixtures_and_links_to_its_page(cup, owner):
    page = owner.open(COMPETITIONS).follow("<Cup>")
    assert page.rows("#entrants")[0] == {"Seed": "1", "Entrant": "Ana", "Place": "1"}
    assert page.rows("#fixtures")[-1] == {"Round": "Final", "Fixture": "Ana v Ben", "Result": "W–L"}
    assert page.follow("View on site").path == cup.get_absolute_url()


def test_every_kind_opens(league, owner):
    hold_one_of_each(league)
    for competition in league.competitions.all():
        assert owner.open(COMPETITIONS).follow(competition.name).rows("#entrants")


def test_it_is_renamed_through_the_service(league, cup, owner):
    page = owner.open(COMPETITIONS).follow("<Cup>")
    assert page.press("Save", {"Name": " Spring  Cup"}).texts(".field-name") == ["Spring Cup"]
    assert league.audit.latest("id").via == "admin"
    assert "Spring Cup" in page.follow("History").text
    assert "A name has from 1 to" in page.press("Save", {"Name": "\u200b"}).text
    set_archived(league, COMMAND, True)
    assert "This league is archived" in page.press("Save", {"Name": "Other"}).text


def test_none_is_added_or_deleted(league, cup, admin_client):
    assert admin_client.get(f"{COMPETITIONS}add/").status_code == 403
    admin_client.post(f"{COMPETITIONS}{cup.pk}/delete/", {"post": "yes"})
    action = {"action": "delete_selected", "_selected_action": [cup.pk], "post": "yes"}
    admin_client.post(COMPETITIONS, action)
    assert list(league.competitions.all()) == [cup]


def test_a_correction_that_contradicts_the_bracket_leads_to_it(cup, owner):
    page = owner.open(MATCHES).follow("Ana beat Dev").press("Save", {"winner": "1"})
    assert "The bracket of <Cup> is kept as played. Ana went on as the winner" in page.text
    assert page.follow("<Cup>").path == cup.get_absolute_url()


def test_so_does_a_void_but_not_that_of_the_final(cup, owner):
    def void(fixture):
        chosen = {"_selected_action": cup.fixtures.get(number=fixture).match_id}
        counting = owner.open(MATCHES, void__exact=0)
        return counting.press("Go", chosen | {"action": "Void selected matches"})

    assert "The bracket of <Cup> is kept as played." in void(1).text
    assert "kept as played" not in void(3).text
