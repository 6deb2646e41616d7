import csv

import pytest
from django.core.management import CommandError

from ratings.models import History, Standing
from tests.helpers import play, ratings, run


def test_standings_as_csv_are_unrounded(league):
    play(league, "Ana", "Ben")
    play(league, "Ben", "=1*1")
    header, *rows = csv.reader(run("standings", "tuesday club", "--csv").splitlines())
    assert header[:7] == ["rank", "player", "rating", "games", "wins", "draws", "losses"]
    assert [row[:2] for row in rows] == [["1", "Ana"], ["2", "Ben"], ["3", "'=1*1"]]
    assert float(rows[1][2]) == pytest.approx(1500.736306793522, abs=1e-11)


def test_a_league_is_found_by_address_and_an_unknown_one_is_an_error(league):
    play(league, "Ana", "Ben")
    assert "1516.00" in run("standings", league.address)
    assert "1516.00" in run("standings", f"http://localhost{league.get_absolute_url()}")
    with pytest.raises(CommandError, match="The leagues are: Tuesday Club"):
        run("standings", "Wednesday Club")


@pytest.mark.parametrize(
    "damage",
    [
        lambda: History.objects.filter(side=0).update(mu=1516.001),
        lambda: History.objects.filter(side=1).delete(),
        lambda: Standing.objects.all().delete(),
    ],
)
def test_verify_finds_damage_and_repair_mends_it(league, damage):
    play(league, "Ana", "Ben")
    assert "all ratings right" in run("verify_ratings")
    damage()
    with pytest.raises(CommandError, match="--repair"):
        run("verify_ratings")
    run("verify_ratings", "--repair")
    assert ratings(league) == {"Ana": 1516, "Ben": 1484}


@pytest.mark.django_db
def test_a_century_and_a_half_of_football(reference, client):
    path = run("import_matches", "World", reference / "international_results.csv").split()[-1]
    table = client.get(path).context["table"]
    assert len(table.rows) == 337
    assert sum(row.games for row in table.rows) == 2 * 49_520
    assert [(row.name, round(row.rating, 2)) for row in table.ranked[:3]] == [
        ("Spain", 2112.06),
        ("Argentina", 2083.31),
        ("France", 2011.19),
    ]
