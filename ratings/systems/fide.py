"""FIDE's rating regulations of March 2024, as amended in October 2025.

A month is rated as a whole, from the ratings at its start. The state carries the month so far,
so a replay can restart in the middle of one. Scores are whole hundredths: with floats, 2% of
months round the wrong way.
"""

import math
from bisect import bisect_left
from datetime import date
from typing import NamedTuple

from ratings.systems.base import (
    INITIAL,
    MAX_RATING,
    Explanation,
    Objection,
    Parameter,
    PlayerSeed,
    RatedMatch,
    State,
    System,
    Teams,
    points,
    result_in_words,
    signed,
)

# Table 8.1.2: the widest gap at which the favourite is expected to score 0.50, 0.51, ... 0.99.
# fmt: off
WIDEST_GAPS = (
    3, 10, 17, 25, 32, 39, 46, 53, 61, 68, 76, 83, 91, 98, 106, 113, 121, 129, 137, 145,
    153, 162, 170, 179, 188, 197, 206, 215, 225, 235, 245, 256, 267, 278, 290, 302, 315, 328,
    344, 357, 374, 391, 411, 432, 456, 484, 517, 559, 619, 735,
)
# fmt: on
ESTABLISHED_AFTER = 30
PROVISIONAL_BELOW = 5


def whole(rating: float) -> int:
    return math.floor(rating + 0.5)


def expected_hundredths(own: int, opponent: int) -> int:
    gap = abs(own - opponent)
    if own < 2650:  # 8.3.1
        gap = min(gap, 400)
    edge = bisect_left(WIDEST_GAPS, gap)
    return 50 + edge if own >= opponent else 50 - edge


class Month(NamedTuple):
    """A state's extras."""

    month: int  # counted from the year 0
    rating: int
    games: int
    surprise: int  # in hundredths
    reached_2400: int
    birth_year: int
    earlier_games: int


class Fide(System):
    key = "fide"
    name = "FIDE"
    good_for = "Chess clubs that want numbers like the official ones. Singles only."
    rating_means = "Each month is rated from the ratings at its start; this is the live rating."
    forecast_word = "expected"  # its table gives expected scores, capped far short of certainty
    provisional_means = f"fewer than {PROVISIONAL_BELOW} rated games"
    asks_background = True
    parameters = (
        INITIAL,
        Parameter("k", "One K for all", 0, 0, 200, "0 follows the regulations.", whole=True),
    )
    extras = (
        Parameter("month", "The month in progress, from the year 0", 0, 0, 120_000, whole=True),
        Parameter(
            "month_rating", "The rating at its start", 0, -MAX_RATING, MAX_RATING, whole=True
        ),
        Parameter("month_games", "Games in it", 0, 0, 1e9, whole=True),
        Parameter("month_surprise", "Score less expected, in hundredths", 0, -1e9, 1e9, whole=True),
        Parameter("reached_2400", "Has ever reached 2400", 0, 0, 1, whole=True),
        Parameter("birth_year", "Birth year, or 0", 0, 0, 9999, whole=True),
        Parameter("earlier_games", "Games rated elsewhere", 0, 0, 1e6, whole=True),
    )

    def start(self, entry: PlayerSeed) -> State:
        rating = whole(self.params["initial"] + entry.lead)
        month = Month(
            0, rating, 0, 0, int(entry.reached_2400), entry.birth_year, entry.earlier_games
        )
        return State(rating, 0.0, 0, month)

    def is_provisional(self, state: State) -> bool:
        return state.games + _month(state).earlier_games < PROVISIONAL_BELOW

    def quantities(self, state: State) -> dict[str, str]:
        return {"At the month’s start": str(_month(state).rating), "K": str(self._k(state)[0])}

    def cannot_rate(self, game: RatedMatch) -> Objection | None:
        if [len(side) for side in game.sides] != [1, 1]:
            return Objection("teams", "FIDE rates only one player against another.")
        if game.weight != 1:
            return Objection("weight", "FIDE gives every game a weight of 1.")
        if game.day is None:
            return Objection("timestamp", "FIDE rates by the month, so every game needs a date.")
        return None

    def on_day(self, state: State, day: int | None) -> State:
        today = date.fromordinal(day or 1)
        month = today.year * 12 + today.month - 1
        if month <= state.extra[0]:
            return state
        return _opened(state, month, self._settled(state))

    def pulled_back(self, state: State, start: State, share: float) -> State:
        rating = whole(self._settled(state) * (1 - share) + start.mu * share)
        return _opened(state, _month(state).month, rating)

    def forecast(self, teams: Teams, home: int | None = None) -> list[float]:
        first, second = (_month(team[0]).rating for team in teams)
        # The two lookups differ only where the 400 rule spares one of the players.
        hundredths = expected_hundredths(first, second) + 100 - expected_hundredths(second, first)
        return [hundredths / 200, 1 - hundredths / 200]

    def rate(self, teams: Teams, game: RatedMatch) -> Teams:
        months, after = [_month(team[0]) for team in teams], []
        for side, month in enumerate(months):
            scored = int(100 * points(game.places[side], game.places[1 - side]))
            surprise = scored - expected_hundredths(month.rating, months[1 - side].rating)
            month = month._replace(games=month.games + 1, surprise=month.surprise + surprise)
            state = State(0, 0.0, teams[side][0].games + 1, month)
            live = (100 * month.rating + self._k(state)[0] * month.surprise) / 100
            after.append([State(live, 0.0, state.games, month)])
        return after

    def explain(
        self, teams: Teams, game: RatedMatch, after: Teams, side: int, seat: int
    ) -> Explanation:
        was, now = teams[side][0], after[side][0]
        own, opponent = _month(was).rating, _month(teams[1 - side][0]).rating
        expected = expected_hundredths(own, opponent) / 100
        actual = points(game.places[side], game.places[1 - side])
        k, why = self._k(now)
        capped = ", a gap that counts as 400" if abs(own - opponent) > 400 and own < 2650 else ""
        steps = [
            f"The month began at {own} against {opponent}{capped}, for which FIDE’s table "
            f"expects a score of {expected:.2f}.",
            result_in_words(game.places, side),
            f"K is {k} {why}: "
            f"{k} × ({actual:g} − {expected:.2f}) = {signed(k * (actual - expected))}.",
        ]
        if k != self._k(was)[0]:
            earlier = now.mu - was.mu - k * (actual - expected)
            steps.append(
                f"The lower K applies to the month’s earlier games too: {signed(earlier)}."
            )
        return Explanation(steps, {"a": own, "b": opponent, "k": k, "fide": "on"})

    def _k(self, state: State) -> tuple[int, str]:
        """8.3.3. The reason is public, so it does not tell a junior from a newcomer."""
        month = _month(state)
        junior = month.birth_year and month.month // 12 <= month.birth_year + 18
        games_before = state.games + month.earlier_games - month.games
        if self.params["k"]:
            k, why = int(self.params["k"]), "in this league"
        elif month.reached_2400:
            k, why = 10, "once a rating has reached 2400"
        elif (junior and month.rating < 2300) or games_before < ESTABLISHED_AFTER:
            k, why = 40, "for newcomers and juniors"
        else:
            k, why = 20, "for an established player"
        if k * month.games > 700:
            return 700 // month.games, f"after {month.games} games in one month"
        return k, why

    def _settled(self, state: State) -> int:
        """8.3.4: a month's total is rounded, halves away from zero."""
        month = _month(state)
        total = self._k(state)[0] * month.surprise
        return month.rating + (1 if total > 0 else -1) * ((abs(total) + 50) // 100)


def _month(state: State) -> Month:
    month = state.extra if isinstance(state.extra, Month) else Month._make(map(int, state.extra))
    # Before a month's first game the rating itself is the truth, as when the API is sent only `mu`.
    return month if month.games else month._replace(rating=whole(state.mu), surprise=0)


def _opened(state: State, month: int, rating: int) -> State:
    last = _month(state)
    reached = int(last.reached_2400 or rating >= 2400)
    opened = Month(month, rating, 0, 0, reached, last.birth_year, last.earlier_games)
    return State(rating, 0.0, state.games, opened)
