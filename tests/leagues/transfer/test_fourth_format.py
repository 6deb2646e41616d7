"""Competitions move with their league, in league.json."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError

from leagues.models import Competition, League
from leagues.transfer.readers.competitions import reading
from tests.elo_site.server import FIXTURES
from tests.helpers import play, player, ratings, run
from tests.leagues.transfer.competitions import (
    as_shown,
    draft,
    hold_one_of_each,
    ready,
    score,
    start,
)
from tests.leagues.transfer.test_layouts import read

FOURTH_EXPORT = FIXTURES / "league-4.json"
CUP, OPEN, MASTERS, PAIRS, SECOND_CHANCE, DRAFT = range(6)


def exported(league):
    return run("export_matches", league.address, "--as=league.json")


def offer(browser, league, text):
    file = SimpleUploadedFile("league.json", text.encode())
    return browser.open(league.url("import")).press("Preview", {"file": file})


@pytest.fixture
def stored():
    return json.loads(FOURTH_EXPORT.read_text())


def test_a_new_league_gets_the_same_tables_brackets_and_champions(league, olga):
    hold_one_of_each(league)
    text = exported(league)
    expected = as_shown(league)
    assert league.competitions.get(name="Cup").embed_token not in text
    swiss = league.competitions.get(name="Open")
    score(swiss, ready(swiss)[0])  # or the league would have all that the file has

    page = offer(olga, league, text).press("Create a new league from it")
    assert "Brought in 6 competitions." in page.text
    copy = League.objects.latest("id")
    assert as_shown(copy) == expected
    assert [each["champions"] for each in expected[:3]] == [["Ana"], [], ["Devi Rao"]]
    assert json.loads(exported(copy))["competitions"] == json.loads(text)["competitions"]
    assert player(copy, "Ana").federation_id == "1503014"
    assert ratings(copy)
    assert "Ana" in page.follow("On now").follow("Competitions").follow("Cup").text


def test_the_preview_counts_them_and_undoing_the_import_removes_them(league, olga):
    preview = offer(olga, league, FOURTH_EXPORT.read_text())
    assert "It brings 6 competitions." in preview.text
    preview.press(*preview.texts("#confirm button"))
    assert league.competitions.count() == 6
    olga.open(league.url("audit")).follow("Undo").press("Undo it")
    league.refresh_from_db()
    assert (Competition.objects.count(), league.has_competitions) == (0, False)
    assert (league.players.count(), league.boards.count(), ratings(league)) == (4, 1, {})


def test_a_league_with_matches_is_told_what_it_would_lose(league, olga):
    play(league, "Ana", "Cat", on=-5)
    asked = offer(olga, league, FOURTH_EXPORT.read_text())
    assert "and competitions can only go into a new one" in asked.text
    preview = asked.press("Take only the matches and players")
    assert "Left out: the file’s 6 competitions." in preview.text
    preview.press(*preview.texts("#confirm button"))
    assert (league.competitions.count(), league.matches.count() > 1) == (0, True)


def test_a_league_with_a_competition_of_its_own_does_not_mix_them(league):
    draft(league, "Ours", "knockout", ["Ana", "Ben"])
    with pytest.raises(CommandError, match="has competitions of its own"):
        run("import_matches", league.address, FOURTH_EXPORT)


def test_the_same_file_again_adds_nothing_and_one_played_on_is_not_taken_by_halves(
    league, tmp_path
):
    cup = start(league, "Cup", "knockout", ["Ana", "Ben", "Cat", "Dev"])
    score(cup, 1)
    file = tmp_path / "league.json"
    file.write_text(exported(league))
    run("import_matches", "Copy", file)
    assert "Nothing has changed." in run("import_matches", "Copy", file)
    score(cup, 2)
    file.write_text(exported(league))
    with pytest.raises(CommandError, match="whose competitions can only go into a new one"):
        run("import_matches", "Copy", file)


@pytest.mark.django_db
def test_a_skipped_match_leaves_its_fixture_open_and_says_so(stored, tmp_path):
    lost = stored["competitions"][PAIRS]["fixtures"][0]["match"]
    stored["matches"][lost - 1]["date"] = "never"
    (tmp_path / "league.json").write_text(json.dumps(stored))
    said = run("import_matches", "Copy", tmp_path / "league.json", "--skip-bad-rows")
    assert "Left with no result, as the match is not imported: 1 fixture." in said
    shown = as_shown(League.objects.get())
    assert (shown[PAIRS]["champions"], shown[MASTERS]["champions"]) == ([], ["Devi Rao"])


def test_two_entrants_cannot_become_one_player(league):
    with pytest.raises(CommandError, match="Ana and Ben would be one player here"):
        run("import_matches", league.address, FOURTH_EXPORT, "--player=Ben=Ana")


@pytest.mark.parametrize(
    ("path", "value", "said"),
    [
        ((CUP, "format"), "ladder", "The format “ladder” is not one of"),
        ((CUP, "settings", "handicap"), 2, "damaged at settings.handicap"),
        ((CUP, "settings", "rounds"), 2, "no setting called rounds"),
        ((CUP, "settings", "third_place"), False, "Its bracket is not one"),
        ((OPEN, "settings", "tiebreaks"), ["luck"], "no tie-break called luck"),
        ((OPEN, "settings", "rounds"), 1, "more than its settings allow"),
        ((OPEN, "settings", "points"), [1, 2], "damaged at settings.points"),
        ((CUP, "game"), "Bowls", "Bowls is not among the file’s games"),
        ((CUP, "started_on"), None, "It is a draft"),
        ((CUP, "entrants", 0, "players"), ["Zed"], "Zed is not among the file’s players"),
        ((CUP, "entrants", 0, "players"), ["Ben"], "Ben is in it twice"),
        ((CUP, "entrants", 0, "players"), [], "damaged at entrants[0].players"),
        ((CUP, "entrants", 0, "number"), 2, "Two entrants have the number 2"),
        ((CUP, "entrants"), [{"number": 1, "players": ["Ana"]}] * 257, "at most 256"),
        ((CUP, "fixtures", 0, "number"), 2, "Two fixtures have the number 2"),
        ((CUP, "fixtures", 0, "sources", 0), ["entrant", 9, 0], "entrant 9, who does not exist"),
        ((CUP, "fixtures", 3, "sources", 0), ["winner", 9, 0], "not in the bracket"),
        ((CUP, "fixtures", 3, "sources", 0), ["winner", 4, 0], "does not come before it"),
        ((CUP, "fixtures", 3, "sources", 0), ["winner", 2, 0], "take the same side"),
        ((CUP, "fixtures", 3, "sources", 0), ["group", 1, 1], "Its bracket is not one"),
        ((CUP, "fixtures", 0, "played_by"), None, "does not say who played it"),
        ((CUP, "fixtures", 0, "played_by"), [2, 3], "someone who is not in it"),
        ((CUP, "fixtures", 0, "match"), 999, "match 999, which is not in the file"),
        ((CUP, "fixtures", 1, "match"), 1, "Match 1 is the result of two fixtures"),
        ((PAIRS, "fixtures", 0, "match"), 1, "Match 1 is the result of two fixtures"),
        ((PAIRS, "fixtures", 1, "round"), 1, "in two fixtures of round 1"),
        ((PAIRS, "fixtures", 1, "sources", 0), ["winner", 1, 0], "needs its entrants"),
        ((PAIRS, "fixtures"), [], "Its groups are not those"),
        ((MASTERS, "decisions"), [[1, 9]], "A decision on a tie"),
        ((OPEN, "deadlines", "table-2"), "soon", "damaged at deadlines.table-2"),
        ((OPEN, "entrants", 0, "byes"), {"1": "half"}, "a bye and a fixture in round 1"),
        ((DRAFT,), "Next Year", "Competition 6 is damaged"),
        ((), None, "it has no list of competitions"),
    ],
)
def test_a_damaged_competition_refuses_the_file(stored, path, value, said):
    *steps, last = ["competitions", *path]
    part = stored
    for step in steps:
        part = part[step]
    part[last] = value
    assert said in str(read(json.dumps(stored)).error)


def test_more_competitions_than_a_league_holds_are_refused(monkeypatch):
    monkeypatch.setattr(reading, "MAX_COMPETITIONS", 5)
    assert "more than 5 competitions" in str(read(FOURTH_EXPORT.read_text()).error)
