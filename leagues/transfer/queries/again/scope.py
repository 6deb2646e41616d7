"""Which earlier imports a file continues. Only their matches can have changed or gone missing."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import chain

from leagues.core.results import Result
from leagues.transfer.queries.again.history import ImportHistory
from leagues.transfer.queries.again.likeness import (
    Difference,
    Features,
    difference_between,
    features_of,
)
from leagues.transfer.queries.again.lineup import BY_HAND, NO_DAY, Lineup, StoredMatches
from leagues.transfer.queries.resolving import Resolver

OPENING = 10  # how many of a sheet's first matches are compared, where no row is known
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
    lineup: Lineup,
    history: ImportHistory,
    continued: set[int],
    resolver: Resolver,
    names: Mapping[int, str],
) -> list[int]:
    """The unclaimed matches of the continued imports, and of those that may be continued."""
    stored = lineup.stored
    sheet_of_import = history.sheet_of_import()
    loose_by_import = defaultdict(list)
    strangers = defaultdict(list)  # the matches of imports that are not continued, by sheet
    for position in _rowless_matches(lineup):
        entry = stored.imports[position]
        loose_by_import[entry].append(position)
        if entry not in continued:
            strangers[sheet_of_import.get(entry, entry)].append(position)
    lookalikes: set[int] = set()
    for sheet in _sheets_changed_throughout(lineup, strangers, resolver, names):
        lookalikes.update(stored.imports[position] for position in strangers[sheet])

    chosen = []
    undecided = {}
    for entry, positions in loose_by_import.items():
        if entry in continued or entry in lookalikes:
            chosen += positions
        else:
            undecided[entry] = positions
    chosen += _on_the_files_days(lineup, undecided, continued)
    return sorted(chosen)


def _on_the_files_days(
    lineup: Lineup, loose_by_import: dict[int, list[int]], continued: set[int]
) -> Iterator[int]:
    """Only of the imports that share a row with the file, or are small and follow its sheet."""
    stored = lineup.stored
    overlapped = {stored.imports[position] for _, position in lineup.claimed()}
    first_continued = min(continued - {BY_HAND}, default=None)
    days = set(lineup.rows.days)
    for entry, positions in loose_by_import.items():
        is_small_sequel = first_continued and entry > first_continued and len(positions) <= FEW
        if entry in overlapped or is_small_sequel:
            for position in positions:
                if _day_in_file(stored, position) in days:
                    yield position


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


def _sheets_changed_throughout(
    lineup: Lineup, strangers: dict[int, list[int]], resolver: Resolver, names: Mapping[int, str]
) -> Iterator[int]:
    """Those that open as the file's new rows do, and the later ones for which it has rows to spare.

    A later one may have been joined on, or be an import by 0.1.0, which noted no sheet.
    """
    rows, stored = lineup.rows, lineup.stored
    loose_rows = lineup.loose_rows()
    first_rows = []
    for index, row in rows.load(loose_rows[: OPENING + FEW]):
        first_rows.append(features_of(resolver.resolve(row.result), frozenset([rows.days[index]])))
    openings = [positions[:OPENING] for positions in strangers.values()]
    features = {}
    for position, _, result in stored.load(list(chain(*openings))):
        features[position] = features_of_match(stored, position, result)

    spare_count = len(loose_rows)
    for sheet, positions in strangers.items():
        first_matches = [features[position] for position in positions[:OPENING]]
        follows_on = spare_count < len(loose_rows) and 2 * spare_count >= len(positions)
        could_hold_it = 2 * len(loose_rows) >= len(positions)
        if follows_on or (could_hold_it and _open_alike(first_rows, first_matches, names)):
            spare_count -= len(positions)
            yield sheet


def _open_alike(rows: list[Features], matches: list[Features], names: Mapping[int, str]) -> bool:
    """Whether most of the matches are among the rows, in order, though a few have come or gone."""
    is_long = len(matches) > FEW
    inserted_count = FEW if is_long else 1
    rows = rows[: len(matches) + inserted_count]
    is_varied = len({frozenset(match.standings) for match in matches}) > FEW
    # The longest common subsequence, of the matches so far and each number of rows.
    longest = [0] * (len(rows) + 1)
    for match in matches:
        previous = longest.copy()
        days_tell = is_varied or (is_long and NO_DAY in match.days)
        for count, row in enumerate(rows):
            is_alike = _is_alike(difference_between(row, match, names), is_long, days_tell)
            longest[count + 1] = max(
                previous[count] + is_alike, previous[count + 1], longest[count]
            )
    wanted = len(matches)
    if len(rows) > FEW:
        wanted = min(wanted, len(rows))
    return longest[-1] >= SHARE_ALIKE * wanted


def _is_alike(difference: Difference, is_long: bool, days_tell: bool) -> bool:
    """Among a few matches with no scores, another day or opponent is simply another match."""
    if difference.has_same_score and not difference.players:
        return True
    if difference.size > 1:
        return False
    if difference.date:
        return days_tell
    return not difference.players or difference.has_same_score or is_long
