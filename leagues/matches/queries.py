"""What correcting a match would do."""

from leagues.core import log
from leagues.core.results import Result, check_ratable
from leagues.models import Match
from leagues.standings.queries.previews import Preview, preview_of
from ratings.engine import in_order
from ratings.systems.base import RatedMatch


def preview_correction(match: Match, result: Result | None, moment: int | None = None) -> Preview:
    """If the match had this result, or for None did not count. A moment moves it."""
    league, board = match.league, match.league.overall_board()
    if result:
        check_ratable(league.rating_system, result.as_rated_match())
    moment = moment or match.moment
    since = min(moment, match.moment)
    others = (
        e for e in log.items(board, since) if not (isinstance(e, RatedMatch) and e.id == match.pk)
    )
    items = in_order([result.as_rated_match(match.pk, moment)] if result else [], others)
    return preview_of(league, items, since)
