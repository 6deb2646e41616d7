"""Playing a competition: logging its results, and what comes up on the way."""

import datetime as dt

import pytest

from leagues.settings.services.leagues import change_settings
from tests.helpers import entry, play, player, ratings
from tests.leagues.competitions.following import (
    open_fixture,
    open_form,
    podium,
    points,
    to_play,
    win,
)


def organise(page, name):
    return page.follow("Organise").follow(name, within="main .list")


def test_a_cup_with_byes_is_played_to_its_end(club, start):
    page = start("knockout", 6, third_place=True)
    assert to_play(page) == ["Dev v Eli", "Cat v Fay"]
    page = win(page, "Dev v Eli", "Cat v Fay", "Ana v Dev", "Ben v Cat")
    assert to_play(page) == ["Dev v Cat", "Ana v Ben"]
    page = win(page, "Dev v Cat", "Ana v Ben")
    assert "Saved: Ana beat Ben." in page.text
    assert podium(page) == ["1 Ana champion", "2 Ben", "3 Dev"]
    assert "won by Ana" in page.follow("On now").follow("Competitions").text
    assert club.matches.rated().count() == 6


def test_a_scorekeeper_logs_a_fixture_and_can_undo_it(club, start, scan_poster):
    url = start("knockout").url
    phone = scan_poster().browser
    form = open_form(phone.open(url), "Ana v Dev")
    assert "Cup Semi-final" in form.text
    saved = form.press("Save", {"winner": "1"})
    assert to_play(saved.follow("Back to Cup")) == ["Ben v Cat"]
    saved.press("Undo")
    assert to_play(phone.open(url)) == ["Ana v Dev", "Ben v Cat"]


def test_a_viewer_has_no_way_to_log_or_organise(start, viewer):
    page = viewer.open(start("knockout").url)
    assert (to_play(page), page.forms) == ([], [])
    assert open_fixture(page, "Ana v Dev").forms == []


def test_two_phones_sending_one_result_store_one(club, start, scan_poster):
    url = start("knockout").url
    forms = [open_form(scan_poster().browser.open(url), "Ana v Dev") for _ in range(3)]
    for form in forms[0], forms[0], forms[1]:
        assert "Not saved" not in form.press("Save", {"winner": "0"}).text
    differing = forms[2].press("Save", {"winner": "1"})
    assert "it has a result already. That is “Ana beat Dev”" in differing.text
    assert club.matches.count() == 1
    differing.press("Save it as an ordinary match")
    assert (club.matches.count(), club.matches.filter(fixture=None).count()) == (2, 1)


@pytest.mark.parametrize(
    ("answer", "left"), [("Yes: Cup, Round 3", 5), ("No: an ordinary match", 6)]
)
def test_a_match_logged_the_usual_way_asks_whether_it_counts(club, start, olga, answer, left):
    page = start("round_robin")
    asked = olga.open(club.url("log")).press("Save", entry("Ana", "Cat"))
    assert "Does this count for it?" in asked.text
    assert not club.matches.exists()
    asked.press(answer)
    assert ratings(club) == {"Ana": 1516, "Cat": 1484}
    assert points(page.reload())["Ana"] == ("3" if left == 5 else "0")


def test_nobody_is_asked_about_other_opponents_or_a_friendly(club, start, olga):
    start("knockout")
    for typed in entry("Ana", "Ben"), entry("Ana", "Dev", ending="friendly"):
        assert "Match saved." in olga.open(club.url("log")).press("Save", typed).text


def test_an_existing_match_is_attached_and_detached(club, start):
    page = start("knockout")
    play(club, "Dev", "Ana", scores=[11, 4])
    play(club, "Ana", "Ben")
    fixture = open_fixture(page, "Ana v Dev")
    assert fixture.texts(".list li") == ["Dev beat Ana 11–4 10 Mar 2025 Count it"]
    page = win(fixture.press("Count it"), "Ben v Cat")
    assert to_play(page) == ["Dev v Ben"]
    open_fixture(page, "Ana v Dev").press("Do not count this match")
    assert (to_play(page.reload()), club.matches.count()) == (["Ana v Dev"], 3)


def test_a_knockout_needs_a_winner_who_can_be_picked_when_scores_are_level(club, start):
    form = open_form(start("knockout", 2), "Ana v Ben")
    level = form.press("Save", {"score0": 1, "score1": 1})
    assert "it is a draw, and this needs a winner" in level.text
    assert podium(level.press("Save", {"winner": "1"}))[0] == "1 Ben champion"


def test_other_players_in_a_fixtures_form_do_not_count_for_it(club, start):
    page = win(start("knockout"), "Ana v Dev", **{"Player 2": "Eli"})
    assert "it is between other players" in page.text
    assert not club.matches.exists()


def test_a_walkover_and_a_double_default_move_the_bracket_and_no_rating(club, start):
    page = win(start("knockout"), "Ana v Dev", ending="no_result")
    page = win(page, "Ben v Cat", ending="walkover")
    assert (podium(page), ratings(club)) == (["1 Ben champion", "2 Cat", "3 Ana", "3 Dev"], {})
    assert "Double default" in page.text


def test_fixtures_take_turns_at_the_clubs_tables_across_competitions(club, start):
    cup = start("knockout", 8, tables=2)
    assert cup.texts(".now strong") == ["Table 1", "Table 2"]
    plate = start("round_robin", 3, name="Plate", tables=3)
    assert (to_play(plate), plate.texts(".now strong")) == (["Ben v Cat"], ["Table 3"])
    cup = win(cup, "Ana v Hal")
    # Dev and Eli stay where they are, and Ben and Cat are busy.
    assert (to_play(cup), cup.texts(".now strong")) == (["Dev v Eli"], ["Table 2"])
    assert cup.texts(".now .list li")[0] == "Ben v Gus Ben is on Table 3 in Plate"
    win(plate.reload(), "Ben v Cat")
    in_play = [*to_play(cup.reload()), *to_play(plate.reload())]
    names = [name for meeting in in_play for name in meeting.split(" v ")]
    assert (len(in_play) >= 2, len(names)) == (True, len(set(names)))


def test_a_round_has_a_deadline(start, viewer, clock):
    page = start("round_robin")
    page.follow("Rounds", within="nav").press("Set", {"deadline": "2025-03-12"})
    assert "Round 1 by 12 Mar" in viewer.open(page.url).text
    clock.shift(dt.timedelta(days=3))
    assert viewer.open(page.url).texts(".fixtures small")[0] == "Round 1 was due 12 Mar"
    clock.shift(dt.timedelta(days=365))
    assert viewer.open(page.url).texts(".fixtures small")[0] == "Round 1 was due 12 Mar 2025"


def test_a_round_is_listed_in_the_order_of_its_tables(start):
    page = win(start("knockout", 8, tables=2), "Ana v Hal")
    assert page.follow("Rounds", within="nav").texts(".fixtures strong") == ["Table 1", "Table 2"]
    assert page.follow("Print").texts("tbody .muted")[:2] == ["Table 1", "Table 2"]


def test_a_second_final_is_marked_until_it_is_known_to_be_needed(start):
    page = win(start("double_elimination", 2), "Ana v Ben")
    assert page.texts(".bracket-card small")[-1] == "Match 3 if needed"
    assert win(page, "Ana v Ben", winner="1").texts(".bracket-card small")[-1] == "Match 3"


def test_a_swiss_crosstable_gives_only_the_opponent_of_a_game_to_come(start):
    crosstable = start("swiss").follow("Crosstable")
    assert crosstable.texts("tbody td:last-child") == ["v 3", "v 4", "v 1", "v 2"]


def test_an_early_withdrawal_leaves_the_table_and_a_late_one_gives_walkovers(club, start):
    page = win(start("round_robin"), "Ana v Dev")
    withdrawn = organise(page, "Dev").press("Withdraw them")
    assert points(page.reload()) == {"Ana": "0", "Ben": "0", "Cat": "0"}
    assert ratings(club)["Ana"] == 1516
    withdrawn.press("Bring them back")
    page = win(page.reload(), "Ben v Cat", "Dev v Cat")
    organise(page, "Dev").press("Withdraw them")
    assert points(page.reload()) == {"Ben": "6", "Ana": "3", "Dev": "3", "Cat": "0"}


def test_a_substitute_takes_over_the_results(club, start):
    page = win(start("knockout"), "Ana v Dev", "Ben v Cat")
    organise(page, "Ana").press("Bring them in", {"With": "Eli"})
    assert podium(win(page.reload(), "Eli v Ben"))[0] == "1 Eli champion"
    assert ratings(club)["Ana"] == 1516


def test_a_late_entry_takes_a_bye_while_there_is_one(club, start):
    page = start("knockout", 3)
    page.follow("Organise").press("Enter them", {"Late entry": "eli"})
    assert to_play(page.reload()) == ["Ana v Eli", "Ben v Cat"]
    refused = page.follow("Organise").press("Enter them", {"Late entry": "Fay"})
    assert "no bye left" in refused.text


def test_a_late_entry_can_be_new_to_the_league_and_is_not_added_if_refused(club, start):
    page = start("knockout", 3)
    for name in "Zed Newman", "Yan Later":
        unknown = page.follow("Organise").press("Enter them", {"Late entry": name})
        unknown.press("Enter them", {"Add them to the league as a new player": True})
    assert to_play(page.reload())[0] == "Ana v Zed Newman"
    assert not club.players.filter(name="Yan Later").exists()


def test_a_bye_does_not_lead_the_table_before_its_round_is_played(swiss):
    assert set(points(swiss).values()) == {"0"}
    assert points(win(swiss, "Ana v Dev"))["Gus"] == "1"


def test_a_pairing_is_swapped_by_hand(start):
    page = start("knockout")
    fixture = open_fixture(page, "Ana v Dev")
    fixture.press("Swap", {"swap": "Swap Dev with Ben"})
    assert to_play(page.reload()) == ["Ana v Ben", "Dev v Cat"]
    assert "have changed since" in fixture.press("Swap", {"swap": "Swap Dev with Cat"}).text


def test_a_tie_for_a_place_in_the_knockout_waits_for_the_organiser(start):
    page = win(start("groups_knockout", 3), "Ben v Cat", "Ana v Ben", "Cat v Ana")
    assert to_play(page) == []
    assert "level with Ben on every tie-break" in page.text
    form = page.follow("Decide their order")
    page = form.press("Put them in this order", {"Position of Cat": 1})
    assert to_play(page) == ["Cat v Ana"]
    assert "ahead of Ana by the organiser’s decision" in page.text


def test_a_round_robin_can_be_ended_as_it_stands_and_resumed(start):
    page = win(start("round_robin"), "Ana v Dev").follow("Organise").press("End it as it stands")
    assert (podium(page)[0], to_play(page)) == ("1 Ana champion", [])
    assert podium(page.follow("Organise").press("Resume it")) == []


@pytest.fixture
def swiss(club, actor, start):
    change_settings(club, actor, sport="chess")
    return start("swiss", 7, rounds=3)


def test_a_swiss_pairs_each_round_once_its_results_are_in(swiss):
    assert to_play(swiss) == ["Ana v Dev", "Eli v Ben", "Cat v Fay"]
    assert "Gus Bye" in swiss.text
    assert "Pair round" not in win(swiss, "Ana v Dev", "Eli v Ben").text
    page = win(swiss, "Cat v Fay")
    paired = page.press("Pair round 2")
    assert len(to_play(paired)) == 3
    assert "not the next one to pair" in page.press("Pair round 2").text
    taken_back = paired.follow("Organise").press("Take back the latest round")
    assert to_play(taken_back.press("Pair round 2")) == to_play(paired)


def test_a_requested_bye_a_late_entry_and_a_postponed_game_in_a_swiss(swiss):
    page = win(swiss, "Ana v Dev", "Eli v Ben")
    open_fixture(page, "Cat v Fay").press("Postpone it")
    organise(page, "Ana").press("Save", {"Round 2": "A bye worth a draw"})
    page.follow("Organise").press("Enter them", {"Late entry": "Hal"})
    page = page.reload().press("Pair round 2")
    assert page.texts(".now .fixtures")[1] == "Round 1 postponed Cat Fay Log"
    assert "Hal" in page.texts(".now .fixtures")[0]
    assert "Ana" not in page.texts(".now .fixtures")[0]
    assert "Not playing: Ana (a bye worth a draw)" in page.text
    assert "Not playing: Ana (a bye worth a draw)" in page.follow("TV view").text
    assert points(page)["Ana"] == "1"
    page = win(page, to_play(page)[0])
    assert points(page)["Ana"] == "1½"
    before = float(points(page)["Cat"])
    assert float(points(win(page, "Cat v Fay"))["Cat"]) == before + 1


def test_a_game_with_the_colours_reversed_is_shown_as_it_was_played(club, swiss, olga):
    typed = {"White": "Dev", "Black": "Ana", "winner": "0"}
    asked = olga.open(club.url("log")).press("Save", typed)
    asked.press("Yes: Cup, Round 1, with the colours reversed")
    page = swiss.reload()
    assert page.texts(".now li")[0] == "Board 1 colours reversed Dev 1 Ana 0"
    assert page.follow("Print").texts("tbody tr")[0] == "Board 1 Dev 1–0 Ana"
    rows = page.follow("Crosstable").texts("tbody tr")
    assert "2 Dev 1 3w 1" in rows


def test_a_return_to_a_finished_cup_leads_to_its_question(start):
    page = win(start("knockout"), "Ben v Cat")
    organise(page, "Dev").press("Withdraw them")
    page = win(page.reload(), "Ana v Ben")
    asked = organise(page, "Dev").press("Bring them back")
    assert to_play(asked.press("Reopen those fixtures")) == ["Ana v Dev"]


def test_nobody_takes_over_a_title_once_it_is_won(start):
    page = start("knockout", 2)
    left_open = organise(page, "Ana")
    win(page, "Ana v Ben")
    refused = left_open.press("Bring them in", {"With": "Eli"})
    assert "It has finished" in refused.text
    assert "Bring them in" not in refused.text
    assert podium(page.reload())[0] == "1 Ana champion"
    assert page.follow("Print").texts("[aria-current]")[-1] == "Bracket"


def test_a_latecomer_can_take_the_place_of_a_swiss_bye(swiss):
    swiss.follow("Organise").press("Enter them", {"Late entry": "Hal"})
    open_fixture(swiss, "Gus v Bye").press("Swap", {"swap": "Hal comes in for Bye"})
    assert to_play(swiss.reload())[-1] == "Gus v Hal"


@pytest.mark.parametrize("way_out", ["Finish here", "Pair it by hand"])
def test_a_swiss_at_a_dead_end_can_be_finished_or_paired_by_hand(start, way_out):
    page = win(start("swiss", 2, rounds=2), "Ana v Ben").press("Pair round 2")
    assert "The rules allow no pairing for round 2" in page.text
    page = page.press(way_out)
    if way_out == "Pair it by hand":
        assert page.texts(".now .tag") == ["rematch"]
        page = win(page, "Ana v Ben")
    assert podium(page)[0] == "1 Ana champion"


def test_the_audit_trail_tells_a_competitions_story(club, start, olga):
    page = win(start("knockout"), "Ana v Dev")
    organise(page, "Ben").press("Bring them in", {"With": "Eli"})
    lines = [line.split(" 10 Mar")[0] for line in olga.open(club.url("audit")).texts("#matches li")]
    assert lines[:5] == [
        "Entrant substituted: Cup, Ben replaced by Eli",
        "Fixture played: Cup, Ana v Dev",
        "Match logged: Ana beat Dev,",
        "Competition started: Cup entrants: 4",
        "Competition created: Cup format: Knockout",
    ]
    assert player(club, "Ben").name not in str(list(club.audit.values()))


def test_a_draw_in_a_chess_knockout_is_sent_for_a_replay(club, actor, start):
    change_settings(club, actor, sport="chess")
    asked = open_form(start("knockout", 2), "Ana v Ben").press("Save", {"winner": "draw"})
    assert "log the replay or play-off for the fixture" in asked.text
    asked.press("Save it as an ordinary match")
    assert (club.matches.count(), club.competitions.get().is_finished) == (1, False)


def test_other_players_in_a_fixtures_form_are_offered_their_own_fixture(start):
    page = start("knockout")
    asked = win(page, "Ana v Dev", **{"Player 1": "Ben", "Player 2": "Cat"})
    assert "Count this for Ben v Cat instead?" in asked.text
    assert to_play(asked.press("Yes: Cup, Semi-final").follow("Back to Cup")) == ["Ana v Dev"]


def test_a_postponement_ends_when_the_fixture_is_played(start):
    page = start("round_robin", 3)
    [meeting] = to_play(page)
    open_fixture(page, meeting).press("Postpone it")
    assert "postponed" in open_fixture(page.follow("Rounds").follow("Round 1"), meeting).text
    win(page.follow("Rounds").follow("Round 1"), meeting)
    reopened = open_fixture(page.follow("Rounds").follow("Round 1"), meeting)
    reopened.press("Do not count this match")
    assert "postponed" not in page.follow("Rounds").follow("Round 1").text


def test_a_fixture_is_not_offered_another_fixtures_match(start):
    win(start("knockout", 2), "Ana v Ben")
    assert "Count it" not in open_fixture(start("knockout", 2, name="Plate"), "Ana v Ben").text


def test_each_bye_is_told_apart_among_the_swaps(start):
    page = start("knockout", 6)
    fixture = open_fixture(page, "Dev v Eli")
    offered = [text for text in fixture.texts("option") if text.startswith("Dev plays")]
    assert offered == ["Dev plays Ana, and Eli gets the bye", "Dev plays Ben, and Eli gets the bye"]
    assert "Swap Dev with Ana, so Dev gets the bye" in fixture.texts("option")
    fixture.press("Swap", {"swap": offered[1]})
    assert "Ben v Dev" in to_play(page.reload())
