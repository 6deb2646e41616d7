"""Starting states and ordered events in, rating changes out. Nothing here is stored."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from datetime import date
from typing import Any, NamedTuple

from ratings.systems.base import RatedMatch, State, System

LOSS, DRAW, WIN = 1, 2, 3
OUTCOME_NAMES = {LOSS: "loss", DRAW: "draw", WIN: "win"}
MOMENTS_A_DAY = 10_000_000
_FIVE_OUTCOMES = 4**5


def moment_of(day: date, position: int = 0) -> int:
    """A date and a position within it as one number, so that order is one indexed column.

    Position 0 is kept for a season's start.
    """
    return day.toordinal() * MOMENTS_A_DAY + position


def date_of(moment: int) -> date:
    return date.fromordinal(moment // MOMENTS_A_DAY)


class SeasonStart(NamedTuple):
    moment: int
    pull: float  # 0 carries ratings over, 1 resets them


LogItem = RatedMatch | SeasonStart


class RatingSnapshot(NamedTuple):
    """Where a player stands after an event, and what the event did."""

    moment: int
    player: Any  # a number in a league, a string in the API
    match: int | None  # None at a season's start
    side: int
    place: int
    outcome: int
    chance: float
    before: float
    rating: float
    peak: float
    wins: int
    draws: int
    losses: int
    form: int  # the last five outcomes as digits in base 4, the latest lowest
    streak: int  # wins in a row, or losses in a row as a negative number
    best_streak: int
    last_played: int
    state: State

    @property
    def change(self) -> float:
        return self.rating - self.before

    @property
    def date(self) -> date:
        return date_of(self.moment)

    @property
    def last_five(self) -> list[str]:
        digits = (self.form // 4**age % 4 for age in range(4, -1, -1))
        return [OUTCOME_NAMES[digit] for digit in digits if digit]


def first_snapshot(system: System, player: Hashable, state: State) -> RatingSnapshot:
    rating = system.rating(state)
    return RatingSnapshot(
        0, player, None, 0, 0, 0, 0.0, rating, rating, rating, 0, 0, 0, 0, 0, 0, 0, state
    )


class Replay:
    """Plays events one after another, keeping each player's latest record."""

    def __init__(self, system: System, start: Callable[[Any], State]) -> None:
        self.system = system
        self.start = start
        self.records: dict[Any, RatingSnapshot] = {}

    def record(self, player: Hashable) -> RatingSnapshot:
        return self.records.get(player) or first_snapshot(self.system, player, self.start(player))

    def teams(self, sides: Sequence[Sequence[Hashable]], day: int | None) -> list[list[State]]:
        on_day = self.system.on_day
        return [[on_day(self.record(player).state, day) for player in side] for side in sides]

    def play_all(self, events: Iterable[LogItem]) -> None:
        for event in events:
            self.play(event)

    def play(self, event: LogItem) -> list[RatingSnapshot]:
        made = self._game(event) if isinstance(event, RatedMatch) else self._new_season(event)
        for record in made:
            self.records[record.player] = record
        return made

    def _game(self, game: RatedMatch) -> list[RatingSnapshot]:
        # This runs for every match of every replay, so it avoids lookups and keyword calls.
        system, records, rating_of = self.system, self.records, self.system.rating
        sides, places, _, _, home, day, match, moment = game
        lasts = [[records.get(p) or self.record(p) for p in side] for side in sides]
        teams = [[system.on_day(last.state, day) for last in side] for side in lasts]
        chances, after = system.forecast(teams, home), system.rate(teams, game)
        first = min(places)
        top_outcome = WIN if places.count(first) == 1 else DRAW
        made = []
        for side, place in enumerate(places):
            outcome = top_outcome if place == first else LOSS
            won, drew, lost = outcome == WIN, outcome == DRAW, outcome == LOSS
            for last, was, now in zip(lasts[side], teams[side], after[side], strict=True):
                peak, wins, draws, losses, form, streak, best_streak = last[9:16]
                if won:
                    streak = streak + 1 if streak > 0 else 1
                else:
                    streak = 0 if drew else streak - 1 if streak < 0 else -1
                rating = rating_of(now)
                fields = (
                    moment,
                    last.player,
                    match,
                    side,
                    place,
                    outcome,
                    chances[side],
                    rating_of(was),
                    rating,
                    rating if rating > peak else peak,
                    wins + won,
                    draws + drew,
                    losses + lost,
                    (form * 4 + outcome) % _FIVE_OUTCOMES,
                    streak,
                    streak if streak > best_streak else best_streak,
                    day or 0,
                    now,
                )
                made.append(tuple.__new__(RatingSnapshot, fields))
        return made

    def _new_season(self, season: SeasonStart) -> list[RatingSnapshot]:
        system, made = self.system, []
        for player, last in self.records.items():
            was = system.on_day(last.state, season.moment // MOMENTS_A_DAY)
            now = system.pulled_back(was, self.start(player), season.pull) if season.pull else was
            made.append(
                last._replace(
                    moment=season.moment,
                    match=None,
                    side=0,
                    place=0,
                    outcome=0,
                    chance=0.0,
                    before=system.rating(was),
                    rating=system.rating(now),
                    state=now,
                )
            )
        return made


def ranks(ratings: Sequence[float]) -> list[int]:
    """Ranks for ratings sorted best first. Ratings equal but for rounding error share one."""
    found: list[int] = []
    for at, rating in enumerate(ratings):
        found.append(found[-1] if at and ratings[at - 1] - rating < 1e-9 else at + 1)
    return found
