"""What correcting, voiding or restoring matches would do."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from operator import attrgetter

from leagues.core import log
from leagues.core.results import Result, check_ratable
from leagues.models import League, Match
from leagues.standings.queries.previews import Preview, preview_of
from ratings.engine import LogItem, in_order
from ratings.systems.base import RatedMatch


def preview_correction(match: Match, result: Result | None, moment: int | None = None) -> Preview:
    """If the match had this result, or for None did not count. A moment moves it."""
    return preview_results(match.league, {match: result}, moment)


def preview_results(
    league: League, results: Mapping[Match, Result | None], moved_to: int | None = None
) -> Preview:
    """The same, for one match or more."""
    replacements = []
    for match, result in results.items():
        if result and result.is_rated:
            check_ratable(league.rating_system, result.as_rated_match())
            replacements.append(result.as_rated_match(match.pk, moved_to or match.moment))
    replacements.sort(key=attrgetter("moment"))
    since = min(min(match.moment, moved_to or match.moment) for match in results)
    by_id = {match.pk: result for match, result in results.items()}
    other_items = _without(by_id, log.items(league.overall_board(), since))
    preview = preview_of(league, in_order(replacements, other_items), since)
    return preview._replace(results=by_id)


def _without(match_ids: Collection[int], items: Iterable[LogItem]) -> Iterator[LogItem]:
    for item in items:
        if isinstance(item, RatedMatch) and item.id in match_ids:
            continue
        yield item
