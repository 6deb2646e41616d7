"""A box league, through its pages."""

import datetime as dt

import pytest

from leagues.settings.services.leagues import change_settings
from tests.browsing import words
from tests.helpers import player
from tests.leagues.competitions.following import match_page, open_form


@pytest.fixture
def draft(club, actor, draft_of):
    change_settings(club, actor, sport="squash")
    return draft_of("boxes", 8, name="Boxes 1", **{"Play by": "2025-04-06"})


def boxes(page):
    return {
        words(box.h2): [words(name) for name in box.select("li bdi")]
        for box in page.html.select(".boxes section")
    }


def beat(page, winner, loser, games=0):
    return open_form(page, f"{winner} v {loser}").press("Save", {"score0": 3, "score1": games})


def test_people_are_moved_in_the_draft_and_a_move_typed_beside_start_counts(draft):
    assert boxes(draft) == {
        "Box 1": ["Ana", "Ben", "Cat", "Dev"],
        "Box 2": ["Eli", "Fay", "Gus", "Hal"],
    }
    draft = draft.press("Save the moves", {"Box of Dev": "Box 2"})
    assert boxes(draft)["Box 1"] == ["Ana", "Ben", "Cat"]
    alone = draft.press("Start it", {"Box of Hal": "A new last box"})
    assert "box 3 has 1" in alone.text
    page = alone.press("Start it", {"Box of Hal": "Box 1"})
    assert page.texts("#box-1 tbody bdi") == ["Ana", "Ben", "Cat", "Hal"]


def test_a_cell_logs_its_rows_result_and_the_grid_says_who_would_move(draft, viewer):
    page = beat(draft.press("Start it"), "Hal", "Eli", games=2)
    assert "Play by Sunday 6 April 2025" in page.text
    assert page.texts("#box-2 tbody tr")[:2] == ["Hal ▲ up 5 3–2 5 + +", "Eli ▲ up 3 2–3 3 + +"]
    assert page.texts("#box-2 h2") == ["Box 2 (1 of 6 played)"]
    assert "Nobody goes up without a point or from last place" in page.text
    assert "Hal: Fay, Gus" in page.texts("#box-2 details li")
    assert viewer.open(page.url).texts("#box-2 tbody tr")[0] == "Hal ▲ up 5 3–2 5"
    table = page.follow("Table as CSV").body.decode()
    assert "Box 2,1,Hal,1,1,0,0,5,3,2,up" in table


def test_ties_go_to_head_to_head_after_the_options_are_saved(draft):
    page = draft.press("Start it")
    for winner, loser in ("Dev", "Ana"), ("Ana", "Cat"), ("Ben", "Dev"):
        page = beat(page, winner, loser)
    assert page.texts("#box-1 tbody bdi")[:2] == ["Dev", "Ana"]
    assert "Dev is ahead of Ana on the results between those level" in page.text


def test_the_points_are_chosen_and_edited_during_a_cycle(draft):
    page = beat(draft.press("Start it"), "Ana", "Ben", games=1)
    form = page.follow("Organise").follow("Points").follow("Eight shared")
    assert form.press("Save the points").texts("#box-1 td strong")[:2] == ["6", "2"]
    edited = form.press("Save the points", {"Score 2: the loser’s points": 2.5})
    assert edited.texts("#box-1 td strong")[:2] == ["6", "2½"]
    assert "Write it like 3-1." in form.press("Save the points", {"score5": "three"}).text
    twice = {"score5": "1:3", "winner5": 1, "loser5": 0}
    assert "3–1 is there twice." in form.press("Save the points", twice).text


def test_the_next_cycle_follows_corrections_until_it_starts(club, draft, olga):
    page = beat(beat(draft.press("Start it"), "Cat", "Dev"), "Hal", "Eli")
    following = page.press("Draft the next cycle")
    assert following.heading == "Boxes 2"
    assert "Play by 3 May 2025" in following.text
    assert boxes(following)["Box 1"] == ["Cat", "Hal", "Dev", "Eli"]

    match = match_page(page, "Hal beat Eli")
    preview = match.follow("Correct").press("Preview the change", {"p0_0": "Gus"})
    assert "Hal would now stay." in preview.text
    preview.press("Save the correction")
    assert "Hal" in boxes(following.reload())["Box 2"]
    beat(page.reload(), "Gus", "Fay")
    stale = following.press("Start it")
    assert "Not started: the boxes have changed" in stale.text
    started = stale.press("Start it")
    assert sorted(started.texts("#box-1 tbody bdi")) == ["Cat", "Dev", "Fay", "Gus"]
    path = olga.open(club.url("player", player(club, "Gus").pk))
    assert "Boxes 2 Mar 2025 Up to Box 1 Boxes 1 Mar 2025 Box 2" in path.text


def test_whoever_sits_out_is_named_and_a_joiner_keeps_the_moves(club, draft_of):
    following = draft_of("boxes", 7).press("Start it").press("Draft the next cycle")
    following = following.press("Save the moves", {"Box of Ben": "Sits this one out"})
    following = following.follow("Add joiners").press("See the draw", {"Hal": True})
    assert boxes(following)["Sits this one out"] == ["Ben"]
    assert "Hal 1500 · joins" in following.text
    assert "Sitting this one out: Ben" in following.press("Start it").text


def test_a_score_that_is_confirmed_leads_back_to_the_grid(draft):
    asked = open_form(draft.press("Start it"), "Ana v Ben").press(
        "Save", {"score0": 2, "score1": 2}
    )
    assert asked.press("Yes, it is right").heading == "Boxes 1"


def test_where_people_come_from_stays_true_when_a_box_is_emptied(draft):
    following = draft.press("Start it").press("Draft the next cycle")
    down = {f"Box of {name}": "Box 2" for name in ("Ana", "Ben", "Cat", "Dev")}
    text = following.press("Save the moves", down).text
    assert "Ana 1500 · was in Box 1, placed by hand" in text
    assert "A box has been emptied" in text
    assert "Hal 1500 · was in Box 2" in text
    assert "to even the boxes" not in text


def test_the_draft_says_when_a_box_has_closed_and_where_absentees_were_due(draft):
    page = beat(draft.press("Start it"), "Hal", "Eli")
    following = page.press("Draft the next cycle")
    assert "fewer boxes" not in following.text
    resting = {f"Box of {name}": "Sits this one out" for name in ("Fay", "Gus", "Hal")}
    text = following.press("Save the moves", resting).text
    assert "There are fewer boxes than in the cycle before" in text
    assert "Hal 1516 · was in Box 2, and was due in Box 1" in text


def test_those_who_play_after_all_go_back_to_where_they_were_due(draft):
    following = beat(draft.press("Start it"), "Hal", "Eli").press("Draft the next cycle")
    due = boxes(following)
    fields = [f"Box of {name}" for name in ("Fay", "Gus", "Hal")]
    smaller = following.press("Save the moves", dict.fromkeys(fields, "Sits this one out"))
    back = smaller.press("Start it", dict.fromkeys(fields, "Plays after all"))
    assert "Check the boxes, and start it." in back.text
    assert boxes(back) == due


def test_bringing_someone_back_into_a_chosen_box_shows_the_boxes_before_starting(draft):
    following = draft.press("Start it").press("Draft the next cycle")
    due = boxes(following)
    smaller = following.press("Save the moves", {"Box of Hal": "Sits this one out"})
    back = smaller.press("Start it", {"Box of Hal": "Box 2"})
    assert "Saved, but not started" in back.text
    assert boxes(back) == due


def test_cycles_keep_their_length_when_one_is_started_three_days_early(draft, clock):
    """The first has 27 days, from 10 March."""
    following = draft.press("Start it").press("Draft the next cycle")
    assert "Play by 3 May 2025" in following.text
    clock.shift(dt.timedelta(days=24))
    third = following.press("Start it").press("Draft the next cycle")
    assert "Play by 30 May 2025" in third.text


def with_deadline(page, deadline):
    return page.follow("Options").press("Save the options", {"Play by": deadline})


def test_a_cycle_that_replaces_the_one_before_passes_on_its_whole_length(draft):
    second = with_deadline(draft.press("Start it").press("Draft the next cycle"), "2025-04-07")
    assert "Play by 7 April 2025, in 28 days. That is 1 day after the deadline of" in second.text
    assert "Play by 5 May 2025" in second.press("Start it").press("Draft the next cycle").text


def test_a_draft_points_out_a_deadline_that_is_too_soon(draft):
    second = draft.press("Start it").press("Draft the next cycle")
    early = with_deadline(second, "2025-04-01")
    assert "the cycle before has until 6 April 2025" in early.text
    assert "Its deadline, 9 March 2025, has passed" in with_deadline(early, "2025-03-09").text
