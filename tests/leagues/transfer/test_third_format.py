"""A league with every ending, tags, public names and privacy settings, as its exports hold it."""

import csv
import io
import json

import pytest
from django.core.management import CommandError

from leagues.core.endings import Ending
from leagues.models import League
from leagues.seasons.services import save_season
from leagues.settings.services.leagues import change_settings
from leagues.transfer.queries.exports.catalogue import EXPORTS, write_export
from tests.elo_site.formats import fields_known_to
from tests.elo_site.server import FIXTURES
from tests.helpers import day, play, player, ratings, run
from tests.leagues.transfer.test_into_a_league import undo_import
from tests.leagues.transfer.test_preview import preview_of
from tests.ratings.test_api import board, post

SECOND_EXPORT = FIXTURES / "league-2.json"
THIRD_EXPORT = FIXTURES / "league-3.json"
RATINGS = {
    "Ana Silva": 1577.329,
    "Cat Young": 1533.5321,
    "Dev Rao": 1507.9303,
    "Ben Okoro": 1481.2086,
}
OLD_COLUMNS = "match,date,time,game,side,player,place,score,sets,weight,at_home,lowest_wins,note"


@pytest.fixture
def school(db):
    run("import_matches", "School Club", THIRD_EXPORT)
    return League.objects.get(name="School Club")


@pytest.fixture
def bring(tmp_path):
    def bring(name, text, *options):
        (tmp_path / "file").write_text(text, "utf-8")
        return run("import_matches", name, tmp_path / "file", *options)

    return bring


def exported(league, name):
    return run("export_matches", league.address, f"--as={name}")


def rows_of(league, name):
    return list(csv.DictReader(io.StringIO(exported(league, name))))


def settings_of(league):
    league.refresh_from_db()
    return league.sport, league.fewest_matches, league.top_shown, league.shortens_names


def test_the_third_export_format_opens_whole(school):
    assert ratings(school) == RATINGS
    assert settings_of(school) == ("squash", 1, 3, True)
    assert school.boards.get(name="Harbour Lights").sport == "board_games"
    assert school.seasons.first().fewest_matches == 2
    ana = player(school, "Ana Silva")
    assert (ana.public_name, ana.tags) == ("Ace", "5B, Juniors")
    assert set(school.matches.values_list("ending", flat=True)) == set(Ending)
    again = fields_known_to(THIRD_EXPORT, exported(school, "league.json"))
    assert again == fields_known_to(THIRD_EXPORT, THIRD_EXPORT.read_text())


def test_undoing_it_takes_everything_back(league, olga):
    at_first = exported(league, "league.json")
    preview = preview_of(THIRD_EXPORT.read_bytes(), league, olga)
    assert (
        "Recorded and not rated: 1 walkover, 1 no-result match, 1 friendly match, "
        "1 co-operative win, 1 co-operative defeat."
    ) in preview.text
    preview.press("Import 10 matches")
    assert settings_of(league) == ("squash", 1, 3, True)
    undo_import(league, olga)
    assert exported(league, "league.json") == at_first


def test_an_older_file_leaves_the_newer_settings_alone(league, actor, bring):
    change_settings(
        league, actor, sport="chess", fewest_matches=4, top_shown=5, shortens_names=True
    )
    bring(league.name, SECOND_EXPORT.read_text())
    assert settings_of(league) == ("chess", 4, 5, True)


@pytest.mark.parametrize(("own", "in_file", "expected"), [(2, 0, 2), (2, 3, 2), (5, 3, 3)])
def test_a_file_never_makes_a_league_show_more(own, in_file, expected, league, actor, bring):
    change_settings(league, actor, top_shown=own, shortens_names=True)
    export = json.loads(THIRD_EXPORT.read_text())
    export["settings"] |= {"top_shown": in_file, "shortens_names": False}
    bring(league.name, json.dumps(export))
    assert settings_of(league) == ("squash", 1, expected, True)


def test_taking_only_the_matches_warns_of_the_privacy_that_stays_behind(league, olga):
    play(league, "Ana Silva", "Zed")
    offer = preview_of(THIRD_EXPORT.read_bytes(), league, olga)
    preview = offer.press("Take only the matches and players")
    assert "The file’s league shows the public only shortened names and the top 3." in preview.text
    preview.press("Import 10 matches")
    assert player(league, "Ana Silva").public_name == "Ace"


def test_privacy_alone_is_reason_to_offer_a_new_league(school, actor, bring):
    change_settings(school, actor, shortens_names=False)
    with pytest.raises(CommandError, match="whose settings can only go into a new one"):
        bring(school.name, THIRD_EXPORT.read_text())


@pytest.mark.parametrize(
    ("known", "unknown", "message"),
    [
        ('"squash"', '"quoits"', "settings.sport: .*the sport “quoits” is not one of table_tennis"),
        ('"board_games"', '"quoits"', r"boards\[0\].sport: .*the sport “quoits” is not one of"),
        ('"friendly"', '"fixed"', "Match 5: ending: Input should be 'played', 'retired'"),
        ('"friendly"', '"all_won"', "Match 5: A co-operative game has one side"),
        ('"Juniors"', f'"{"x" * 41}"', "tags: .*A tag has at most 40 characters"),
    ],
)
def test_what_is_not_known_is_named(known, unknown, message, db, bring):
    with pytest.raises(CommandError, match=message):
        bring("Moved", THIRD_EXPORT.read_text().replace(known, unknown))
    assert not League.objects.exists()


@pytest.mark.parametrize("separator", [",", ";"])
def test_matches_csv_brings_back_every_ending(separator, school, bring):
    text = exported(school, "matches.csv")
    assert text.startswith(f"{OLD_COLUMNS},ending,overrules_scores\n")
    bring("Copy", text.replace(",", separator))
    copy = League.objects.get(name="Copy")
    assert exported(copy, "matches.csv") == text
    assert copy.matches.filter(overrules_scores=True).count() == 1
    for league in school, copy:
        assert "Nothing has changed." in bring(league.name, text)


@pytest.mark.parametrize("separator", [",", ";"])
def test_matches_csv_from_before_there_were_endings_is_still_our_own(separator, league, bring):
    rows = [
        OLD_COLUMNS,
        "1,2025-03-10,,,1,Ana & Co,2,9,,1.0,yes,yes,",
        "1,2025-03-10,,,2,Bye,1,7,,1.0,,yes,Retired",
    ]
    bring(league.name, "\n".join(rows).replace(",", separator))
    assert ratings(league) == {"Bye": 1516, "Ana & Co": 1484}
    assert (league.matches.get().ending, league.matches.get().home) == ("played", 0)


def test_the_api_request_holds_the_rated_matches_and_gives_their_ratings(school, client):
    request = json.loads(exported(school, "request.json"))
    assert ["scores" in match for match in request["matches"]] == [True, False, False, True, True]
    assert list(request["players"]) == ["Ana Silva"]
    assert board(post(client, request)) == RATINGS


def test_history_numbers_its_matches_as_matches_csv_does(school):
    rated = [
        row for row in rows_of(school, "matches.csv") if row["ending"] in ("played", "retired")
    ]
    history = [row for row in rows_of(school, "history.csv") if row["event"] != "new season"]
    expected = {(f"match {row['match']}", row["player"]) for row in rated}
    assert {(row["event"], row["player"]) for row in history} == expected
    assert history[-1]["event"] == "match 10"


def test_history_leaves_out_a_season_until_it_starts(league, actor, clock):
    play(league, "Ana", "Ben", on=-5)
    save_season(league, actor, None, "Spring", day(0), 50)
    assert rows_of(league, "history.csv")[-1]["event"] == "new season"
    clock.move_to(day(-1))
    assert {row["event"] for row in rows_of(league, "history.csv")} == {"match 1"}


@pytest.mark.parametrize("name", ["standings.csv", "standings.json"])
@pytest.mark.parametrize("is_for_public", [True, False])
def test_the_public_gets_only_the_top_of_the_standings(name, is_for_public, school):
    school.is_for_public = is_for_public
    out = io.StringIO()
    write_export(school, name, out)
    assert ("Dev" in out.getvalue(), "Ben" in out.getvalue()) == (True, not is_for_public)


def test_the_public_exports_hold_no_note_or_tag(school, viewer):
    public = [name for name, export in EXPORTS.items() if export.public]
    assert public == ["standings.csv", "standings.json"]
    for name in public:
        text = b"".join(viewer.client.get(school.url("export", name)).streaming_content).decode()
        assert ("rating" in text, "ankle" in text, "Juniors" in text) == (True, False, False)
