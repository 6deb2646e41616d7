"""Starting states and an ordered log in, rating changes out. Nothing here is stored."""

import datetime as dt
import heapq
from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from operator import attrgetter
from typing import Any, NamedTuple

from ratings import moments
from ratings.systems.base import RatedMatch, State, System

NO_OUTCOME, LOSS, DRAW, WIN = 0, 1, 2, 3
OUTCOME_NAMES = {LOSS: "loss", DRAW: "draw", WIN: "win"}
FOLLOWED_FOR = 8  # seasons. Stored histories depend on it, so a change needs a migration
_FORM_BASE = 4
_FORM_LENGTH = 5
_FORM_LIMIT = _FORM_BASE**_FORM_LENGTH
_PLACE_BASE = 128  # above the most sides that a match can have
_PLACES_LIMIT = _PLACE_BASE**_FORM_LENGTH


class SeasonStart(NamedTuple):
    moment: int
    pull: float  # 0 carries ratings over, 1 resets them


LogItem = RatedMatch | SeasonStart


def in_order(*streams: Iterable[LogItem]) -> Iterator[LogItem]:
    """Merge streams that are each in order. At one moment, the earlier stream goes first."""
    return heapq.merge(*streams, key=attrgetter("moment"))


class RatingSnapshot(NamedTuple):
    """Where a player stands after a match or a season's start, and what that did."""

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
    place_total: int  # of every match, for an average
    recent_places: int  # the last five as digits in base 128, the latest lowest
    streak: int  # wins in a row, or losses in a row as a negative number
    best_streak: int
    last_played: int  # a date's ordinal
    state: State

    @property
    def change(self) -> float:
        return self.rating - self.before

    @property
    def date(self) -> dt.date:
        return moments.date_of(self.moment)

    @property
    def played(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def losses_in_a_row(self) -> int:
        return max(-self.streak, 0)

    @property
    def average_place(self) -> float:
        return self.place_total / self.played

    @property
    def last_five(self) -> list[str]:
        """Oldest first."""
        return [OUTCOME_NAMES[outcome] for outcome in _digits(self.form, _FORM_BASE)]

    @property
    def last_five_places(self) -> list[int]:
        """Oldest first."""
        return _digits(self.recent_places, _PLACE_BASE)


def _digits(number: int, base: int) -> list[int]:
    digits: list[int] = []
    while number:
        number, digit = divmod(number, base)
        digits.insert(0, digit)
    return digits


def first_snapshot(system: System, player: Hashable, state: State) -> RatingSnapshot:
    """That of a player who has yet to play."""
    rating = system.rating(state)
    return RatingSnapshot(
        moment=moments.BEGINNING,
        player=player,
        match=None,
        side=0,
        place=0,
        outcome=NO_OUTCOME,
        chance=0.0,
        before=rating,
        rating=rating,
        peak=rating,
        wins=0,
        draws=0,
        losses=0,
        form=0,
        place_total=0,
        recent_places=0,
        streak=0,
        best_streak=0,
        last_played=0,
        state=state,
    )


class Replay:
    """Plays a log in order, keeping each player's latest snapshot.

    A season's start gives none to a player who has been away for `FOLLOWED_FOR` seasons, or a
    history would grow as players times seasons. They are brought up to date when asked for.
    """

    def __init__(self, system: System, start: Callable[[Any], State]) -> None:
        self.system = system
        self.start = start
        self.snapshots: dict[Any, RatingSnapshot] = {}
        self.seasons: list[SeasonStart] = []  # that have started

    def snapshot(self, player: Hashable) -> RatingSnapshot:
        if player in self.snapshots:
            return self._up_to_date(self.snapshots[player])
        return first_snapshot(self.system, player, self.start(player))

    def up_to_date(self, snapshots: Mapping[Any, RatingSnapshot]) -> dict[Any, RatingSnapshot]:
        return {player: self._up_to_date(last) for player, last in snapshots.items()}

    def _up_to_date(self, last: RatingSnapshot) -> RatingSnapshot:
        if not self.seasons or self.seasons[-1].moment <= last.moment:
            return last
        first_missed = bisect_right(self.seasons, last.moment, key=attrgetter("moment"))
        return self.after_seasons(last, self.seasons[first_missed:])

    def state_on(self, player: Hashable, day: int | None) -> State:
        return self.system.on_day(self.snapshot(player).state, day)

    def teams(self, sides: Sequence[Sequence[Hashable]], day: int | None) -> list[list[State]]:
        teams = []
        for side in sides:
            teams.append([self.state_on(player, day) for player in side])
        return teams

    def play_all(self, items: Iterable[LogItem]) -> None:
        for item in items:
            self.play(item)

    def play(self, item: LogItem) -> list[RatingSnapshot]:
        if isinstance(item, RatedMatch):
            return self._play_match(item)
        new_snapshots = self._start_season(item)
        for snapshot in new_snapshots:
            self.snapshots[snapshot.player] = snapshot
        return new_snapshots

    def _play_match(self, match: RatedMatch) -> list[RatingSnapshot]:
        # This runs for every match of every replay, so it makes as few calls as it can.
        system, snapshots, day = self.system, self.snapshots, match.day
        seats = []
        teams = []
        for side, players in enumerate(match.sides):
            team = []
            for player in players:
                last = snapshots.get(player)
                if last is None or self.seasons:
                    last = self.snapshot(player)
                state = system.on_day(last.state, day)
                seats.append((side, last, state))
                team.append(state)
            teams.append(team)
        chances = system.forecast(teams, match.home)
        states_after = chain(*system.rate(teams, match))
        outcomes = _outcomes(*match.places)

        new_snapshots = []
        for side, last, state_before in seats:
            state = next(states_after)
            before = last.rating if state_before is last.state else system.rating(state_before)
            rating = system.rating(state)
            snapshots[last.player] = new = _after_match(
                last, match, side, outcomes[side], chances[side], before, rating, state
            )
            new_snapshots.append(new)
        return new_snapshots

    def _start_season(self, season: SeasonStart) -> list[RatingSnapshot]:
        away_since = 0
        if len(self.seasons) >= FOLLOWED_FOR:
            away_since = moments.day_number_of(self.seasons[-FOLLOWED_FOR].moment)
        self.seasons.append(season)
        followed = [last for last in self.snapshots.values() if last.last_played >= away_since]
        return list(map(self._up_to_date, followed))

    def after_seasons(self, last: RatingSnapshot, seasons: Sequence[SeasonStart]) -> RatingSnapshot:
        """Through the starts of one or more, with no match in between."""
        system, start = self.system, self.start(last.player)
        state = last.state
        for season in seasons:
            state_before = state = system.on_day(state, moments.day_number_of(season.moment))
            if season.pull:
                state = system.pulled_back(state_before, start, season.pull)
        return last._replace(
            moment=seasons[-1].moment,
            match=None,
            side=0,
            place=0,
            outcome=NO_OUTCOME,
            chance=0.0,
            before=system.rating(state_before),
            rating=system.rating(state),
            state=state,
        )


@lru_cache(maxsize=100)  # nearly every match has one of three
def _outcomes(*places: int) -> list[int]:
    """A sole first place is a win, a shared one a draw, and any other place a loss."""
    first = min(places)
    top_outcome = WIN if places.count(first) == 1 else DRAW
    return [top_outcome if place == first else LOSS for place in places]


def _after_match(
    last: RatingSnapshot,
    match: RatedMatch,
    side: int,
    outcome: int,
    chance: float,
    before: float,
    rating: float,
    state: State,
) -> RatingSnapshot:
    wins, draws, losses = last.wins, last.draws, last.losses
    if outcome == WIN:
        wins += 1
        streak = last.streak + 1 if last.streak > 0 else 1
    elif outcome == LOSS:
        losses += 1
        streak = last.streak - 1 if last.streak < 0 else -1
    else:
        draws += 1
        streak = 0
    peak = rating if rating > last.peak else last.peak
    best_streak = streak if streak > last.best_streak else last.best_streak
    form = (last.form * _FORM_BASE + outcome) % _FORM_LIMIT
    place = match.places[side]
    place_total = last.place_total + place
    recent_places = (last.recent_places * _PLACE_BASE + place) % _PLACES_LIMIT
    # Each value is named as its field is. Keywords would make a whole replay a fifth slower.
    fields = (
        match.moment,
        last.player,
        match.id,
        side,
        place,
        outcome,
        chance,
        before,
        rating,
        peak,
        wins,
        draws,
        losses,
        form,
        place_total,
        recent_places,
        streak,
        best_streak,
        match.day or 0,
        state,
    )
    return tuple.__new__(RatingSnapshot, fields)
