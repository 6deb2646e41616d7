"""What a changed row makes of its match: the row's changes are laid over those made in the app."""

import datetime as dt
from collections.abc import Collection
from dataclasses import dataclass

from leagues.core.results import Result
from leagues.models import Match
from leagues.transfer.queries.again.likeness import without_score
from leagues.transfer.queries.again.spellings import Spellings
from leagues.transfer.queries.fingerprints import (
    DETAILS,
    RESULT_LENGTH,
    canonical_form,
    details_part,
    differing_details,
    in_zone,
    source_of,
)
from leagues.transfer.readers.choices import ADD, CORRECT, KEEP, ImportChoices
from leagues.transfer.readers.match_list import ParsedMatch

RATED_DETAILS = {"weight", "home"}


@dataclass(slots=True)
class ChangedRow:
    row: int  # its number
    match: Match
    before: Result
    after: Result
    source: str
    may_be_another_match: bool
    is_changed_in_app: bool = False
    answer: str = ""  # empty until it is settled
    is_reordered: bool = False  # its match goes to another place in its day

    @property
    def is_doubtful(self) -> bool:
        return self.may_be_another_match or self.is_changed_in_app

    @property
    def is_redated(self) -> bool:
        return self.answer == CORRECT and self.before.date != self.after.date

    def settle(self, choices: ImportChoices) -> None:
        self.answer = choices.changed_matches.get(self.match.pk) or choices.changed
        if self.is_doubtful:
            self.answer = self.answer or choices.doubtful
        elif self.answer != KEEP:
            self.answer = CORRECT
        is_nothing_to_add = self.answer == ADD and not self.may_be_another_match
        is_nothing_to_correct = self.answer == CORRECT and self.before == self.after
        if is_nothing_to_add or is_nothing_to_correct:
            self.answer = KEEP


def as_it_stands(match: Match, stored: Result, row: ParsedMatch, is_sure: bool) -> ChangedRow:
    """For a row that changes nothing in its match's result."""
    return _changed_row(row, match, stored, after=stored, is_sure=is_sure)


def _changed_row(
    row: ParsedMatch, match: Match, before: Result, after: Result, is_sure: bool
) -> ChangedRow:
    source = source_of(row)
    return ChangedRow(row.row, match, before, after, source, may_be_another_match=not is_sure)


class ChangeFinder:
    def __init__(
        self, spellings: Spellings, former_zones: Collection[dt.tzinfo], given_details: set[str]
    ) -> None:
        self.spellings = spellings
        self.former_zones = former_zones
        self.given_details = given_details  # a file with no notes at all erases none

    def change_to(
        self, match: Match, stored: Result, row: ParsedMatch, is_sure: bool = True
    ) -> ChangedRow | None:
        """None if the row says nothing new."""
        row = self._as_first_dated(row, stored.date)
        has_same_source = self._has_same_source(row, match)
        if has_same_source and not self._new_details(match, stored, row, row.result):
            return None
        if match.version > 1 and self._has_only_a_new_date(row, match, stored):
            after = stored._replace(date=row.result.date)  # with the fix made in the app
            return _changed_row(row, match, stored, after, is_sure)
        return self._new_result_or_details(match, stored, row, has_same_source, is_sure)

    def _new_result_or_details(
        self, match: Match, stored: Result, row: ParsedMatch, has_same_source: bool, is_sure: bool
    ) -> ChangedRow | None:
        # This comes first, since it learns the erased names that `_written` keeps out.
        is_as_imported = True
        if match.source:
            is_as_imported = self.spellings.is_as_imported(stored, match.source, row.result)
        written = self._written(row, stored)

        has_new_result = not has_same_source and _differ(written, stored)
        new_details = self._new_details(match, stored, row, written)
        if not has_new_result and (match.is_struck_out or not new_details):
            return None
        after = _laid_over(stored, written, has_new_result, new_details)
        if after == stored:
            return None
        change = _changed_row(row, match, stored, after, is_sure)
        change.is_changed_in_app = bool(new_details & _details_changed_in_app(match, stored))
        if has_new_result:
            change.is_changed_in_app |= match.is_struck_out or not is_as_imported
        return change

    def standing_difference(
        self, match: Match, stored: Result, row: ParsedMatch
    ) -> ChangedRow | None:
        """Of a row that is known: its match was kept as it was, or was changed in the app since."""
        row = self._as_first_dated(row, stored.date)
        written = self._written(row, stored)
        has_new_result = _differ(written, stored) and _differ(written, without_score(stored))
        details = differing_details(details_part(written), details_part(stored))
        details &= self.given_details & RATED_DETAILS
        after = _laid_over(stored, written, has_new_result, details)
        if after == stored:
            return None
        return _changed_row(row, match, stored, after, is_sure=True)

    def _written(self, row: ParsedMatch, stored: Result) -> Result:
        written = self.spellings.resolve(row.result, stored)
        if not row.dated:
            return written._replace(date=stored.date)
        return written

    def _readings(self, row: ParsedMatch) -> list[ParsedMatch]:
        return [row, *(in_zone(row, zone) for zone in self.former_zones)]

    def _as_first_dated(self, row: ParsedMatch, day: dt.date) -> ParsedMatch:
        for reading in self._readings(row):
            if reading.result.date == day:
                return reading
        return row

    def _has_same_source(self, row: ParsedMatch, match: Match) -> bool:
        sources = {source_of(reading)[:RESULT_LENGTH] for reading in self._readings(row)}
        return match.source[:RESULT_LENGTH] in sources

    def _has_only_a_new_date(self, row: ParsedMatch, match: Match, stored: Result) -> bool:
        if not row.dated or row.result.date == stored.date or match.is_struck_out:
            return False
        return source_of(row._replace(dated=stored.date.isoformat())) == match.source

    def _new_details(
        self, match: Match, stored: Result, row: ParsedMatch, written: Result
    ) -> set[str]:
        unlike_the_app = differing_details(details_part(written), details_part(stored))
        unlike_the_app &= self.given_details
        imported = match.source[RESULT_LENGTH:]
        if imported:
            now = details_part(row.result, row.instant)
            return unlike_the_app & differing_details(now, imported)
        if not match.source or match.version > 1:
            return set()  # there is no telling whether the row or the match has changed
        if row.instant and self.former_zones:
            unlike_the_app.discard("time")
        return unlike_the_app


def _differ(one: Result, other: Result) -> bool:
    return one.date != other.date or canonical_form(one) != canonical_form(other)


def _details_changed_in_app(match: Match, stored: Result) -> set[str]:
    if match.version == 1:
        return set()
    return differing_details(details_part(stored), match.source[RESULT_LENGTH:])


def _laid_over(
    stored: Result, written: Result, has_new_result: bool, new_details: set[str]
) -> Result:
    base = written if has_new_result else stored
    details = {}
    for name in DETAILS:
        giver = written if name in new_details else stored
        details[name] = getattr(giver, name)
    details["home"] = _home_in(base, written if "home" in new_details else stored)
    if has_new_result and written.home is not None and stored.home is not None:
        details["home"] = written.home
    return base._replace(**details)


def _home_in(result: Result, giver: Result) -> int | None:
    """The giver's home side, though the sides may be in another order."""
    if giver.home is None:
        return None
    at_home = set(giver.sides[giver.home].players)
    for index, side in enumerate(result.sides):
        if at_home.intersection(side.players):
            return index
    return None
