"""What correcting a match would do."""

from collections.abc import Iterable, Iterator

from leagues.core import log
from leagues.core.results import Result, check_ratable
from leagues.models import Match
from leagues.standings.queries.previews import Preview, preview_of
from ratings.engine import LogItem, in_order
from ratings.systems.base import RatedMatch


def preview_correction(match: Match, result: Result | None, moment: int | None = None) -> Preview:
    """If the match had this result, or for None did not count. A moment moves it."""
    league = match.league
    new_moment = moment or match.moment
    replacement = []
    if result and result.is_rated:
        check_ratable(league.rating_system, result.as_rated_match())
        replacement.append(result.as_rated_match(match.pk, new_moment))
    since = min(new_moment, match.moment)
    other_items = _without(match, log.items(league.overall_board(), since))
    preview = preview_of(league, in_order(replacement, other_items), since)
    return preview._replace(results={match.pk: result})


def _without(match: Match, items: Iterable[LogItem]) -> Iterator[LogItem]:
    for item in items:
        if isinstance(item, RatedMatch) and item.id == match.pk:
            continue
        yield item
