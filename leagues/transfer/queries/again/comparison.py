"""Sort a file's rows into known, changed and new ones, and find the matches that it has lost."""

import datetime as dt
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from operator import attrgetter

from leagues.core.errors import Refusal
from leagues.core.results import Result
from leagues.models import League, Match
from leagues.transfer.queries.again.by_hand import near_misses
from leagues.transfer.queries.again.by_result import claim_by_result
from leagues.transfer.queries.again.by_source import claim_by_source
from leagues.transfer.queries.again.changes import ChangedRow, ChangeFinder, as_it_stands
from leagues.transfer.queries.again.history import ImportHistory
from leagues.transfer.queries.again.lineup import (
    BY_HAND,
    UNCLAIMED,
    FileRows,
    Lineup,
    StoredMatches,
)
from leagues.transfer.queries.again.nights import rule_out_other_nights
from leagues.transfer.queries.again.order import (
    LAST_IN_ITS_DAY,
    date_new_undated_rows,
    misplaced_rows,
    places_of_rows,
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
from leagues.transfer.readers.choices import ADD, CORRECT, ImportChoices
from leagues.transfer.readers.errors import FORFEIT
from leagues.transfer.readers.forfeits import FORFEITED
from leagues.transfer.readers.match_list import ParsedMatch
from leagues.transfer.readers.parse_result import ParseResult
from ratings.database import batches

MOST_COMPARED = 25_000  # each takes a few kilobytes

# A row that is new to its day, the moment that it goes before, and its change if its match moves.
Arrival = tuple[ParsedMatch, int, ChangedRow | None]


@dataclass
class Comparison:
    known_count: int = 0
    changed: list[ChangedRow] = field(default_factory=list)
    differing: list[ChangedRow] = field(default_factory=list)  # known, but unlike their matches
    reordered: list[ChangedRow] = field(default_factory=list)  # whose matches only move
    out_of_order: list[int] = field(default_factory=list)  # rows whose matches stay where they are
    missing: list[int] = field(default_factory=list)  # ids, oldest first
    learnt_sources: dict[int, str] = field(default_factory=dict)  # by the match logged by hand
    continues: list[int] = field(default_factory=list)
    rows_digest: str = ""

    def voided(self, choices: ImportChoices, has_bad_rows: bool) -> list[int]:
        """A row that cannot be read may be any missing match's, so each must then be chosen."""
        if choices.void_missing and not has_bad_rows:
            return self.missing
        return [match for match in self.missing if match in choices.void_matches]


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
        self.finder = ChangeFinder(self.spellings, self.history.former_zones, self.given_details)
        self.comparison = Comparison()
        # These three hold indexes.
        self.changed: dict[int, ChangedRow] = {}
        self.moving: dict[int, ChangedRow] = {}
        self.misplaced: set[int] = set()

    def compare(self) -> Comparison:
        lineup, comparison, choices = self.lineup, self.comparison, self.parsed.choices
        rule_out_other_nights(lineup, self.history, choices)
        claim_by_source(lineup, self.history)
        if not choices.repeats:
            ask_about_undated(lineup, self.history, self.parsed, self.spellings.names)
        comparison.learnt_sources, scoring_rows = claim_by_result(lineup, self.resolver)
        if not self.parsed.setup:  # a league's export is a copy, and not a sheet that is kept up
            self._follow_the_sheet(scoring_rows)
        comparison.changed = sorted(self.changed.values(), key=attrgetter("row"))
        claim_count = len(self.rows) - lineup.claims.count(UNCLAIMED)
        added_count = sum(change.answer == ADD for change in comparison.changed)
        comparison.known_count = claim_count + added_count - len(comparison.changed)
        if claim_count or len(self.rows) >= SURE_RUN:
            comparison.rows_digest = self.rows.digest
        return comparison

    def arrivals(self) -> Iterator[Arrival]:
        indexes = self.lineup.loose_rows()
        indexes.extend(self.moving)
        date_new_undated_rows(self.lineup)
        places = places_of_rows(self.lineup, self.misplaced | self.moving.keys())
        for index, row in self.rows.load(indexes):
            if not row.dated:
                date = dt.date.fromordinal(self.rows.days_given[index])
                row = row._replace(result=row.result._replace(date=date))
            yield row, places[index], self.moving.get(index)

    def _follow_the_sheet(self, scoring_rows: list[int]) -> None:
        self._learn_erased_names()
        revised_rows = self._rows_of_revised_matches()
        self._find_changes(scoring_rows)
        self._find_standing_differences(revised_rows)
        continued = continued_imports(self.lineup, self.history)
        self.comparison.continues = sorted(continued - {BY_HAND})
        self.comparison.missing = self._missing(continued)
        if self.parsed.choices.void_missing:
            _check_few_enough(len(self.comparison.missing))
        self._find_moves()

    def _missing(self, continued: set[int]) -> list[int]:
        """A forfeit that was kept last time, and is left out this time, has not lost its row."""
        missing = missing_matches(self.lineup, continued)
        if not missing or FORFEIT not in self.parsed.left_out:
            return missing
        forfeits = self.stored.league.matches.unrated().filter(ending__in=FORFEITED)
        forfeit_ids = set(forfeits.values_list("id", flat=True))
        return [match for match in missing if match not in forfeit_ids]

    def _side_by_side(
        self, positions: Mapping[int, int]
    ) -> Iterator[tuple[int, ParsedMatch, Match, Result]]:
        """Rows, by their indexes, each with the match at its position."""
        for batch in batches(self.rows.load(positions)):
            matches = self.stored.load([positions[index] for index, _ in batch])
            for (index, row), (_, match, result) in zip(batch, matches, strict=True):
                yield index, row, match, result

    def _learn_erased_names(self) -> None:
        """`is_as_imported` learns them as it compares a row with its match."""
        sampled = self.spellings.samples_of_anonymised()
        if not sampled:
            return
        claims = {}
        for index, position in self.lineup.claimed():
            if self.stored.ids[position] in sampled:
                claims[index] = position
        for _, row, match, result in self._side_by_side(claims):
            self.spellings.is_as_imported(result, match.source, row.result)

    def _find_changes(self, scoring_rows: list[int]) -> None:
        lineup = self.lineup
        positions = {}
        for index in [*scoring_rows, *self._rows_with_other_details()]:
            positions[index] = lineup.claims[index]
        unsure = set()
        for pair in self._pairs():
            positions[pair.row_index] = pair.position
            if not pair.is_sure:
                unsure.add(pair.row_index)
        by_hand = near_misses(lineup, self.resolver, paired=positions)
        positions |= by_hand
        unsure.update(by_hand)

        for index, row, match, result in self._side_by_side(positions):
            change = self.finder.change_to(match, result, row, index not in unsure)
            if not change and index in by_hand:
                change = as_it_stands(match, result, row, is_sure=False)
            if change:
                self._take(index, row, change)
            if not change or change.answer != ADD:
                lineup.claim(index, positions[index])

    def _rows_of_revised_matches(self) -> dict[int, int]:
        """Only these can be known and yet differ from their matches. A void match stays void."""
        stored = self.stored
        passed_over = self.history.with_replaced_sources()
        positions = {}
        for index, position in self.lineup.claimed():
            may_differ = stored.is_revised[position] or stored.ids[position] in passed_over
            if may_differ and not stored.is_void[position]:
                positions[index] = position
        return positions

    def _find_standing_differences(self, positions: dict[int, int]) -> None:
        choices = self.parsed.choices
        differing = self.comparison.differing
        for index, row, match, result in self._side_by_side(positions):
            correction = self.changed.get(index)
            if correction and correction.is_doubtful:
                continue
            as_corrected = correction.after if correction else result
            change = self.finder.standing_difference(match, as_corrected, row)
            if not change:
                continue
            change.before = result
            # Its row has not changed, so no answer for all rows may undo a fix made in the app.
            if choices.changed_matches.get(match.pk) == CORRECT:
                self._take(index, row, change)
            if len(differing) < MOST_COMPARED:
                differing.append(change)

    def _find_moves(self) -> None:
        """Besides redated matches, those move whose rows were in doubt, or whose days are mended.

        The rest stay unless the file's order is chosen, since theirs may have been set in the app.
        """
        lineup = self.lineup
        loose = set()
        for index, change in self.changed.items():
            if change.is_redated:
                self.moving[index] = change
            elif change.answer == CORRECT and change.may_be_another_match:
                loose.add(index)
        self.misplaced = misplaced_rows(lineup, self.moving, loose)
        mended_days = self._days_with_voids()
        positions = {}
        for index in sorted(self.misplaced):
            position = lineup.claims[index]
            is_wanted = self.parsed.choices.reorder or self.stored.day(position) in mended_days
            if index in loose or is_wanted:
                positions[index] = position
            else:
                self.comparison.out_of_order.append(self.rows.numbers[index])
        _check_few_enough(len(positions))
        for index, row, match, result in self._side_by_side(positions):
            self._reorder(index, as_it_stands(match, result, row, is_sure=True))

    def _reorder(self, index: int, unchanged: ChangedRow) -> None:
        change = self.changed.get(index)
        if not change or change.answer != CORRECT:
            change = unchanged
            self.comparison.reordered.append(change)
        change.is_reordered = True
        self.moving[index] = change

    def _days_with_voids(self) -> set[int]:
        voided = set(self.comparison.voided(self.parsed.choices, bool(self.bad_rows)))
        days = set()
        for position in self.lineup.loose_matches():
            if self.stored.ids[position] in voided:
                days.add(self.stored.day(position))
        return days

    def _take(self, index: int, row: ParsedMatch, change: ChangedRow) -> None:
        fault = self.resolver.fault_in(change.after, row)
        if fault:
            self.bad_rows.setdefault(fault, []).append(row.row)
            return
        change.settle(self.parsed.choices)
        self.changed[index] = change
        _check_few_enough(len(self.changed))

    def _pairs(self) -> list[Pair]:
        if UNCLAIMED not in self.lineup.claims:
            return []
        names = self.spellings.names
        continued = continued_imports(self.lineup, self.history)
        positions = matches_in_question(self.lineup, self.history, continued, self.resolver, names)
        if not positions:
            return []
        _check_few_enough(len(positions))
        return Pairer(self.lineup, self.history, self.spellings, continued, positions).pair()

    def _rows_with_other_details(self) -> Iterator[int]:
        for index, position in self.lineup.claimed():
            has_same_details = self.rows.detail_keys[index] == self.stored.detail_keys[position]
            if not has_same_details and self.stored.has_source(position) and self.given_details:
                yield index


def _check_few_enough(count: int) -> None:
    if count > MOST_COMPARED:
        raise Refusal(
            f"More than {MOST_COMPARED:,} rows have changed or gone since this file was imported. "
            "Undo the earlier import in the audit trail, and then import the file afresh.",
            code="too_many_changes",
        )
