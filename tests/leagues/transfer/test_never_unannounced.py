"""Importing again never doubles, loses or overwrites a match without saying so."""

import pytest
from django.core.management import CommandError

from leagues.audit.services import undo_audit_entry
from leagues.core.events import Event
from leagues.matches.services.corrections import correct_match
from leagues.models import League
from tests.helpers import day, play, ratings, result
from tests.leagues.transfer import test_importing_again
from tests.leagues.transfer.test_importing_again import (
    HEADER,
    SHEET,
    afresh,
    assert_settled,
    edited,
    story,
    undo_last_import,
    upload,
)

bring = test_importing_again.bring

LONGER = [*SHEET, "2025-03-12,Ana,Dev,11,1", "2025-03-12,Cat,Eli,11,2"]
GROWN = [LONGER[0], "2025-03-10,Ben,Dev,11,0", *LONGER[1:]]
UNDATED = HEADER.removeprefix("Date,")


def last_year(rows):
    return [row.replace("2025", "2024") for row in rows]


def undated(rows):
    return [row[11:] for row in rows]


def assert_follows(league, rows, header=HEADER):
    assert story(league) == afresh(rows, header)
    assert ratings(league) == ratings(League.objects.latest("id"))


THROUGHOUT = {
    "year": (last_year(GROWN), HEADER),
    "year, and a row gone": (last_year(edited(GROWN, r2=None)), HEADER),
    "year, and a row more": (last_year(["2025-03-09,Eli,Ben,11,6", *GROWN]), HEADER),
    "game": ([f"{row},Darts" for row in GROWN], HEADER + ",Game"),
    "surnames": (
        ["{},{} Li,{} Li,{},{}".format(*row.split(",")) for row in GROWN],
        HEADER,
    ),
}


@pytest.mark.parametrize(("rows", "header"), THROUGHOUT.values(), ids=THROUGHOUT)
def test_a_change_to_every_row_of_a_grown_sheet_is_asked(league, bring, rows, header):
    bring(LONGER)
    bring(GROWN)
    with pytest.raises(CommandError, match="may be a correction"):
        bring(rows, header=header)
    bring(rows, "--changed=correct", "--void-missing", header=header)
    assert story(league) == afresh(rows, header)


def test_dates_added_to_a_grown_sheet_are_asked(league, bring):
    bring(undated(LONGER), header=UNDATED)
    bring(undated(GROWN), header=UNDATED)
    with pytest.raises(CommandError, match="may be a correction"):
        bring(last_year(GROWN))
    bring(last_year(GROWN), "--changed=correct")
    assert_follows(league, last_year(GROWN))


def test_a_new_year_is_asked_with_no_scores_and_for_files_joined_on(league, bring):
    header = "Date,Winner,Loser"
    rows = [row.rsplit(",", 2)[0] for row in LONGER]
    bring(rows[:6], header=header)
    bring(rows[6:], header=header)
    with pytest.raises(CommandError, match="may be a correction"):
        bring(last_year(rows), header=header)
    bring(last_year(rows), "--changed=correct", header=header)
    assert_follows(league, last_year(rows), header)


ROUND = ["Ana,Ben", "Cat,Dev", "Ana,Cat", "Ben,Dev", "Ana,Dev", "Cat,Ben"]
NEXT_ROUND = edited(ROUND, r2="Cat,Ana")
WINNERS = {"header": "Winner,Loser"}


def test_another_chosen_date_is_another_night(league, bring):
    bring(ROUND, "--date=2025-03-03", **WINNERS)
    first_night = story(league)
    bring(NEXT_ROUND, "--date=2025-03-10", **WINNERS)
    assert league.match_count == 12
    assert "Nothing has changed" in bring(NEXT_ROUND, "--date=2025-03-10", **WINNERS)
    mended = edited(NEXT_ROUND, r3="Dev,Ben")
    bring(mended, "--date=2025-03-10", "--repeats=skip", **WINNERS)
    assert story(league)[:6] == first_night
    assert (league.match_count, story(league)[9]) == (12, (day(0), "Dev beat Ben", ""))


def test_the_very_same_rows_for_another_date_are_asked(league, bring):
    bring(ROUND, "--date=2025-03-03", **WINNERS)
    with pytest.raises(CommandError, match="imported before, for 2025-03-03"):
        bring(ROUND, "--date=2025-03-10", **WINNERS)
    bring(ROUND, "--date=2025-03-10", "--repeats=skip", **WINNERS)
    assert league.match_count == 6
    bring(ROUND, "--date=2025-03-10", "--repeats=add", **WINNERS)
    assert "Nothing has changed" in bring(ROUND, "--date=2025-03-10", **WINNERS)
    assert league.match_count == 12


def test_two_growing_sheets_can_share_a_date(league, bring):
    juniors = [row.replace(",", " Jr,") + " Jr" for row in ROUND]
    for weeks, date in enumerate(["2025-03-03", "2025-03-10"], start=1):
        for rows in ROUND, juniors:
            bring(rows * weeks, f"--date={date}", **WINNERS)
    assert league.match_count == 24


def test_a_growing_sheet_can_have_a_new_date_each_week(league, bring):
    bring(ROUND, "--date=2025-03-03", **WINNERS)
    bring(ROUND + NEXT_ROUND, "--date=2025-03-10", **WINNERS)
    assert [date.day for date, _, _ in story(league)] == [3] * 6 + [10] * 6


def test_the_same_fixtures_with_no_date_are_asked(league, bring):
    bring(ROUND, **WINNERS)
    with pytest.raises(CommandError, match=r"row 2, .*: Ana beat Ben, .* 4 more rows"):
        bring(NEXT_ROUND, **WINNERS)
    bring(NEXT_ROUND, "--repeats=add", **WINNERS)
    for rows in ROUND, NEXT_ROUND:
        assert "missing" not in bring(rows, **WINNERS)
    bring(edited(NEXT_ROUND, r3="Dev,Ben"), "--repeats=skip", **WINNERS)
    told = [told for _, told, _ in story(league)]
    assert (len(told), told[3], told[9]) == (12, "Ben beat Dev", "Dev beat Ben")


BY_HAND = {
    "another score": (("Cat", "Dev"), {"scores": [11, 8]}),
    "a day apart": (("Cat", "Dev"), {"scores": [11, 9], "on": -1}),
    "no score, a day apart": (("Cat", "Dev"), {"on": 1}),
    "the other winner": (("Dev", "Cat"), {}),
}


@pytest.mark.parametrize(("answer", "count"), [("correct", 6), ("keep", 6), ("add", 7)])
@pytest.mark.parametrize(("sides", "how"), BY_HAND.values(), ids=BY_HAND)
def test_a_row_that_is_nearly_a_match_logged_by_hand(league, bring, sides, how, answer, count):
    play(league, *sides, **how)
    with pytest.raises(CommandError, match="Row 3 may be a match that was logged by hand"):
        bring(SHEET)
    bring(SHEET, f"--changed={answer}")
    assert league.match_count == count
    assert (story(league) == afresh(SHEET)) == (answer == "correct")
    assert_settled(bring, SHEET)


def test_an_undated_row_that_equals_a_match_logged_by_hand(league, bring):
    match = play(league, "Cat", "Dev", scores=[11, 9], on=-5)
    with pytest.raises(CommandError, match="logged by hand"):
        bring(undated(SHEET), header=UNDATED)
    bring(undated(SHEET), "--changed=keep", header=UNDATED)
    assert (league.match_count, league.matches.oldest_first()[1]) == (6, match)
    assert_settled(bring, undated(SHEET), header=UNDATED)


@pytest.mark.parametrize("bad", ["2025-03-10,Cat,Dev,11,x", "2052-03-10,Cat,Cat,11,9"])
def test_a_row_that_cannot_be_read_keeps_its_match(league, bring, bad):
    bring(SHEET)
    printed = bring(edited(r1=bad), "--skip-bad-rows", "--void-missing")
    assert "missing" not in printed
    assert league.match_count == 6


def test_missing_matches_are_voided_one_by_one(league, olga, bring):
    bring(SHEET)
    rows = edited(r1=None, r3=None)
    offer = upload(olga, league, rows)
    assert "nothing to import" not in offer.text
    ticked = offer.form("Use these columns").fill({"Void Eli beat Ana 11–3, 11 Mar 2025": True})
    done = ticked.press().press("Import the changes")
    assert "Voided 1 match." in done.text
    assert "Imported 0" not in done.text
    assert story(league) == afresh(edited(r3=None))
    bring(rows, f"--void-match={league.matches.oldest_first()[1].pk}")
    assert league.match_count == 4


def test_voiding_a_match_that_was_doubled_leaves_the_right_one_in_its_place(league, bring):
    rows = edited(r0="2025-03-10,Ana,Ben,7,11")
    bring(SHEET)
    bring(rows[:1])
    bring(rows, "--void-missing")
    assert_follows(league, rows)


def test_a_restored_twin_comes_back_in_its_place(league, bring):
    rows = ["2025-03-09,Eli,Ben,11,6", "2025-03-09,Eli,Dev,11,6", *SHEET]
    bring(rows)
    bring(edited(rows, r1=None, r2=None), "--void-missing")
    bring(rows)
    assert_follows(league, rows)


def test_a_match_corrected_from_a_row_elsewhere_goes_there(league, bring):
    bring(SHEET)
    before = story(league)
    rows = ["2025-03-10,Cat,Dev,11,2", *edited(r1=None)]
    bring(rows, "--changed=correct")
    assert_follows(league, rows)
    undo_last_import(league)
    assert story(league) == before


def test_another_order_is_reported_and_followed_when_wanted(league, olga, bring):
    bring(LONGER)
    before = story(league)
    rows = LONGER[:4] + LONGER[:3:-1]
    assert "another order within the day at rows" in bring(rows)
    assert story(league) == before
    form = upload(olga, league, rows).form("Use these columns")
    form.fill({"Put the matches in the file’s order": True}).press().press("Import the changes")
    assert_follows(league, rows)
    assert "order" not in bring(rows)
    undo_last_import(league)
    assert story(league) == before


def test_keep_passes_over_every_changed_row_and_one_can_still_be_followed_later(league, bring):
    bring(SHEET)
    rows = edited(r1="2025-03-10,Cat,Dev,11,2", r5="2025-03-19,Dev,Eli,11,8")
    bring(rows, "--changed=keep")
    assert story(league) == afresh(SHEET)
    second = league.matches.oldest_first()[1]
    printed = bring(rows)
    assert "The league keeps its own version of 2 matches" in printed
    assert f"atch {second.pk}" in printed
    bring(rows, f"--changed-match={second.pk}=correct")
    assert story(league) == afresh(edited(r1=rows[1]))


def test_keeping_the_doubtful_in_the_preview_passes_over_no_plain_correction(league, olga, bring):
    bring(SHEET)
    rows = edited(r1="2025-03-10,Cat,Dev,11,2", r5="2025-03-19,Dev,Eli,11,8")
    asked = upload(olga, league, rows)
    olga.open(f"{asked.url}&changed=keep").press("Import the changes")
    assert story(league) == afresh(edited(r1=rows[1]))


def test_a_correction_that_was_undone_can_be_made_again(league, actor, olga, viewer, bring):
    bring(SHEET)
    rows = edited(r1="2025-03-10,Cat,Dev,9,11")
    assert "0 new matches" not in bring(rows, name="march.csv")
    assert "from the import of march.csv" in olga.open(league.url("audit")).text
    assert "from an import" in viewer.open(league.url("corrections")).text
    undo_audit_entry(league, actor, league.audit.get(event=Event.MATCH_CORRECTED))
    first = league.matches.oldest_first()[0]
    correct_match(league, actor, first.pk, 1, result("Ana", "Ben", scores=[11, 0]))
    preview = upload(olga, league, rows)
    assert "2 rows unlike the league’s matches" in preview.text
    second = league.matches.oldest_first()[1]
    ticked = preview.form("Use these columns").fill({f"changed-{second.pk}": True})
    ticked.press().press("Import the changes")
    assert [told for _, told, _ in story(league)[:2]] == ["Ana beat Ben 11–0", "Dev beat Cat 11–9"]
    bring(rows, "--changed=correct")
    assert story(league)[0][1] == "Ana beat Ben 11–0"


def test_games_that_share_only_a_player_and_a_day_are_not_paired(league, bring):
    bring(LONGER)
    rows = [*LONGER[:4], "2025-03-12,Zed,Eli,11,0", *LONGER[4:-1]]
    printed = bring(rows)
    assert "1 new match " in printed
    assert "missing from the file:\n  Cat beat Eli 11–2" in printed


def test_a_name_respelt_throughout_is_put_first(league, olga, bring):
    bring(SHEET)
    preview = upload(olga, league, [row.replace("Ana", "Anna") for row in SHEET])
    assert preview.text.index("Anna is the same person as Ana") < preview.text.index("to correct")


def test_new_undated_rows_keep_their_order_among_matches_that_were_given_later_days(league, bring):
    bring(undated(SHEET), "--date=2025-12-31", header=UNDATED)
    longer = undated([*SHEET[:3], GROWN[1], *LONGER[3:]])
    bring(longer, "--repeats=skip", header=f"Season 2025\n{UNDATED}")
    assert [told for _, told, _ in story(league)] == [
        told for _, told, _ in afresh(longer, UNDATED)
    ]


def test_undated_rows_above_a_match_logged_by_hand_come_before_it(league, bring):
    play(league, "Dev", "Eli", scores=[11, 8])
    bring(undated(SHEET), "--changed=correct", header=UNDATED)
    assert ratings(league) == ratings_of(undated(SHEET), UNDATED)


def ratings_of(rows, header):
    afresh(rows, header)
    return ratings(League.objects.latest("id"))


def test_a_new_date_keeps_a_score_that_was_fixed_in_the_app(league, actor, bring):
    bring(SHEET)
    second = league.matches.oldest_first()[1]
    correct_match(league, actor, second.pk, 1, result("Cat", "Dev", scores=[11, 2]))
    bring(last_year(SHEET), "--changed=correct")
    assert_follows(league, last_year(edited(r1="2025-03-10,Cat,Dev,11,2")))
