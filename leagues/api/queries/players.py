"""Players and the leaderboard, as the API gives them."""

from operator import attrgetter

from leagues.api.errors import UnknownName
from leagues.api.queries.finding import MOST_SUGGESTED, day_of_table, find_board
from leagues.api.queries.matches import Reply
from leagues.api.queries.paging import cut
from leagues.api.schemas.common import Paging
from leagues.api.schemas.players import HistoryFilter, StandingsFilter
from leagues.core import log, roster
from leagues.core.tags import stored_tags
from leagues.models import Board, League, Player
from leagues.standings.queries.rows import TableRow
from leagues.standings.queries.table import board_table
from ratings.engine import RatingSnapshot


def player_page(league: League, paging: Paging) -> Reply:
    """In the order in which they were added."""
    players = league.players.current().filter(pk__gt=paging.position).order_by("id")
    shown, following = cut(players[: paging.limit + 1], paging, attrgetter("pk"))
    return {"items": player_replies(league, shown), "next": following}


def player_replies(league: League, players: list[Player]) -> list[Reply]:
    in_public = {player.pk: player.name for player in players}
    if league.shortens_names or any(player.public_name for player in players):
        in_public = roster.names_in_public(league)
    replies = []
    for player in players:
        replies.append(
            {
                "id": player.pk,
                "name": in_public[player.pk] if league.is_for_public else player.name,
                "public_name": player.public_name or None,
                "shown_as": in_public[player.pk],
                "starting_rating": player.starting_rating,
                "tags": stored_tags(player.tags),
                "is_guest": player.is_guest,
                "archived": player.archived,
            }
        )
    return replies


def player_with_history(
    league: League, boards: list[Board], player: Player, wanted: HistoryFilter
) -> Reply:
    board = find_board(boards, wanted.board)
    ends = [end for end in (wanted.position, log.end_of_present(league)) if end]
    before = min(ends, default=None)
    snapshots = log.history(league, board).steps(player.pk, before, wanted.limit + 1)
    shown, following = cut(snapshots, wanted, attrgetter("moment"))
    steps = [_step(snapshot) for snapshot in shown]
    row = board_table(league, board).row(player.pk)
    [reply] = player_replies(league, [player])
    return reply | {"rating": row and row.rating, "history": {"items": steps, "next": following}}


def _step(snapshot: RatingSnapshot) -> Reply:
    return {
        "date": snapshot.date,
        "match": snapshot.match,
        "before": snapshot.before,
        "after": snapshot.rating,
        "change": snapshot.change,
    }


def standings_page(league: League, boards: list[Board], wanted: StandingsFilter) -> Reply:
    """Those who are ranked, and then the rest."""
    board = find_board(boards, wanted.board)
    day = day_of_table(league, wanted.season, wanted.on)
    table = board_table(league, board, day, wanted.tag or "")
    if wanted.tag and table.tag not in table.tags:
        suggestions = table.tags[:MOST_SUGGESTED]
        raise UnknownName("No player has that tag.", "tag", "tag_unknown", suggestions)
    rows = table.listed
    end = wanted.position + wanted.limit
    return {
        "league": league.name,
        "board": board.name,
        "season": table.season and table.season.name,
        "items": [_standing(row) for row in rows[wanted.position : end]],
        "next": str(end) if end < len(rows) else None,
    }


def _standing(row: TableRow) -> Reply:
    return {
        "rank": row.rank,
        "id": row.id,
        "name": row.name,
        "rating": row.rating,
        "provisional": row.provisional,
        "games": row.games,
        "wins": row.wins,
        "draws": row.draws,
        "losses": row.losses,
        "last_played": row.last_played,
        "unranked_because": row.unranked_because,
    }
