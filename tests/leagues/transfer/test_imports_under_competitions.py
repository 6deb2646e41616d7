"""An import is corrected or undone after a competition has taken up its players and matches."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.template.loader import render_to_string

from leagues.competitions.services.results import attach_match
from leagues.core.change import COMMAND
from leagues.core.events import Event
from leagues.players.services.identity import merge_players
from leagues.transfer.queries.undo_plan import competitions_after_undo
from tests.elo_site.server import FIXTURES
from tests.helpers import ratings, run
from tests.leagues.transfer.competitions import draft, ids_of, start, state_of

HEADINGS = "Date,Player 1,Player 2,Score 1,Score 2\n"
OTHER_ROWS = "2025-03-01,Ana,Ben,3,0\n2025-03-02,Cat,Dev,3,1\n2025-03-04,Ben,Dev,3,2\n"
SHEET = HEADINGS + OTHER_ROWS.replace("2025-03-04", "2025-03-03,Eli,Fay,3,1\n2025-03-04")
CORRECTED = SHEET.replace("Eli,Fay,3,1", "Eli,Fay,1,3")


@pytest.fixture
def bring(league, tmp_path):
    def bring(sheet, *options):
        (tmp_path / "sheet.csv").write_text(sheet)
        return run("import_matches", league.address, tmp_path / "sheet.csv", *options)

    return bring


@pytest.fixture
def final(league, bring):
    """A cup of one fixture, whose match was imported."""
    bring(SHEET)
    cup = start(league, "Cup", "knockout", ["Eli", "Fay"])
    attach_match(cup, COMMAND, 1, league.matches.get(participants__player__name="Eli").pk)
    return cup


def latest_import(league):
    return league.audit.filter(event=Event.IMPORT_DONE).latest("id")


def undo_page(browser, league):
    return browser.open(league.url("undo", latest_import(league).pk))


def preview(browser, league, sheet):
    file = SimpleUploadedFile("sheet.csv", sheet.encode())
    return browser.open(league.url("import")).press("Preview", {"file": file})


def test_undoing_says_what_a_competition_loses_and_spares_its_players(league, final, olga):
    page = undo_page(olga, league)
    assert "In Cup The champion changes from Eli to nobody." in page.text
    page.press("Undo it")
    assert ratings(league) == {}
    assert "Eli" in olga.open(final.get_absolute_url()).text
    assert not state_of(final).competition.is_finished


def test_undoing_spares_the_game_and_the_merged_players_of_a_draft(league, bring, olga):
    bring("Date,Game,Winner,Loser\n2025-03-01,Darts,Eli,Fay\n2025-03-01,Pool,Elli,Gus\n")
    darts = league.boards.get(name="Darts")
    draft(league, "Cup", "knockout", ["Elli", "Ana"], game=darts.pk)
    merge_players(league, COMMAND, *ids_of(league, ["Elli", "Eli"]))
    page = undo_page(olga, league)
    assert "The boards that it added go too: Pool." in page.text
    page.press("Undo it")
    assert list(league.boards.filter(kind="game")) == [darts]
    assert {each.name for each in league.players.current()} == {"Ana", "Ben", "Cat", "Dev", "Eli"}


def test_a_correcting_import_and_its_undoing_say_who_becomes_champion(league, final, olga):
    page = preview(olga, league, CORRECTED)
    assert "In Cup The champion changes from Eli to Fay." in page.text
    page.press("Import the changes")
    assert final.entrants.get(place=1).number == 2
    assert "The champion changes from Fay to Eli." in undo_page(olga, league).text


def test_a_voiding_import_says_which_fixture_loses_its_result(league, final, olga):
    page = preview(olga, league, HEADINGS + OTHER_ROWS)
    assert "In Cup" not in page.text
    [choices] = (form for form in page.forms if form.field("void_match"))
    page = choices.fill({"void_match": True}).send()
    assert "Final: Eli v Fay has no result any more." in page.text


def test_a_row_that_now_names_a_newcomer_no_longer_fits(league, final, olga):
    page = preview(olga, league, SHEET.replace("Fay", "Zoltan"))
    assert "has no result any more, since it is between other players." in page.text


def test_a_dry_run_says_it_too(final, bring):
    assert "In Cup:\n  The champion changes from Eli to Fay." in bring(CORRECTED, "--dry-run")


def test_undoing_a_whole_league_names_what_goes_and_what_changes(league):
    run("import_matches", league.address, FIXTURES / "league-4.json")
    later = start(league, "Later", "knockout", ["Ana", "Ben"])
    attach_match(later, COMMAND, 1, league.matches.newest_first()[0].pk)
    context = {"competitions": competitions_after_undo(league, latest_import(league))}
    said = render_to_string(
        "leagues/transfer/_undo_competitions.html", context | {"league": league}
    )
    assert "Cup, Open, Masters, Pairs, Second Chance, Next Year" in said
    assert said.count("The champion changes") == said.count("from Ana to nobody") == 1
