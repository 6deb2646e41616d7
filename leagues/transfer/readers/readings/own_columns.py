"""Readings in which each row is a match, and each player has a column under their own name."""

from collections.abc import Iterator

from leagues.transfer.readers import cells, outcomes, words
from leagues.transfer.readers.columns import SAMPLED, Column, by_position, numbers_in, sampled_rows
from leagues.transfer.readers.headers import Header
from leagues.transfer.readers.readings.name_columns import could_be_names
from leagues.transfer.readers.readings.player_rows import match_numbers
from leagues.transfer.readers.readings.reading import (
    Decider,
    Names,
    Reading,
    Roles,
    Weight,
    all_as,
    reading_of,
    titled,
    without,
)
from leagues.transfer.readers.readings.weights import NOT_SCORES

NOT_PLAYERS = NOT_SCORES | {"total", "game", "note", "status"}
SCORE_WORDS = (words.HEADERS["score"] | words.HEADERS["points"]) - {"s"}
ENOUGH_ROWS = 6  # to tell that a column is unlike the others


def readings(free: list[Column], has_dates: bool) -> Iterator[Reading]:
    candidates = _candidates(free)
    texts = [column for column in without(candidates, free) if could_be_names(column)]
    if titled("player", texts):
        return
    winner = all_as("winner", titled("winner", texts)[:1])
    lists_people = any(column.is_all_different and not column.is_known for column in texts)
    likely = [column for column in candidates if not _stands_out(column, candidates)]
    for players in candidates, likely:
        if sum(map(_has_a_name_for_a_title, players)) < 2:
            continue
        doubt = _doubt(players, could_be_standings=lists_people and not has_dates)
        for role in _possible_roles(players):
            decider = _decider(players, winner)._replace(doubt=doubt)
            yield reading_of(all_as(role, players) | match_numbers(free), Names.GUESSED, decider)


def _candidates(free: list[Column]) -> list[Column]:
    players = [column for column in free if _could_be_a_player(column)]
    if len(players) > 2 and _sums_up(players[-1], players[:-1], ENOUGH_ROWS):
        players.pop()
    named_like_words = [
        column for column in without(players, free) if _could_be_a_name(column, players)
    ]
    return sorted(players + named_like_words, key=by_position)


def _decider(players: list[Column], winner: Roles) -> Decider:
    if winner:
        return Decider(winner, Weight.STATED, backing=Weight.SCORE)
    if any(column.has_gaps for column in players):  # different people play each time
        return Decider({}, Weight.LIKELY)
    return Decider({}, Weight.UNKNOWN)


def _could_be_a_player(column: Column) -> bool:
    if not column.title or cells.is_number(column.title) or column.counts_up:
        return False
    if column.is_plain and column.concepts & NOT_PLAYERS:
        return False
    if column.kind == "number":
        is_constant = len(column.counts) == 1 and not column.has_gaps
        return not is_constant or len(column.values) < ENOUGH_ROWS
    return column.kind == "text" and column.mostly(_is_own_result, 0.9)


def _could_be_a_name(column: Column, players: list[Column]) -> bool:
    """Dag is a player as well as a day, if the numbers under it are like the others'."""
    is_short = len(column.tokens) == 1 and len(column.title) <= 3
    if not is_short or column.kind != "number" or column.concepts & {"other", "rating"}:
        return False
    if "match" in column.concepts or column.counts_up:
        return False
    return any(map(column.overlaps, players)) and not _sums_up(column, players)


def _sums_up(column: Column, others: list[Column], fewest_rows: int = 1) -> bool:
    """Whether it always holds the total of the others, or the best of them."""
    for own, *theirs in sampled_rows([column, *others]):
        numbers = numbers_in(theirs)
        if not numbers or cells.number(own) not in (sum(numbers), max(numbers), min(numbers)):
            return False
    return len(column.values) >= fewest_rows


def _is_own_result(cell: str) -> bool:
    if cells.plain(cell) in words.YES_OR_NO:
        return False
    before_any_brackets, _, _ = outcomes.as_place_cell(cell).partition(" (")
    is_a_place = cells.place(before_any_brackets) is not None
    return is_a_place or cells.plain(cell) in words.TICKS or cells.is_non_finisher(cell)


def _has_a_name_for_a_title(column: Column) -> bool:
    """An initial, as in "Sam W", says nothing, nor does "score" after a name."""
    return any(len(token) > 1 and not Header(token).is_known for token in column.tokens)


def _stands_out(column: Column, candidates: list[Column]) -> bool:
    """Whether it may be something else, such as the evening's stake."""
    if not _has_a_name_for_a_title(column):
        return True
    others = without([column], candidates)
    if len(others) >= 2 and column is candidates[-1] and _sums_up(column, others):
        return True
    if len(others) < 2 or len(column.values) < ENOUGH_ROWS:
        return False
    if not any(map(column.overlaps, others)):
        return True
    others_have_gaps = sum(other.has_gaps for other in others) > len(others) / 2
    is_at_an_end = column in (candidates[0], candidates[-1])
    return is_at_an_end and others_have_gaps and not column.has_gaps


def _possible_roles(players: list[Column]) -> list[str]:
    """1, 2 and 3 in every row may be places, or may be points."""
    if not any(numbers_in(column.counts) for column in players):  # such as 1st, or W and L
        return ["player_places"]
    are_rankings = []
    for row in sampled_rows(players):
        numbers = [number for number in numbers_in(row) if number]  # 0 may mean absent
        if numbers:
            are_rankings.append(_is_a_ranking(numbers))
    if sum(are_rankings) > 0.8 * len(are_rankings):
        return ["player_places", "player_scores"]
    return ["player_scores"]


def _is_a_ranking(numbers: list[float]) -> bool:
    return len(numbers) > 1 and min(numbers) == 1 and max(numbers) <= len(numbers)


def _doubt(players: list[Column], could_be_standings: bool) -> str:
    if could_be_standings:
        return "The titles could be players, or each row could be one."
    about_scores = [column for column in players if column.says(SCORE_WORDS)]
    if 0 < len(about_scores) < len(players):
        return f"{about_scores[0].label} does not look like a player’s name."
    if len(players[0].values) >= ENOUGH_ROWS and all(map(_never_falls, players)):
        return "The numbers only ever rise, as running totals do."
    if all(column.looks_like_ratings for column in players):
        return "The numbers look like ratings."
    return ""


def _never_falls(column: Column) -> bool:
    numbers = numbers_in(column.values[:SAMPLED])
    return bool(numbers) and numbers == sorted(numbers)
