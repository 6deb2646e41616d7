"""Read the match log, in the forms that the rating engine and the services take."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from operator import itemgetter
from typing import Any

from django.db.models import QuerySet

from leagues.core.endings import Ending
from leagues.core.remembered_roster import Roster, roster_of, seed_of
from leagues.core.results import Result, Side, read_sets, scores_decide
from leagues.models import Board, League, Match, Season
from leagues.models.match import MatchQuerySet
from ratings.database import batches, fetch_all, marks
from ratings.engine import BoardHistory, BoardRater, LogItem, SeasonStart, in_order, moments
from ratings.prepared import prepared
from ratings.systems.base import PlayerSeed, RatedMatch

CHUNK = 2000
USUAL_AFTER = 3  # this many matches in a row of one shape make it the league's usual one

# A match's participants are always written side by side, so id order is side order. Reading costs
# by the column, so a side's match, number and place come as one key, as digits in this base.
_BASE = 2**15  # above any small integer
_SEATS = f"""
    SELECT (match_id * {_BASE} + side) * {_BASE} + place, player_id, score FROM leagues_participant
    WHERE match_id {{}} ORDER BY id
"""

StoredSides = tuple[list[list[int]], list[int], list[float | None]]  # players, places and scores


@prepared
def _boards(league_id: int) -> QuerySet[Board]:
    return Board.objects.filter(league=league_id).order_by("id")


def boards_of(league: League) -> list[Board]:
    boards = _boards(league.pk)
    for board in boards:
        board.league = league
    return boards


@prepared
def _seasons(league_id: int) -> QuerySet[Season]:
    return Season.objects.filter(league=league_id).order_by("start")


def seasons_of(league: League) -> list[Season]:
    seasons = _seasons(league.pk)
    for season in seasons:
        season.league = league
    return seasons


@prepared
def matches_by_id(ids: list[int]) -> MatchQuerySet:
    """The newest first. Given the league too, SQLite might read its whole log."""
    return Match.objects.filter(pk__in=ids).newest_first()


def has_other_endings(league: League) -> bool:
    """Than simply played. Without them, the history has every match that counts."""
    query = "SELECT 1 FROM leagues_match WHERE league_id = %s AND NOT (ending = 'played') LIMIT 1"
    return bool(fetch_all(query, [league.pk]))


def latest_played_by(board: Board, player: int, before: int | None, most: int) -> list[int]:
    """The ids of a player's latest `most` rated matches, and of as many unrated ones."""
    rated = history(board.league, board).match_ids(player, before, most)
    return rated + latest_unrated(board, player, before, most)


def latest_unrated(
    board: Board, player: int, before: int | None, most: int, against: int | None = None
) -> list[int]:
    if not has_other_endings(board.league):
        return []
    unrated = Match.objects.on_board(board).unrated()
    return unrated.played_by(player, against).newest_ids(before, most)


def candidates_for_page(board: Board, player: int, before: int | None, most: int) -> MatchQuerySet:
    """A player's latest `most` matches of each state, to be filtered and sorted."""
    ids = latest_played_by(board, player, before, most)
    theirs = Match.objects.taken_by(board).played_by(player)
    for others in theirs.filter(void=True), theirs.waiting():
        ids += others.newest_ids(before, most)
    return Match.objects.filter(pk__in=ids)


def rater(league: League, board: Board) -> BoardRater:
    return rater_with(league, board, roster_of(league), seasons_of(league))


def rater_with(
    league: League, board: Board, roster: Roster, seasons: Iterable[Season]
) -> BoardRater:
    """For a caller that has read those already."""
    return BoardRater(board.pk, league.rating_system, roster.seeds, season_starts(seasons))


def history(league: League, board: Board) -> BoardHistory:
    return BoardHistory(board.pk, league.rating_system)


def seeds(league: League) -> dict[Any, PlayerSeed]:
    """What is known of players before their first match, where there is anything."""
    return roster_of(league).seeds.copy()


def seed_from(league: League, details: Mapping[str, Any]) -> PlayerSeed:
    return seed_of(details, league.starting_rating)


def items(
    board: Board, since: int = moments.BEGINNING, seasons: Iterable[Season] | None = None
) -> Iterator[LogItem]:
    """A board's matches and the league's seasons, in order."""
    starts = season_starts(seasons_of(board.league) if seasons is None else seasons)
    later_starts = [start for start in starts if start.moment >= since]
    return in_order(rated_matches(board, since), later_starts)


def end_of_present(league: League, seasons: Iterable[Season] | None = None) -> int | None:
    """The start of the first season to come, if any. From there on, history lies ahead."""
    today = league.today()
    for season in seasons_of(league) if seasons is None else seasons:
        if season.start > today:
            return moments.start_of(season.start)
    return None


def up_to_now(league: League, log_items: Iterable[LogItem]) -> Iterator[LogItem]:
    """Without the starts of seasons to come."""
    tomorrow = moments.end_of(league.today())
    for item in log_items:
        if isinstance(item, RatedMatch) or item.moment < tomorrow:
            yield item


def season_starts(seasons: Iterable[Season]) -> list[SeasonStart]:
    return [season_start(season.start, season.pull) for season in seasons]


def season_start(day: dt.date, pull_percent: int) -> SeasonStart:
    return SeasonStart(moments.start_of(day), pull_percent / 100)


def rated_matches(board: Board, since: int = moments.BEGINNING) -> Iterator[RatedMatch]:
    """In order, read as tuples a chunk at a time so that memory stays flat."""
    matches = Match.objects.on_board(board).rated().oldest_first()
    rows = matches.values_list("id", "moment", "weight", "home", "ending", "overrules_scores")
    while True:
        chunk = fetch_all(*rows.filter(moment__gte=since)[:CHUNK].query.sql_with_params())
        sides = _sides_of(list(map(itemgetter(0), chunk)))
        for pk, moment, weight, home, ending, overrules_scores in chunk:
            players, places, scores = sides[pk]
            if not scores_decide(ending, overrules_scores):
                scores = [None] * len(players)
            day = moments.day_number_of(moment)
            fields = players, places, scores, weight, home, day, pk, moment
            yield tuple.__new__(RatedMatch, fields)  # twice as quick as calling it
        if len(chunk) < CHUNK:
            return
        since = moments.just_after(moment)


def _sides_of(match_ids: Collection[int]) -> dict[int, StoredSides]:
    sides_by_match: dict[int, StoredSides] = defaultdict(lambda: ([], [], []))
    current_key = None
    side: list[int] = []
    for key, player, score in _seats_in(match_ids):
        if key == current_key:
            side.append(player)
            continue
        current_key = key
        side = [player]
        sides, places, scores = sides_by_match[key // (_BASE * _BASE)]
        sides.append(side)
        places.append(key % _BASE)
        scores.append(score)
    return sides_by_match


def players_by_side(match_ids: Collection[int]) -> dict[int, list[list[int]]]:
    """By match. It is far quicker than reading their whole results."""
    stored_sides = _sides_of(match_ids)
    players_by_match = {}
    for pk in match_ids:
        players_by_match[pk], _, _ = stored_sides[pk]
    return players_by_match


def _seats_in(match_ids: Collection[int]) -> list[tuple[Any, ...]]:
    """A log's ids mostly run in order, and a range is far cheaper to ask for than a long list."""
    seats = []
    for batch in batches(sorted(set(match_ids)), CHUNK):
        condition, values = f"IN ({marks(batch)})", batch
        if batch[-1] - batch[0] < 2 * len(batch):
            condition, values = "BETWEEN %s AND %s", [batch[0], batch[-1]]
        seats += fetch_all(_SEATS.format(condition), values)
    return seats


def results(matches: Collection[Match]) -> dict[int, Result]:
    """By match id, in the order given."""
    stored_sides = _sides_of([match.pk for match in matches])
    results_by_id = {}
    for match in matches:
        sides = []
        for players, place, score in zip(*stored_sides[match.pk], strict=True):
            sides.append(Side(tuple(players), place, score))
        results_by_id[match.pk] = Result(
            date=match.date,
            sides=tuple(sides),
            weight=match.weight,
            home=match.home,
            sets=read_sets(match.sets),
            note=match.note,
            time=match.time,
            game=match.game_id,
            ending=Ending(match.ending),
            overrules_scores=match.overrules_scores,
        )
    return results_by_id


def result_of(match: Match) -> Result:
    return results([match])[match.pk]


def event_values(result: Result, void: bool) -> dict[str, Any]:
    """A match as its events hold it."""
    return result.as_json() | {"void": void}


@prepared
def _last_moment(league_id: int, start: int, end: int) -> Iterable[tuple[int]]:
    matches = Match.objects.filter(league=league_id).between(start, end)
    return matches.newest_first().values_list("moment")[:1]


def next_moment(league: League, day: dt.date) -> int:
    """Where a match goes to be the last of its day."""
    for (last,) in _last_moment(league.pk, moments.start_of(day), moments.end_of(day)):
        return moments.just_after(last)
    return moments.first_in(day)


def follows(match: Match) -> int:
    """The match just before this one on its day, or 0 if it is the first."""
    earlier = match.league.matches.on_day(match.date).filter(moment__lt=match.moment)
    return earlier.newest_first().values_list("id", flat=True).first() or 0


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
        return moments.first_in(day)
    earlier = match.league.matches.on_day(day).exclude(pk=match.pk).filter(pk=other).first()
    if earlier is None:
        return None
    return moments.just_after(earlier.moment)


@prepared
def _last_rated_moment(league_id: int, before: int) -> Iterable[tuple[int]]:
    matches = Match.objects.filter(league=league_id, moment__lt=before).rated()
    return matches.newest_first().values_list("moment")[:1]


def latest_rated_moment(league: League, before: int | None = None) -> int | None:
    for (moment,) in _last_rated_moment(league.pk, before or moments.END):
        return moment
    return None


def latest_date(league: League, before: int | None = None) -> dt.date | None:
    """Of a rated match."""
    moment = latest_rated_moment(league, before)
    return None if moment is None else moments.date_of(moment)


def usual_result(league: League) -> Result | None:
    """The latest match, if the last few were all of its shape."""
    latest = list(league.matches.rated().newest_first()[:USUAL_AFTER])
    shapes = {match.shape for match in latest}
    if len(shapes) != 1:
        return None
    return result_of(latest[0])
