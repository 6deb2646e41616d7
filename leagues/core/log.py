"""The match log, in the forms that `ratings` and the services take."""

import datetime as dt
import heapq
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from operator import attrgetter
from typing import Any

from django.db.models import Max, Q, QuerySet

from leagues.core.results import Result, Side, read_sets
from leagues.models import Board, League, Match, Participant, Player
from ratings.history.write import BoardRater
from ratings.replay import MOMENTS_A_DAY, LogItem, SeasonStart, moment_of
from ratings.systems.base import PlayerSeed, RatedMatch, State, System

CHUNK = 2000


def overall(league: League) -> Board:
    return league.boards.get(kind=Board.Kind.OVERALL)


def entries(league: League) -> dict[Any, PlayerSeed]:
    """What is known of players before their first match, where there is anything."""
    players = Player.objects.filter(league=league).exclude(
        starting_rating=None, birth_year=None, earlier_games=0, reached_2400=False
    )
    rows = players.values("id", "starting_rating", "birth_year", "earlier_games", "reached_2400")
    return {row["id"]: entry_from(league, row) for row in rows}


def entry_from(league: League, details: Mapping[str, Any]) -> PlayerSeed:
    rating = details.get("starting_rating")
    return PlayerSeed(
        0 if rating is None else rating - league.starting_rating,
        details.get("birth_year") or 0,
        details.get("earlier_games", 0),
        details.get("reached_2400", False),
    )


def starts(system: System, known: dict[Any, PlayerSeed]) -> Callable[[Any], State]:
    return lambda player: system.start(known.get(player, PlayerSeed()))


def rated(league: League, board: Board) -> BoardRater:
    system = league.rating_system
    return BoardRater(board.pk, system, starts(system, entries(league)))


def matches_of(board: Board) -> QuerySet[Match]:
    matches = Match.objects.filter(league=board.league_id, void=False)
    if board.kind == Board.Kind.GAME:
        return matches.filter(game=board)
    return matches if board.kind == Board.Kind.OVERALL else matches.filter(shape=board.kind)


def events(board: Board, since: int = 0) -> Iterator[LogItem]:
    seasons = [SeasonStart(moment_of(s.start), s.pull / 100) for s in board.league.seasons.all()]
    streams: list[Any] = [games(board, since), [s for s in seasons if s.moment >= since]]
    return heapq.merge(*streams, key=attrgetter("moment"))


def games(board: Board, since: int = 0) -> Iterator[RatedMatch]:
    """A board's games in order, read as tuples a chunk at a time so that memory stays flat."""
    rows = matches_of(board).order_by("moment").values_list("id", "moment", "weight", "home")
    while chunk := list(rows.filter(moment__gte=since)[:CHUNK]):
        sides = _sides([row[0] for row in chunk])
        for pk, moment, weight, home in chunk:
            players, places, scores = zip(*sides[pk], strict=True)
            yield RatedMatch(
                players, places, scores, weight, home, moment // MOMENTS_A_DAY, pk, moment
            )
        if len(chunk) < CHUNK:
            return
        since = chunk[-1][1] + 1


def _sides(matches: Collection[int]) -> dict[int, list[tuple[list[int], int, float | None]]]:
    sides: dict[int, list[tuple[list[int], int, float | None]]] = defaultdict(list)
    low, high = min(matches, default=0), max(matches, default=0)
    # A log's ids mostly run in order, and a range is far cheaper to ask for than a long list.
    wanted = (
        Q(match__id__range=(low, high)) if high - low < 2 * len(matches) else Q(match__in=matches)
    )
    rows = Participant.objects.filter(wanted).order_by("id")
    # A match's participants are always written side by side, so id order is side order.
    for match, side, player, place, score in rows.values_list(
        "match", "side", "player", "place", "score"
    ):
        found = sides[match]
        if side < len(found):
            found[side][0].append(player)
        else:
            found.append(([player], place, score))
    return sides


def results(matches: Collection[Match]) -> dict[int, Result]:
    sides = _sides([match.pk for match in matches])
    return {
        m.pk: Result(
            m.date,
            tuple(Side(tuple(players), place, score) for players, place, score in sides[m.pk]),
            m.weight,
            m.home,
            read_sets(m.sets),
            m.note,
            m.time,
            m.game_id,
        )
        for m in matches
    }


def result_of(match: Match) -> Result:
    return results([match])[match.pk]


def describe(matches: Collection[Match]) -> dict[int, dict[str, Any]]:
    """Matches as the audit trail keeps them."""
    found = results(matches)
    return {match.pk: found[match.pk].as_json() | {"void": match.void} for match in matches}


def on_day(league: League, day: dt.date) -> QuerySet[Match]:
    first = moment_of(day)
    return league.matches.filter(moment__gte=first, moment__lt=first + MOMENTS_A_DAY)


def next_moment(league: League, day: dt.date) -> int:
    last: int | None = on_day(league, day).aggregate(last=Max("moment"))["last"]
    return (last or moment_of(day)) + 1


def follows(match: Match) -> int:
    """The match just before this one on its day, or 0 if it is the first."""
    earlier = on_day(match.league, match.date).filter(moment__lt=match.moment)
    return earlier.order_by("-moment").values_list("id", flat=True).first() or 0


def moment_for(match: Match, day: dt.date, after: int | None) -> int | None:
    """Where a match moves to: after another (0 for first), or else last. None if it stays."""
    if day != match.date:
        return next_moment(match.league, day)
    if after is None or after == follows(match):
        return None
    return moment_after(match, day, after)


def moment_after(match: Match, day: dt.date, other: int) -> int | None:
    """Just after another match, or first for 0. None if that match is not on the day."""
    if other == 0:
        return moment_of(day, 1)
    earlier = on_day(match.league, day).exclude(pk=match.pk).filter(pk=other).first()
    return earlier.moment + 1 if earlier else None


def latest_date(league: League, before: int | None = None) -> dt.date | None:
    matches = league.matches.filter(void=False).order_by("-moment")
    if before is not None:
        matches = matches.filter(moment__lt=before)
    return matches.values_list("date", flat=True).first()


def usual_result(league: League) -> Result | None:
    """The latest match, if the last three were all of its shape."""
    latest = list(league.matches.filter(void=False).order_by("-moment")[:3])
    return result_of(latest[0]) if len({match.shape for match in latest}) == 1 else None
