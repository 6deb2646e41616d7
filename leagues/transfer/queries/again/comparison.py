"""Sort a file's rows into known, changed and new ones, and find the matches that it has lost."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from operator import attrgetter

from leagues.core.errors import Refusal
from leagues.models import League
from leagues.transfer.queries.again.by_result import claim_by_result
from leagues.transfer.queries.again.by_source import claim_by_source
from leagues.transfer.queries.again.changes import ChangedRow, ChangeFinder
from leagues.transfer.queries.again.history import ImportHistory
from leagues.transfer.queries.again.lineup import (
    BY_HAND,
    UNCLAIMED,
    FileRows,
    Lineup,
    StoredMatches,
)
from leagues.transfer.queries.again.pairing import Pair, Pairer
from leagues.transfer.queries.again.scope import (
    continued_imports,
    matches_in_question,
    missing_matches,
)
from leagues.transfer.queries.again.spellings import Spellings
from leagues.transfer.queries.again.undated import SURE_RUN, ask_about_undated
from leagues.transfer.queries.fingerprints import DETAILS
from leagues.transfer.queries.resolving import Resolver
from leagues.transfer.readers.choices import ADD
from leagues.transfer.readers.match_list import ParsedMatch
from leagues.transfer.readers.parse_result import ParseResult
from ratings.database import batches
from ratings.engine import moments

MOST_COMPARED = 25_000  # each takes a few kilobytes
LAST_IN_ITS_DAY = 0

# A row that is new to its day, the moment that it goes before, and its change if it is redated.
Arrival = tuple[ParsedMatch, int, ChangedRow | None]


@dataclass
class Comparison:
    known_count: int = 0
    changed: list[ChangedRow] = field(default_factory=list)
    missing: list[int] = field(default_factory=list)  # ids, oldest first
    learnt_sources: dict[int, str] = field(default_factory=dict)  # by the match logged by hand
    continues: list[int] = field(default_factory=list)
    rows_digest: str = ""


def compare(
    league: League, parsed: ParseResult, resolver: Resolver, bad_rows: dict[str, list[int]]
) -> tuple[Comparison, Iterable[Arrival]]:
    if parsed.choices.repeats == "add" or not parsed.matches or not league.matches.exists():
        return Comparison(), ((row, LAST_IN_ITS_DAY, None) for row in parsed.matches)
    comparer = _Comparer(league, parsed, resolver, bad_rows)
    comparison = comparer.compare()
    return comparison, comparer.arrivals()


class _Comparer:
    def __init__(
        self, league: League, parsed: ParseResult, resolver: Resolver, bad: dict[str, list[int]]
    ) -> None:
        self.parsed = parsed
        self.resolver = resolver
        self.bad_rows = bad
        self.history = ImportHistory(league)
        self.rows = FileRows(parsed.matches, self.history.former_zones)
        roles = {column.role for column in parsed.columns}
        self.given_details = self.rows.given_details | roles.intersection(DETAILS)
        self.stored = StoredMatches(league)
        self.lineup = Lineup(self.rows, self.stored)
        self.spellings = Spellings(league, resolver)
        self.changed: dict[int, ChangedRow] = {}  # by index

    def compare(self) -> Comparison:
        lineup = self.lineup
        claim_by_source(lineup, self.history)
        if not self.parsed.choices.repeats:
            ask_about_undated(lineup, self.history)
        learnt_sources, scoring_rows = claim_by_result(lineup, self.resolver)
        comparison = Comparison(learnt_sources=learnt_sources)
        if not self.parsed.setup:  # a league's export is a copy, and not a sheet that is kept up
            self._learn_erased_names()
            self._find_changes(scoring_rows)
            continued = continued_imports(lineup, self.history)
            comparison.continues = sorted(continued - {BY_HAND})
            comparison.missing = missing_matches(lineup, continued)
        if self.parsed.choices.void_missing:
            _check_few_enough(len(comparison.missing))
        comparison.changed = sorted(self.changed.values(), key=attrgetter("row"))
        claim_count = len(self.rows) - lineup.claims.count(UNCLAIMED)
        added_count = sum(change.answer == ADD for change in comparison.changed)
        comparison.known_count = claim_count + added_count - len(comparison.changed)
        if claim_count or len(self.rows) >= SURE_RUN:
            comparison.rows_digest = self.rows.digest
        return comparison

    def arrivals(self) -> Iterator[Arrival]:
        redated = {index: change for index, change in self.changed.items() if change.is_redated}
        indexes = self.lineup.loose_rows()
        indexes.extend(redated)
        places = self._places()
        for index, row in self.rows.load(indexes):
            yield row, places[index], redated.get(index)

    def _learn_erased_names(self) -> None:
        sampled = self.spellings.samples_of_anonymised()
        if not sampled:
            return
        claims = {}
        for index, position in self.lineup.claimed():
            if self.stored.ids[position] in sampled:
                claims[index] = position
        loaded = zip(self.rows.load(claims), self.stored.load(claims.values()), strict=True)
        for (_, row), (_, match, result) in loaded:
            self.spellings.is_as_imported(result, match.source, row.result)

    def _find_changes(self, scoring_rows: list[int]) -> None:
        lineup = self.lineup
        positions = array("q", lineup.claims)
        indexes = array("q", scoring_rows)
        indexes.extend(self._rows_with_other_details())
        unsure = set()
        for pair in self._pairs():
            positions[pair.row_index] = pair.position
            indexes.append(pair.row_index)
            if not pair.is_sure:
                unsure.add(pair.row_index)
        if not indexes:
            return

        finder = ChangeFinder(self.spellings, self.history.former_zones, self.given_details)
        for batch in batches(self.rows.load(indexes)):
            matches = self.stored.load([positions[index] for index, _ in batch])
            for (index, row), (position, match, result) in zip(batch, matches, strict=True):
                change = finder.change_to(match, result, row, index not in unsure)
                if change:
                    self._take(index, row, change)
                if not change or change.answer != ADD:
                    lineup.claim(index, position)
            _check_few_enough(len(self.changed))

    def _take(self, index: int, row: ParsedMatch, change: ChangedRow) -> None:
        fault = self.resolver.fault_in(change.after, row)
        if fault:
            self.bad_rows.setdefault(fault, []).append(row.row)
            return
        change.settle(self.parsed.choices)
        self.changed[index] = change

    def _pairs(self) -> list[Pair]:
        if UNCLAIMED not in self.lineup.claims:
            return []
        names = self.spellings.names
        continued = continued_imports(self.lineup, self.history)
        positions = matches_in_question(self.lineup, continued, self.resolver, names)
        if not positions:
            return []
        _check_few_enough(len(positions))
        return Pairer(self.lineup, self.history, self.spellings, names, continued).pair(positions)

    def _rows_with_other_details(self) -> Iterator[int]:
        for index, position in self.lineup.claimed():
            has_same_details = self.rows.detail_keys[index] == self.stored.detail_keys[position]
            if not has_same_details and self.stored.has_source(position) and self.given_details:
                yield index

    def _places(self) -> Sequence[int]:
        """For each row, the moment of the next row's match if that is on the same day."""
        places = array("q", [LAST_IN_ITS_DAY]) * len(self.rows)
        undated_day = self.parsed.default_date.toordinal()
        next_moment = LAST_IN_ITS_DAY
        for index in reversed(range(len(self.rows))):
            day = self.rows.days[index] or undated_day
            if moments.day_number_of(next_moment) == day:
                places[index] = next_moment
            position = self.lineup.claims[index]
            change = self.changed.get(index)
            moves = change and change.is_redated
            if position != UNCLAIMED and not moves and self.stored.day(position) == day:
                next_moment = self.stored.moments[position]
        return places


def _check_few_enough(count: int) -> None:
    if count > MOST_COMPARED:
        raise Refusal(
            f"More than {MOST_COMPARED:,} rows have changed or gone since this file was imported. "
            "Undo the earlier import in the audit trail, and then import the file afresh.",
            code="too_many_changes",
        )
