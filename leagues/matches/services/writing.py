"""Write results into the log, one or a hundred thousand, inside a change."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django.db import connection
from django.db.models import Max
from django.utils import timezone

from leagues.core.change import Change
from leagues.core.errors import Refusal
from leagues.core.results import Result, check, contradicts, write_sets
from leagues.models import Board, League, Match, Participant
from leagues.models.league import MAX_MATCHES
from ratings.database import insert_rows, refresh_statistics
from ratings.places import places_by
from ratings.replay import MOMENTS_A_DAY, moment_of


def check_result(
    league: League, boards: Iterable[Board], result: Result, was: Result | None = None
) -> None:
    games: dict[Any, Board | League] = {
        board.pk: board for board in boards if board.kind == Board.Kind.GAME
    }
    if result.game is not None and result.game not in games:
        raise Refusal("That game has been removed.", "game")
    lowest_wins = games.get(result.game, league).lowest_wins
    # A result kept from before the scoring direction changed can still be corrected in other ways.
    is_kept = was and was.game == result.game and contradicts(was, lowest_wins)
    if is_kept and not contradicts(result, not lowest_wins):
        lowest_wins = not lowest_wins
    check(result, league.today(), lowest_wins)
    if fault := league.rating_system.cannot_rate(result.as_game()):
        raise Refusal(fault[1], fault[0])


def count_matches(change: Change, more: int) -> None:
    change.league.match_count += more
    if more > 0 and change.league.match_count > MAX_MATCHES:
        raise Refusal(f"A league holds at most {MAX_MATCHES:,} matches. Start a new league.")


def append_matches(
    change: Change,
    results: Sequence[Result],
    sources: Sequence[str] = (),
    voids: Sequence[bool] = (),
    submission_key: str = "",
    imported_by: int | None = None,
) -> list[int]:
    """Put checked results last in their days, and return the new matches' ids."""
    if not results:
        return []
    league, ops = change.league, connection.ops
    count_matches(change, len(results) - sum(voids))
    moments = list(_moments(league, results))
    shapes = [result.shape for result in results]
    newest = Match.objects.aggregate(id=Max("id"))["id"] or 0
    shared = {
        "league_id": league.pk,
        "version": 1,
        "submission_key": submission_key,
        "entered_at": ops.adapt_datetimefield_value(timezone.now()),
        "entered_on": change.actor.device,
        "imported_by": imported_by,
    }
    own = ["date", "time", "moment", "shape", "game_id", "weight", "home", "sets", "note"]
    rows = (
        (
            result.date.isoformat(),
            result.time and result.time.isoformat(),
            moments[at],
            shapes[at],
            result.game,
            result.weight,
            result.home,
            write_sets(result.sets),
            result.note,
            sources[at] if sources else "",
            bool(voids and voids[at]),
            *shared.values(),
        )
        for at, result in enumerate(results)
    )
    insert_rows(Match, [*own, "source", "void", *shared], rows)
    added = league.matches.filter(id__gt=newest, moment__gte=min(moments))
    by_moment = dict(added.values_list("moment", "id"))
    ids = [by_moment[moment] for moment in moments]
    write_participants(zip(ids, results, strict=True))
    if len(ids) >= 1000:
        refresh_statistics(
            Match, "id", "league_id", "moment", "void", "entered_on", "submission_key"
        )
        refresh_statistics(Participant, "match_id", "player_id")

    earliest: dict[tuple[str, Any], int] = {}
    for result, shape, moment in zip(results, shapes, moments, strict=True):
        earliest[shape, result.game] = min(moment, earliest.get((shape, result.game), moment))
    for (shape, game), moment in earliest.items():
        change.touch(moment, shape, game)
    return ids


def write_participants(matches: Iterable[tuple[int, Result]]) -> None:
    rows = (
        (match, player, at, place, side.score)
        for match, result in matches
        for at, (side, place) in enumerate(
            zip(result.sides, places_by([side.place for side in result.sides]), strict=True)
        )
        for player in side.players
    )
    insert_rows(Participant, ["match_id", "player_id", "side", "place", "score"], rows)


def _moments(league: League, results: Sequence[Result]) -> Iterator[int]:
    days = [result.date for result in results]
    span = league.matches.filter(
        moment__gte=moment_of(min(days)), moment__lt=moment_of(max(days)) + MOMENTS_A_DAY
    )
    last = dict(span.values_list("date").annotate(last=Max("moment")))
    for day in days:
        last[day] = last.get(day, moment_of(day)) + 1
        yield last[day]
