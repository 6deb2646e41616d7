"""A lifelike table-tennis club to look around in."""

import datetime as dt
import random
from collections.abc import Iterator

from django.db import transaction

from leagues.core.change import Actor, changing
from leagues.core.events import Event
from leagues.core.results import Result, Sets, Side, sets_won
from leagues.matches.services.writing import append_matches
from leagues.models import League
from leagues.players.services.roster import create_players
from leagues.settings.services.leagues import create_league
from ratings.places import places_from_scores
from ratings.systems.elo import expected_score

WEEKS = 40
# Name: true strength in the first week, points gained a week, and the weeks of membership.
MEMBERS = {
    "Mei Tanaka": (1760, 0, range(WEEKS)),
    "Tomás Ferreira": (1700, 0, range(WEEKS)),
    "Priya Nair": (1450, 8, range(WEEKS)),
    "Jonas Weiß": (1620, -1, range(WEEKS)),
    "Amara Okafor": (1580, 1, range(WEEKS)),
    "Oskar Lind": (1540, 0, range(WEEKS)),
    "Hana Novák": (1500, 2, range(WEEKS)),
    "Sam Whitfield": (1470, 0, range(WEEKS)),
    "Leila Haddad": (1420, 3, range(6, WEEKS)),
    "Callum Reid": (1400, 0, range(WEEKS)),
    "Inès Moreau": (1330, 2, range(WEEKS)),
    "Bert Jansen": (1300, 0, range(WEEKS)),
    "Greta Kovács": (1680, 0, range(10)),
    "Yusuf Demir": (1650, 0, range(WEEKS - 2, WEEKS)),
}


@transaction.atomic
def create_demo(actor: Actor, time_zone: str = "UTC") -> League:
    league = create_league(actor, name="Riverside Table Tennis", time_zone=time_zone, is_demo=True)
    with changing(league, actor) as change:
        players = create_players(change, [{"name": name} for name in MEMBERS])
        ids = {player.name: player.pk for player in players}
        results = [result.with_players(ids.__getitem__) for result in _club_nights(league.today())]
        append_matches(change, results)
        change.emit(Event.DEMO_FILLED, after={"matches": len(results)})
    return league


def _club_nights(today: dt.date) -> Iterator[Result]:
    chance = random.Random(7)
    for week in range(WEEKS):
        night = today - dt.timedelta(days=1 + 7 * (WEEKS - 1 - week))
        strength = {
            name: start + gain * week
            for name, (start, gain, weeks) in MEMBERS.items()
            if week in weeks and (week >= WEEKS - 2 or chance.random() < 0.8)
        }
        for _ in range(len(strength) + 2):
            size = 2 if chance.random() < 0.2 and len(strength) >= 4 else 1
            playing = chance.sample(sorted(strength), 2 * size)
            teams = tuple(playing[:size]), tuple(playing[size:])
            lead = (sum(strength[p] for p in teams[0]) - sum(strength[p] for p in teams[1])) / size
            sets = _best_of_three(chance, expected_score(lead * 0.7))
            won = sets_won(sets)
            sides = map(Side, teams, places_from_scores(won), won)
            yield Result(night, tuple(sides), sets=sets)


def _best_of_three(chance: random.Random, first_wins_a_set: float) -> Sets:
    sets: Sets = ()
    while max(sets_won(sets)) < 2:
        low = round(chance.triangular(2, 12, 8))
        high = max(11, low + 2)
        sets += ((high, low) if chance.random() < first_wins_a_set else (low, high),)
    return sets
