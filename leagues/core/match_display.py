"""Matches as pages show them."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

from django.utils.dateformat import format as format_date

from leagues.core import log, roster
from leagues.core.endings import Ending
from leagues.core.results import Result, contradicts, sets_won
from leagues.core.sports import OTHER, Sport
from leagues.core.wording import chess_points, is_written_as_chess, score_text, sentence
from leagues.models import Board, League, Match
from leagues.models.match import MatchQuerySet
from ratings.engine import RatingSnapshot

PAGE_SIZE = 20
PLAYERS_PAGE_SIZE = 10
MOST_LISTED_SIDES = 7
REMOVED_PLAYER = "a removed player"

Names = Mapping[int, str] | None  # the roster's, if the caller has read them already


class SeatDisplay(NamedTuple):
    id: Any
    name: str
    snapshot: RatingSnapshot | None


class SideDisplay(NamedTuple):
    seats: list[SeatDisplay]
    place: int
    score: float | None
    won: bool
    mark: str  # what a list shows for it: its score, or a word such as "won"


@dataclass
class MatchDisplay:
    """A result with names for its players, and any rating changes. A preview has no `match`."""

    result: Result
    names: Mapping[Any, str]
    snapshots: Mapping[Any, RatingSnapshot]
    match: Match | None = None
    sport: Sport = OTHER
    game: Board | None = None
    own_player: int | None = None  # in a list of one player's matches

    @property
    def sides(self) -> list[SideDisplay]:
        """Best placed first, but in chess White first."""
        if is_written_as_chess(self.result, self.sport):
            return self.sides_as_logged
        return sorted(self.sides_as_logged, key=attrgetter("place"))

    @property
    def sides_as_logged(self) -> list[SideDisplay]:
        result = self.result
        places = result.places
        has_sole_winner = places.count(min(places)) == 1 and result.ending != Ending.ALL_LOST
        displays = []
        for side, score in zip(result.sides, self._scores(), strict=True):
            seats = [self._seat(player) for player in side.players]
            won = has_sole_winner and side.place == min(places)
            displays.append(SideDisplay(seats, side.place, score, won, self._mark(score, won)))
        if self.has_places and is_written_as_chess(result, self.sport):
            pairs = zip(displays, chess_points(result), strict=True)
            return [display._replace(mark=points) for display, points in pairs]
        return displays

    @property
    def listed_sides(self) -> list[SideDisplay]:
        """As many as a list has room for, and the one with the player whose list it is."""
        sides = self.sides
        if len(sides) <= MOST_LISTED_SIDES:
            return sides
        best = sides[: MOST_LISTED_SIDES - 2]
        for side in sides[len(best) :]:
            if any(seat.id == self.own_player for seat in side.seats):
                best.append(side)
        return best

    def _mark(self, score: float | None, won: bool) -> str:
        ending = self.result.ending
        words = []
        if score is not None:
            words.append(score_text(score))
        if ending == Ending.RETIRED and not won:
            words.append("ret.")
        elif ending == Ending.ALL_LOST:
            words.append("lost")
        elif won and (score is None or ending == Ending.ALL_WON):
            words.append("won")
        elif score is None and self.is_draw:
            words.append("draw")
        return " ".join(words)

    def _scores(self) -> Sequence[float | None]:
        """Sets won stand in for a score."""
        scores = self.result.scores
        if self.result.sets and None in scores and self.result.scores_decide:
            lowest_won = contradicts(self.result, lowest_wins=False)
            return sets_won(self.result.sets, lowest_won)
        return scores

    def _seat(self, player: Any) -> SeatDisplay:
        return SeatDisplay(player, self.name(player), self.snapshots.get(player))

    def name(self, player: Any) -> str:
        if isinstance(player, str):  # a newcomer, who has no id yet
            return player
        return self.names.get(player, REMOVED_PLAYER)

    @property
    def sentence(self) -> str:
        return sentence(self.result, self.name, sport=self.sport)

    @property
    def headline(self) -> str:
        """Without the score."""
        return sentence(self.result.without_scores(), self.name, most_sides=3, sport=self.sport)

    @property
    def sentence_in_full(self) -> str:
        return sentence(self.result, self.name, len(self.result.sides), self.sport)

    @property
    def unlisted_count(self) -> int:
        if len(self.result.sides) <= MOST_LISTED_SIDES:
            return 0
        return len(self.result.sides) - len(self.listed_sides)

    @property
    def has_places(self) -> bool:
        return self.result.ending != Ending.NO_RESULT and not self.result.is_co_operative

    @property
    def is_draw(self) -> bool:
        return self.has_places and len(set(self.result.places)) == 1

    @property
    def ending(self) -> str:
        """In a word, unless it was simply played."""
        if self.result.ending == Ending.PLAYED:
            return ""
        return self.sport.ending_name(self.result.ending)


def display_matches(
    league: League, board: Board | None, matches: Iterable[Match], names: Names = None
) -> list[MatchDisplay]:
    """With each player's rating change on `board`, if one is given."""
    matches = list(matches)
    results = log.results(matches)
    if names is None:
        players: set[Any] = set()
        for result in results.values():
            players.update(result.players)
        names = roster.names(league, players)

    snapshots: dict[int | None, dict[int, RatingSnapshot]] = defaultdict(dict)
    if board:
        match_moments = [match.moment for match in matches]
        for snapshot in log.history(league, board).at_moments(match_moments):
            snapshots[snapshot.match][snapshot.player] = snapshot

    game_ids = {match.game_id for match in matches if match.game_id}
    games: dict[Any, Board] = league.boards.in_bulk(game_ids) if game_ids else {}
    displays = []
    for match in matches:
        game = games.get(match.game_id)
        result, sport = results[match.pk], league.sport_of(game)
        displays.append(MatchDisplay(result, names, snapshots[match.pk], match, sport, game))
    return displays


def displays_by_id(
    league: League, board: Board | None, ids: list[int], names: Names = None
) -> dict[int, MatchDisplay]:
    matches = log.matches_by_id(ids)
    displays = display_matches(league, board, matches, names)
    return {match.pk: display for match, display in zip(matches, displays, strict=True)}


class MatchPage(NamedTuple):
    displays: list[MatchDisplay]
    older: int | None  # the `before` of the next page


def page_of_matches(
    league: League,
    board: Board,
    matches: MatchQuerySet,
    before: int | None,
    size: int = PAGE_SIZE,
    names: Names = None,
) -> MatchPage:
    """Newest first. Paging by moment costs the same at any depth, and needs no count."""
    if before:
        matches = matches.filter(moment__lt=before)
    return _first_page_of(league, board, list(matches.newest_first()[: size + 1]), size, names)


def _first_page_of(
    league: League, board: Board, matches: list[Match], size: int, names: Names
) -> MatchPage:
    shown = matches[:size]
    older = None
    if len(matches) > size:
        older = shown[-1].moment
    return MatchPage(display_matches(league, board, shown, names), older)


def page_of_players_matches(
    league: League, board: Board, player: int, ids: list[int], names: Names
) -> MatchPage:
    """The newest of those. To know of an older page, it needs one more than it shows."""
    page = _first_page_of(league, board, log.matches_by_id(ids), PLAYERS_PAGE_SIZE, names)
    for display in page.displays:
        display.own_player = player
    return page


def match_facts(
    league: League,
    data: dict[str, Any],
    names: Mapping[int, str],
    games: Mapping[Any, Board],
    public: bool,
) -> list[str]:
    """A match from an event, such as ["Ana beat Ben", "10 Mar 2025", "weight 2"]."""
    result = Result.from_json(data)
    game = games.get(result.game)
    display = MatchDisplay(result, names, {}, sport=league.sport_of(game))
    facts = [display.sentence_in_full, format_date(result.date, "j M Y")]
    if result.time:
        facts.append(f"{result.time:%H:%M}")
    if game:
        facts.append(game.name)
    if result.weight != 1:
        facts.append(f"weight {result.weight:g}")
    if result.home is not None:
        home_names = map(display.name, result.sides[result.home].players)
        facts.append(f"{' & '.join(home_names)} at home")
    if result.note and not public:
        facts.append(f"“{result.note}”")
    return facts


@lru_cache(maxsize=10_000)  # Django's formatting is slow, and a chart has a hundred dates
def formatted_date(date: dt.date, pattern: str) -> str:
    return format_date(date, pattern)
