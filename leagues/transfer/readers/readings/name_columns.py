"""Which columns could hold players' names."""

from collections.abc import Iterator
from typing import NamedTuple

from leagues.transfer.readers import cells, words
from leagues.transfer.readers.columns import Column, by_position
from leagues.transfer.readers.readings.reading import Names, of_kind, titled, without

OF_A_PERSON = {"player", "team", "winner", "loser", "place"}
NOT_NAMES = {"other", "note", "time", "result", "rating", "born", "set", "status"}
MOST_GUESSES = 3
USUALLY = 0.7  # of the rows
SELDOM = 0.1
MOST_UNRELATED_COLUMNS = 6


class NameColumns(NamedTuple):
    columns: list[Column]
    names: Names


def could_be_names(column: Column) -> bool:
    if column.kind != "text" or column.concepts & NOT_NAMES or column.mostly(cells.place):
        return False
    is_about_the_match = column.concepts & {"match", "date"} and not column.side
    if column.is_plain and is_about_the_match:  # unlike "Who did you play?" or "White ID"
        return False
    # W and L, or "home" and "away", are results, unless the title says that they are a side.
    is_a_side = column.is_plain and bool(column.markers) and column.concepts <= {"team"}
    return not column.scheme or is_a_side or "player" in column.concepts


def of_one_player(free: list[Column]) -> Iterator[NameColumns]:
    """For a row that is one player, whose given name and surname may have a column each."""
    texts = without(titled("winner", free), filter(could_be_names, free))
    parts = titled("given", texts)[:1] + titled("surname", texts)[:1]
    whole = titled("player", without(parts, texts))
    named = whole or titled("team", texts)
    if parts:
        yield NameColumns((parts + whole)[:2], Names.TITLED)
    elif named:
        yield NameColumns(named[:1], Names.TITLED)
    else:
        for column in texts[:MOST_GUESSES]:
            yield NameColumns([column], Names.GUESSED)


def of_a_match(free: list[Column]) -> Iterator[NameColumns]:
    """For a row that holds everyone who played."""
    for column in free:
        if column.concepts & {"given", "surname"} and not column.markers:
            return
    candidates = [column for column in free if could_be_names(column)]
    if not candidates:  # even White and Black can be names
        candidates = [column for column in of_kind("text", free) if not column.title]
    candidates = _without_repeats(candidates)
    named = _titled_as_names(candidates) or _titled_as_numbers(free)
    if named:
        yield NameColumns(named, Names.TITLED)
    else:
        yield from _by_contents(candidates)


def _by_contents(candidates: list[Column]) -> Iterator[NameColumns]:
    pools = _pools(candidates)[:MOST_GUESSES]
    everyone = []
    for pool in pools:
        everyone += pool
        yield NameColumns(pool, Names.SHARED)
        if len(pool) % 2:  # the last may be a referee
            yield NameColumns(pool[:-1], Names.SHARED)
    if len(pools) > 1:  # partners who never change columns
        yield NameColumns(everyone, Names.SHARED)
    if not pools and 2 <= len(candidates) <= MOST_UNRELATED_COLUMNS:
        yield NameColumns(candidates, Names.GUESSED)


def _pools(columns: list[Column]) -> list[list[Column]]:
    """Sets of columns that draw on the same names, the largest first."""
    pools: list[list[Column]] = []
    for column in columns:
        joined = [column]
        for pool in list(pools):
            if _shares_names(column, pool):
                pools.remove(pool)
                joined += pool
        pools.append(sorted(joined, key=by_position))
    shared = [pool for pool in pools if len(pool) > 1]
    return sorted(shared, key=len, reverse=True)


def _shares_names(column: Column, others: list[Column]) -> bool:
    return any(column.shares_names_with(other) for other in others)


def _without_repeats(candidates: list[Column]) -> list[Column]:
    """A column that names someone who is already in its row adds nobody, as "Served first" does."""
    winners = titled("winner", candidates)
    losers = without(winners, titled("loser", candidates))
    others = without(winners + losers, candidates)
    fewest = 0 if winners and losers else 2
    for column in reversed(others[-MOST_UNRELATED_COLUMNS:]):
        is_vouched_for = column.is_plain and not column.says(words.FINISHERS)
        if len(others) <= fewest or is_vouched_for:
            continue
        if column.share_naming_one_of(without([column], others + winners + losers)) > USUALLY:
            others.remove(column)
    sides = [winner for winner in winners if _is_a_side(winner, others, losers)]
    if not sides and len(others) >= 2:
        return others
    return others + losers + sides


def _is_a_side(winner: Column, others: list[Column], losers: list[Column]) -> bool:
    """As it is beside the loser's column, or the runner-up's."""
    if winner.share_naming_one_of(others) >= SELDOM:
        return False
    has_runner_up = any(column.is_a_finishing_place for column in others)
    return bool(losers) or has_runner_up or _shares_names(winner, others)


def _titled_as_names(candidates: list[Column]) -> list[Column]:
    """In a video game's "Player 1, Team 1", the player is rated and not the team."""
    plain = _plainly_titled(candidates)
    players = titled("player", plain)
    people = without(titled("team", plain), plain)
    preferences = [titled("player", people), players, people]
    # "Team, Opponent" are two sides, and "Driver, Team" are not.
    if not players or any(column.markers for column in plain):
        preferences.append(plain)
    for chosen in preferences:
        if len(chosen) >= 2:
            others = without(chosen, dict.fromkeys(people + titled("player", candidates)))
            return chosen + [column for column in others if _plays_with(column, chosen)]
    return []


def _plainly_titled(candidates: list[Column]) -> list[Column]:
    """Those whose titles speak only of who played."""
    plain = [column for column in candidates if column.is_plain and column.concepts <= OF_A_PERSON]
    ranks = [column for column in titled("place", plain) if not column.markers]  # such as 2d in go
    return without(ranks, plain)


def _plays_with(column: Column, chosen: list[Column]) -> bool:
    if column.share_naming_one_of(chosen) > 0.5:
        return False
    are_all_partners = all(other.says(words.PARTNER) for other in chosen)
    return are_all_partners or _shares_names(column, chosen)


def _titled_as_numbers(free: list[Column]) -> list[Column]:
    """Players who are known by their numbers. The organiser is asked about those later."""
    numbered = [column for column in of_kind("number", free) if _is_titled_as_a_side(column)]
    named = [column for column in free if could_be_names(column) and column.is_known]
    if len(numbered) < 2 or len(named) >= 2:
        return []
    return numbered


def _is_titled_as_a_side(column: Column) -> bool:
    """As "Player 1" and "White" are, and "White rating" is not."""
    is_a_player = column.concepts - {"match"} == {"player"}
    is_a_colour = column.says(words.WHITE | words.BLACK)
    return (is_a_player or is_a_colour) and bool(column.markers) and not column.subject
