"""A board's leaderboard, now or as it stood on a date."""

import datetime as dt
from collections.abc import Mapping
from operator import attrgetter
from typing import Any, NamedTuple

from leagues.core import log
from leagues.core.sports import Sport
from leagues.core.tags import Tags, has_tag
from leagues.models import Board, League, Season
from leagues.standings.queries.members import Member, members_on
from leagues.standings.queries.rows import RecordStyle, Table, TableRow, Unranked
from ratings.engine import BoardHistory, RatingSnapshot, best_first, moments, ranked
from ratings.systems.base import System

RECENT_DAYS = 7


def board_table(league: League, board: Board, on: dt.date | None = None, tag: str = "") -> Table:
    """With a tag, it has only those players, ranked among themselves."""
    history = log.history(league, board)
    season, next_season = seasons_around(league, on or league.today())
    before = None
    if on:
        before = moments.end_of(on)
    elif next_season:  # what its start will do is stored already
        before = moments.start_of(next_season.start)
    snapshots = history.latest(before)
    opening = opening_snapshots(history, season)
    latest = log.latest_date(league, before)
    table = table_from_snapshots(league, snapshots, latest, season, opening, on, tag)
    table.next_season = next_season
    _choose_style(table, league.sport_of(board))
    return table


def seasons_around(league: League, day: dt.date) -> tuple[Season | None, Season | None]:
    """The season that a day is in, and the one after."""
    current = None
    for season in league.seasons.all():
        if season.start > day:
            return current, season
        current = season
    return current, None


def opening_snapshots(history: BoardHistory, season: Season | None) -> dict[Any, RatingSnapshot]:
    """How everyone stood as the season started."""
    if season is None:
        return {}
    snapshots = history.at_moments([moments.start_of(season.start)])
    return {snapshot.player: snapshot for snapshot in snapshots}


def table_from_snapshots(
    league: League,
    snapshots: Mapping[Any, RatingSnapshot],
    latest: dt.date | None,
    season: Season | None,
    opening: Mapping[Any, RatingSnapshot],
    on: dt.date | None = None,
    tag: str = "",
) -> Table:
    """Results count from the season's `opening`. `latest` is the date of the latest match.

    In a preview, a player who is not stored yet has their name in place of an id.
    """
    system = league.rating_system
    day = (latest or league.today()).toordinal()
    members = members_on(league, on)
    rules = RankingRules(
        inactive_before=_inactive_before(league, season, day, on),
        fewest_matches=_fewest_matches(league, season, on),
        needs_a_match_this_season=_has_been_played_in(season, snapshots),
    )
    tags = Tags(member.tags for member in members.values())
    table = Table(system, [], latest, season, tag=tags.spelt(tag), tags=tags.in_order())
    table.members = members
    for player, snapshot in snapshots.items():
        member = members.get(player) or Member(player)
        if tag and not has_tag(member.tags, tag):
            continue
        row = _new_row(member.name, snapshot, opening.get(player), system, day)
        rules.apply_to(row, member)
        table.rows.append(row)
    _rank(table)
    if league.is_for_public and league.top_shown:
        _withhold_all_but(table, league.top_shown)
    return table


class RankingRules(NamedTuple):
    inactive_before: int  # a date's ordinal
    fewest_matches: int  # on the board, in any season
    needs_a_match_this_season: bool

    def apply_to(self, row: TableRow, member: Member) -> None:
        snapshot = row.snapshot
        if member.is_guest:
            row.unranked_because = Unranked.GUEST
        elif member.has_left:
            row.unranked_because = Unranked.LEFT
        elif snapshot.last_played < self.inactive_before:
            row.unranked_because = Unranked.INACTIVE
        elif snapshot.played < self.fewest_matches:
            row.unranked_because = Unranked.TOO_FEW_MATCHES
            row.matches_needed = self.fewest_matches - snapshot.played
        elif self.needs_a_match_this_season and not row.games:
            row.unranked_because = Unranked.NOT_THIS_SEASON


def _new_row(
    name: str, snapshot: RatingSnapshot, opening: RatingSnapshot | None, system: System, day: int
) -> TableRow:
    state = system.on_day(snapshot.state, day)
    row = TableRow(
        id=snapshot.player,
        name=name,
        snapshot=snapshot,
        system=system,
        state=state,
        rating=system.rating(state),
        wins=snapshot.wins,
        draws=snapshot.draws,
        losses=snapshot.losses,
        place_total=snapshot.place_total,
    )
    if opening:
        row.wins -= opening.wins
        row.draws -= opening.draws
        row.losses -= opening.losses
        row.place_total -= opening.place_total
        row.opening_rating = opening.rating
    return row


def _rank(table: Table) -> None:
    by_name = sorted(table.rows, key=lambda row: row.name.casefold())
    table.rows = best_first(by_name, attrgetter("rating"))
    for rank, row in ranked(table.ranked, attrgetter("rating")):
        row.rank = rank


def _withhold_all_but(table: Table, top: int) -> None:
    for row in table.rows:
        if row.rank is None or row.rank > top:
            row.is_withheld = True
            row.rank = None


def _choose_style(table: Table, sport: Sport) -> None:
    """The sport's usual way to give a record, as far as it suits what has been played."""
    careers = [row.snapshot for row in table.rows]
    if sport.has_many_players and any(map(_has_come_third_or_lower, careers)):
        table.style = RecordStyle.PLACES
    elif not sport.has_draws and not any(career.draws for career in careers):
        table.style = RecordStyle.WINS_LOSSES
    for row in table.rows:
        row.style = table.style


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


def _has_been_played_in(season: Season | None, snapshots: Mapping[Any, RatingSnapshot]) -> bool:
    first_day = season.start.toordinal() if season else 0
    return any(snapshot.last_played >= first_day for snapshot in snapshots.values())


def add_movement(league: League, board: Board, table: Table, rows: list[TableRow]) -> None:
    """Fill in how these rows' ratings moved in the week up to the latest match."""
    if not table.latest:
        return
    first_day = table.latest - dt.timedelta(days=RECENT_DAYS - 1)
    if table.season:
        first_day = max(first_day, table.season.start)
    moved = {row.id: row for row in rows if row.last_played >= first_day}
    if not moved:
        return
    states = log.rater(league, board).states(
        moved.keys(), moments.first_in(first_day), table.latest
    )
    for player, row in moved.items():
        row.movement = row.rating - table.system.rating(states[player])
