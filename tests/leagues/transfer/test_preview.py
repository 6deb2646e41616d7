"""The preview's questions, its grid of columns, and the rows that it leaves out."""

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.helpers import ratings
from tests.leagues.transfer.test_formats import xlsx
from tests.leagues.transfer.test_into_a_league import import_buttons, update_the_preview

RIVALS = "A,B,Maalit 1,Maalit 2,Kulmat 1,Kulmat 2\nAna,Ben,2,1,5,3\nBen,Cat,0,1,7,2\n"


def preview_of(content, league, browser):
    data = content if isinstance(content, bytes) else content.encode()
    file = SimpleUploadedFile("club.csv", data)
    return browser.open(league.url("import")).press("Preview", {"Choose a file": file})


def roles_shown(page):
    return page.texts(".file-columns option[selected]")


def test_a_sentence_is_chosen_and_then_imported(league, olga):
    question = preview_of(RIVALS, league, olga)
    assert import_buttons(question) == []
    ready = question.press(
        "Continue", {"Ben beat Cat 7–2 (row 3, from A, B, Kulmat 1, Kulmat 2)": True}
    )
    assert roles_shown(ready)[2:] == ["Ignore", "Ignore", "Side 1 score", "Side 2 score"]
    assert update_the_preview(ready, {}).press("Import 2 matches").heading == "Leaderboard"
    assert ratings(league)["Cat"] < 1500


def test_going_on_without_an_answer_asks_again(league, olga):
    again = preview_of(RIVALS, league, olga).press("Continue")
    assert "can be read in more than one way" in again.text
    assert import_buttons(again.press("Use these columns")) == ["Import 2 matches"]


def test_answering_another_question_does_not_settle_the_columns(league, olga):
    text = RIVALS.replace("Ana", "Søren").replace("Kulmat 2", "Kulmat 2," + "x" * 400)
    question = preview_of(text.encode("cp1252"), league, olga)
    following = question.press("Continue", {"Søren – Western European (Windows)": True})
    assert "can be read in more than one way" in following.text
    assert "Søren" in following.texts(".file-columns span")


def test_a_role_is_changed_in_the_grid(league, olga):
    preview = preview_of("A,B,Score,,Spare\nAna,Ben,3-1,,Darts\n", league, olga)
    assert roles_shown(preview) == ["Side 1 player", "Side 2 player", "Both scores", "Ignore"]
    assert preview.texts(".file-columns span") == ["Ana", "Ben", "3-1", "Darts"]
    changed = preview.press("Use these columns", {"What Spare holds": "game"})
    assert "New games: Darts." in changed.text
    changed.press("Import 1 match")
    assert league.matches.get().game.name == "Darts"


def test_a_row_that_was_left_out_is_seen_and_brought_back(league, olga):
    text = "A,B,Score,Status\nAna,Ben,3-1,\nCat,Dev,3-0,Walkover\nAna,Dev,,\n"
    preview = preview_of(text, league, olga)
    assert import_buttons(preview) == ["Import 1 match"]
    assert "Unplayed fixtures: 1 Row 4 Ana · Dev" in preview.text
    back = update_the_preview(preview, {"Bring back Row 3 Cat · Dev · 3-0 · Walkover": True})
    assert import_buttons(back) == ["Import 2 matches"]
    undone = update_the_preview(back, {"Brought back Row 3 Cat · Dev · 3-0 · Walkover": False})
    assert import_buttons(undone) == ["Import 1 match"]
    back.reload().press("Import 2 matches")
    assert ratings(league)["Cat"] == 1516


def test_roles_chosen_for_one_sheet_are_not_kept_for_another(league, olga):
    book = xlsx(
        Darts=[["Winner", "Loser"], ["Ana", "Ben"]],
        Pool=[["Score", "A", "B"], ["1-3", "Cat", "Dev"]],
    )
    darts = preview_of(book, league, olga).press("Continue", {"Only “Darts”": True})
    pool = update_the_preview(darts.press("Use these columns"), {"Sheet": "Pool"})
    assert "Dev beat Cat 3–1" in pool.text


def test_importing_with_changed_choices_shows_their_preview_first(league, olga):
    preview = preview_of("A,B,Score,Spare\nAna,Ben,3-1,Darts\n", league, olga)
    changed = preview.press("Import 1 match", {"What Spare holds": "game"})
    assert "Nothing is imported yet." in changed.text
    assert not league.matches.exists()
    assert "csrf" not in changed.url
    changed.press("Import 1 match")
    assert league.matches.get().game.name == "Darts"


def test_a_suggested_spelling_is_ticked(league, olga):
    preview = preview_of("Winner,Loser\nPaul,Ben\nPaul,Cat\nPual,Ben\n", league, olga)
    ticked = preview.press("Import 3 matches", {"Pual is the same person as Paul": True})
    ticked.press("Import 3 matches")
    assert set(ratings(league)) == {"Paul", "Ben", "Cat"}


def test_a_bad_row_is_shown_and_there_is_a_way_on(league, olga):
    text = "Date,Winner,Loser\n2025-03-01,Ana,Ben\n2025-03-02,Ana,Cat\n2025-03-03,Ben,Ben\n"
    preview = preview_of(text, league, olga)
    assert "1 row cannot be read" in preview.text
    assert "Ben beat Ben, 3 Mar 2025" in preview.text
    form = preview.form("Use these columns").fill({"Leave these out, and import the rest": True})
    ready = form.send(preview.html.select_one(".save-bar button"))
    assert import_buttons(ready) == ["Import 2 matches"]


def test_a_roster_is_shown_with_its_ratings(league, olga):
    preview = preview_of('Name,Rating\nXia,"1,620"\nYul,1480\nZed,\n', league, olga)
    assert "3 new players Xia 1620 Yul 1480 Zed no rating" in preview.text
    assert "0 new matches" not in preview.text


def test_a_short_year_is_refused_in_plain_words(league, olga):
    question = preview_of("Date,Winner,Loser\n14 March,Ana,Ben\n", league, olga)
    assert "Write the year in full" in question.press("Continue", {"year": 24}).text
