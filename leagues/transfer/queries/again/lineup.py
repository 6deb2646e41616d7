"""A file's rows beside a league's matches, as arrays of numbers so that half a million fit."""

import datetime as dt
import hashlib
from array import array
from collections.abc import Collection, Iterator
from itertools import islice

from leagues.core import log
from leagues.core.results import Result
from leagues.core.trust import WAITING
from leagues.models import League, Match
from leagues.transfer.queries.fingerprints import (
    RESULT_LENGTH,
    details_part,
    differing_details,
    in_zone,
    is_undated,
    source_of,
)
from leagues.transfer.readers.match_list import MatchList, ParsedMatch
from ratings.database import batches
from ratings.engine import moments

UNCLAIMED = -1
NO_KEY = 0
NO_DAY = 0
BY_HAND = 0  # in place of an import's id


def _key(text: str) -> int:
    if not text:
        return NO_KEY
    return hash(text)


class StoredMatches:
    """By position in the log."""

    def __init__(self, league: League) -> None:
        self.league = league
        self.ids = array("q")
        self.moments = array("q")
        self.imports = array("q")
        self.result_keys = array("q")
        self.detail_keys = array("q")
        self.is_undated = bytearray()
        self.is_void = bytearray()
        self.is_revised = bytearray()
        log_rows = league.matches.oldest_first().values_list(
            "id", "moment", "imported_by", "source", "void", "review", "version"
        )
        for pk, moment, imported_by, source, void, review, version in log_rows.iterator():
            self.ids.append(pk)
            self.moments.append(moment)
            self.imports.append(imported_by or BY_HAND)
            self.result_keys.append(_key(source[:RESULT_LENGTH]))
            self.detail_keys.append(_key(source[RESULT_LENGTH:]))
            self.is_undated.append(is_undated(source))
            self.is_void.append(void and review not in WAITING)  # one that waits was played
            self.is_revised.append(version > 1)

    def __len__(self) -> int:
        return len(self.ids)

    def day(self, position: int) -> int:
        return moments.day_number_of(self.moments[position])

    def has_source(self, position: int) -> bool:
        return self.result_keys[position] != NO_KEY

    def load(self, positions: Collection[int]) -> Iterator[tuple[int, Match, Result]]:
        for batch in batches(positions):
            matches = Match.objects.in_bulk([self.ids[position] for position in batch])
            results = log.results(matches.values())
            for position in batch:
                pk = self.ids[position]
                yield position, matches[pk], results[pk]


class FileRows:
    """By index, oldest first."""

    def __init__(self, matches: MatchList, former_zones: Collection[dt.tzinfo]) -> None:
        self.matches = matches
        self.numbers = array("q")
        self.days = array("q")
        self.days_given = array("q")  # an undated row is given one too
        self.result_keys = array("q")
        self.detail_keys = array("q")
        self.result_keys_by_zone = {zone: array("q") for zone in former_zones}
        self.given_details: set[str] = set()  # of which any row has a value
        no_details = details_part(Result(dt.date.min, sides=()))
        digest = hashlib.sha256()
        for match in matches:
            source = source_of(match)
            digest.update(source.encode())
            self.numbers.append(match.row)
            self.days.append(NO_DAY if is_undated(source) else match.result.date.toordinal())
            self.days_given.append(match.result.date.toordinal())
            self.result_keys.append(_key(source[:RESULT_LENGTH]))
            self.detail_keys.append(_key(source[RESULT_LENGTH:]))
            if not source.endswith(no_details):
                self.given_details |= differing_details(source[RESULT_LENGTH:], no_details)
            for zone, keys in self.result_keys_by_zone.items():
                if match.instant:
                    source = source_of(in_zone(match, zone))
                keys.append(_key(source[:RESULT_LENGTH]))
        self.digest = digest.hexdigest()

    def __len__(self) -> int:
        return len(self.numbers)

    def load(self, indexes: Collection[int]) -> Iterator[tuple[int, ParsedMatch]]:
        """In one pass, which goes no further than it must."""
        is_wanted = bytearray(len(self))
        for index in indexes:
            is_wanted[index] = True
        end = max(indexes, default=-1) + 1
        for index, match in enumerate(islice(self.matches, end)):
            if is_wanted[index]:
                yield index, match


class Lineup:
    """Identical rows are rematches, so a match is claimed by at most one row."""

    def __init__(self, rows: FileRows, stored: StoredMatches) -> None:
        self.rows = rows
        self.stored = stored
        self.claims = array("q", [UNCLAIMED]) * len(rows)  # a position, by index
        self.is_claimed = bytearray(len(stored))

    def claim(self, index: int, position: int) -> None:
        self.claims[index] = position
        self.is_claimed[position] = True

    def rule_out(self, positions: Collection[int]) -> None:
        """They belong to another sheet, so no row stands for them and they are not missing."""
        for position in positions:
            self.is_claimed[position] = True

    def claimed(self) -> Iterator[tuple[int, int]]:
        for index, position in enumerate(self.claims):
            if position != UNCLAIMED:
                yield index, position

    def loose_rows(self) -> "array[int]":
        indexes = (index for index, position in enumerate(self.claims) if position == UNCLAIMED)
        return array("q", indexes)

    def loose_matches(self) -> Iterator[int]:
        for position, is_claimed in enumerate(self.is_claimed):
            if not is_claimed:
                yield position
