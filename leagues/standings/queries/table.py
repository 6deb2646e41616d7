"""A board's leaderboard, now or as it stood on a date."""

import datetime as dt
from collections.abc import Collection, Iterable, Set
from typing import Any

from leagues.core import log
from leagues.core.remembered_roster import Roster, roster_of
from leagues.core.sports import Sport
from leagues.core.tags import has_tag
from leagues.models import Board, League, Season
from leagues.standings.queries.members import statuses_on
from leagues.standings.queries.ranking import Ranking, Unranked
from leagues.standings.queries.rows import Opening, RecordStyle, Snapshots, Table
from ratings.engine import BoardRater, RatingSnapshot, moments
from ratings.systems.base import System

RECENT_DAYS = 7


def board_table(league: League, board: Board, on: dt.date | None = None, tag: str = "") -> Table:
    """With a tag, it has only those players, ranked among themselves."""
    seasons = log.seasons_of(league)
    rater = log.rater(league, board, seasons)
    season, next_season = _around(seasons, on or league.today())
    before = None
    if on:
        before = moments.end_of(on)
    elif next_season:  # what its start will do is stored already
        before = moments.start_of(next_season.start)
    snapshots = rater.standings(before)
    latest = last_played(snapshots) if board.is_overall else log.latest_date(league, before)
    opening = opening_of(rater, season)
    table = table_from_snapshots(league, snapshots, latest, season, opening, on, tag)
    table.next_season = next_season
    table.rater = rater
    table.style = _style_of(table.snapshots.values(), league.sport_of(board))
    return table


def last_played(snapshots: Snapshots) -> dt.date | None:
    day = max([snapshot.last_played for snapshot in snapshots.values()], default=None)
    return None if day is None else dt.date.fromordinal(day)


def seasons_around(league: League, day: dt.date) -> tuple[Season | None, Season | None]:
    """The season that a day is in, and the one after."""
    return _around(league.seasons.all(), day)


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
    tag: str = "",
) -> Table:
    """Results count from the season's `opening`. `latest` is the date of the latest match.

    In a preview, a player who is not stored yet has their name in place of an id.
    """
    system, roster = league.rating_system, roster_of(league)
    day = (latest or league.today()).toordinal()
    left_out = _left_out(league, roster, snapshots, season, day, on)
    if tag:
        snapshots = _with_tag(roster, snapshots, tag)
    top = league.top_shown if league.is_for_public else 0
    ranking = Ranking(_ratings(system, snapshots, day), _by_name(roster, snapshots), left_out, top)
    fewest = _fewest_matches(league, season, on)
    table = Table(system, roster, snapshots, opening, ranking, day, fewest, latest, season)
    table.tag = roster.tags.spelt(tag)
    return table


def _left_out(
    league: League,
    roster: Roster,
    snapshots: Snapshots,
    season: Season | None,
    day: int,
    on: dt.date | None,
) -> dict[Unranked, Set[Any]]:
    def not_seen_since(first_day: int) -> set[Any]:
        return {each.player for each in snapshots.values() if each.last_played < first_day}

    statuses = statuses_on(league, roster, on)
    left_out: dict[Unranked, Set[Any]] = {
        Unranked.GUEST: statuses.guests,
        Unranked.LEFT: statuses.leavers,
        Unranked.INACTIVE: not_seen_since(_inactive_before(league, season, day, on)),
    }
    if fewest := _fewest_matches(league, season, on):  # on the board, in any season
        too_few = {each.player for each in snapshots.values() if each.played < fewest}
        left_out[Unranked.TOO_FEW_MATCHES] = too_few
    if season:
        absent = not_seen_since(season.start.toordinal())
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
    stored = [player for player in roster.ids_by_name if player in snapshots]
    if len(stored) == len(snapshots):
        return stored
    return sorted(snapshots, key=lambda player: roster.names.get(player, player).casefold())


def _style_of(careers: Collection[RatingSnapshot], sport: Sport) -> RecordStyle:
    """The sport's usual way to give a record, as far as it suits what has been played."""
    if sport.has_many_players and any(map(_has_come_third_or_lower, careers)):
        return RecordStyle.PLACES
    if not sport.has_draws and not any(career.draws for career in careers):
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


def add_movement(table: Table, players: Iterable[int]) -> None:
    """Fill in how these players' ratings moved in the week up to the latest match."""
    if not table.latest or not table.rater:
        return
    first_day = table.latest - dt.timedelta(days=RECENT_DAYS - 1)
    if table.season:
        first_day = max(first_day, table.season.start)
    snapshots, ordinal = table.snapshots, first_day.toordinal()
    moved = [player for player in players if snapshots[player].last_played >= ordinal]
    states = table.rater.states(moved, moments.first_in(first_day), table.latest)
    for player, state in states.items():
        table.movements[player] = table.ranking.ratings[player] - table.system.rating(state)
