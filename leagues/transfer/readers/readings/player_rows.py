"""Readings in which each row is one player, or one pair, in a match."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from leagues.transfer.readers import cells, outcomes, words
from leagues.transfer.readers.columns import SAMPLED, Column
from leagues.transfer.readers.readings import name_columns
from leagues.transfer.readers.readings.lineups import Lineup
from leagues.transfer.readers.readings.name_columns import MOST_GUESSES
from leagues.transfer.readers.readings.reading import (
    Decider,
    Names,
    Reading,
    Roles,
    Weight,
    all_as,
    deciders,
    of_kind,
    reading_of,
    titled,
    without,
)
from leagues.transfer.readers.readings.tallies import weightiest
from leagues.transfer.readers.readings.weights import could_be_a_score, weight_of

TABLES = {"table", "tisch", "mesa", "tavolo", "tafel", "board", "court", "pod", "group", "lobby"}
IDS = {"id", "match", "game", "race"}


def readings(free: list[Column], has_dates: bool) -> Iterator[Reading]:
    for columns, names in name_columns.of_one_player(free):
        rest = without(columns, free)
        people = list(zip(*(column.values for column in columns), strict=True))
        could_be_a_roster = len(set(people)) == len(people)
        if could_be_a_roster and titled("rating", rest):
            continue
        for grouping in _groupings(rest, has_dates):
            for reading in _with_results(all_as("player", columns) | grouping, names, rest):
                if reading.weight >= Weight.POINTS or not could_be_a_roster:
                    yield reading


def pairs(lineup: Lineup, free: list[Column]) -> Iterator[Reading]:
    """Two rows for each match, with partners in each."""
    if len(lineup.columns) != 2 or any(column.side for column in lineup.columns):
        return
    player, partner = lineup.columns
    rest = [column for column in without(lineup.columns, free) if not column.numbers]
    for column in _titled_ids(rest):
        rows_per_match = Counter(cells.filled_on(column.values))
        if set(rows_per_match.values()) == {2}:
            roles = {player: "player", partner: "partner", column: "match"}
            yield from _with_results(roles, lineup.names, rest)


def match_numbers(free: list[Column]) -> Roles:
    """Where each row is a match, its number may say in which order they were played."""
    for column in titled("match", of_kind("number", free)):
        if column.is_all_different:
            return {column: "match"}
    return {}


def _groupings(free: list[Column], has_dates: bool) -> Iterator[Roles]:
    """What could say which rows belong together. The date and the game always take part."""
    if ids := _titled_ids(free):
        yield all_as("match", ids)
        return
    if has_dates:
        yield {}
    unknown = [column for column in free if not column.is_known and _is_in_runs(column)]
    for column in unknown[:MOST_GUESSES]:
        yield {column: "match"}


def _titled_ids(free: list[Column]) -> list[Column]:
    ids = []
    for column in free:
        is_a_table = bool(column.subject) and TABLES.issuperset(column.subject)
        is_a_match = (
            column.concepts in ({"match"}, {"game"}, {"match", "game"}) and not column.markers
        )
        repeats = len(column.counts) <= 0.7 * len(column.values)
        is_plainly_an_id = column.is_plain and column.says(IDS) and repeats
        if is_a_table or (is_a_match and (is_plainly_an_id or _is_in_runs(column))):
            ids.append(column)
    return ids


def _is_in_runs(column: Column) -> bool:
    """Whether each value stands in several rows together."""
    values = cells.filled_on(column.values[:SAMPLED])
    lengths = [len(list(run)) for _, run in groupby(values)]
    return bool(values[0]) and lengths.count(1) <= 0.1 * len(lengths) + 0.5


def _with_results(roles: Roles, names: Names, free: list[Column]) -> Iterator[Reading]:
    rest = without(roles, free)
    teams = [column for column in rest if column.concepts == {"team"}]
    verdicts = list(_places(rest))
    if not verdicts:
        verdicts = [*_winners(rest), *_untitled_places(rest)]
    tallies = weightiest(list(_scores(rest)))
    for decider in deciders(verdicts, tallies):
        yield reading_of(roles, names, decider)
        if teams:
            yield reading_of(roles | {teams[0]: "team"}, names, decider)


def _scores(free: list[Column]) -> Iterator[Decider]:
    for column in free:
        marks_winners = "winner" in column.concepts and column.scheme
        if could_be_a_score(column) and len(column.counts) > 1 and not marks_winners:
            yield Decider({column: "score"}, weight_of(column))
    numbered = [column for column in of_kind("number", free) if column.numbers]
    sets = titled("set", numbered) or titled("game", numbered)
    if len(sets) > 1:
        yield Decider(all_as("setpoints1", sets), Weight.SETS)


def _places(free: list[Column]) -> Iterator[Decider]:
    """Of "Grid position" and "Position", the plain title is the result."""
    candidates = titled("place", free) + titled("result", of_kind("text", free))
    places = []
    for column in candidates:
        if column.mostly(_is_a_place) and not column.concepts & {"rating", "other"}:
            places.append(column)
    if len(places) == 1 or (places and places[0].is_plain):
        yield Decider({places[0]: "place"}, Weight.STATED)
        return
    for column in places:
        yield Decider({column: "place"}, Weight.UNKNOWN)


def _winners(free: list[Column]) -> Iterator[Decider]:
    for column in titled("result", free) + titled("winner", free):
        if column.scheme in (outcomes.LETTERS, outcomes.POINTS) or column.mostly(_is_a_tick):
            yield Decider({column: "result"}, Weight.STATED)
        elif column.kind == "text" and "winner" in column.concepts:
            yield Decider({column: "winner"}, Weight.STATED)


def _untitled_places(free: list[Column]) -> Iterator[Decider]:
    """No place is much commoner than first."""
    for column in free:
        if column.is_known or not column.mostly(_is_a_place, 0.9):
            continue
        places = Counter(map(cells.place, column.values[:SAMPLED]))
        if not places[0] and places[1] >= max(2, 0.8 * max(places.values())):
            yield Decider({column: "place"}, Weight.UNKNOWN)


def _is_a_place(cell: str) -> bool:
    return bool(cells.place(cell)) or cells.is_non_finisher(cell) or cells.is_non_starter(cell)


def _is_a_tick(cell: str) -> bool:
    return cells.plain(cell) in words.YES | words.TICKS | {"n"}
