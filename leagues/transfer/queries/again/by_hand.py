"""Rows that are nearly a match logged by hand. Only the organiser can tell, so all are asked."""

from collections.abc import Collection
from typing import NamedTuple

from leagues.core.results import Result
from leagues.transfer.queries.again.likeness import without_score
from leagues.transfer.queries.again.lineup import NO_DAY, Lineup
from leagues.transfer.queries.again.pool import Pool
from leagues.transfer.queries.fingerprints import canonical_form
from leagues.transfer.queries.resolving import Resolver


class Sketch(NamedTuple):
    """Hashes of less and less of a result. With no score, `whole` equals `places`."""

    day: int
    whole: int
    places: int
    players: int


class Fit(NamedTuple):
    of_row: str  # the parts of their sketches that are equal
    of_match: str
    is_near_enough: bool  # a day apart, or from a row with no date


# The closest first, so that each match is put beside its likeliest row.
FITS = [
    Fit("whole", "whole", is_near_enough=True),
    Fit("places", "places", is_near_enough=False),
    Fit("players", "players", is_near_enough=False),
    Fit("places", "whole", is_near_enough=True),
    Fit("whole", "places", is_near_enough=True),
]


def near_misses(lineup: Lineup, resolver: Resolver, paired: Collection[int]) -> dict[int, int]:
    """A position by index, for the loose rows that are not paired already."""
    indexes = [index for index in lineup.loose_rows() if index not in paired]
    matches = _sketch_matches(lineup, {lineup.rows.days[index] for index in indexes})
    if not matches:
        return {}
    met = {match.players for match in matches.values()}
    rows = {}
    for index, row in lineup.rows.load(indexes):
        result = resolver.resolve(row.result)
        if not row.is_struck_out and hash(frozenset(result.players)) in met:
            rows[index] = _sketch(result, lineup.rows.days[index])
    pairs: dict[int, int] = {}
    for fit in FITS:
        pairs |= _take_pairs(rows, matches, fit)
    return pairs


def _sketch_matches(lineup: Lineup, row_days: set[int]) -> dict[int, Sketch]:
    """By position, the latest first."""
    stored = lineup.stored
    positions = []
    for position in lineup.loose_matches():
        if stored.has_source(position) or stored.is_void[position]:
            continue
        if not row_days.isdisjoint(_days_near(stored.day(position))):
            positions.append(position)
    sketches = {}
    for position, _, result in stored.load(positions[::-1]):
        sketches[position] = _sketch(result, stored.day(position))
    return sketches


def _sketch(result: Result, day: int) -> Sketch:
    result = result._replace(game=None)
    whole = hash(repr(canonical_form(result)))
    places = hash(repr(canonical_form(without_score(result))))
    return Sketch(day, whole, places, hash(frozenset(result.players)))


def _days_near(day: int) -> list[int]:
    return [day - 1, day, day + 1, NO_DAY]


def _take_pairs(rows: dict[int, Sketch], matches: dict[int, Sketch], fit: Fit) -> dict[int, int]:
    """Those that fit are taken out of `rows` and `matches`."""

    def keys_of(match: Sketch) -> list[int]:
        days = _days_near(match.day) if fit.is_near_enough else [match.day]
        return [hash((day, getattr(match, fit.of_match))) for day in days]

    pool = Pool()
    for position, match in matches.items():
        for key in keys_of(match):
            pool.add(key, position)
    pairs = {}
    for index, row in list(rows.items()):
        earliest = pool.nearest(hash((row.day, getattr(row, fit.of_row))), 0)
        if earliest is not None:
            for key in keys_of(matches.pop(earliest)):
                pool.remove(key, earliest)
            del rows[index]
            pairs[index] = earliest
    return pairs
