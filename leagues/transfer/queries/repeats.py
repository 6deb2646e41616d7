"""Which rows of a file the league already has.

Identical rows are rematches, so this counts: each stored match accounts for at most one row.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from leagues.core import log
from leagues.core.wording import counted
from leagues.models import League
from leagues.transfer.queries.fingerprints import canonical_form, is_undated
from leagues.transfer.readers.reading import ParsedMatch, Question
from ratings.database import batches

SURE_RUN = 3  # this many undated rows, in the same order as before, are no coincidence

Repeats = dict[int, int]  # the id of a stored match, by the index of the entry that repeats it


class SourcedMatch(NamedTuple):
    """A stored match that has been seen in a file."""

    id: int
    source: str
    imported_by: int | None


def find_repeats(league: League, entries: Sequence[ParsedMatch], choice: str) -> Repeats:
    """Each entry has its source, and ids for the players and games that exist."""
    if choice == "add" or not entries or not league.matches.exists():
        return {}
    stored = league.matches.exclude(source="").order_by("id")
    sourced_matches = [SourcedMatch(*row) for row in stored.values_list(*SourcedMatch._fields)]
    repeats = _repeats_by_source(sourced_matches, entries)
    if not choice:
        _ask_about_undated(sourced_matches, entries, repeats)
    return repeats | _repeats_by_result(league, entries, repeats)


def _repeats_by_source(matches: list[SourcedMatch], entries: Sequence[ParsedMatch]) -> Repeats:
    unclaimed: dict[str, list[int]] = defaultdict(list)
    for match in reversed(matches):  # so that the oldest is popped first
        unclaimed[match.source].append(match.id)
    repeats = {}
    for index, entry in enumerate(entries):
        same_matches = unclaimed.get(entry.source)
        if same_matches:
            repeats[index] = same_matches.pop()
    return repeats


def _ask_about_undated(
    matches: list[SourcedMatch], entries: Sequence[ParsedMatch], repeats: Repeats
) -> None:
    """With no date to go by, a row that looks like a repeat could as well be a rematch."""
    undated_indexes = []
    undated_sources = []
    for index, entry in enumerate(entries):
        if is_undated(entry.source):
            undated_indexes.append(index)
            undated_sources.append(entry.source)
    sure_count = _repeated_opening(matches, undated_sources)
    doubtful = repeats.keys() & undated_indexes[sure_count:]
    if doubtful:
        raise Question(
            f"Matches imported before are the same as {counted(len(doubtful), 'undated row')}.",
            "repeats",
        )


def _repeated_opening(matches: list[SourcedMatch], undated_sources: list[str]) -> int:
    """How many of the file's first undated rows are whole earlier imports, row for row."""
    run = 0
    for _, one_import in groupby(matches, key=attrgetter("imported_by")):
        imported = [match.source for match in one_import if is_undated(match.source)]
        next_in_file = undated_sources[run : run + len(imported)]
        if next_in_file == imported[: len(next_in_file)]:
            run += len(next_in_file)
    if run < SURE_RUN:
        return 0
    return run


def _repeats_by_result(
    league: League, entries: Sequence[ParsedMatch], by_source: Repeats
) -> Repeats:
    """Rows that equal a match as it stands now: one logged by hand, or spelt otherwise before."""
    remaining = {}
    for index, entry in enumerate(entries):
        if index not in by_source and not is_undated(entry.source):
            remaining[index] = entry.result
    if not remaining:
        return {}
    days = {result.date for result in remaining.values()}
    unclaimed = _unclaimed_matches(league, days, claimed=set(by_source.values()))
    if not unclaimed:
        return {}
    repeats = {}
    for index, result in remaining.items():
        same_matches = unclaimed.get((result.date, canonical_form(result)))
        if same_matches:
            repeats[index] = same_matches.pop()
    return repeats


def _unclaimed_matches(
    league: League, days: set[dt.date], claimed: set[int]
) -> dict[object, list[int]]:
    """The ids of those days' other matches, by date and canonical form."""
    in_span = league.matches.between_days(min(days), max(days)).counting().iterator()
    candidates = (match for match in in_span if match.date in days and match.pk not in claimed)
    unclaimed: dict[object, list[int]] = defaultdict(list)
    for batch in batches(candidates):
        for match_id, result in log.results(batch).items():
            unclaimed[result.date, canonical_form(result)].append(match_id)
    return unclaimed
