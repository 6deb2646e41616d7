"""Who won: from what a match form holds to each side's place, and back again."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from leagues.core.endings import CO_OPERATIVE, Ending
from leagues.core.errors import Refusal
from leagues.core.results import Result, Sets, sets_won
from leagues.core.sports import Sport
from ratings.places import places_by, places_from_scores

PLACES_BY_WINNER = {"0": [1, 2], "draw": [1, 1], "1": [2, 1]}
CO_OPERATIVE_ENDINGS = {"won": Ending.ALL_WON, "lost": Ending.ALL_LOST}  # also by `winner`


@dataclass(frozen=True)
class TypedOutcome:
    """All that a form says about who won. Any part may have been left blank."""

    is_free_for_all: bool
    winner: str
    places: list[int | None]  # one for each side, as are the scores
    scores: list[float | None]
    sets: Sets
    ending: Ending = Ending.PLAYED


def read_places(typed: TypedOutcome, lowest_wins: bool, sport: Sport) -> list[int]:
    """From the winner, or else the places, or else the sets, or else the scores."""
    if typed.ending == Ending.NO_RESULT or typed.ending in CO_OPERATIVE:
        return [1] * len(typed.scores)
    if not typed.is_free_for_all:
        if typed.winner in PLACES_BY_WINNER:
            return PLACES_BY_WINNER[typed.winner]
        if typed.ending == Ending.WALKOVER:
            raise _result_missing(f"Say who won the {sport.walkover_word}.")
        if typed.ending == Ending.RETIRED:
            raise _result_missing("Say who won. The score cannot tell, as it was not played out.")
    if None not in typed.places:
        return places_by(typed.places)
    return _places_from_numbers(typed, lowest_wins, sport)


def _places_from_numbers(typed: TypedOutcome, lowest_wins: bool, sport: Sport) -> list[int]:
    places_by_score = _places_by_score(typed.scores, lowest_wins)
    if any(typed.places):
        if places_by_score is None:
            raise _result_missing("Give every side a place, or leave the places to the scores.")
        return _with_ties_broken(places_by_score, typed.places, sport)

    won_by_first, won_by_second = sets_won(typed.sets, lowest_wins)
    if won_by_first != won_by_second:
        return places_from_scores([won_by_first, won_by_second])
    if places_by_score is not None:
        return places_by_score
    raise _result_missing(_what_to_give(typed, sport))


def _what_to_give(typed: TypedOutcome, sport: Sport) -> str:
    if typed.sets and not sport.has_draws:
        return "That score is level. Say who won, or how it ended."
    if typed.is_free_for_all:
        who = "everyone" if sport.has_many_players else "every side"
        return f"Give {who} a place or a score."
    if sport.total:
        return f"Type either side’s score, from 0 to {sport.total}."
    if sport.is_chess:
        return "Choose the result: 1–0, ½–½ or 0–1."
    return "Say who won, or give both scores."


def co_operative_ending(winner: str) -> Ending:
    if winner not in CO_OPERATIVE_ENDINGS:
        raise _result_missing("Say whether they all won or all lost.")
    return CO_OPERATIVE_ENDINGS[winner]


def _places_by_score(scores: list[float | None], lowest_wins: bool) -> list[int] | None:
    """None unless every side has a score."""
    given_scores = [score for score in scores if score is not None]
    if len(given_scores) < len(scores):
        return None
    return places_from_scores(given_scores, lowest_wins)


def _with_ties_broken(
    places_by_score: list[int], typed_places: list[int | None], sport: Sport
) -> list[int]:
    """A place need only be given where scores are tied."""
    order: list[tuple[int, float]] = []
    for place_by_score, typed_place in zip(places_by_score, typed_places, strict=True):
        tied_sides = places_by_score.count(place_by_score)
        shared_places = range(place_by_score, place_by_score + tied_sides)
        if typed_place is None:
            # Behind a side that was given the best of the shared places, and ahead of the rest.
            order.append((place_by_score, place_by_score + 0.5))
        elif typed_place in shared_places:
            order.append((place_by_score, typed_place))
        else:
            message = "A place contradicts the scores."
            if sport.has_many_players:
                message += " If the places are right, fill them all in."
            raise Refusal(message, "winner", code="result_contradicts_scores")
    return places_by(order)


def _result_missing(message: str) -> Refusal:
    return Refusal(message, "winner", code="result_missing")


def outcome_values(result: Result, rows: Sequence[int], is_free_for_all: bool) -> dict[str, Any]:
    """The winner of two sides, or else the place on each row of the form."""
    for winner, ending in CO_OPERATIVE_ENDINGS.items():
        if result.ending == ending:
            return {"winner": winner}
    if result.ending == Ending.NO_RESULT:
        return {}
    if is_free_for_all:
        return {f"place{row}": place for row, place in zip(rows, result.places, strict=True)}
    for winner, places in PLACES_BY_WINNER.items():
        if places == result.places:
            return {"winner": winner}
    raise ValueError(f"Two sides cannot be placed {result.places}")
