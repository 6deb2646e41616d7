"""Endings in a league: previewed, imported, imported again and undone."""

import pytest
from django.core.management import CommandError

from leagues.core.endings import Ending
from leagues.matches.services.corrections import correct_match
from leagues.settings.services.leagues import change_settings
from leagues.transfer.queries.fingerprints import source_of
from leagues.transfer.queries.import_plan import plan_for
from leagues.transfer.queries.import_preview import projected_outcome
from tests.helpers import ratings, result, run
from tests.leagues.transfer.test_importing_again import parsed_for, text_of, undo_last_import
from tests.leagues.transfer.test_into_a_league import import_buttons, update_the_preview
from tests.leagues.transfer.test_layouts import read
from tests.leagues.transfer.test_preview import preview_of

HEADER = "Date,Winner,Loser,Score,Ending"
CHOICE = "Forfeits and walkovers"


def sheet(ending="", date="2025-03-11"):
    return [
        "2025-03-10,Ana,Ben,3-1,played",
        "2025-03-10,Cat,Dev,3-2,played",
        f"{date},Ben,Cat,3-0,{ending}",
        "2025-03-13,Dev,Ana,3-1,played",
    ]


@pytest.fixture
def bring(tmp_path, league):
    def bring(rows, *options):
        (tmp_path / "results.csv").write_text(text_of(rows, HEADER), "utf-8")
        return run("import_matches", league.name, tmp_path / "results.csv", *options)

    return bring


def endings(league):
    return list(league.matches.counting().oldest_first().values_list("ending", flat=True))


def test_the_fingerprint_of_a_played_match_is_as_it_was_before_there_were_endings():
    [match] = read("Date,A,B,Score // 2025-03-10,Ana,Ben,11-7 9-11 11-5").matches
    assert source_of(match) == "db5ed61ce356a4eb1895a52f03e8e39127eb87717"


@pytest.mark.parametrize("date", ["2025-03-11", "2025-03-12"])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("played", "friendly"),
        ("played", "retired"),
        ("played", "walkover"),
        ("friendly", "played"),
        ("no_result", "retired"),
        ("walkover", "no_result"),
    ],
)
def test_a_changed_ending_corrects_its_match_as_previewed(before, after, date, league, bring):
    bring(sheet(before), "--forfeits=walkover")
    at_first = ratings(league)
    rows = sheet(after, date)
    parsed = parsed_for(league, rows, HEADER, forfeits="walkover", changed="correct")
    previewed = projected_outcome(plan_for(league, parsed)).table.rows

    assert "Corrected 1 match." in bring(rows, "--forfeits=walkover", "--changed=correct")
    assert endings(league) == ["played", "played", after, "played"]
    assert ratings(league) == {row.name: round(row.rating, 4) for row in previewed}
    assert "Nothing has changed." in bring(rows, "--forfeits=walkover")

    undo_last_import(league)
    assert (endings(league)[2], ratings(league)) == (before, at_first)


def test_a_changed_ending_alone_needs_no_question(league, bring):
    bring(sheet())
    assert "Corrected 1 match." in bring(sheet("friendly"))


def test_an_ending_that_was_corrected_in_the_app_stays(league, actor, bring):
    bring(sheet())
    match = league.matches.oldest_first()[2]
    friendly = result("Ben", "Cat", scores=[3, 0], on=1, ending=Ending.FRIENDLY)
    correct_match(league, actor, match.pk, match.version, friendly)
    assert "The league keeps its own version of 1 match" in bring(sheet())
    with pytest.raises(CommandError, match="was changed in the app too"):
        bring(sheet("retired"))
    assert endings(league)[2] == "friendly"


def test_a_walkover_is_not_missing_when_forfeits_are_left_out_next_time(league, bring):
    assert "use --forfeits walkover" in bring(sheet("walkover"))
    assert "Recorded and not rated: 1 walkover." in bring(sheet("walkover"), "--forfeits=walkover")
    assert "Nothing has changed." in bring(sheet("walkover"), "--void-missing")
    assert endings(league)[2] == "walkover"


def test_a_rating_system_refuses_no_unrated_match(league, actor, bring):
    change_settings(league, actor, system="fide")
    league.refresh_from_db()
    doubles = [*sheet(), "2025-03-14,Ana & Ben,Cat & Dev,3-1,friendly"]
    bring(doubles, "--partners=split")
    bring([*doubles[:-1], doubles[-1].replace(",3-1", ",3-2")], "--partners=split")
    undo_last_import(league)
    assert endings(league)[-1] == "friendly"
    with pytest.raises(CommandError, match="1 row cannot be read"):
        bring([*doubles[:-1], doubles[-1].replace("friendly", "")], "--partners=split")


def test_adding_an_unrated_match_is_no_public_correction(league, bring):
    bring(sheet())
    bring([*sheet(), "2025-03-09,Ana,Dev,3-0,friendly"])
    assert not league.audit.filter(is_correction=True).exists()


def test_the_preview_offers_to_keep_forfeits(league, olga):
    text = "Winner,Loser,Score\nAna,Ben,4-6 1-2 ret.\nCat,Dev,w/o\n"
    preview = preview_of(text, league, olga)
    assert "Rated, with any partial score: 1 retirement." in preview.text
    assert import_buttons(preview) == ["Import 1 match"]
    kept = update_the_preview(preview, {CHOICE: "Keep them, not rated"})
    assert "Recorded and not rated: 1 walkover." in kept.text
    assert kept.texts(".standings th") == ["Ana", "Ben"]
    assert import_buttons(update_the_preview(kept, {CHOICE: "Leave them out"})) == [
        "Import 1 match"
    ]
    kept.reload().press("Import 2 matches")
    assert endings(league) == ["retired", "walkover"]
    assert ratings(league) == {"Ana": 1516, "Ben": 1484}


def test_forfeits_stay_out_when_the_choice_is_left_alone(league, olga):
    preview = preview_of("Winner,Loser,Score\nAna,Ben,3-1\nCat,Dev,w/o\n", league, olga)
    assert preview.press("Import 1 match").heading == "Leaderboard"


def test_the_choice_is_offered_only_for_a_file_with_forfeits(league, olga):
    assert CHOICE not in preview_of("Winner,Loser\nAna,Ben\n", league, olga).text
    only_forfeits = preview_of("Winner,Loser,Status\nAna,Ben,w/o\n", league, olga)
    assert "No results were found, only forfeits (1)." in only_forfeits.text
    kept = update_the_preview(only_forfeits, {CHOICE: "Keep them, not rated"})
    assert import_buttons(kept) == ["Import 1 match"]


def test_the_preview_names_the_cause_when_a_retirement_has_no_winner(league, olga):
    preview = preview_of("A,B,Score\nAna,Ben,6-1 6-1\nCat,Dev,6-4 2-1 ret.\n", league, olga)
    assert "Someone retired, and the row does not say who won." in preview.text
    assert import_buttons(preview) == []
