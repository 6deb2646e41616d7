"""The demo league's members, and the matches that they are imagined to play."""

import datetime as dt
import random
from collections.abc import Iterator
from typing import NamedTuple

from leagues.core.results import Result, Sets, Side, sets_won
from ratings.places import places_from_scores
from ratings.systems.elo import expected_score

WEEKS = 40

Names = tuple[str, ...]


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


def club_night(today: dt.date, week: int) -> dt.date:
    """The last of the weeks had its night yesterday."""
    return today - dt.timedelta(days=1, weeks=WEEKS - 1 - week)


def club_nights(today: dt.date) -> Iterator[Result]:
    """The seed is fixed, so every demo is the same league while the calls keep their order."""
    chance = random.Random(7)
    for week in range(WEEKS):
        night = club_night(today, week)
        present = _those_present(chance, week)
        for _ in range(len(present) + 2):
            first, second = _pick_sides(chance, present)
            yield play_match(chance, night, week, first, second)


def _those_present(chance: random.Random, week: int) -> list[str]:
    everyone_comes = week >= WEEKS - 2
    present = []
    for name, member in MEMBERS.items():
        if week in member.weeks and (everyone_comes or chance.random() < 0.8):
            present.append(name)
    return present


def _pick_sides(chance: random.Random, present: list[str]) -> tuple[Names, Names]:
    side_size = 1
    if chance.random() < 0.2 and len(present) >= 4:
        side_size = 2
    playing = chance.sample(sorted(present), 2 * side_size)
    return tuple(playing[:side_size]), tuple(playing[side_size:])


def _strength(side: Names, week: int) -> int:
    return sum(MEMBERS[name].strength + MEMBERS[name].weekly_gain * week for name in side)


def play_match(
    chance: random.Random, night: dt.date, week: int, first: Names, second: Names
) -> Result:
    lead = (_strength(first, week) - _strength(second, week)) / len(first)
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
