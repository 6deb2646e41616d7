"""A result that is corrected, by any path, puts its competition right."""

import pytest

from leagues.players.services.roster import add_players
from tests.helpers import player, ratings
from tests.leagues.competitions.following import match_page, podium, points, to_play, win


def correction(page, sentence, **fields):
    return match_page(page, sentence).follow("Correct").press("Preview the change", fields)


@pytest.fixture
def semi_finals(start):
    return win(start("knockout"), "Ana v Dev", "Ben v Cat")


@pytest.fixture
def finished_cup(semi_finals):
    return win(semi_finals, "Ana v Ben")


def test_a_table_follows_a_correction_as_its_preview_said(start):
    page = win(start("round_robin"), "Ana v Dev")
    preview = correction(page, "Ana beat Dev", winner="1")
    assert "Dev goes from 2nd on 0 to 1st on 3." in preview.text
    assert "It counts for Cup, Round 1." in preview.press("Save the correction").text.replace(
        " ,", ","
    )
    assert points(page.reload()) == {"Dev": "3", "Ana": "0", "Ben": "0", "Cat": "0"}


def test_a_correction_that_keeps_the_winner_changes_nothing_else(finished_cup):
    preview = correction(finished_cup, "Ana beat Dev", score0=3, score1=2)
    assert "No place, points or fixture changes." in preview.text
    assert "Keep the bracket" not in preview.press("Save the correction").text


def test_an_unplayed_fixture_follows_a_new_winner(semi_finals):
    preview = correction(semi_finals, "Ana beat Dev", winner="1")
    assert "Final: Dev v Ben, in place of Ana v Ben." in preview.text
    preview.press("Save the correction")
    assert to_play(semi_finals.reload()) == ["Dev v Ben"]


def test_a_corrected_final_changes_the_champion_and_the_title(club, finished_cup, viewer):
    preview = correction(finished_cup, "Ana beat Ben", winner="1")
    assert "The champion changes from Ana to Ben." in preview.text
    preview.press("Save the correction")
    pages = [viewer.open(club.url("player", player(club, name).pk)) for name in ("Ana", "Ben")]
    assert ["Titles Cup" in page.text for page in pages] == [False, True]


@pytest.fixture
def contradicted(finished_cup):
    preview = correction(finished_cup, "Ana beat Dev", winner="1")
    assert (
        "Ana went on as the winner of Ana v Dev (Semi-final), but that is now Dev. "
        "Played since: Ana v Ben (Final)."
    ) in preview.text
    return preview.press("Save the correction")


def test_a_bracket_that_a_correction_contradicts_can_be_kept(contradicted, viewer):
    page = contradicted.press("Keep the bracket as played")
    assert (podium(page)[0], to_play(page)) == ("1 Ana champion", [])
    assert "has changed since" not in page.text
    assert "Result changed after play went on" in viewer.open(page.url).text
    assert "Reopen" not in viewer.open(page.url).text
    assert to_play(page.press("Reopen what was played since")) == ["Dev v Ben"]


def test_a_kept_qualifier_is_the_one_marked_in_its_group(start, viewer):
    page = start("groups_knockout", 4, groups=2, qualifiers=1)
    page = win(page, *to_play(page))
    page = win(page, "Ana v Ben")
    correction(page, "Ana beat Dev", winner="1").press("Save the correction")
    seen = viewer.open(page.url)
    assert "Ana went on as 1st in Group A, but that is now Dev." in seen.text
    assert seen.texts(".goes-through bdi") == ["Ana", "Ben"]
    assert "Group result changed afterwards" in seen.follow("Print").text


def test_a_groups_places_are_reopened_together(start):
    page = start("groups_knockout", 4, groups=2, qualifiers=2)
    page = win(page, "Ana v Dev", "Ben v Cat", "Ana v Cat", "Ben v Dev")
    asked = correction(page, "Ana beat Dev", winner="1").press("Save the correction")
    assert to_play(asked.press("Reopen those fixtures")) == ["Dev v Cat", "Ben v Ana"]


def test_or_reopened_with_its_played_matches_still_rated(club, contradicted):
    before = ratings(club)
    page = contradicted.press("Reopen those fixtures")
    assert (podium(page), to_play(page), ratings(club)) == ([], ["Dev v Ben"], before)


def test_on_the_admin_site_the_bracket_is_kept_and_flagged(club, finished_cup, owner):
    semi_final = club.matches.oldest_first().first()
    owner.open(f"/admin/leagues/match/{semi_final.pk}/change/").press("Save", {"winner": "1"})
    page = finished_cup.reload()
    assert podium(page)[0] == "1 Ana champion"
    assert "has changed since play went on" in page.text


def test_voiding_reopens_a_fixture_and_restoring_closes_it(club, finished_cup):
    preview = match_page(finished_cup, "Ana beat Ben").follow("Void")
    assert "Final: Ana v Ben has no result any more." in preview.text
    voided = preview.press("Void it")
    assert (to_play(finished_cup.reload()), ratings(club)["Ana"]) == (["Ana v Ben"], 1516)
    voided.follow("Restore").press("Restore it")
    assert podium(finished_cup.reload())[0] == "1 Ana champion"


def test_undoing_a_result_in_the_audit_trail_reopens_its_fixture(club, finished_cup, olga):
    preview = olga.open(club.url("audit")).follow("Undo", within="li:nth-child(2)")
    assert "The champion changes from Ana to nobody." in preview.text
    preview.press("Undo it")
    assert to_play(finished_cup.reload()) == ["Ana v Ben"]


def test_a_match_that_is_corrected_to_other_players_stops_counting(semi_finals):
    preview = correction(semi_finals, "Ana beat Dev", **{"Player 2": "Eli"})
    assert "has no result any more, since it is between other players." in preview.text
    assert "no longer counts there" in preview.press("Save the correction").text
    assert to_play(semi_finals.reload()) == ["Ana v Dev"]


def merge(club, olga, duplicate, kept):
    chosen = {"duplicate": player(club, duplicate).pk, "kept": player(club, kept).pk}
    return olga.open(club.url("merge"), **chosen)


def test_a_merge_and_its_undoing_carry_an_entry_and_a_title(club, actor, finished_cup, olga):
    add_players(club, actor, [{"name": "Ana Silva"}])
    merge(club, olga, "Ana", "Ana Silva").press("Merge them")
    assert podium(finished_cup.reload())[0] == "1 Ana Silva champion"
    assert "Titles Cup" in olga.open(club.url("player", player(club, "Ana Silva").pk)).text
    assert "won by Ana Silva" in finished_cup.follow("On now").follow("Competitions").text
    olga.open(club.url("audit")).follow("Undo", within="li:first-child").press("Undo it")
    assert podium(finished_cup.reload())[0] == "1 Ana champion"
    ratings(club)


def test_two_entrants_of_one_competition_cannot_be_merged(club, semi_finals, olga):
    assert "Each has an entry in Cup" in merge(club, olga, "Dev", "Cat").text


def test_a_league_with_competitions_can_be_deleted(club, finished_cup, olga):
    page = olga.open(club.url("delete_league")).press("Delete for good", {"name": club.name})
    assert "Tuesday Club is deleted." in page.text
