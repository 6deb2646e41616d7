"""The audit trail, by who, what and when."""

import datetime as dt

import pytest

from leagues.settings.services.leagues import change_settings
from tests.helpers import entry, play


@pytest.fixture
def trail(clock, league, actor, olga, scan_poster):
    change_settings(league, actor, time_zone="Asia/Tokyo")  # where it is 11 March already
    scan_poster().press("Save", entry("Ana", "Ben"))
    clock.shift(dt.timedelta(days=1))
    olga.open(league.url("log")).press("Save", entry("Cat", "Dev")).follow("Void").press("Void it")
    play(league, "Ben", "Dev")
    return olga.open(league.url("audit"))


@pytest.mark.parametrize(
    ("chosen", "matches"),
    [
        ({"Who": "Scorekeepers"}, ["Ana beat Ben"]),
        ({"Who": "Commands"}, ["Ben beat Dev"]),
        ({"Who": "olga", "What": "Match logged"}, ["Cat beat Dev"]),
        ({"What": "Match voided"}, ["Cat beat Dev"]),
        ({"What": "Match logged", "To": "2025-03-11"}, ["Ana beat Ben"]),
        ({"What": "Match logged", "From": "2025-03-12"}, ["Ben beat Dev", "Cat beat Dev"]),
        ({"To": "2025-03-10"}, []),
    ],
)
def test_the_trail_is_filtered(trail, chosen, matches):
    lines = trail.press("Filter", chosen).texts("#matches li")
    assert [line.split(": ")[1].split(",")[0] for line in lines] == matches


def test_a_half_typed_year_is_pointed_out(trail):
    page = trail.press("Filter", {"From": "0001-01-01"})
    assert page.form("Filter").error("From") == "Write the year in full."
