"""Read the match log, in the forms that the rating engine and the services take."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from django.db.models import Max, Q

from leagues.core.endings import Ending
from leagues.core.results import Result, Side, read_sets, scores_decide
from leagues.models import Board, League, Match, Participant, Player
from ratings.engine import BoardHistory, BoardRater, LogItem, SeasonStart, in_order, moments
from ratings.systems.base import PlayerSeed, RatedMatch

CHUNK = 2000
USUAL_AFTER = 3  # this many matches in a row of one shape make it the league's usual one

StoredSide = tuple[list[int], int, float | None]  # players, place and score


def rater(league: League, board: Board) -> BoardRater:
    return BoardRater(board.pk, league.rating_system, seeds(league))


def history(league: League, board: Board) -> BoardHistory:
    return BoardHistory(board.pk, league.rating_system)


def seeds(league: League) -> dict[Any, PlayerSeed]:
    """What is known of players before their first match, where there is anything."""
    players = Player.objects.filter(league=league).exclude(
        starting_rating=None, birth_year=None, earlier_games=0, reached_2400=False
    )
    rows = players.values("id", "starting_rating", "birth_year", "earlier_games", "reached_2400")
    return {row["id"]: seed_from(league, row) for row in rows}


def seed_from(league: League, details: Mapping[str, Any]) -> PlayerSeed:
    lead = 0.0
    if details.get("starting_rating") is not None:
        lead = details["starting_rating"] - league.starting_rating
    return PlayerSeed(
        lead=lead,
        birth_year=details.get("birth_year") or 0,
        earlier_games=details.get("earlier_games", 0),
        reached_2400=details.get("reached_2400", False),
    )


def items(board: Board, since: int = moments.BEGINNING) -> Iterator[LogItem]:
    """A board's matches and the league's seasons, in order."""
    starts = [season_start(season.start, season.pull) for season in board.league.seasons.all()]
    later_starts = [start for start in starts if start.moment >= since]
    return in_order(rated_matches(board, since), later_starts)


def end_of_present(league: League) -> int | None:
    """The start of the first season to come, if any. From there on, history lies ahead."""
    prepared = league.seasons.filter(start__gt=league.today()).first()
    if prepared is None:
        return None
    return moments.start_of(prepared.start)


def up_to_now(league: League, log_items: Iterable[LogItem]) -> Iterator[LogItem]:
    """Without the starts of seasons to come."""
    tomorrow = moments.end_of(league.today())
    for item in log_items:
        if isinstance(item, RatedMatch) or item.moment < tomorrow:
            yield item


def season_start(day: dt.date, pull_percent: int) -> SeasonStart:
    return SeasonStart(moments.start_of(day), pull_percent / 100)


def rated_matches(board: Board, since: int = moments.BEGINNING) -> Iterator[RatedMatch]:
    """In order, read as tuples a chunk at a time so that memory stays flat."""
    matches = Match.objects.on_board(board).rated().oldest_first()
    rows = matches.values_list("id", "moment", "weight", "home", "ending", "overrules_scores")
    while True:
        chunk = list(rows.filter(moment__gte=since)[:CHUNK])
        sides = _sides_of([pk for pk, *_ in chunk])
        for pk, moment, weight, home, ending, overrules_scores in chunk:
            players, places, scores = zip(*sides[pk], strict=True)
            if not scores_decide(ending, overrules_scores):
                scores = (None,) * len(players)
            day = moments.day_number_of(moment)
            yield RatedMatch(players, places, scores, weight, home, day, pk, moment)
        if len(chunk) < CHUNK:
            return
        since = moments.just_after(moment)


def _sides_of(match_ids: Collection[int]) -> dict[int, list[StoredSide]]:
    sides_by_match: dict[int, list[StoredSide]] = defaultdict(list)
    # A match's participants are always written side by side, so id order is side order.
    participants = Participant.objects.filter(_in_matches(match_ids)).order_by("id")
    rows = participants.values_list("match", "side", "player", "place", "score")
    for match, side, player, place, score in rows:
        sides = sides_by_match[match]
        if side < len(sides):
            team_mates, _, _ = sides[side]
            team_mates.append(player)
        else:
            sides.append(([player], place, score))
    return sides_by_match


def players_by_side(match_ids: Collection[int]) -> dict[int, list[list[int]]]:
    """By match. It is far quicker than reading their whole results."""
    stored_sides = _sides_of(match_ids)
    return {pk: [players for players, _, _ in stored_sides[pk]] for pk in match_ids}


def _in_matches(match_ids: Collection[int]) -> Q:
    """A log's ids mostly run in order, and a range is far cheaper to ask for than a long list."""
    lowest = min(match_ids, default=0)
    highest = max(match_ids, default=0)
    if highest - lowest < 2 * len(match_ids):
        return Q(match__id__range=(lowest, highest))
    return Q(match__in=match_ids)


def results(matches: Collection[Match]) -> dict[int, Result]:
    """By match id, in the order given."""
    stored_sides = _sides_of([match.pk for match in matches])
    results_by_id = {}
    for match in matches:
        sides = []
        for players, place, score in stored_sides[match.pk]:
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


def next_moment(league: League, day: dt.date) -> int:
    """Where a match goes to be the last of its day."""
    last: int | None = league.matches.on_day(day).aggregate(last=Max("moment"))["last"]
    return moments.just_after(last or moments.start_of(day))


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


def latest_date(league: League, before: int | None = None) -> dt.date | None:
    """Of a rated match."""
    matches = league.matches.rated().newest_first()
    if before is not None:
        matches = matches.filter(moment__lt=before)
    return matches.values_list("date", flat=True).first()


def usual_result(league: League) -> Result | None:
    """The latest match, if the last few were all of its shape."""
    latest = list(league.matches.rated().newest_first()[:USUAL_AFTER])
    shapes = {match.shape for match in latest}
    if len(shapes) != 1:
        return None
    return result_of(latest[0])
