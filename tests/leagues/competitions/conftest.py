import pytest

from leagues.competitions.formats import FORMATS
from leagues.players.services.roster import add_players
from tests.helpers import player

FIELD = ["Ana", "Ben", "Cat", "Dev", "Eli", "Fay", "Gus", "Hal"]


@pytest.fixture
def club(clock, league, actor):
    """Eight players, who are seeded in the order of the alphabet."""
    add_players(league, actor, [{"name": name} for name in FIELD[4:]])
    return league


@pytest.fixture
def draft_of(club, olga):
    def draft_of(format_key, count=4, name="Cup", **options):
        form = olga.open(club.url("manage")).follow("Competitions", within="main")
        form = form.follow("New competition").form("See the draw")
        form.fill({"Name": name, "format": FORMATS[format_key].key})
        for each in FIELD[:count]:
            form.fill({"players": player(club, each).pk})
        draft = form.press("See the draw")
        if options:
            return draft.follow("Options").press("Save the options", options)
        return draft

    return draft_of


@pytest.fixture
def start(draft_of):
    """Gives the competition's page, as its organiser sees it."""

    def start(format_key, count=4, **options):
        draft = draft_of(format_key, count, **options)
        return draft.press("Start it and pair round 1" if format_key == "swiss" else "Start it")

    return start
