"""Matches as pages show them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.utils.dateformat import format as format_date

from leagues.core import log, roster
from leagues.core.results import Result, contradicts, sets_won
from leagues.core.wording import sentence
from leagues.models import Board, League, Match
from leagues.models.match import MatchQuerySet
from ratings.engine import RatingSnapshot

PAGE_SIZE = 20


class SeatDisplay(NamedTuple):
    id: Any
    name: str
    record: RatingSnapshot | None


class SideDisplay(NamedTuple):
    seats: list[SeatDisplay]
    place: int
    score: float | None
    won: bool


@dataclass
class MatchDisplay:
    result: Result
    names: Mapping[Any, str]
    records: Mapping[Any, RatingSnapshot]
    match: Match | None = None

    @property
    def sides(self) -> list[SideDisplay]:
        """Best placed first."""
        sides, places = self.result.sides, [side.place for side in self.result.sides]
        if self.result.sets and sides[0].score is None:  # sets won stand in for a score
            won = sets_won(self.result.sets, contradicts(self.result, lowest_wins=False))
            sides = tuple(
                side._replace(score=count) for side, count in zip(sides, won, strict=True)
            )
        return [
            SideDisplay(
                [SeatDisplay(p, self.name(p), self.records.get(p)) for p in side.players],
                side.place,
                side.score,
                side.place == min(places) and places.count(side.place) == 1,
            )
            for side in sorted(sides, key=lambda side: side.place)
        ]

    def name(self, player: Any) -> str:
        return player if isinstance(player, str) else self.names.get(player, "a removed player")

    @property
    def sentence(self) -> str:
        return sentence(self.result, self.name)

    @property
    def headline(self) -> str:
        """Without the score."""
        sides = tuple(side._replace(score=None) for side in self.result.sides)
        return sentence(self.result._replace(sides=sides, sets=()), self.name, most_sides=3)

    @property
    def sentence_in_full(self) -> str:
        return sentence(self.result, self.name, len(self.result.sides))

    @property
    def is_draw(self) -> bool:
        return len({side.place for side in self.result.sides}) == 1


def display_matches(
    league: League, board: Board | None, matches: Iterable[Match]
) -> list[MatchDisplay]:
    """With each player's rating change on `board`, if one is given."""
    listed = list(matches)
    results = log.results(listed)
    players = {p for result in results.values() for p in result.players if isinstance(p, int)}
    names = roster.names(league, players)
    records: dict[int | None, dict[int, RatingSnapshot]] = {match.pk: {} for match in listed}
    if board:
        for record in log.history(league, board).at_moments([m.moment for m in listed]):
            records[record.match][record.player] = record
    return [MatchDisplay(results[match.pk], names, records[match.pk], match) for match in listed]


class MatchPage(NamedTuple):
    lines: list[MatchDisplay]
    older: int | None  # the `before` of the next page


def page_of_matches(
    league: League,
    board: Board,
    matches: MatchQuerySet,
    before: int | None,
    size: int = PAGE_SIZE,
) -> MatchPage:
    """Newest first. Paging by moment costs the same at any depth, and needs no count."""
    if before:
        matches = matches.filter(moment__lt=before)
    found = list(matches.newest_first()[: size + 1])
    older = found[size - 1].moment if len(found) > size else None
    return MatchPage(display_matches(league, board, found[:size]), older)


def page_of_players_matches(
    league: League, board: Board, player: int, before: int | None, against: int | None = None
) -> MatchPage:
    size = PAGE_SIZE // 2
    ids = log.history(league, board).match_ids(player, before, size + 1, against)
    return page_of_matches(league, board, Match.objects.filter(pk__in=ids), None, size)


def match_facts(
    data: dict[str, Any], names: Mapping[int, str], games: Mapping[Any, str], public: bool
) -> list[str]:
    if not data:
        return []
    result = Result.from_json(data)
    line = MatchDisplay(result, names, {})
    home = [] if result.home is None else result.sides[result.home].players
    facts = [
        line.sentence_in_full,
        format_date(result.date, "j M Y"),
        result.time and f"{result.time:%H:%M}",
        games.get(result.game),
        result.weight != 1 and f"weight {result.weight:g}",
        home and f"{' & '.join(map(line.name, home))} at home",
        not public and result.note and f"“{result.note}”",
    ]
    return [fact for fact in facts if isinstance(fact, str) and fact]
