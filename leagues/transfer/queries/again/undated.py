"""With no date to go by, a row that looks like a repeat could as well be a rematch."""

from collections import Counter, defaultdict

from leagues.core.wording import counted
from leagues.transfer.queries.again.history import ImportHistory
from leagues.transfer.queries.again.lineup import NO_DAY, UNCLAIMED, Lineup
from leagues.transfer.readers.errors import Question

SURE_RUN = 3  # this many undated rows, in the same order as before, are no coincidence
SHARE_IN_STEP = 0.7


def ask_about_undated(lineup: Lineup, history: ImportHistory) -> None:
    undated = [index for index, day in enumerate(lineup.rows.days) if day == NO_DAY]
    sure_count = _repeated_opening(lineup, undated)
    doubtful_count = sum(lineup.claims[index] != UNCLAIMED for index in undated[sure_count:])
    if not doubtful_count or history.has_seen(lineup.rows.digest) or _is_in_step(lineup):
        return
    raise Question(
        f"Matches imported before are the same as {counted(doubtful_count, 'undated row')}.",
        "repeats",
    )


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
    kinds_in_step: set[int] = set()
    touched_imports = set()
    last_index = last_position = -1
    for index, position in lineup.claimed():
        claim_count += 1
        touched_imports.add(stored.imports[position])
        if position - last_position in (1, index - last_index):
            in_step_count += 1
            if len(kinds_in_step) < SURE_RUN:
                kinds_in_step.add(stored.result_keys[position])
        last_index, last_position = index, position
    sizes = Counter(stored.imports)
    imported_count = sum(sizes[entry] for entry in touched_imports)
    # Where the same two people always play, any rows fall into step by chance.
    is_varied = len(kinds_in_step) == SURE_RUN
    is_most = 2 * claim_count >= imported_count
    return is_varied and is_most and in_step_count >= SHARE_IN_STEP * claim_count
