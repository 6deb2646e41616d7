"""A season's start is not stored for someone who has long been away, yet it applies to them."""

import csv
import io

import pytest

from leagues.seasons.services import remove_season, save_season
from leagues.settings.services.leagues import change_settings
from ratings.models import History
from ratings.replay import FOLLOWED_FOR
from tests.helpers import day, play, player, ratings, run

SEASONS = FOLLOWED_FOR + 4


@pytest.fixture
def seasons(league, actor):
    """Ana and Ben meet before them all, and Cat and Dev in each."""
    play(league, "Ana", "Ben")
    for number in range(1, SEASONS + 1):
        save_season(league, actor, None, f"Season {number}", day(10 * number), pull=10)
        play(league, "Cat", "Dev", on=10 * number)
    return list(league.seasons.filter(pull=10))


def lead_after(season_count):
    return round(1500 + 16 * 0.9**season_count, 4)


def test_every_season_pulls_them_back_though_few_are_stored(league, seasons):
    assert ratings(league)["Ana"] == lead_after(SEASONS)
    assert ratings(league, on=day(105))["Ana"] == lead_after(10)
    assert History.objects.filter(player=player(league, "Ana").pk).count() == 1 + FOLLOWED_FOR


def test_they_come_back_with_that_rating(league, seasons, viewer):
    match = play(league, "Ana", "Eli", on=10 * SEASONS + 1)
    first = History.objects.get(match=match.pk, player=player(league, "Ana").pk)
    assert round(first.before, 4) == lead_after(SEASONS)
    assert f"{first.before:.1f}" in viewer.open(league.url("match", match.pk)).text
    assert ratings(league)["Ben"] == round(3000 - lead_after(SEASONS), 4)


@pytest.mark.parametrize("removed", [0, FOLLOWED_FOR, SEASONS - 1])
def test_removing_a_season_gives_its_pull_back(league, actor, seasons, removed):
    remove_season(league, actor, seasons[removed].pk)
    assert ratings(league)["Ana"] == lead_after(SEASONS - 1)


@pytest.mark.parametrize("system", ["glicko2", "openskill", "fide"])
def test_the_exported_history_has_every_start_and_ends_at_the_table(league, actor, seasons, system):
    change_settings(league, actor, system=system)
    rows = csv.DictReader(io.StringIO(run("export_matches", league.name, "--as=history.csv")))
    anas = [row for row in rows if row["player"] == "Ana"]
    assert [row["event"] for row in anas] == ["match 1"] + SEASONS * ["new season"]
    assert float(anas[-1]["rating"]) == pytest.approx(ratings(league)["Ana"], abs=1e-4)
