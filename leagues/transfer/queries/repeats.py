"""Which rows of a file the league already has.

Identical rows are rematches, so this counts: each stored match accounts for at most one row.
"""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from leagues.core import log
from leagues.core.names import name_key
from leagues.core.results import Ref, Result
from leagues.core.wording import counted
from leagues.models import League
from leagues.transfer.readers.reading import ParsedMatch, Question
from ratings.database import batches
from ratings.places import places_by

SURE_RUN = 3  # this many undated rows, in the same order as before, are no coincidence


def source_of(entry: ParsedMatch) -> str:
    """Names as the file spells them, so that no later rename, merge or correction changes it."""
    digest = hashlib.blake2b(repr((entry.dated, _essence(entry.result))).encode(), digest_size=12)
    return entry.source or ("d" if entry.dated else "u") + digest.hexdigest()


def _essence(result: Result) -> tuple[object, ...]:
    places = places_by([side.place for side in result.sides])
    sides = [
        (
            sorted([_key(p) for p in side.players]),
            place,
            None if side.score is None else float(side.score),
        )
        for side, place in zip(result.sides, places, strict=True)
    ]
    sets = result.sets if sides[0][0] < sides[1][0] else tuple((b, a) for a, b in result.sets)
    return (
        tuple((*players, place, score) for players, place, score in sorted(sides)),
        sets,
        _key(result.game or ""),
    )


def _key(ref: Ref) -> str:
    return name_key(ref) if isinstance(ref, str) else f"\0{ref}"


def already_there(
    league: League, sources: Sequence[str], results: Sequence[Result], choice: str
) -> dict[int, int]:
    """Matches by position in the file. `results` have ids for the players and games that exist."""
    if choice == "add" or not results:
        return {}
    stored = league.matches.exclude(source="").order_by("id")
    earlier = list(stored.values_list("imported_by", "source", "id"))
    unused: dict[str, list[int]] = defaultdict(list)
    for _, source, match in reversed(earlier):
        unused[source].append(match)

    undated = [at for at, source in enumerate(sources) if source.startswith("u")]
    sure = _same_opening(earlier, [sources[at] for at in undated])
    found = {at: unused[source].pop() for at, source in enumerate(sources) if unused.get(source)}
    doubtful = found.keys() & set(undated[sure:])
    if doubtful and not choice:
        raise Question(
            f"Matches imported before are the same as {counted(len(doubtful), 'undated row')}.",
            "repeats",
        )
    rest = [at for at in range(len(results)) if at not in found and not sources[at].startswith("u")]
    return found | _logged_otherwise(league, {at: results[at] for at in rest}, set(found.values()))


def _same_opening(earlier: list[tuple[int | None, str, int]], undated: list[str]) -> int:
    """How many of the file's first undated rows are whole earlier imports, row for row."""
    run = 0
    for _, rows in groupby(earlier, key=lambda row: row[0]):
        before = [source for _, source, _ in rows if source.startswith("u")]
        again = undated[run : run + len(before)]
        if again == before[: len(again)]:
            run += len(again)
    return run if run >= SURE_RUN else 0


def _logged_otherwise(league: League, results: dict[int, Result], used: set[int]) -> dict[int, int]:
    """Rows that equal a match as it stands now: one logged by hand, or spelt otherwise before."""
    if not results:
        return {}
    days = {result.date for result in results.values()}
    span = league.matches.between_days(min(days), max(days))
    spare: dict[object, list[int]] = defaultdict(list)
    counting = span.counting().iterator()
    for batch in batches(m for m in counting if m.date in days and m.pk not in used):
        for pk, result in log.results(batch).items():
            spare[result.date, _essence(result)].append(pk)
    found = {}
    for at, result in results.items() if spare else ():
        if same := spare.get((result.date, _essence(result))):
            found[at] = same.pop()
    return found
