"""Changes that an import, or its undoing, makes to matches that are already there."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from leagues.core import log
from leagues.core.results import Result
from leagues.models import League, Match
from ratings.database import batches
from ratings.engine import LogItem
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
    by_match = {revision.match.pk: revision for revision in revisions}
    for item in log.items(league.overall_board()):
        if not isinstance(item, RatedMatch):
            yield item
        elif item.id in by_match:
            revision = by_match[item.id]
            if not revision.void and not revision.moves:
                yield revision.after.as_rated_match(item.id, item.moment)
        elif item.id not in removed:
            yield item
