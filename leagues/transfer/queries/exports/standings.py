"""standings.csv and standings.json: everyone who has played, with all-time records."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from leagues.models import League
from leagues.standings.queries.ranking import Unranked
from leagues.standings.queries.table import board_table
from ratings.engine import ranked


class StandingRow(NamedTuple):
    """Its fields are the file's columns."""

    rank: int | None  # only guests go unranked here
    player: str
    rating: float
    games: int
    wins: int
    draws: int
    losses: int
    peak: float
    status: str
    leaderboard_rank: int | None


def all_time_standings(league: League) -> list[StandingRow]:
    table = board_table(league, league.overall_board())
    standings = [row for row in table.rows if not row.is_withheld]
    members = [standing for standing in standings if standing.unranked_because != Unranked.GUEST]
    rank_by_player = {member.id: rank for rank, member in ranked(members, attrgetter("rating"))}
    rows = []
    for standing in standings:
        row = StandingRow(
            rank=rank_by_player.get(standing.id),
            player=standing.name,
            rating=standing.rating,
            games=standing.state.games,
            wins=standing.snapshot.wins,
            draws=standing.snapshot.draws,
            losses=standing.snapshot.losses,
            peak=standing.snapshot.peak,
            status=standing.status or "active",
            leaderboard_rank=standing.rank,
        )
        rows.append(row)
    return rows


def standings_rows(league: League) -> list[Sequence[Any]]:
    return [StandingRow._fields, *all_time_standings(league)]


def standings_json(league: League) -> dict[str, Any]:
    standings = [row._asdict() for row in all_time_standings(league)]
    return {"league": league.name, "system": league.system, "standings": standings}
