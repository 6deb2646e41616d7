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
from leagues.transfer.readers.errors import Question
from leagues.transfer.readers.match_list import ParsedMatch
from ratings.database import batches

SURE_RUN = 3  # this many undated rows, in the same order as before, are no coincidence

Repeats = dict[int, int]  # the id of a stored match, by the index of the parsed one that repeats it


class SourcedMatch(NamedTuple):
    """A stored match that has been seen in a file."""

    id: int
    source: str
    imported_by: int | None


def find_repeats(league: League, matches: Sequence[ParsedMatch], choice: str) -> Repeats:
    """Each parsed match has its source, and ids for the players and games that exist."""
    if choice == "add" or not matches or not league.matches.exists():
        return {}
    sourced = league.matches.exclude(source="").order_by("id")
    stored = [SourcedMatch(*row) for row in sourced.values_list(*SourcedMatch._fields)]
    repeats = _repeats_by_source(stored, matches)
    if not choice:
        _ask_about_undated(stored, matches, repeats)
    return repeats | _repeats_by_result(league, matches, repeats)


def _repeats_by_source(stored: list[SourcedMatch], matches: Sequence[ParsedMatch]) -> Repeats:
    unclaimed: dict[str, list[int]] = defaultdict(list)
    for stored_match in reversed(stored):  # so that the oldest is popped first
        unclaimed[stored_match.source].append(stored_match.id)
    repeats = {}
    for index, match in enumerate(matches):
        same_matches = unclaimed.get(match.source)
        if same_matches:
            repeats[index] = same_matches.pop()
    return repeats


def _ask_about_undated(
    stored: list[SourcedMatch], matches: Sequence[ParsedMatch], repeats: Repeats
) -> None:
    """With no date to go by, a row that looks like a repeat could as well be a rematch."""
    undated_indexes = []
    undated_sources = []
    for index, match in enumerate(matches):
        if is_undated(match.source):
            undated_indexes.append(index)
            undated_sources.append(match.source)
    sure_count = _repeated_opening(stored, undated_sources)
    doubtful = repeats.keys() & undated_indexes[sure_count:]
    if doubtful:
        raise Question(
            f"Matches imported before are the same as {counted(len(doubtful), 'undated row')}.",
            "repeats",
        )


def _repeated_opening(stored: list[SourcedMatch], undated_sources: list[str]) -> int:
    """How many of the file's first undated rows are whole earlier imports, row for row."""
    run = 0
    for _, one_import in groupby(stored, key=attrgetter("imported_by")):
        imported = [match.source for match in one_import if is_undated(match.source)]
        next_in_file = undated_sources[run : run + len(imported)]
        if next_in_file == imported[: len(next_in_file)]:
            run += len(next_in_file)
    if run < SURE_RUN:
        return 0
    return run


def _repeats_by_result(
    league: League, matches: Sequence[ParsedMatch], by_source: Repeats
) -> Repeats:
    """Rows that equal a match as it stands now: one logged by hand, or spelt otherwise before."""
    remaining = {}
    for index, match in enumerate(matches):
        if index not in by_source and not is_undated(match.source):
            remaining[index] = match.result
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
