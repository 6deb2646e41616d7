import json
from pathlib import Path

import pytest
from django.core.management import CommandError

from leagues.models import League
from leagues.standings.queries.table import board_table
from tests.helpers import ratings, run

SAMPLES = Path(__file__).parent / "samples"
EXPECTED = {}
for folder in "", "harder/":
    for name, expected in json.loads((SAMPLES / folder / "expected.json").read_bytes()).items():
        EXPECTED[folder + name] = expected

pytestmark = pytest.mark.django_db

# A single accent cannot be told by detection, so this one is asked about.
ASKED = {"harder/one_accent_cp1250.csv": ["--encoding=cp1250"]}


@pytest.mark.parametrize("name", [name for name in EXPECTED if "ratings" in EXPECTED[name]])
def test_a_sample_gives_its_ratings_with_no_options_and_only_once(name):
    expected = EXPECTED[name]
    options = ASKED.get(name, [])
    if options:
        assert_stops(name, expected["or_stops_and_mentions"])
    run("import_matches", "Club", SAMPLES / name, *options)
    again = run("import_matches", "Club", SAMPLES / name, *options)
    league = League.objects.get()
    assert league.match_count == expected["matches"]
    assert ratings(league) == expected["ratings"]
    if "sets" in expected:
        assert [match.sets for match in league.matches.oldest_first()] == expected["sets"]
    assert f"Skipped {league.match_count} matches" in again
    assert again.splitlines()[-1] == league.get_absolute_url()


@pytest.mark.parametrize("name", [name for name in EXPECTED if "ratings" not in EXPECTED[name]])
def test_an_ambiguous_sample_stops_and_leaves_nothing(name):
    assert_stops(name, EXPECTED[name]["stops_and_mentions"])


def assert_stops(name, mentions):
    with pytest.raises(CommandError) as stop:
        run("import_matches", "Club", SAMPLES / name)
    assert all(word in str(stop.value) for word in mentions)
    assert not League.objects.exists()


@pytest.mark.parametrize(
    ("name", "options", "matches", "players", "said"),
    [
        ("england_2019-20.csv", [], 380, 20, ""),
        ("nfl_games.csv", [], 16_810, 123, ""),
        ("scarborough_2001.pgn", [], 385, 73, ""),
        # Four of its 347 games have the same player as White and Black.
        (
            "dortmund.pgn",
            ["--skip-bad-rows"],
            347 - 4,
            69,
            "The same player is in this match twice",
        ),
        ("gros_open_2010.trf", [], 89, 51, "Left out 4 forfeits"),
        ("gros_open_2010.trf", ["--use-ratings"], 89, 51, "Left out 25 byes"),
        ("us_championship_2025_games.csv", ["--numeric-names=keep"], 66, 12, ""),
        (
            "f1_race_results.csv",
            ["--skip-bad-rows"],
            1160 - 42,
            None,
            "Skipped 42 rows that cannot",
        ),
    ],
)
def test_public_logs_give_their_counts(reference, name, options, matches, players, said):
    assert said in run("import_matches", "Public", reference / name, *options)
    league = League.objects.get()
    assert league.match_count == matches
    assert players in (None, len(board_table(league, league.overall_board()).rows))
