"""Whist schedules, in which everyone partners each other once and opposes each other twice."""

from collections.abc import Sequence

from leagues.competitions.rules.memory import Game

# The first round for so many people, numbered from 0. In each four, the first two are partners.
FIRST_ROUNDS = {
    4: "1 2 3 0",
    5: "4 1 2 3",
    8: "5 3 2 1, 0 4 6 7",
    9: "7 5 2 1, 8 4 3 6",
    12: "2 9 11 4, 8 0 3 1, 6 7 10 5",
    13: "10 1 5 7, 6 11 12 9, 3 4 8 2",
    16: "11 6 0 9, 15 1 4 2, 3 14 8 7, 12 5 13 10",
    17: "7 16 8 5, 11 1 15 13, 10 14 4 9, 2 3 12 6",
    20: "15 19 9 6, 11 4 16 12, 7 18 14 5, 10 8 0 13, 17 3 1 2",
    21: "9 8 16 11, 2 19 3 14, 5 12 6 15, 17 4 13 10, 18 20 1 7",
    24: "2 17 13 22, 19 15 14 9, 10 12 18 21, 0 6 7 8, 20 4 1 11, 5 16 3 23",
    25: "7 20 23 21, 6 2 8 24, 22 3 11 18, 19 16 14 4, 17 12 5 13, 10 9 15 1",
    28: "20 22 17 2, 15 6 9 5, 27 1 10 11, 16 8 4 24, 12 25 26 23, 18 7 13 3, 19 14 0 21",
    29: "1 20 15 9, 7 5 26 27, 21 10 25 28, 23 6 19 11, 8 22 24 2, 16 3 13 4, 12 17 18 14",
}


def round_count(people: int) -> int:
    """With any number of people, so many rounds share the rests exactly."""
    return people - 1 if people % 4 == 0 else people


def whist_round(people: Sequence[int], index: int) -> list[Game]:
    """Empty if there is no schedule for so many. After its last round, it starts again."""
    if len(people) not in FIRST_ROUNDS:
        return []
    games = []
    for four in FIRST_ROUNDS[len(people)].split(","):
        seats = tuple(people[_moved(int(seat), index, len(people))] for seat in four.split())
        games.append(Game(seats[:2], seats[2:]))
    return games


def _moved(seat: int, steps: int, people: int) -> int:
    """Everyone moves on one seat a round, but for the last of a multiple of four."""
    if people == 9:  # who have no such schedule, and go round in three rings of three instead
        return (seat + steps) % 3 + 3 * ((seat // 3 + steps // 3) % 3)
    rounds = round_count(people)
    return seat if seat == rounds else (seat + steps) % rounds
