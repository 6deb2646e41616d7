"""The shape of every format. It says who meets whom, and `rules` works out the rest."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

from leagues.competitions.rules.progress import Progress
from leagues.competitions.rules.settings import check_settings
from leagues.competitions.rules.tiebreaks import ONLY_FOR_SWISS, TIEBREAKS
from leagues.competitions.rules.values import (
    BYE,
    Kind,
    Lineup,
    Pairing,
    Round,
    Settings,
    Source,
    Stage,
    without_byes,
)
from leagues.core.errors import Refusal
from leagues.core.sports import CompetitionDefaults

MAX_ENTRANTS = 256


class Size(NamedTuple):
    rounds: int
    matches: int


class Format(ABC):
    key: str  # stored and exported: never change one
    name: str
    good_for: str
    options: tuple[str, ...]  # the fields of `Settings` that it reads, besides `tables`
    most_entrants = MAX_ENTRANTS
    fewest_entrants = 2
    kind = Kind.DRAWN
    tiebreaks = tuple(name for name in TIEBREAKS if name not in ONLY_FOR_SWISS)  # that it can use

    def defaults(self, count: int, sport: CompetitionDefaults) -> dict[str, Any]:
        """For so many entrants, where they differ from those of `Settings`."""
        return {"points": sport.points, "tiebreaks": sport.tiebreaks}

    def check(self, count: int, settings: Settings) -> None:
        """Refuse a field that cannot be drawn, or settings that make no sense."""
        if not self.fewest_entrants <= count <= self.most_entrants:
            raise Refusal(
                f"This format takes from {self.fewest_entrants} to {self.most_entrants} entrants, "
                f"not {count}.",
                "players",
                code="entrant_count",
            )
        check_settings(settings, self.tiebreaks)

    def warning(self, count: int, settings: Settings) -> str:
        return ""

    @abstractmethod
    def draw(self, seeds: Sequence[int], settings: Settings) -> list[Pairing]:
        """All that is known at the start, from the entrants' numbers with the top seed first."""

    @abstractmethod
    def admit(self, progress: Progress, newcomer: int) -> list[Pairing]:
        """The pairings that a late entry adds or, by their numbers, replaces. It may refuse."""

    def next_round(self, progress: Progress, loosely: bool = False) -> list[Pairing]:
        """In a format that pairs as it goes. `loosely` sets the rules aside, at a dead end."""
        raise Refusal("All of this format’s rounds are drawn at the start.", code="nothing_to_pair")

    def size(self, count: int, settings: Settings) -> Size:
        matches = without_byes(self.draw(range(1, count + 1), settings))
        return Size(len({each.round for each in matches}), len(matches))


class Draw:
    """Numbers pairings as they are added."""

    def __init__(self, after: int = 0) -> None:
        self.pairings: list[Pairing] = []
        self._after = after

    @classmethod
    def following(cls, progress: Progress) -> "Draw":
        return cls(after=max(progress.fixtures, default=0))

    def add(self, round_: Round, first: Source, second: Source, group: int = 0) -> int:
        number = self._after + len(self.pairings) + 1
        self.pairings.append(Pairing(number, round_, (first, second), group))
        return number

    def add_game(self, round_number: int, first: Lineup, second: Lineup, table: int) -> None:
        """Where partners change, or tables are given out."""
        number = self._after + len(self.pairings) + 1
        blank = Pairing(number, Round(Stage.TABLE, round_number), (BYE, BYE), table=table)
        self.pairings.append(blank.between(first, second))
