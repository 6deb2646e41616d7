"""FIDE's rating regulations of March 2024, as amended in October 2025.

A month is rated as a whole, from the ratings at its start. The state carries the month so far,
so a replay can restart in the middle of one. Scores are whole hundredths: with floats, 2% of
months round the wrong way.
"""

import math
from bisect import bisect_left
from datetime import date
from typing import NamedTuple

from ratings.systems.arithmetic import points
from ratings.systems.base import (
    INITIAL,
    MAX_RATING,
    NO_SIGMA,
    Explanation,
    Objection,
    Parameter,
    PlayerSeed,
    RatedMatch,
    State,
    System,
    Teams,
)
from ratings.systems.wording import result_in_words, signed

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
# 8.3.1: a wider gap counts as 400, except for the very strongest.
WIDEST_COUNTED_GAP = 400
UNCAPPED_FROM = 2650
# 8.3.3: what decides K.
ELITE_FROM = 2400
JUNIOR_UNTIL_AGE = 18  # to the end of that year
JUNIOR_K_BELOW = 2300
MOST_AT_STAKE_IN_A_MONTH = 700  # K times the month's games


def whole(rating: float) -> int:
    return math.floor(rating + 0.5)


def expected_hundredths(own: int, opponent: int) -> int:
    gap = abs(own - opponent)
    if own < UNCAPPED_FROM:
        gap = min(gap, WIDEST_COUNTED_GAP)
    edge = bisect_left(WIDEST_GAPS, gap)
    if own >= opponent:
        return 50 + edge
    return 50 - edge


class Month(NamedTuple):
    """A state's extras."""

    month: int  # counted from the year 0
    rating: int
    games: int
    surprise: int  # in hundredths
    reached_2400: int
    birth_year: int
    earlier_games: int


class KFactor(NamedTuple):
    value: int
    reason: str  # public, so it does not tell a junior from a newcomer


ELITE_K = KFactor(10, f"once a rating has reached {ELITE_FROM}")
ESTABLISHED_K = KFactor(20, "for an established player")
NEWCOMER_K = KFactor(40, "for newcomers and juniors")


class Fide(System):
    key = "fide"
    name = "FIDE"
    good_for = "Chess clubs that want numbers like the official ones. Singles only."
    rating_means = "Each month is rated from the ratings at its start; this is the live rating."
    comparison_note = "It forecasts from the ratings at a month’s start, so it learns only monthly."
    forecast_word = "expected"  # its table gives expected scores, capped far short of certainty
    provisional_means = f"fewer than {PROVISIONAL_BELOW} rated games"
    asks_background = True
    time_moves_ratings = True  # each is rounded as its month ends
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

    def start(self, seed: PlayerSeed) -> State:
        rating = whole(self.params["initial"] + seed.lead)
        month = Month(
            month=0,
            rating=rating,
            games=0,
            surprise=0,
            reached_2400=int(seed.reached_2400),
            birth_year=seed.birth_year,
            earlier_games=seed.earlier_games,
        )
        return State(mu=rating, extra=month)

    def is_provisional(self, state: State) -> bool:
        return state.games + _month(state).earlier_games < PROVISIONAL_BELOW

    def quantities(self, state: State) -> dict[str, str]:
        month = _month(state)
        k = self._k(month, state.games)
        return {"At the month’s start": str(month.rating), "K": str(k.value)}

    def cannot_rate(self, match: RatedMatch) -> Objection | None:
        if [len(side) for side in match.sides] != [1, 1]:
            return Objection("teams", "FIDE rates only one player against another.")
        if match.weight != 1:
            return Objection("weight", "FIDE gives every game a weight of 1.")
        if match.day is None:
            return Objection("timestamp", "FIDE rates by the month, so every game needs a date.")
        return None

    def on_day(self, state: State, day: int | None) -> State:
        today = date.fromordinal(day or 1)
        month_number = today.year * 12 + today.month - 1
        month = _month(state)
        if month_number <= month.month:
            return state
        rating = self._rating_at_end(month, state.games)
        return _open_month(month_number, rating, month, state.games)

    def pulled_back(self, state: State, start: State, share: float) -> State:
        month = _month(state)
        rating = whole(self._rating_at_end(month, state.games) * (1 - share) + start.mu * share)
        return _open_month(month.month, rating, month, state.games)

    def forecast(self, teams: Teams, home: int | None = None) -> list[float]:
        first = _month(teams[0][0]).rating
        second = _month(teams[1][0]).rating
        # The two lookups differ only where the 400 rule spares one of the players.
        hundredths = expected_hundredths(first, second) + 100 - expected_hundredths(second, first)
        return [hundredths / 200, 1 - hundredths / 200]

    def rate(self, teams: Teams, match: RatedMatch) -> Teams:
        months = [_month(team[0]) for team in teams]
        teams_after = []
        for side, month in enumerate(months):
            other_side = 1 - side
            scored = int(100 * points(match.places[side], match.places[other_side]))
            surprise = scored - expected_hundredths(month.rating, months[other_side].rating)
            month = month._replace(games=month.games + 1, surprise=month.surprise + surprise)
            games = teams[side][0].games + 1
            live_rating = (100 * month.rating + self._k(month, games).value * month.surprise) / 100
            teams_after.append([State(live_rating, NO_SIGMA, games, month)])
        return teams_after

    def explain(
        self, teams: Teams, match: RatedMatch, teams_after: Teams, side: int, seat: int
    ) -> Explanation:
        before = teams[side][seat]
        after = teams_after[side][seat]
        own = _month(before).rating
        opponent = _month(teams[1 - side][0]).rating
        expected = expected_hundredths(own, opponent) / 100
        actual = points(match.places[side], match.places[1 - side])
        k, reason = self._k(_month(after), after.games)
        change = k * (actual - expected)
        cap_note = ""
        if abs(own - opponent) > WIDEST_COUNTED_GAP and own < UNCAPPED_FROM:
            cap_note = f", a gap that counts as {WIDEST_COUNTED_GAP}"
        steps = [
            f"The month began at {own} against {opponent}{cap_note}, for which FIDE’s table "
            f"expects a score of {expected:.2f}.",
            result_in_words(match.places, side),
            f"K is {k} {reason}: {k} × ({actual:g} − {expected:.2f}) = {signed(change)}.",
        ]
        if k != self._k(_month(before), before.games).value:
            correction = after.mu - before.mu - change
            steps.append(
                f"The lower K applies to the month’s earlier games too: {signed(correction)}."
            )
        return Explanation(steps, {"a": own, "b": opponent, "k": k, "fide": "on"})

    def _k(self, month: Month, games: int) -> KFactor:
        """8.3.3, for a player with so many games in this league, the month's included."""
        is_junior = (
            month.birth_year != 0 and month.month // 12 <= month.birth_year + JUNIOR_UNTIL_AGE
        )
        is_rising_junior = is_junior and month.rating < JUNIOR_K_BELOW
        games_before_month = games + month.earlier_games - month.games
        if self.params["k"]:
            k = KFactor(int(self.params["k"]), "in this league")
        elif month.reached_2400:
            k = ELITE_K
        elif is_rising_junior or games_before_month < ESTABLISHED_AFTER:
            k = NEWCOMER_K
        else:
            k = ESTABLISHED_K
        if k.value * month.games > MOST_AT_STAKE_IN_A_MONTH:
            lowered = MOST_AT_STAKE_IN_A_MONTH // month.games
            return KFactor(lowered, f"after {month.games} games in one month")
        return k

    def _rating_at_end(self, month: Month, games: int) -> int:
        """8.3.4: a month's total is rounded, halves away from zero."""
        hundredths = self._k(month, games).value * month.surprise
        rounded_change = (abs(hundredths) + 50) // 100
        if hundredths > 0:
            return month.rating + rounded_change
        return month.rating - rounded_change


def _month(state: State) -> Month:
    month = state.extra
    if not isinstance(month, Month):  # plain floats, from the database or the API
        month = Month._make(map(int, month))
    if month.games:
        return month
    # Before a month's first game the rating itself is the truth, as when the API is sent only `mu`.
    rating = whole(state.mu)
    if month.rating == rating and month.surprise == 0:  # as it usually is, and a copy is slow
        return month
    return month._replace(rating=rating, surprise=0)


def _open_month(month_number: int, rating: int, previous: Month, games: int) -> State:
    month = Month(
        month=month_number,
        rating=rating,
        games=0,
        surprise=0,
        reached_2400=int(previous.reached_2400 or rating >= ELITE_FROM),
        birth_year=previous.birth_year,
        earlier_games=previous.earlier_games,
    )
    return State(rating, NO_SIGMA, games, month)
