"""A lifelike table-tennis club to look around in."""

import datetime as dt
import random
from collections.abc import Iterator
from typing import NamedTuple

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
FEWEST_MATCHES = 10  # more than the latest to join has played, to show a player waiting for a rank


class DemoMember(NamedTuple):
    strength: int  # their true rating in the first week
    weekly_gain: int = 0
    weeks: range = range(WEEKS)  # of membership
    tags: str = ""


MEMBERS = {
    "Mei Tanaka": DemoMember(1760),
    "Tomás Ferreira": DemoMember(1700),
    "Priya Nair": DemoMember(1450, weekly_gain=8, tags="Juniors"),
    "Jonas Weiß": DemoMember(1620, weekly_gain=-1),
    "Amara Okafor": DemoMember(1580, weekly_gain=1),
    "Oskar Lind": DemoMember(1540),
    "Hana Novák": DemoMember(1500, weekly_gain=2),
    "Sam Whitfield": DemoMember(1470),
    "Leila Haddad": DemoMember(1420, weekly_gain=3, weeks=range(6, WEEKS)),
    "Callum Reid": DemoMember(1400, tags="Juniors"),
    "Inès Moreau": DemoMember(1330, weekly_gain=2, tags="Juniors"),
    "Bert Jansen": DemoMember(1300),
    "Greta Kovács": DemoMember(1680, weeks=range(10)),
    "Yusuf Demir": DemoMember(1650, weeks=range(WEEKS - 2, WEEKS)),
}


@transaction.atomic
def create_demo(actor: Actor, time_zone: str = "UTC") -> League:
    league = create_league(
        actor,
        name="Riverside Table Tennis",
        sport="table_tennis",
        fewest_matches=FEWEST_MATCHES,
        time_zone=time_zone,
        is_demo=True,
    )
    with changing(league, actor) as change:
        details = [{"name": name, "tags": member.tags} for name, member in MEMBERS.items()]
        players = create_players(change, details)
        ids = {player.name: player.pk for player in players}
        results = [result.with_players(ids.__getitem__) for result in _club_nights(league.today())]
        append_matches(change, results)
        change.emit(Event.DEMO_FILLED, after={"matches": len(results)})
    return league


def _club_nights(today: dt.date) -> Iterator[Result]:
    """The seed is fixed, so every demo is the same league while the calls keep their order."""
    chance = random.Random(7)
    yesterday = today - dt.timedelta(days=1)
    for week in range(WEEKS):
        night = yesterday - dt.timedelta(weeks=WEEKS - 1 - week)
        strengths = _strengths_of_those_present(chance, week)
        for _ in range(len(strengths) + 2):
            yield _play_match(chance, night, strengths)


def _strengths_of_those_present(chance: random.Random, week: int) -> dict[str, int]:
    everyone_comes = week >= WEEKS - 2
    strengths = {}
    for name, member in MEMBERS.items():
        if week not in member.weeks:
            continue
        if everyone_comes or chance.random() < 0.8:
            strengths[name] = member.strength + member.weekly_gain * week
    return strengths


def _play_match(chance: random.Random, night: dt.date, strengths: dict[str, int]) -> Result:
    side_size = 1
    if chance.random() < 0.2 and len(strengths) >= 4:
        side_size = 2
    playing = chance.sample(sorted(strengths), 2 * side_size)
    first = tuple(playing[:side_size])
    second = tuple(playing[side_size:])
    first_strength = sum(strengths[name] for name in first)
    second_strength = sum(strengths[name] for name in second)
    lead = (first_strength - second_strength) / side_size
    sets = _best_of_three(chance, expected_score(lead * 0.7))
    first_won, second_won = sets_won(sets)
    first_place, second_place = places_from_scores([first_won, second_won])
    sides = Side(first, first_place, first_won), Side(second, second_place, second_won)
    return Result(night, sides, sets=sets)


def _best_of_three(chance: random.Random, first_wins_a_set: float) -> Sets:
    sets: list[tuple[int, int]] = []
    while max(sets_won(tuple(sets))) < 2:
        losing_score = round(chance.triangular(2, 12, 8))
        winning_score = max(11, losing_score + 2)
        if chance.random() < first_wins_a_set:
            sets.append((winning_score, losing_score))
        else:
            sets.append((losing_score, winning_score))
    return tuple(sets)
