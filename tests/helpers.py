import datetime as dt
import html
import io
import re

from django.core.management import call_command

from leagues.core.change import COMMAND
from leagues.core.results import Result, Side
from leagues.matches.services.entries import log_match
from leagues.models import League
from leagues.models.league import new_version
from leagues.settings.services.verifying import find_faults
from leagues.standings.queries.table import board_table
from tests.browsing import words

DAY = dt.date(2025, 3, 10)


def day(offset):
    return DAY + dt.timedelta(days=offset)


def result(*sides, places=None, scores=None, on=0, **details):
    """Sides such as "Ana" or "Ana+Ben", best first unless places are given."""
    players = [tuple(side.split("+")) for side in sides]
    places = places or range(1, len(sides) + 1)
    return Result(day(on), tuple(map(Side, players, places, scores or [None] * 99)), **details)


def play(league, *sides, **details):
    match = log_match(league, COMMAND, result(*sides, **details))
    league.refresh_from_db()
    return match


def player(league, name):
    return league.players.get(name=name)


def ratings(league, board=None, on=None, digits=4):
    league.refresh_from_db()
    assert list(find_faults(league)) == []
    rows = board_table(league, board or league.overall_board(), on).rows
    return {row.name: round(row.rating, digits) for row in rows}


def text(response):
    """What a reader sees of a page."""
    page = re.sub(r"</?(bdi|strong|abbr)\b[^>]*>", "", response.content.decode())
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", page)).split())


def run(*arguments):
    out = io.StringIO()
    call_command(*map(str, arguments), stdout=out, stderr=io.StringIO())
    return out.getvalue()


def singles(first="Ana", second="Ben", **fields):
    """A match form's data."""
    return {"p0_0": first, "p1_0": second, "winner": "0", "date": DAY.isoformat()} | fields


def league_form(**fields):
    return {
        "name": "Tuesday Club",
        "time_zone": "UTC",
        "system": "elo",
        "starting_rating": 1500,
        "inactive_after": 180,
    } | fields


def entry(first="Ana", second="Ben", **fields):
    """What is typed into the match form for a singles win."""
    return {"Player 1": first, "Player 2": second, "winner": "0"} | fields


def standings(page):
    """The rank and rating that a leaderboard shows, by name."""
    return {
        row.select_one("bdi").text: (
            words(row.td),
            int(words(row.select_one(".rating")).split()[0]),
        )
        for row in page.html.select("#table tbody tr")
    }


def force(league, **fields):
    """Store values that no service would, past the guard."""
    League._base_manager.filter(pk=league.pk).update(version=new_version(), **fields)
    league.refresh_from_db()
