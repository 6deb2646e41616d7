"""The shape that every rating system has."""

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
NO_SIGMA = 0.0  # for a system that keeps no uncertainty


class State(NamedTuple):
    """All that a system knows of one player. `extra` lines up with the system's `extras`."""

    mu: float
    sigma: float = NO_SIGMA
    games: int = 0
    extra: tuple[float, ...] = ()


class PlayerSeed(NamedTuple):
    """What is known of a player before their first match."""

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
        """The label up to its comma, for the middle of a sentence."""
        label, _, _ = self.label.partition(",")
        if len(label) == 1:  # a symbol, such as K
            return label
        return label.lower()

    @property
    def is_switch(self) -> bool:
        return self.whole and (self.minimum, self.maximum) == (0, 1)

    def check(self, value: float) -> float:
        if not self.minimum <= value <= self.maximum:
            raise ValueError(f"{self.name} must be from {self.minimum:g} to {self.maximum:g}")
        if self.whole and value != int(value):
            raise ValueError(f"{self.name} must be a whole number")
        return value


INITIAL = Parameter("initial", "Starting rating", 1500, 0, 10_000, "A new player’s rating.")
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
    comparison_note: ClassVar[str] = ""  # what holds it back in the comparison of systems
    parameters: ClassVar[tuple[Parameter, ...]]
    extras: ClassVar[tuple[Parameter, ...]] = ()
    decimals: ClassVar[int] = 0  # of a rating on screen; a change shows one more
    asks_background: ClassVar[bool] = False  # whether it uses more of a seed than its lead
    time_moves_ratings: ClassVar[bool] = False  # whether `on_day` can change one

    def __init__(self, params: Mapping[str, float] | None = None) -> None:
        given = params or {}
        names = [parameter.name for parameter in self.parameters]
        for name in given:
            if name not in names:
                raise ValueError(
                    f"{name[:50]!r} is not a parameter of {self.key}; it has {', '.join(names)}"
                )
        self.params: dict[str, float] = {}
        for parameter in self.parameters:
            value = given.get(parameter.name, parameter.default)
            self.params[parameter.name] = parameter.check(value)

    @abstractmethod
    def start(self, seed: PlayerSeed) -> State:
        """A player's state before their first match."""

    @abstractmethod
    def forecast(self, teams: Teams, home: int | None = None) -> list[float]:
        """Each side's chance of coming first, a draw counting as half. They sum to 1."""

    @abstractmethod
    def rate(self, teams: Teams, match: RatedMatch) -> Teams:
        """Everyone's state after the match, from states brought to its day by `on_day`."""

    def rate_side(self, teams: Teams, match: RatedMatch, side: int) -> Sequence[State]:
        """One side's part of `rate`. Override it where that saves comparing every pair of sides."""
        return self.rate(teams, match)[side]

    @abstractmethod
    def explain(
        self, teams: Teams, match: RatedMatch, teams_after: Teams, side: int, seat: int
    ) -> Explanation:
        """What `rate` did to one player, in words."""

    @abstractmethod
    def is_provisional(self, state: State) -> bool:
        """Whether too little is known of the player to trust the rating."""

    def starts_from(self, seeds: Mapping[Any, PlayerSeed]) -> Callable[[Any], State]:
        """Gives any player's first state. One who has no seed starts as usual."""

        def first_state(player: Any) -> State:
            return self.start(seeds.get(player, PlayerSeed()))

        return first_state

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
        mu = state.mu * (1 - share) + start.mu * share
        sigma = state.sigma * (1 - share) + start.sigma * share
        return State(mu, sigma, state.games, state.extra)

    def cannot_rate(self, match: RatedMatch) -> Objection | None:
        """For a match that this system has no rule for."""
        return None

    @property
    def counts_margin(self) -> bool:
        """Whether the size of a win changes what it earns."""
        return False

    @property
    def only_singles(self) -> bool:
        doubles = RatedMatch(sides=[[1, 2], [3, 4]], places=[1, 2], day=1)
        return self.cannot_rate(doubles) is not None
