"""Changes that an import, or its undoing, makes to matches that are already there."""

from collections.abc import Collection, Iterable, Iterator
from operator import attrgetter
from typing import NamedTuple

from leagues.core import log
from leagues.core.results import Result
from leagues.models import League, Match
from ratings.database import batches
from ratings.engine import LogItem, in_order
from ratings.systems.base import RatedMatch


class Revision(NamedTuple):
    match: Match
    before: Result
    after: Result
    void: bool
    undoes: int | None = None  # an audit entry
    is_reordered: bool = False  # within its day

    @property
    def moves(self) -> bool:
        return self.is_reordered or self.before.date != self.after.date

    @property
    def is_rated_after(self) -> bool:
        return self.after.is_rated and not self.void


def revised_results(revisions: Iterable[Revision]) -> dict[int, Result | None]:
    """By match, as a preview has them: None for one that would be void."""
    results: dict[int, Result | None] = {}
    for revision in revisions:
        results[revision.match.pk] = None if revision.void else revision.after
    return results


def with_results(league: League, match_ids: Iterable[int]) -> Iterator[tuple[Match, Result]]:
    """In the order given, but for any that is gone."""
    for batch in batches(match_ids):
        matches = Match.objects.in_bulk(batch)
        results = log.results(matches.values())
        for pk in batch:
            if pk in matches and matches[pk].league_id == league.pk:
                yield matches[pk], results[pk]


def revised_log(
    league: League, revisions: Iterable[Revision], removed: Collection[int] = ()
) -> Iterator[LogItem]:
    """The overall board's log, without the matches that are removed, voided or moved."""
    revised_ids = set()
    staying = []  # some were void or not rated, and so are not in the log as it stands
    for revision in revisions:
        match = revision.match
        revised_ids.add(match.pk)
        if revision.is_rated_after and not revision.moves:
            staying.append(revision.after.as_rated_match(match.pk, match.moment))
    staying.sort(key=attrgetter("moment"))
    return in_order(staying, _log_without(league, revised_ids.union(removed)))


def _log_without(league: League, match_ids: Collection[int]) -> Iterator[LogItem]:
    for item in log.items(league.overall_board()):
        if not isinstance(item, RatedMatch) or item.id not in match_ids:
            yield item
