"""How a row differs from a match."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from leagues.core.names import close_names
from leagues.core.results import Ref, Result, Side
from ratings.places import places_by

Standing = tuple[int, float | None]  # a place and a score


class Features(NamedTuple):
    """A result, in the form in which it is compared."""

    days: frozenset[int]  # several for a row whose date depends on the time zone
    standings: dict[Ref, Standing]  # by player
    outcome: tuple[object, ...]  # the places, scores, sets and ending, whoever had them
    game: Ref | None
    is_scored: bool


def features_of(result: Result, days: frozenset[int]) -> Features:
    standings = {}
    by_side = []
    for side, place in zip(result.sides, places_by(result.places), strict=True):
        by_side.append((place, side.score is None, side.score))
        for player in side.players:
            standings[player] = (place, side.score)
    turned_sets = tuple((right, left) for left, right in result.sets)
    outcome = (*sorted(by_side), min(result.sets, turned_sets), result.ending)
    is_scored = bool(result.sets) or result.has_scores
    return Features(days, standings, outcome, result.game, is_scored)


def without_score(result: Result) -> Result:
    sides = tuple(Side(side.players, side.place) for side in result.sides)
    return result._replace(sides=sides, sets=())


class Difference(NamedTuple):
    date: bool
    outcome: bool
    game: bool
    spelling: bool  # some names are close to those that they replace
    players: int  # how many others have been replaced, added or taken out
    has_player_in_common: bool
    has_same_score: bool

    @property
    def size(self) -> int:
        return self.date + self.outcome + self.game + self.spelling + self.players


def difference_between(row: Features, match: Features, names: Mapping[int, str]) -> Difference:
    gone = [player for player in match.standings if player not in row.standings]
    has_other_outcome = row.outcome != match.outcome
    respelt_count = strange_count = 0
    for player, standing in row.standings.items():
        former = player
        if player not in match.standings:
            lookalike = _lookalike_among(gone, player, names)
            if lookalike is None:
                strange_count += 1
                continue
            gone.remove(lookalike)
            respelt_count += 1
            former = lookalike
        has_other_outcome |= standing != match.standings[former]
    return Difference(
        date=row.days.isdisjoint(match.days),
        outcome=has_other_outcome,
        game=row.game != match.game,
        spelling=respelt_count > 0,
        players=max(strange_count, len(gone)),
        has_player_in_common=strange_count < len(row.standings),
        has_same_score=row.is_scored and not has_other_outcome,
    )


def _lookalike_among(others: list[Ref], player: Ref, names: Mapping[int, str]) -> Ref | None:
    """Only a new name can be a respelling: two on the roster are two people."""
    if isinstance(player, int):
        return None
    for other in others:
        if isinstance(other, int) and _are_close(player, names.get(other, "")):
            return other
    return None


@lru_cache(maxsize=20_000)
def _are_close(name: str, other: str) -> bool:
    return bool(close_names(name, [other]))
