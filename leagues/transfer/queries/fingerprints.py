"""How a row of a file is known again. Fingerprints are stored, so their recipe must not change.

A match's `source` is a letter, a hash of its row's date and result, and a short hash of each of
the row's details. Version 0.1.0 stored none for the details.
"""

import datetime as dt
import hashlib
from functools import lru_cache

from leagues.core.endings import Ending
from leagues.core.names import name_key
from leagues.core.results import Ref, Result, Sets
from leagues.transfer.readers.match_list import ParsedMatch
from ratings.places import places_by

# A fingerprint's first letter.
DATED = "d"
UNDATED = "u"

RESULT_LENGTH = 25
DETAILS = ("note", "time", "weight", "home")
DETAIL_LENGTH = 4


def source_of(match: ParsedMatch) -> str:
    """Names as the file spells them, so that no later rename, merge or correction changes it."""
    if match.source:
        return match.source
    return result_part(match.dated, match.result) + details_part(match.result, match.instant)


def result_part(dated: str, result: Result) -> str:
    description = repr((dated, canonical_form(result)))
    digest = hashlib.blake2b(description.encode(), digest_size=12).hexdigest()
    if dated:
        return DATED + digest
    return UNDATED + digest


def details_part(result: Result, instant: dt.datetime | None = None) -> str:
    time: object = result.time
    if instant:
        time = instant.timestamp()  # which no change of the league's zone alters
    return _hash_details(result.note, str(time), float(result.weight), _home_side(result))


@lru_cache(maxsize=2_000)
def _hash_details(*details: object) -> str:
    hashes = ""
    for detail in details:
        digest = hashlib.blake2b(repr(detail).encode(), digest_size=DETAIL_LENGTH // 2)
        hashes += digest.hexdigest()
    return hashes


def _home_side(result: Result) -> object:
    """By its place, which outlasts a respelling, or by its players where the place is shared."""
    if result.home is None or not 0 <= result.home < len(result.sides):
        return None
    places = places_by(result.places)
    place = places[result.home]
    if places.count(place) == 1:
        return place
    return _sorted_keys(result.sides[result.home].players)


def differing_details(one_part: str, other_part: str) -> set[str]:
    """The names of the details whose hashes differ."""
    differing = set()
    for index, name in enumerate(DETAILS):
        span = slice(index * DETAIL_LENGTH, (index + 1) * DETAIL_LENGTH)
        if one_part[span] != other_part[span]:
            differing.add(name)
    return differing


def in_zone(match: ParsedMatch, zone: dt.tzinfo) -> ParsedMatch:
    """With the date that the row had while the league was in another time zone."""
    if match.instant is None:
        return match
    day = match.instant.astimezone(zone).date()
    return match._replace(result=match.result._replace(date=day), dated=day.isoformat())


def is_undated(source: str) -> bool:
    return source.startswith(UNDATED)


def canonical_form(result: Result) -> tuple[object, ...]:
    """The sides, sets, game and ending, the same in whatever order the names were written.

    It holds only plain tuples, since a fingerprint is a hash of its `repr`.
    """
    places = places_by(result.places)
    sides = []
    for index, side in enumerate(result.sides):
        score = None if side.score is None else float(side.score)
        sides.append((_sorted_keys(side.players), places[index], score))
    flat_sides = []
    for player_keys, place, score in sorted(sides):
        flat_sides.append((*player_keys, place, score))
    form = (tuple(flat_sides), _canonical_sets(result), _key(result.game or ""))
    if result.ending == Ending.PLAYED:  # as every match was before there were endings
        return form
    return (*form, str(result.ending))


def _canonical_sets(result: Result) -> Sets:
    """With the side that sorts first on the left."""
    if not result.sets or len(result.sides) != 2:
        return result.sets
    first, second = result.sides
    if _sorted_keys(first.players) < _sorted_keys(second.players):
        return result.sets
    return tuple((right, left) for left, right in result.sets)


@lru_cache(maxsize=20_000)  # the same few sides fill a whole file
def _sorted_keys(players: tuple[Ref, ...]) -> tuple[str, ...]:
    return tuple(sorted(_key(player) for player in players))


def _key(ref: Ref) -> str:
    if isinstance(ref, str):
        return name_key(ref)
    return f"\0{ref}"  # no name can be mistaken for this id
