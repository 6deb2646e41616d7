"""Matches as pages show them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import QuerySet

from leagues.models import Board, League, Match
from leagues.queries import log, roster
from leagues.results import Result, contradicts, sets_won
from leagues.wording import sentence
from ratings.history import read
from ratings.history.models import History
from ratings.replay import Record
from ratings.systems.base import Explanation, Game

PAGE = 20


class Seat(NamedTuple):
    id: Any
    name: str
    record: Record | None


class SideLine(NamedTuple):
    seats: list[Seat]
    place: int
    score: float | None
    won: bool


@dataclass
class Line:
    result: Result
    names: Mapping[Any, str]
    records: Mapping[Any, Record]
    match: Match | None = None

    @property
    def sides(self) -> list[SideLine]:
        """Best placed first."""
        sides, places = self.result.sides, [side.place for side in self.result.sides]
        if self.result.sets and sides[0].score is None:  # sets won stand in for a score
            won = sets_won(self.result.sets, contradicts(self.result, lowest_wins=False))
            sides = tuple(
                side._replace(score=count) for side, count in zip(sides, won, strict=True)
            )
        return [
            SideLine(
                [Seat(p, self.name(p), self.records.get(p)) for p in side.players],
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


def lines(league: League, board: Board | None, matches: Iterable[Match]) -> list[Line]:
    """With each player's rating change on `board`, if one is given."""
    listed = list(matches)
    results = log.results(listed)
    players = {p for result in results.values() for p in result.players if isinstance(p, int)}
    names = roster.names(league, players)
    records: dict[int | None, dict[int, Record]] = {match.pk: {} for match in listed}
    if board:
        for record in read.at_moments(board.pk, league.rating_system, [m.moment for m in listed]):
            records[record.match][record.player] = record
    return [Line(results[match.pk], names, records[match.pk], match) for match in listed]


class Page(NamedTuple):
    lines: list[Line]
    older: int | None  # the `before` of the next page


def page(
    league: League, board: Board, matches: QuerySet[Match], before: int | None, size: int = PAGE
) -> Page:
    """Newest first. Paging by moment costs the same at any depth, and needs no count."""
    if before:
        matches = matches.filter(moment__lt=before)
    found = list(matches.order_by("-moment")[: size + 1])
    older = found[size - 1].moment if len(found) > size else None
    return Page(lines(league, board, found[:size]), older)


def page_of(league: League, board: Board, rows: QuerySet[History], before: int | None) -> Page:
    """The matches behind one player's history rows."""
    played = rows.exclude(match=None).order_by("-moment")
    if before:
        played = played.filter(moment__lt=before)
    size = PAGE // 2
    ids = list(played.values_list("match", flat=True)[: size + 1])
    return page(league, board, Match.objects.filter(pk__in=ids), None, size)


def explanations(league: League, board: Board, line: Line, moment: int) -> dict[Any, Explanation]:
    """Why each player's rating moved, worked out from their records just before the match."""
    game = line.result.as_game()
    replay = log.rated(league, board).resume(moment, set(line.records))
    teams = replay.teams(game.sides, game.day)
    after = replay.system.rate(teams, game)
    return {
        player: replay.system.explain(teams, game, after, side, seat)
        for side, players in enumerate(game.sides)
        for seat, player in enumerate(players)
    }


class Stake(NamedTuple):
    """A side's chance, and its players' average change for coming first, level or last."""

    chance: float
    win: float
    draw: float
    loss: float


def stakes(league: League, board: Board, game: Game, before: int | None = None) -> Sequence[Stake]:
    players = {player for side in game.sides for player in side if isinstance(player, int)}
    replay = log.rated(league, board).resume(before, players)
    system, teams = replay.system, replay.teams(game.sides, game.day)
    chances = system.forecast(teams, game.home)
    likeliest_first = sorted(range(len(teams)), key=lambda side: -chances[side])

    def change(side: int, places: list[int]) -> float:
        after = system.rate(teams, game._replace(places=places))[side]
        return (sum(map(system.rating, after)) - sum(map(system.rating, teams[side]))) / len(after)

    def placed(side: int, place: int) -> list[int]:
        return [place if at == side else likeliest_first.index(at) + 1 for at in range(len(teams))]

    return [
        Stake(
            chance,
            change(side, placed(side, 0)),
            change(side, [1] * len(teams)),
            change(side, placed(side, len(teams) + 1)),
        )
        for side, chance in enumerate(chances)
    ]
