"""A board's leaderboard, now or as it stood on a date."""

import datetime as dt
from collections.abc import Collection, Iterable, Set
from operator import attrgetter
from typing import Any, NamedTuple

from leagues.core import log
from leagues.core.names import alphabetical
from leagues.core.remembered_roster import Roster, roster_of
from leagues.core.sports import Sport
from leagues.core.tags import has_tag
from leagues.models import Board, League, Season
from leagues.standings.queries.members import Statuses, statuses_on
from leagues.standings.queries.ranking import Ranking, Unranked
from leagues.standings.queries.rows import Opening, RecordStyle, Table
from ratings.engine import BoardRater, RatingSnapshot, Snapshots, moments
from ratings.memo import Memo
from ratings.systems.base import System

RANKINGS_REMEMBERED = 8  # in each process


def board_table(league: League, board: Board, on: dt.date | None = None, tag: str = "") -> Table:
    """With a tag, it has only those players, ranked among themselves."""
    roster, seasons = roster_of(league), log.seasons_of(league)
    rater = log.rater_with(league, board, roster, seasons)
    season, next_season = _around(seasons, on or league.today())
    before = None
    if on:
        before = moments.end_of(on)
    elif next_season:  # what its start will do is stored already
        before = moments.start_of(next_season.start)
    snapshots = rater.standings(before)
    latest = last_played(snapshots) if board.is_overall else log.latest_date(league, before)
    rules = _rules_of(league, latest, season, on)._replace(tag=tag)
    ranking = _remembered_ranking(league, roster, snapshots, rules)
    if tag:
        snapshots = {player: snapshots[player] for player in ranking.ratings}
    return Table(
        system=rater.system,
        roster=roster,
        snapshots=snapshots,
        opening=opening_of(rater, season),
        ranking=ranking,
        day=rules.day,
        fewest_matches=rules.fewest_matches,
        latest=latest,
        season=season,
        next_season=next_season,
        rater=rater,
        style=_style_of(snapshots.values(), league.sport_of(board)),
        tag=roster.tags.spelt(tag),
    )


def last_played(snapshots: Snapshots) -> dt.date | None:
    day = max(map(attrgetter("last_played"), snapshots.values()), default=None)
    return None if day is None else dt.date.fromordinal(day)


def seasons_around(league: League, day: dt.date) -> tuple[Season | None, Season | None]:
    """The season that a day is in, and the one after."""
    return _around(log.seasons_of(league), day)


def _around(seasons: Iterable[Season], day: dt.date) -> tuple[Season | None, Season | None]:
    current = None
    for season in seasons:
        if season.start > day:
            return current, season
        current = season
    return current, None


def opening_of(rater: BoardRater, season: Season | None) -> Opening:
    def opening(players: Collection[Any]) -> Snapshots:
        if season is None:
            return {}
        stored = [player for player in players if isinstance(player, int)]
        return rater.standings(moments.first_in(season.start), stored)

    return opening


def table_from_snapshots(
    league: League,
    snapshots: Snapshots,
    latest: dt.date | None,
    season: Season | None,
    opening: Opening,
    on: dt.date | None = None,
) -> Table:
    """Results count from the season's `opening`. `latest` is the date of the latest match.

    In a preview, a player who is not stored yet has their name in place of an id.
    """
    roster, rules = roster_of(league), _rules_of(league, latest, season, on)
    ranking = _ranking(league, roster, snapshots, rules)
    table = Table(
        league.rating_system, roster, snapshots, opening, ranking, rules.day, rules.fewest_matches
    )
    table.latest, table.season = latest, season
    return table


class RankingRules(NamedTuple):
    on: dt.date | None
    day: int  # this and the other days are ordinals
    inactive_before: int
    fewest_matches: int  # on the board, in any season
    season_start: int
    top: int
    tag: str = ""


def _rules_of(
    league: League, latest: dt.date | None, season: Season | None, on: dt.date | None
) -> RankingRules:
    day = (latest or league.today()).toordinal()
    return RankingRules(
        on=on,
        day=day,
        inactive_before=_inactive_before(league, season, day, on),
        fewest_matches=_fewest_matches(league, season, on),
        season_start=season.start.toordinal() if season else 0,
        top=league.top_shown if league.is_for_public else 0,
    )


def _ranking(league: League, roster: Roster, snapshots: Snapshots, rules: RankingRules) -> Ranking:
    left_out = _left_out(snapshots, statuses_on(league, roster, rules.on), rules)
    if rules.tag:
        snapshots = _with_tag(roster, snapshots, rules.tag)
    ratings = _ratings(league.rating_system, snapshots, rules.day)
    return Ranking(ratings, _by_name(roster, snapshots), left_out, rules.top)


_rankings: Memo[tuple[Snapshots, Ranking]] = Memo(RANKINGS_REMEMBERED)


def _remembered_ranking(
    league: League, roster: Roster, snapshots: Snapshots, rules: RankingRules
) -> Ranking:
    """Shared snapshots and rosters stay the very same objects until they change."""
    key = id(snapshots), roster, rules
    kept = _rankings.get(key)
    if kept is None:
        # Holding the snapshots keeps their id from being used again.
        kept = snapshots, _ranking(league, roster, snapshots, rules)
        _rankings.keep(key, kept)
    _, ranking = kept
    return ranking


def _left_out(
    snapshots: Snapshots, statuses: Statuses, rules: RankingRules
) -> dict[Unranked, Set[Any]]:
    def not_seen_since(first_day: int) -> set[Any]:
        return {each.player for each in snapshots.values() if each.last_played < first_day}

    left_out: dict[Unranked, Set[Any]] = {
        Unranked.GUEST: statuses.guests,
        Unranked.LEFT: statuses.leavers,
        Unranked.INACTIVE: not_seen_since(rules.inactive_before),
    }
    if fewest := rules.fewest_matches:
        too_few = {each.player for each in snapshots.values() if each.played < fewest}
        left_out[Unranked.TOO_FEW_MATCHES] = too_few
    if rules.season_start:
        absent = not_seen_since(rules.season_start)
        if len(absent) < len(snapshots):  # until someone has played in it, nobody is left out
            left_out[Unranked.NOT_THIS_SEASON] = absent
    return left_out


def _with_tag(roster: Roster, snapshots: Snapshots, tag: str) -> Snapshots:
    members = roster.members
    tagged = [player for player in members if has_tag(members[player].tags, tag)]
    return {player: snapshots[player] for player in tagged if player in snapshots}


def _ratings(system: System, snapshots: Snapshots, day: int) -> dict[Any, float]:
    if not system.time_moves_ratings:
        return {player: snapshot.rating for player, snapshot in snapshots.items()}
    states = {player: system.on_day(snapshot.state, day) for player, snapshot in snapshots.items()}
    return {player: system.rating(state) for player, state in states.items()}


def _by_name(roster: Roster, snapshots: Snapshots) -> list[Any]:
    stored = list(filter(snapshots.__contains__, roster.ids_by_name))
    if len(stored) == len(snapshots):
        return stored
    return sorted(snapshots, key=lambda player: alphabetical(str(roster.names.get(player, player))))


def _style_of(careers: Collection[RatingSnapshot], sport: Sport) -> RecordStyle:
    """The sport's usual way to give a record, as far as it suits what has been played."""
    if sport.has_many_players and any(map(_has_come_third_or_lower, careers)):
        return RecordStyle.PLACES
    if not sport.has_draws and not any(map(attrgetter("draws"), careers)):
        return RecordStyle.WINS_LOSSES
    return RecordStyle.WINS_DRAWS_LOSSES


def _has_come_third_or_lower(career: RatingSnapshot) -> bool:
    return career.place_total > career.wins + career.draws + 2 * career.losses


def _fewest_matches(league: League, season: Season | None, on: dt.date | None) -> int:
    if on and season and season.fewest_matches is not None:
        return season.fewest_matches
    return league.fewest_matches


def _inactive_before(league: League, season: Season | None, day: int, on: dt.date | None) -> int:
    """The day, as an ordinal, before which a last match makes a player inactive."""
    days = league.inactive_after
    if on and season and season.inactive_after is not None:
        days = season.inactive_after
    if not days:
        return 0
    return day - days
