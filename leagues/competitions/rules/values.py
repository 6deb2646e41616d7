"""A competition's facts, as plain values. An entrant or a fixture is known by its number."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import NamedTuple

NOBODY = 0  # as an entrant: whoever meets nobody has a bye
WHOLE_COMPETITION = "all"  # in place of a round's code, for a deadline

Pair = tuple[int, int]
Sides = tuple[int | None, int | None]  # None while not known
Lineup = tuple[int, ...]  # the entrants on one side: two where partners change


class Kind(Enum):
    """How a format's fixtures come about, which is all that the rules need to know of it."""

    DRAWN = auto()  # all at the start
    BOXES = auto()  # likewise, in groups that stand one above another
    SWISS = auto()  # a round at a time
    MIXER = auto()  # likewise, among whoever is there, with changing partners
    EVENING = auto()  # as a mixer, but by itself, and for as long as people play

    @property
    def is_swiss(self) -> bool:
        return self == Kind.SWISS

    @property
    def has_boxes(self) -> bool:
        return self == Kind.BOXES

    @property
    def is_evening(self) -> bool:
        return self == Kind.EVENING

    @property
    def mixes(self) -> bool:
        """People come and go, and a result counts for whoever played it."""
        return self in (Kind.MIXER, Kind.EVENING)

    @property
    def pairs_as_it_goes(self) -> bool:
        return self.is_swiss or self.mixes

    @property
    def is_drawn_at_the_start(self) -> bool:
        return not self.pairs_as_it_goes


class Origin(StrEnum):
    """These are stored and exported, as are the other codes here: never change one."""

    ENTRANT = "entrant"
    WINNER = "winner"
    LOSER = "loser"
    GROUP = "group"


class Source(NamedTuple):
    """One side of a fixture: an entrant, a fixture's winner or loser, or a rank in a group."""

    origin: Origin
    number: int
    rank: int = 0


def entrant(number: int) -> Source:
    return Source(Origin.ENTRANT, number)


def winner_of(fixture: int) -> Source:
    return Source(Origin.WINNER, fixture)


def loser_of(fixture: int) -> Source:
    return Source(Origin.LOSER, fixture)


BYE = entrant(NOBODY)


class Stage(StrEnum):
    TABLE = "table"  # played for points, as in a round robin, a group or a Swiss
    MAIN = "main"  # a knockout, or the winners' half of a double elimination
    THIRD = "third"
    LOSERS = "losers"
    FINAL = "final"  # of a double elimination


class Round(NamedTuple):
    stage: Stage
    number: int

    @property
    def code(self) -> str:
        return f"{self.stage}-{self.number}"

    @property
    def order(self) -> tuple[int, int, int]:
        """A round comes after all that it depends on, and a lower place is settled first."""
        match self.stage:
            case Stage.TABLE:
                return 0, self.number, 0
            case Stage.THIRD:
                return 1, 2 * self.number - 2, 0
            case Stage.MAIN:
                return 1, 2 * self.number - 2, 1
            case Stage.LOSERS:
                return 1, self.number, 2
            case Stage.FINAL:
                return 2, self.number, 0


class Pairing(NamedTuple):
    """Who meets in which round."""

    number: int
    round: Round
    sources: tuple[Source, Source]
    group: int = 0  # from 1, where there are groups
    partners: tuple[int, ...] = ()  # of each side's entrant, where partners change
    table: int = 0  # where a format gives out its own

    @property
    def lineups(self) -> list[Lineup]:
        """Only of one that is played for points."""
        first, second = (source.number for source in self.sources)
        if not self.partners:
            return [(first,), (second,)]
        return [(first, self.partners[0]), (second, self.partners[1])]

    def between(self, first: Lineup, second: Lineup) -> "Pairing":
        sources = (entrant(first[0]), entrant(second[0]))
        return self._replace(sources=sources, partners=(*first[1:], *second[1:]))


class Outcome(NamedTuple):
    """A fixture's result. Each pair is in the order of its sides, and a higher score is better."""

    winner: int | None  # 0 or 1. None for a draw, or if both defaulted
    is_forfeit: bool = False
    is_retirement: bool = False
    scores: tuple[float, float] = (0, 0)  # the sets won, if no score was given
    sets: Pair = (0, 0)  # the score, if no sets were given
    set_points: Pair = (0, 0)
    is_reversed: bool = False  # the second side went first, or had White
    lineups: tuple[Lineup, ...] = ()  # who did play, where that need not be who was paired

    @property
    def is_draw(self) -> bool:
        return self.winner is None and not self.is_forfeit


class FixtureFacts(NamedTuple):
    pairing: Pairing
    outcome: Outcome | None = None  # of its match, if it has one that counts
    # Who stood in it when it, or a fixture that depends on it, was given a match.
    played_by: Sides | None = None
    # Entrants who had withdrawn when a Swiss's round closed, or when a latecomer was given it.
    defaulted: tuple[int, ...] = ()
    is_postponed: bool = False
    is_reported: bool = False  # its result has been sent, and does not count yet


class RequestedBye(StrEnum):
    HALF = "half"  # worth a draw
    ZERO = "zero"


class EntrantFacts(NamedTuple):
    number: int
    has_withdrawn: bool = False
    byes: Mapping[int, RequestedBye] = {}  # by round. In a mixer, those that they sat out
    missed_turns: int = 0  # of a mixer's, by coming late. They are not made up


class ScorePoints(NamedTuple):
    """What the winner and the loser earn, when they won so many games."""

    won: int
    lost: int
    for_winner: float
    for_loser: float


@dataclass(frozen=True)
class Settings:
    """Each format reads those that it lists as its options."""

    points: tuple[float, float, float] = (3, 1, 0)  # for a win, a draw and a loss
    tiebreaks: tuple[str, ...] = ()
    cycles: int = 1
    third_place: bool = False
    second_final: bool = True
    groups: int = 1
    qualifiers: int = 2
    rounds: int = 1
    colours: str | None = None  # the top seed's first: "white" or "black"
    tables: int = 0
    score_points: tuple[ScorePoints, ...] = ()  # any other score earns the usual `points`
    walkover_points: tuple[float, float] | None = None  # if not a win's and nothing
    box_size: int = 5  # give or take one
    promoted: int = 2
    relegated: int = 2
    matches_to_go_up: int = 0
    matches_to_stay_in: int = 0
    match_points: int = 0  # a match is played to this total, and each player banks their side's
    team_size: int = 1
    by_rounds: bool = True  # or else a table gets its next game as soon as it is free


@dataclass(frozen=True)
class Facts:
    settings: Settings
    entrants: list[EntrantFacts]  # in the order of their seeds
    fixtures: list[FixtureFacts]
    kind: Kind = Kind.DRAWN
    is_cut_short: bool = False  # an organiser has ended it as it stood
    decisions: list[list[int]] = field(default_factory=list)  # each orders entrants who are level
    kept: list[str] = field(default_factory=list)  # the keys of departures that are accepted


def without_byes(pairings: Iterable[Pairing]) -> list[Pairing]:
    """Those of a draw that will have two sides. They are given in the order of their rounds."""
    empty = {BYE}  # the sources that will bring nobody
    matches = []
    for pairing in pairings:
        byes = sum(source in empty for source in pairing.sources)
        if byes == 0:
            matches.append(pairing)
        if byes >= 1:
            empty.add(loser_of(pairing.number))
        if byes == 2:
            empty.add(winner_of(pairing.number))
    return matches
