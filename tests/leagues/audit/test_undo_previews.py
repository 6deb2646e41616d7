import pytest

from leagues.players.services.identity import merge_players
from leagues.players.services.roster import edit_player
from leagues.seasons.services import save_season
from tests.elo_site.server import EXPORT
from tests.helpers import day, play, player, run


def merge_the_champion_into_a_guest(league, actor, olga, folder):
    edit_player(league, actor, player(league, "Dev").pk, is_guest=True, since=day(-1))
    merge_players(league, actor, player(league, "Ana").pk, player(league, "Dev").pk)


def turn_the_results_round(league, actor, olga, folder):
    offer = olga.open(league.url("settings")).press("Save settings", {"lowest_wins": True})
    offer.press("Turn it round")


def import_two_defeats(league, actor, olga, folder):
    (folder / "log.csv").write_text("Date,Winner,Loser\n" + f"{day(1)},Ben,Ana\n" * 2)
    run("import_matches", league.name, folder / "log.csv")


@pytest.mark.parametrize(
    "change", [merge_the_champion_into_a_guest, turn_the_results_round, import_two_defeats]
)
def test_the_preview_of_an_undoing_names_the_title_that_goes_back(
    league, actor, olga, tmp_path, change
):
    play(league, "Ana", "Ben", scores=[11, 7])
    save_season(league, actor, None, "Spring", day(5), 0, earlier="Winter")
    change(league, actor, olga, tmp_path)
    asked = olga.open(league.url("undo", league.audit.latest("id").pk))
    assert "The champion of Winter changes: Ben → Ana" in asked.text
    promised = {row["Player"]: row["Rating"].split()[-1] for row in asked.rows()}
    assert promised["Ana"] == "1516"
    asked.press("Undo it")
    assert "Ana champion 1516" in olga.open(league.url("seasons")).text


def test_undoing_an_import_says_that_its_seasons_go(league, olga):
    run("import_matches", league.name, EXPORT)
    asked = olga.open(league.url("undo", league.audit.latest("id").pk))
    assert "The seasons that it brought go too, even one edited since." in asked.text
    assert "Settings and starting ratings go back" in asked.text
    asked.press("Undo it")
    assert "This league has no seasons" in olga.open(league.url("seasons")).text
