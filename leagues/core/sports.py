"""What a sport changes: what a form asks and what a page calls things. Never a stored result."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import NamedTuple

from leagues.core.endings import NAMES, Ending

LONGEST_DEUCE = 15  # points beyond the target, where no cap ends a set
MOST_SETS_WON = 4  # in a best of seven


class Scoring(Enum):
    ANY = auto()  # a score for each side, and sets typed in one box
    POINTS = auto()  # a score for each side
    SETS = auto()  # a score for each side, and a grid of sets
    CHESS = auto()  # 1-0, ½-½ or 0-1


class Race(NamedTuple):
    """One way to play a set: to a target and two clear, unless a side reaches the cap."""

    target: int
    cap: int | None = None

    def can_end(self, score: tuple[int, int]) -> bool:
        loser, winner = sorted(score)
        if winner == self.cap and loser == winner - 1:
            return True
        if winner == self.target:
            return winner - loser >= 2
        longest = self.cap or self.target + LONGEST_DEUCE
        return self.target < winner <= longest and winner - loser == 2


class CompetitionDefaults(NamedTuple):
    points: tuple[float, float, float] = (3, 1, 0)  # for a win, a draw and a loss
    tiebreaks: tuple[str, ...] = ("mini_table", "score_difference", "score_for")
    has_colours: bool = False
    games_to_win: int = 0  # in a usual match, if it has games or sets


ONE_OR_TWO = {"singles": "Singles", "doubles": "Doubles"}
EVERY_ENDING = (Ending.RETIRED, Ending.WALKOVER, Ending.NO_RESULT, Ending.FRIENDLY)
NOBODY_RETIRES = (Ending.WALKOVER, Ending.NO_RESULT, Ending.FRIENDLY)


@dataclass(frozen=True)
class Sport:
    key: str  # stored and exported: never change one
    name: str
    shapes: Mapping[str, str] = field(default_factory=ONE_OR_TWO.copy)  # the usual one first
    scoring: Scoring = Scoring.POINTS
    has_draws: bool = False
    has_many_players: bool = False  # so places say more than wins, and scores are worth keeping
    has_home_side: bool = False
    endings: tuple[Ending, ...] = EVERY_ENDING
    races: tuple[Race, ...] = ()  # a match keeps to one of them
    deciders: tuple[Race, ...] = ()  # which its last set may be instead
    side_words: tuple[str, ...] = ()  # for the first side and the second
    score_word: str = "Score"
    set_word: str = "Set"
    typed_example: str = "11-7 9-11 5-2 ret."
    table_word: str = "Table"
    walkover_word: str = "walkover"
    first_side_note: str = ""  # for pairings
    system_hint: str = ""
    total: int = 0  # that the two sides' points come to, in a match that is played so
    competition: CompetitionDefaults = field(default_factory=CompetitionDefaults)

    @property
    def is_chess(self) -> bool:
        return self.scoring == Scoring.CHESS

    @property
    def is_general(self) -> bool:
        """It could be anything, so it offers everything."""
        return self.scoring == Scoring.ANY

    @property
    def has_sets(self) -> bool:
        return self.scoring == Scoring.SETS

    @property
    def may_score_low(self) -> bool:
        """Whether there are games of it that the lowest score wins."""
        return "free" in self.shapes

    @property
    def usual_shape(self) -> str:
        return next(iter(self.shapes))

    def played_to(self, total: int) -> "Sport":
        """As in an Americano, where every point counts and there are no sets."""
        return replace(
            self, scoring=Scoring.POINTS, has_draws=True, score_word="Points", total=total
        )

    def ending_name(self, ending: Ending) -> str:
        if ending == Ending.WALKOVER:
            return self.walkover_word
        return NAMES[ending]


_WINS_THEN_SETS = CompetitionDefaults(
    (1, 0, 0), ("direct_encounter", "set_difference"), games_to_win=2
)
_WINS_THEN_SCORES = CompetitionDefaults((1, 0, 0), ("direct_encounter", "score_difference"))
_TENNIS_SETS = (Race(6, cap=7), Race(6), Race(4, cap=5), Race(4, cap=4), Race(8, cap=9))
_MATCH_TIE_BREAKS = (Race(10), Race(7), Race(1, cap=1))
_FOR_CHANGING_TEAMS = "If partners change often, the OpenSkill rating system may fit better."
_FOR_MANY_PLAYERS = "With three or more in a game, the OpenSkill rating system may fit better."

OTHER = Sport(
    "other",
    "Something else",
    shapes=ONE_OR_TWO | {"teams": "Teams", "free": "Free-for-all"},
    scoring=Scoring.ANY,
    has_draws=True,
    has_home_side=True,
    first_side_note="The first named goes first.",
)

_LISTED = [
    Sport(
        "table_tennis",
        "Table tennis",
        scoring=Scoring.SETS,
        races=(Race(11), Race(21)),
        set_word="Game",
        competition=CompetitionDefaults((2, 0, 1), ("mini_table_ratios",), games_to_win=3),
    ),
    Sport(
        "chess",
        "Chess",
        shapes={"singles": "Two players"},
        scoring=Scoring.CHESS,
        has_draws=True,
        endings=NOBODY_RETIRES,
        side_words=("White", "Black"),
        table_word="Board",
        walkover_word="forfeit",
        first_side_note="The first named has White.",
        system_hint="For numbers like the official ones, choose the FIDE rating system.",
        competition=CompetitionDefaults(
            (1, 0.5, 0), ("direct_encounter", "sonneborn_berger", "wins"), has_colours=True
        ),
    ),
    Sport(
        "tennis",
        "Tennis",
        scoring=Scoring.SETS,
        races=_TENNIS_SETS,
        deciders=_MATCH_TIE_BREAKS,
        typed_example="6-4 2-1 ret.",
        table_word="Court",
        competition=_WINS_THEN_SETS,
    ),
    Sport(
        "padel",
        "Padel",
        shapes={"doubles": "Doubles", "singles": "Singles"},
        scoring=Scoring.SETS,
        races=_TENNIS_SETS,
        deciders=_MATCH_TIE_BREAKS,
        typed_example="6-4 2-1 ret.",
        table_word="Court",
        system_hint=_FOR_CHANGING_TEAMS,
        competition=_WINS_THEN_SETS,
    ),
    Sport(
        "squash",
        "Squash",
        scoring=Scoring.SETS,
        races=(Race(11), Race(15), Race(15, cap=15), Race(9, cap=10), Race(9, cap=9)),
        set_word="Game",
        table_word="Court",
        competition=_WINS_THEN_SETS._replace(games_to_win=3),
    ),
    Sport(
        "badminton",
        "Badminton",
        scoring=Scoring.SETS,
        races=(Race(21, cap=30), Race(15, cap=21), Race(11, cap=15)),
        typed_example="21-17 8-5 ret.",
        set_word="Game",
        table_word="Court",
        competition=_WINS_THEN_SETS,
    ),
    Sport(
        "pickleball",
        "Pickleball",
        shapes={"doubles": "Doubles", "singles": "Singles"},
        scoring=Scoring.SETS,
        races=(Race(11), Race(15), Race(21)),
        set_word="Game",
        table_word="Court",
        system_hint=_FOR_CHANGING_TEAMS,
        competition=_WINS_THEN_SETS,
    ),
    Sport(
        "foosball",
        "Foosball",
        shapes={"doubles": "Doubles", "singles": "Singles"},
        score_word="Goals",
        system_hint=_FOR_CHANGING_TEAMS,
        competition=_WINS_THEN_SCORES,
    ),
    Sport(
        "pool",
        "Pool",
        score_word="Frames",
        first_side_note="The first named breaks.",
        competition=_WINS_THEN_SCORES,
    ),
    Sport(
        "darts",
        "Darts",
        shapes=ONE_OR_TWO | {"free": "Free-for-all"},
        has_draws=True,
        score_word="Legs",
        table_word="Board",
        first_side_note="The first named throws first.",
        competition=CompetitionDefaults((2, 1, 0), ("score_difference", "mini_table")),
    ),
    Sport(
        "football",
        "Football",
        shapes={"singles": "Team against team", "teams": "Picked sides"},
        has_draws=True,
        has_home_side=True,
        endings=NOBODY_RETIRES,
        side_words=("First team", "Second team"),
        score_word="Goals",
        table_word="Pitch",
        system_hint="If sides are picked afresh each week, OpenSkill may fit better than Elo.",
        competition=CompetitionDefaults((3, 1, 0), ("score_difference", "score_for", "mini_table")),
    ),
    Sport(
        "board_games",
        "Board games",
        shapes={
            "free": "Free-for-all",
            "singles": "Two players",
            "teams": "Teams",
            "coop": "Co-op",
        },
        has_draws=True,
        has_many_players=True,
        endings=(Ending.NO_RESULT, Ending.FRIENDLY),
        score_word="Points",
        first_side_note="The first named goes first.",
        system_hint=_FOR_MANY_PLAYERS,
    ),
    Sport(
        "video_games",
        "Video games",
        shapes={"singles": "1 v 1", "teams": "Teams", "free": "Free-for-all", "coop": "Co-op"},
        has_draws=True,
        has_many_players=True,
        endings=NOBODY_RETIRES,
        table_word="Station",
        system_hint=_FOR_MANY_PLAYERS,
    ),
    OTHER,
]

SPORTS = {sport.key: sport for sport in _LISTED}
SPORT_CHOICES = [(sport.key, sport.name) for sport in _LISTED]
