"""Which earlier imports a file continues. Only their matches can have changed or gone missing."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import chain

from leagues.core.results import Result
from leagues.transfer.queries.again.history import ImportHistory
from leagues.transfer.queries.again.likeness import Features, difference, features_of
from leagues.transfer.queries.again.lineup import BY_HAND, NO_DAY, Lineup, StoredMatches
from leagues.transfer.queries.resolving import Resolver

OPENING = 10  # how many first rows are compared, where no row is known
SHARE_ALIKE = 0.8
FEW = 3  # an import this small can have had every row changed


def continued_imports(lineup: Lineup, history: ImportHistory) -> set[int]:
    """Those of which the file holds at least half, and the later imports of the same sheet."""
    stored = lineup.stored
    held = Counter(stored.imports[position] for _, position in lineup.claimed())
    sizes = held.copy()
    for position in _rowless_matches(lineup):
        if not stored.is_void[position]:
            sizes[stored.imports[position]] += 1
    continued = {entry for entry, count in held.items() if 2 * count >= sizes[entry]}
    for entry, receipt in history.receipts.items():
        if receipt.continues and continued.issuperset(receipt.continues):
            continued.add(entry)
    return continued


def matches_in_question(
    lineup: Lineup, continued: set[int], resolver: Resolver, names: Mapping[int, str]
) -> list[int]:
    """The unclaimed matches of the continued imports, and of those that may be continued."""
    stored = lineup.stored
    loose_by_import = defaultdict(list)
    for position in _rowless_matches(lineup):
        loose_by_import[stored.imports[position]].append(position)
    overlapped = {stored.imports[position] for _, position in lineup.claimed()}
    strangers = {entry: loose_by_import[entry] for entry in loose_by_import.keys() - continued}
    lookalikes = _imports_that_open_alike(lineup, strangers, resolver, names)
    first_continued = min(continued - {BY_HAND}, default=None)
    days = set(lineup.rows.days)

    chosen = []
    for entry, positions in loose_by_import.items():
        is_small_sequel = first_continued and entry > first_continued and len(positions) <= FEW
        if entry in continued or entry in lookalikes:
            chosen.append(positions)
        elif entry in overlapped or is_small_sequel:
            chosen.append([at for at in positions if _day_in_file(stored, at) in days])
    return sorted(chain(*chosen))


def missing_matches(lineup: Lineup, continued: set[int]) -> list[int]:
    """Their ids, oldest first."""
    stored = lineup.stored
    missing = []
    for position in _rowless_matches(lineup):
        if stored.imports[position] in continued and not stored.is_void[position]:
            missing.append(stored.ids[position])
    return missing


def _rowless_matches(lineup: Lineup) -> Iterator[int]:
    """Those that had a row. One logged by hand had it in any file, so it goes by its date."""
    stored = lineup.stored
    days = set(lineup.rows.days) - {NO_DAY}
    span = range(min(days, default=0), max(days, default=0) + 1)
    for position in lineup.loose_matches():
        is_elsewhere = stored.imports[position] == BY_HAND and stored.day(position) not in span
        if stored.has_source(position) and not is_elsewhere:
            yield position


def _day_in_file(stored: StoredMatches, position: int) -> int:
    if stored.is_undated[position]:
        return NO_DAY
    return stored.day(position)


def features_of_match(stored: StoredMatches, position: int, result: Result) -> Features:
    day = NO_DAY if stored.is_undated[position] else result.date.toordinal()
    return features_of(result, frozenset([day]))


def _imports_that_open_alike(
    lineup: Lineup, strangers: dict[int, list[int]], resolver: Resolver, names: Mapping[int, str]
) -> set[int]:
    """Those whose first matches are the file's first new rows, each changed in one way."""
    rows, stored = lineup.rows, lineup.stored
    loose_rows = lineup.loose_rows()
    opening = []
    for index, row in rows.load(loose_rows[:OPENING]):
        opening.append(features_of(resolver.resolve(row.result), frozenset([rows.days[index]])))
    rows_by_position: dict[int, Features] = {}
    for positions in strangers.values():
        if SHARE_ALIKE * len(positions) <= len(loose_rows):
            rows_by_position.update(zip(positions, opening, strict=False))

    verdicts = defaultdict(list)
    for position, _, result in stored.load(rows_by_position):
        entry = stored.imports[position]
        match = features_of_match(stored, position, result)
        is_long = len(strangers[entry]) > FEW
        verdicts[entry].append(_is_alike(rows_by_position[position], match, is_long, names))
    return {entry for entry, alike in verdicts.items() if sum(alike) >= SHARE_ALIKE * len(alike)}


def _is_alike(row: Features, match: Features, is_long: bool, names: Mapping[int, str]) -> bool:
    """In a short file with no scores, another day or opponent is simply another match."""
    found = difference(row, match, names)
    if found.size > 1:
        return False
    if found.date:
        return found.has_same_score or (is_long and NO_DAY in match.days)
    return not found.players or found.has_same_score or is_long
