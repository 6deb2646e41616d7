"""The shape that every rating system has."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

MAX_EXTRAS = 7  # the history table has this many spare columns
MIN_WEIGHT, MAX_WEIGHT = 0.1, 3.0
MAX_SIDES = 100
MAX_SIDE_SIZE = 50
MAX_SCORE = 1e9
MAX_RATING = 1e9
ELO_SCALE = 400 / math.log(10)  # rating points for one unit of log odds


class State(NamedTuple):
    """All that a system knows of one player. `extra` lines up with the system's `extras`."""

    mu: float
    sigma: float = 0.0
    games: int = 0
    extra: tuple[float, ...] = ()


class PlayerSeed(NamedTuple):
    """What is known of a player before their first game."""

    lead: float = 0.0  # Elo points above the usual start, so that it means the same in any system
    birth_year: int = 0
    earlier_games: int = 0
    reached_2400: bool = False


class RatedMatch(NamedTuple):
    sides: Sequence[Sequence[Hashable]]
    places: Sequence[int]  # lower is better; equal places are a draw
    scores: Sequence[float | None] | None = None
    weight: float = 1.0
    home: int | None = None
    day: int | None = None  # a date's ordinal
    id: int = 0
    moment: int = 0


class Objection(NamedTuple):
    field: str  # as the API names it
    reason: str


class Explanation(NamedTuple):
    steps: list[str]
    calculator: dict[str, float | str] | None = None  # the calculator's inputs, where it applies


Teams = Sequence[Sequence[State]]


@dataclass(frozen=True)
class Parameter:
    name: str
    label: str
    default: float
    minimum: float
    maximum: float
    help: str = ""
    whole: bool = False
    prominent: bool = False  # shown to organisers without unfolding anything
    trials: tuple[float, ...] = ()  # the values worth trying when systems are compared

    @property
    def short_label(self) -> str:
        first = self.label.partition(",")[0]
        return first if len(first) == 1 else first.lower()

    @property
    def is_switch(self) -> bool:
        return self.whole and (self.minimum, self.maximum) == (0, 1)

    def check(self, value: float) -> float:
        if not self.minimum <= value <= self.maximum:
            raise ValueError(f"{self.name} must be from {self.minimum:g} to {self.maximum:g}")
        if self.whole and value != int(value):
            raise ValueError(f"{self.name} must be a whole number")
        return value


INITIAL = Parameter("initial", "Starting rating", 1500, 0, 10_000, "A new player's rating.")
HOME_ADVANTAGE = Parameter(
    "home_advantage",
    "Home advantage",
    0,
    0,
    400,
    "Points added to the home side when working out its chance. 0 turns it off.",
    trials=(0, 50, 100),
)


class System(ABC):
    key: ClassVar[str]
    name: ClassVar[str]
    good_for: ClassVar[str]
    rating_means: ClassVar[str]
    provisional_means: ClassVar[str]
    start_means: ClassVar[str] = "Players’ starting ratings are used as they are."
    forecast_word: ClassVar[str] = "chance"  # as in "a 24% chance"
    parameters: ClassVar[tuple[Parameter, ...]]
    extras: ClassVar[tuple[Parameter, ...]] = ()
    decimals: ClassVar[int] = 0  # of a rating on screen; a change shows one more
    asks_background: ClassVar[bool] = False  # whether it uses more of an Entry than its lead

    def __init__(self, params: Mapping[str, float] | None = None) -> None:
        given = params or {}
        names = [parameter.name for parameter in self.parameters]
        if unknown := [name for name in given if name not in names]:
            raise ValueError(
                f"{unknown[0][:50]!r} is not a parameter of {self.key}; it has {', '.join(names)}"
            )
        self.params = {p.name: p.check(given.get(p.name, p.default)) for p in self.parameters}

    @abstractmethod
    def start(self, entry: PlayerSeed) -> State: ...

    @abstractmethod
    def forecast(self, teams: Teams, home: int | None = None) -> list[float]:
        """Each side's chance of coming first, a draw counting as half. They sum to 1."""

    @abstractmethod
    def rate(self, teams: Teams, game: RatedMatch) -> Teams:
        """Everyone's state after the game, from states brought to its day by `on_day`."""

    @abstractmethod
    def explain(
        self, teams: Teams, game: RatedMatch, after: Teams, side: int, seat: int
    ) -> Explanation:
        """What `rate` did to one player, in words."""

    @abstractmethod
    def is_provisional(self, state: State) -> bool: ...

    def starts_from(self, seeds: Mapping[Any, PlayerSeed]) -> Callable[[Any], State]:
        """Gives any player's first state. One who has no seed starts as usual."""
        return lambda player: self.start(seeds.get(player, PlayerSeed()))

    def rating(self, state: State) -> float:
        """The number that players are ranked by."""
        return state.mu

    def uncertainty(self, state: State) -> float:
        """How far the rating may be off, either way; 0 where the system does not say."""
        return 0.0

    def detail(self, state: State) -> str:
        """A few characters for under the rating on a leaderboard."""
        return ""

    def quantities(self, state: State) -> dict[str, str]:
        """The system's own numbers beside the rating, by label."""
        return {}

    def on_day(self, state: State, day: int | None) -> State:
        """The state once time has passed to that day."""
        return state

    def pulled_back(self, state: State, start: State, share: float) -> State:
        """The state at a season's start, moved `share` of the way back to where it began."""
        return state._replace(
            mu=state.mu * (1 - share) + start.mu * share,
            sigma=state.sigma * (1 - share) + start.sigma * share,
        )

    def cannot_rate(self, game: RatedMatch) -> Objection | None:
        """For a match that this system has no rule for."""
        return None

    @property
    def counts_margin(self) -> bool:
        """Whether the size of a win changes what it earns."""
        return False

    @property
    def only_singles(self) -> bool:
        return bool(self.cannot_rate(RatedMatch([[1, 2], [3, 4]], [1, 2], day=1)))

    def expectation(
        self,
        teams: Teams,
        game: RatedMatch,
        side: int,
        rating: float,
        against: str,
        expected: float,
    ) -> list[str]:
        """The opening steps of an explanation, for systems that average a side's ratings."""
        own = "A rating" if len(teams[side]) == 1 else "The side’s average rating"
        steps = [f"{own} of {rating:.1f} against {against} is expected to score {expected:.3f}."]
        if game.home is not None and (advantage := self.params[HOME_ADVANTAGE.name]):
            steps.insert(0, f"The home side counts as {advantage:g} points stronger.")
        return steps


def shares(log_strengths: Sequence[float]) -> list[float]:
    """Chances in proportion to strength. None is ever exactly 0, so their ratios exist."""
    top = max(log_strengths)
    strengths = [math.exp(max(each - top, -300)) for each in log_strengths]
    total = sum(strengths)
    return [strength / total for strength in strengths]


def points(place: int, other_place: int) -> float:
    """1 for finishing ahead, a half for level, 0 for behind."""
    return 1.0 if place < other_place else 0.5 if place == other_place else 0.0


def side_ratings(teams: Teams, home: int | None, advantage: float) -> list[float]:
    ratings = [sum([state.mu for state in team]) / len(team) for team in teams]
    if home is not None:
        ratings[home] += advantage
    return ratings


def signed(value: float, decimals: int = 1) -> str:
    return f"{value:+z.{decimals}f}".replace("-", "−")


def result_in_words(places: Sequence[int], side: int) -> str:
    scored = [points(places[side], place) for at, place in enumerate(places) if at != side]
    if len(scored) == 1:
        return {1.0: "A win scores 1.", 0.5: "A draw scores 0.5.", 0.0: "A loss scores 0."}[
            scored[0]
        ]
    return (
        f"Finishing ahead of {scored.count(1)}, level with {scored.count(0.5)} and behind "
        f"{scored.count(0)} scores {sum(scored) / len(scored):.3f} on average."
    )
