"""Leagues of unusual shapes, timed at the services. It runs in an installation's shell."""

import datetime as dt
import random

from leagues.core.change import COMMAND, changing
from leagues.core.results import Result, Side
from leagues.matches.queries.previews import preview_results
from leagues.matches.services.corrections import set_void
from leagues.matches.services.writing import append_matches
from leagues.players.services.roster import add_players
from leagues.settings.services.leagues import create_league, delete_league
from leagues.standings.queries.table import board_table
from tests.benchmarks.reporting import timed

FIRST_DAY = dt.date(2015, 1, 1)


def new_league(players, matches, sides=2, seasons=0, games=0):
    """Ten years of play."""
    chance, league = random.Random(0), create_league(COMMAND, name="Club")
    added = add_players(league, COMMAND, [{"name": f"P{n}"} for n in range(players)])
    ids = [player.pk for player in added]
    with changing(league, COMMAND) as change:
        for number in range(seasons):
            start = FIRST_DAY + dt.timedelta(weeks=number + 1)
            change.league.seasons.create(name=f"Week {number}", start=start, pull=25)
        boards = [change.league.boards.create(kind="game", name=f"G{n}") for n in range(games)]
        change.boards += boards
        results = []
        for number in range(matches):
            day = FIRST_DAY + dt.timedelta(days=number * 3650 // matches)
            places = enumerate(chance.sample(ids, sides), start=1)
            field = tuple(Side((player,), place) for place, player in places)
            results.append(Result(day, field, game=chance.choice(boards).pk if games else None))
        append_matches(change, results)
    league.refresh_from_db()
    return league


def rate_again(league):
    with changing(league, COMMAND) as change:
        change.touch_all()


def run():
    def say(what, action, *arguments):
        print(f"{what}: {timed(action, *arguments):.2f} s")

    def first_page(league, on=None):
        return board_table(league, league.overall_board(), on).rows[:50]

    league = new_league(2000, 3000, seasons=500)
    oldest = league.matches.oldest_first().first()
    say("with 500 seasons, the table", first_page, league)
    say("preview voiding the oldest", preview_results, league, {oldest: None})
    say("void it", set_void, league, COMMAND, [oldest.pk], True)
    say("the table after 2,000 races of 100", first_page, new_league(5000, 2000, sides=100))
    league = new_league(200, 40_000, games=200)
    say("rate 40,000 matches of 200 games again", rate_again, league)
    say("delete a league of 10 matches beside them", delete_league, new_league(4, 10), COMMAND)
    say("delete the league of 40,000", delete_league, league, COMMAND)
    league = new_league(200, 20_000)
    everything = list(league.matches.values_list("id", flat=True))
    say("void 20,000 matches", set_void, league, COMMAND, everything, True)
