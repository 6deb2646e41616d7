"""Take a reading if it is sound and no sound rival gives other results. Otherwise, ask."""

from collections import defaultdict
from enum import IntEnum
from operator import attrgetter
from typing import NamedTuple

from leagues.core.wording import sentence
from leagues.transfer.readers.columns import by_position
from leagues.transfer.readers.errors import Question
from leagues.transfer.readers.grid import Grid
from leagues.transfer.readers.parse_result import ParseResult
from leagues.transfer.readers.readings import evidence
from leagues.transfer.readers.readings.proposals import propose
from leagues.transfer.readers.readings.reading import Names, Reading, Weight, labels, without
from leagues.transfer.readers.readings.trial import Trial, outcome_of, try_reading
from leagues.transfer.readers.roles import IGNORE

FIRST_ROWS = 500  # on which every reading is tried, before the best are tried on them all
MOST_ANSWERS = 4
MOST_COLUMNS_NAMED = 8
EXTRAS = ("date", "time", "game", "weight", "neutral", "note", "draw", "ending", "friendly")
RIVALS = "The columns can be read in more than one way."


class Promise(IntEnum):
    """How much a sheet looks like the log. A workbook's other sheets are often made from it."""

    NOTHING = 0
    RATINGS = 1
    MATCHES = 2
    LOG = 3


class Choice(NamedTuple):
    reading: Reading  # the best, even if there is a question
    question: Question | None


def choose_reading(parsed: ParseResult, table: Grid) -> Choice:
    trials = _trials(parsed, table)
    favourite = trials[0]
    is_long = len(table.rows) > FIRST_ROWS
    if is_long and favourite.fault and not favourite.reading.doubt:  # it may only start badly
        favourite = try_reading(favourite.reading, table, table, parsed)
        trials[0] = favourite
    sound = [trial for trial in trials if not trial.fault]
    # A sound reading cannot stand in for one that has better grounds, and has failed.
    if not sound or sound[0].reading.grounds < favourite.reading.grounds:
        return Choice(favourite.reading, _question(favourite.fault, trials, table))
    return _choose_among_sound(parsed, table, sound)


def _choose_among_sound(parsed: ParseResult, table: Grid, sound: list[Trial]) -> Choice:
    """The first, with a question if one that has as much support gives other results."""
    best = sound[0].reading
    rivals = [trial for trial in sound if trial.reading.support == best.support]
    if len(table.rows) > FIRST_ROWS and len(rivals) > 1:
        rivals = _on_all_rows(rivals, table, parsed)
    first, *others = rivals
    if any(trial.outcomes != first.outcomes for trial in others):
        return Choice(best, _question(RIVALS, rivals, table))
    return Choice(best, None)


def check_whole_file(parsed: ParseResult, reading: Reading, table: Grid) -> None:
    """Once it has been read. The rows after the first few hundred must bear the reading out too."""
    if len(table.rows) <= FIRST_ROWS:
        return
    fault = evidence.many_rows_disagree(parsed, reading)
    if fault:
        others = [trial for trial in _trials(parsed, table) if trial.reading != reading]
        raise _question(fault, _on_all_rows(others, table, parsed), table)


def note_unused_names(parsed: ParseResult, table: Grid, roles: list[str]) -> None:
    """The organiser's own choice of columns stands, but they should know what it passes over."""
    used = {}
    for column, role in zip(table.columns, roles, strict=False):
        if role != IGNORE:
            used[column] = role
    warning = evidence.names_are_left_unused(Reading(used, Names.TITLED, Weight.NONE), table)
    if warning:
        parsed.notes.append(warning)


def promise_of(parsed: ParseResult, table: Grid) -> Promise:
    promises = [Promise.NOTHING]
    for trial in _trials(parsed, table):
        reading = trial.reading
        is_a_log = reading.weight and reading.names > Names.GUESSED and not reading.has("opponent")
        if trial.parsed.matches and is_a_log:
            promises.append(Promise.LOG)
        elif trial.parsed.matches and not trial.fault:
            promises.append(Promise.MATCHES)
        elif reading.has("rating"):
            promises.append(Promise.RATINGS)
    return max(promises)


def _trials(parsed: ParseResult, table: Grid) -> list[Trial]:
    """The best supported first."""
    start = table.head(FIRST_ROWS)
    trials = []
    tried = []
    for reading in sorted(propose(table), key=attrgetter("support"), reverse=True):
        if reading.roles not in tried:
            tried.append(reading.roles)
            trials.append(try_reading(reading, table, start, parsed))
    return trials


def _on_all_rows(trials: list[Trial], table: Grid, parsed: ParseResult) -> list[Trial]:
    return [try_reading(trial.reading, table, table, parsed) for trial in trials[:MOST_ANSWERS]]


def _question(text: str, trials: list[Trial], table: Grid) -> Question:
    """Its answers are the readings that give different results, each shown by one of the rows."""
    offered: list[Trial] = []
    for trial in trials:
        is_new = all(trial.outcomes != other.outcomes for other in offered)
        if trial.fits_the_rows and trial.outcomes and is_new and len(offered) < MOST_ANSWERS:
            offered.append(trial)
    row = _row_that_tells_apart(offered)
    answers = {}
    for trial in offered:
        roles = ",".join(trial.reading.role_list(table.columns))
        answers[roles] = _in_words(trial, row)
    return Question(text, "columns", answers)


def _row_that_tells_apart(trials: list[Trial]) -> int:
    outcomes_by_row = defaultdict(set)
    for trial in trials:
        for match in trial.parsed.matches.first(FIRST_ROWS):
            outcomes_by_row[match.row].add(outcome_of(match))
    return max(outcomes_by_row, key=lambda row: len(outcomes_by_row[row]), default=0)


def _in_words(trial: Trial, row: int) -> str:
    """Such as "Ana beat Ben 11–7 (row 4, from Home, Away, Score)"."""
    parsed = trial.parsed
    if parsed.roster:
        return f"It is a list of players: {', '.join(list(parsed.roster)[:3])}…"
    matches = parsed.matches.first(FIRST_ROWS)
    match = next((match for match in matches if match.row == row), matches[0])
    extras = trial.reading.columns_with(*EXTRAS)
    used = without(extras, sorted(trial.reading.roles, key=by_position))
    where = parsed.name_rows([match.row])
    how = "from"
    if trial.reading.has("player_places"):
        how = "taking the numbers as places, from"
    elif trial.reading.has("player_scores"):
        how = "taking the numbers as scores, from"
    return f"{sentence(match.result)} ({where}, {how} {labels(used[:MOST_COLUMNS_NAMED])})"
