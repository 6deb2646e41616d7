"""Tables with one row for each player in a match, as our own export is."""

from collections import defaultdict

from leagues.core.results import Side
from leagues.transfer.readers import cells, outcomes, partners, words
from leagues.transfer.readers.details import (
    Details,
    finishing_order,
    is_absent,
    oldest_first,
    score_of,
)
from leagues.transfer.readers.grid import Grid
from leagues.transfer.readers.reading import BadRow, LeftOut, ParsedMatch, ParseResult, Question
from leagues.transfer.readers.roles import Layout
from leagues.transfer.readers.vetting import fold_full_stops
from ratings.places import places_by
from ratings.systems.base import MAX_SIDES


def read(reading: ParseResult, table: Grid, layout: Layout) -> None:
    if not (layout["match"] or layout["date"]):
        raise Question("No column says which rows belong to one match.", "columns")
    details = Details(reading, table, layout, layout["player"])
    written = [" ".join(row[at] for at in layout["player"]).strip() for row in table.rows]
    names = {name: (name,) for name in written if name}
    if not reading.exact:
        names = partners.split(reading, names)  # type: ignore[assignment]
        fold_full_stops(reading, {name for each in names.values() for name in each})
    entries = []
    for group in _groups(details):
        try:
            entries.append(_entry(details, group, [names.get(written[at], ()) for at in group]))
        except BadRow as fault:
            reading.bad[str(fault)].append(table.numbers[group[0]])
        except LeftOut as why:
            reading.left_out[str(why)].append(table.numbers[group[0]])
    reading.entries = entries if reading.exact else oldest_first(entries)


def _groups(details: Details) -> list[list[int]]:
    """The rows of each match. An id or a game may be written on a match's first row only."""
    layout, rows = details.layout, details.table.rows
    groups: dict[tuple[object, ...], list[int]] = defaultdict(list)
    label: list[str] = []
    restarts = last_place = 0
    for at, row in enumerate(rows):
        written = [row[column] for column in layout["match"] + layout["game"]]
        label = written if any(written) else label
        if not layout["match"]:  # with no id, only a first place shows that another match has begun
            place = cells.place(details.cell(row, "place")) or 0
            restarts += place == 1 and last_place > 1 and _is_sorted(details, groups)
            last_place = place
        time = "" if layout["match"] else details.cell(row, "time")
        when = details.when[at]
        groups[
            (when.date if when and layout["match"] else details.written[at], time, restarts, *label)
        ].append(at)
    return list(groups.values())


def _is_sorted(details: Details, groups: dict[tuple[object, ...], list[int]]) -> bool:
    """Whether the match so far already has its winner at the top."""
    first = details.table.rows[groups[next(reversed(groups))][0]]
    return cells.place(details.cell(first, "place")) == 1


def _entry(details: Details, group: list[int], names: list[tuple[str, ...]]) -> ParsedMatch:
    reading, rows = details.reading, [details.table.rows[at] for at in group]
    details.check_played(rows[0])
    if not all(names):
        raise BadRow("A name is missing from the match that starts here.")
    teams: dict[object, list[int]] = defaultdict(list)
    for at, row in enumerate(rows):
        teams[details.cell(row, "team") or at].append(at)
    players = [{reading.who(n): n for at in team for n in names[at]} for team in teams.values()]
    if len({key for side in players for key in side}) < sum(map(len, players)):
        raise BadRow("A player is listed twice in the match that starts here.")

    sides: list[tuple[str, ...]] = []
    places, scores, home = [], [], None
    for team, side in zip(teams.values(), players, strict=True):
        place, score = (
            _agreed(details, [rows[at] for at in team], role) for role in ("place", "score")
        )
        if result := _agreed(details, [rows[at] for at in team], "result"):
            finish = (outcomes.POINTS | outcomes.LETTERS).get(outcomes.key(result))
            place = str(finish[0]) if finish else result
        if is_absent(place) or is_absent(score):
            reading.left_out["non-starters"] += [details.table.numbers[group[at]] for at in team]
            continue
        if details.cell(rows[team[0]], "at_home"):
            home = len(sides)
        sides.append(tuple(side.values()))
        places.append(place)
        scores.append(score)
    if not 2 <= len(sides) <= MAX_SIDES:
        raise BadRow(f"The match that starts here does not have from 2 to {MAX_SIDES} sides.")
    if details.layout["result"] and "1" in places:  # only winners may be marked
        places = [place or "2" for place in places]
    lowest = reading.lowest_wins(details.cell(rows[0], "game"))
    if reading.exact:
        lowest = cells.plain(details.cell(rows[0], "lowest_wins")) in words.YES
    sets = cells.sets(details.cell(rows[0], "set"))
    order = finishing_order(places, scores, lowest)
    if details.layout["result"] and all(scores):  # scores place those who did not win
        by_score = finishing_order([""] * len(scores), scores, lowest)
        order = places_by(
            [(0, 0) if won == 1 else (won, at) for won, at in zip(order, by_score, strict=True)]
        )
    finished = map(Side, sides, order, map(score_of, scores))
    return details.entry(group[0], tuple(finished), sets, home, lowest)


def _agreed(details: Details, rows: list[list[str]], role: str) -> str:
    said = {details.cell(row, role) for row in rows} - {""}
    if len(said) > 1:
        raise BadRow(f"Team-mates differ in their {role} in the match that starts here.")
    return said.pop() if said else ""
