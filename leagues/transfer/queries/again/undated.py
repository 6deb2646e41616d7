"""With no date to go by, a row that looks like a repeat could as well be a rematch."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import islice

from leagues.core.wording import counted, day_in_words, sentence
from leagues.transfer.queries.again.history import ImportHistory
from leagues.transfer.queries.again.likeness import features_of
from leagues.transfer.queries.again.lineup import NO_DAY, UNCLAIMED, Lineup
from leagues.transfer.readers.errors import Question
from leagues.transfer.readers.parse_result import ParseResult

SURE_RUN = 3  # this many undated rows, in the same order as before, are no coincidence
SHARE_IN_STEP = 0.7
TELLING_SCORES = 4  # different ones; the best of five has only three
SAMPLED = 200


def ask_about_undated(
    lineup: Lineup, history: ImportHistory, parsed: ParseResult, names: Mapping[int, str]
) -> None:
    undated = [index for index, day in enumerate(lineup.rows.days) if day == NO_DAY]
    sure_count = _repeated_opening(lineup, undated)
    doubtful = [index for index in undated[sure_count:] if lineup.claims[index] != UNCLAIMED]
    if not doubtful or history.has_seen(lineup.rows.digest):
        return
    if _is_in_step(lineup) and _has_telling_scores(lineup):
        return
    row = parsed.name_rows([lineup.rows.numbers[doubtful[0]]])
    [(_, _, result)] = lineup.stored.load([lineup.claims[doubtful[0]]])
    text = (
        f"There is no date on {row}, and it repeats a match imported before: "
        f"{sentence(result, names.__getitem__)}, {day_in_words(result.date)}."
    )
    if len(doubtful) > 1:
        text += f" The same goes for {counted(len(doubtful) - 1, 'more row')}."
    raise Question(text, "repeats")


def _has_telling_scores(lineup: Lineup) -> bool:
    """Without them, the same fixtures on another night look like the same sheet, corrected."""
    known = [index for index, _ in islice(lineup.claimed(), SAMPLED)]
    outcomes = set()
    for _, row in lineup.rows.load(known):
        features = features_of(row.result, frozenset())
        if features.is_scored:
            outcomes.add(features.outcome)
    return len(outcomes) >= TELLING_SCORES


def _repeated_opening(lineup: Lineup, undated: list[int]) -> int:
    """How many of the file's first undated rows are whole earlier imports, row for row."""
    if not undated:
        return 0
    stored = lineup.stored
    keys_by_import = defaultdict(list)
    for position, is_undated in enumerate(stored.is_undated):
        if is_undated:
            keys_by_import[stored.imports[position]].append(stored.result_keys[position])
    run = 0
    for _, imported in sorted(keys_by_import.items()):
        next_rows = undated[run : run + len(imported)]
        pairs = zip(next_rows, imported, strict=False)
        if all(lineup.rows.result_keys[index] == key for index, key in pairs):
            run += len(next_rows)
    if run < SURE_RUN:
        return 0
    return run


def _is_in_step(lineup: Lineup) -> bool:
    """Whether it is an earlier file with a few rows changed, added or taken out."""
    stored = lineup.stored
    claim_count = in_step_count = 0
    touched_imports = set()
    last_index = last_position = -1
    for index, position in lineup.claimed():
        claim_count += 1
        touched_imports.add(stored.imports[position])
        if position - last_position in (1, index - last_index):
            in_step_count += 1
        last_index, last_position = index, position
    sizes = Counter(stored.imports)
    imported_count = sum(sizes[entry] for entry in touched_imports)
    is_most = 2 * claim_count >= imported_count
    return is_most and in_step_count >= SHARE_IN_STEP * claim_count
