"""How a row of a file is known again. Fingerprints are stored, so their recipe must not change."""

import hashlib
from functools import lru_cache

from leagues.core.names import name_key
from leagues.core.results import Ref, Result, Sets
from leagues.transfer.readers.match_list import ParsedMatch
from ratings.places import places_by

# A fingerprint's first letter.
DATED = "d"
UNDATED = "u"


def source_of(match: ParsedMatch) -> str:
    """Names as the file spells them, so that no later rename, merge or correction changes it."""
    if match.source:
        return match.source
    description = repr((match.dated, canonical_form(match.result)))
    digest = hashlib.blake2b(description.encode(), digest_size=12).hexdigest()
    if match.dated:
        return DATED + digest
    return UNDATED + digest


def is_undated(source: str) -> bool:
    return source.startswith(UNDATED)


def canonical_form(result: Result) -> tuple[object, ...]:
    """The sides, sets and game, the same in whatever order the sides and players were written.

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
    return tuple(flat_sides), _canonical_sets(result), _key(result.game or "")


def _canonical_sets(result: Result) -> Sets:
    """With the side that sorts first on the left."""
    if not result.sets:
        return ()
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
