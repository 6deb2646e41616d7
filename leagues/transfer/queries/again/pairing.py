"""Pair the rows that are not known with the matches whose rows have gone.

A wrong pair overwrites a real match, and a missed one counts a match twice. So a pair is sure only
where a row differs in one way and stands where the match's row stood. Other likely pairs are asked.
"""

import datetime as dt
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator
from operator import attrgetter
from typing import NamedTuple

from leagues.transfer.queries.again.history import ImportHistory, earlier_results
from leagues.transfer.queries.again.likeness import (
    Difference,
    Features,
    difference_between,
    features_of,
)
from leagues.transfer.queries.again.lineup import NO_DAY, Lineup
from leagues.transfer.queries.again.neighbours import EDGE, Neighbours
from leagues.transfer.queries.again.scope import features_of_match
from leagues.transfer.queries.again.spellings import Spellings
from leagues.transfer.queries.fingerprints import in_zone
from leagues.transfer.readers.match_list import ParsedMatch

NEAREST = 4  # of the matches that share a trait with a row, on each side of where it is expected
OFFERS_KEPT = 6  # for each row


class Pair(NamedTuple):
    """The likeliest sorts first."""

    size: int
    is_out_of_place: bool
    distance: int
    row_index: int
    position: int
    is_sure: bool


class Pairer:
    def __init__(
        self,
        lineup: Lineup,
        history: ImportHistory,
        spellings: Spellings,
        continued: Collection[int],
        positions: list[int],
    ) -> None:
        self.lineup = lineup
        self.spellings = spellings
        self.continued = continued
        self.former_zones = history.former_zones
        self.reported_missing = history.reported_missing()
        self.neighbours = Neighbours(lineup, positions[0])
        self.versions: dict[int, list[Features]] = {}  # by position: as it is, and as it has been
        self.positions_by_trait: dict[Hashable, list[int]] = defaultdict(list)
        self._take_in(positions)

    def pair(self) -> list[Pair]:
        offers = []
        for index, row in self.lineup.rows.load(self.lineup.loose_rows()):
            offers += sorted(self._offers_for(index, row))[:OFFERS_KEPT]
        pairs = []
        paired_rows = set()
        paired_matches = set()
        for offer in sorted(offers):
            if offer.row_index not in paired_rows and offer.position not in paired_matches:
                paired_rows.add(offer.row_index)
                paired_matches.add(offer.position)
                pairs.append(offer)
        return pairs

    def _take_in(self, positions: list[int]) -> None:
        stored = self.lineup.stored
        earlier = earlier_results([stored.ids[position] for position in positions])
        for position, match, result in stored.load(positions):
            results = [result, *earlier.get(match.pk, [])]
            versions = [features_of_match(stored, position, each) for each in results]
            self.versions[position] = versions
            traits: set[Hashable] = {self.neighbours.of_match(position)}
            for version in versions:
                traits.update(_traits(version))
            for trait in traits:
                self.positions_by_trait[trait].append(position)

    def _offers_for(self, index: int, row: ParsedMatch) -> Iterator[Pair]:
        result = self.spellings.resolve(row.result)
        features = features_of(result, _days_of(row, self.former_zones))
        gaps = self.neighbours.of_row(index)
        expected = self.neighbours.expected[index]
        stored, names = self.lineup.stored, self.spellings.names
        for position in self._matches_near(expected, [*gaps, *_traits(features)]):
            versions = self.versions[position]
            differences = [difference_between(features, version, names) for version in versions]
            difference = min(differences, key=attrgetter("size"))
            is_on_its_day = not difference.date and not stored.is_undated[position]
            if stored.ids[position] in self.reported_missing and not is_on_its_day:
                continue  # or each week's rematch would be asked about
            gap = self.neighbours.of_match(position)
            evidence = Evidence(
                difference,
                is_in_place=gap in gaps,
                is_enclosed=gap in gaps and EDGE not in gap,
                is_appended=self.neighbours.is_appended(index),
            )
            if evidence.is_likely():
                is_sure = evidence.is_sure() and stored.imports[position] in self.continued
                distance = abs(position - expected)
                yield Pair(difference.size, gap not in gaps, distance, index, position, is_sure)

    def _matches_near(self, expected: int, traits: list[Hashable]) -> set[int]:
        """For each trait, the positions nearest to the expected one of the matches that have it."""
        nearby = set()
        for trait in traits:
            positions = self.positions_by_trait.get(trait, [])
            middle = bisect_left(positions, expected)
            nearby.update(positions[max(middle - NEAREST, 0) : middle + NEAREST])
        return nearby


class Evidence(NamedTuple):
    difference: Difference
    is_in_place: bool  # the row and the match have the same unchanged neighbours
    is_enclosed: bool  # and on both sides
    is_appended: bool

    def is_likely(self) -> bool:
        difference = self.difference
        if difference.size <= 1:
            return True
        if difference.size > 2:
            return False
        if not difference.has_player_in_common:
            return difference.has_same_score and self.is_in_place
        shares_little = difference.players and not difference.has_same_score
        if shares_little:
            return self.is_enclosed or (self.is_in_place and not difference.date)
        return self.is_in_place or not self.is_appended

    def is_sure(self) -> bool:
        difference = self.difference
        if difference.size == 0 or (difference.size == 1 and difference.spelling):
            return True
        if difference.size > 1:
            return False
        if difference.date or (difference.players and not difference.has_same_score):
            return self.is_enclosed
        return self.is_in_place


def _days_of(row: ParsedMatch, former_zones: Collection[dt.tzinfo]) -> frozenset[int]:
    if not row.dated:
        return frozenset([NO_DAY])
    readings = [row, *(in_zone(row, zone) for zone in former_zones)]
    return frozenset(reading.result.date.toordinal() for reading in readings)


def _traits(features: Features) -> Iterator[Hashable]:
    """Two results that differ in one or two ways share one of these."""
    players = frozenset(features.standings)
    yield "players", players
    for player in players:
        yield "outcome", player, features.outcome
    for day in features.days:
        yield day, players
        yield day, features.outcome
        for player in players:
            yield day, player
