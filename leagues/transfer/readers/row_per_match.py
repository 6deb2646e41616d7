"""Tables with one row for each match."""

from leagues.core.results import Sets, Side, sets_won
from leagues.transfer.readers import cells, outcomes, partners, words
from leagues.transfer.readers.details import (
    Details,
    finishing_order,
    is_absent,
    oldest_first,
    score_of,
)
from leagues.transfer.readers.errors import UnreadableFile
from leagues.transfer.readers.grid import Grid, Header
from leagues.transfer.readers.reading import (
    BYE,
    FORFEIT,
    UNPLAYED,
    BadRow,
    LeftOut,
    ParsedMatch,
    ParseResult,
    Question,
)
from leagues.transfer.readers.roles import Layout
from leagues.transfer.readers.vetting import fold_full_stops
from ratings.places import places_from_scores

Names = list[tuple[str, ...]]
Places = list[int] | tuple[int, ...]


def read(reading: ParseResult, table: Grid, layout: Layout) -> None:
    if len(table.rows) > (most := reading.target.most_matches):
        raise UnreadableFile(
            f"The file has {len(table.rows):,} rows, and a league holds {most:,} matches."
        )
    rows = _Rows(reading, table, layout)
    entries = []
    for at, number in enumerate(table.numbers):
        try:
            entries.append(rows.entry(at))
        except BadRow as fault:
            reading.bad[str(fault)].append(number)
        except LeftOut as why:
            reading.left_out[str(why)].append(number)
    if len(reading.unknown_winners) > 3 and len(entries) < len(table.rows) / 2:
        raise Question("The winner’s column seldom names one of the row’s players.", "columns")
    reading.entries = oldest_first(entries)


def _side_columns(layout: Layout) -> list[list[int]]:
    if layout["finisher"]:
        return [[at] for at in layout["finisher"]]
    sides = [layout[f"player{number}"] for number in range(1, 100)]
    sides[0] = sides[0] or layout["home"] or (layout["winner"] if layout["loser"] else [])
    sides[1] = sides[1] or layout["away"] or layout["loser"]
    if not (sides[0] and sides[1]):
        raise Question("Two columns of players’ names are needed, and were not found.", "columns")
    return sides[: max(at for at, side in enumerate(sides) if side) + 1]


class _Rows:
    def __init__(self, reading: ParseResult, table: Grid, layout: Layout) -> None:
        self.reading, self.table, self.layout = reading, table, layout
        self.sides = _side_columns(layout)
        self.scores, self.places = (
            [next(iter(layout[f"{role}{n}"]), None) for n in range(1, len(self.sides) + 1)]
            for role in ("score", "place")
        )
        self.in_order = bool(layout["finisher"]) or self.sides[0] == layout["winner"]
        self.has_cells = any(layout[role] for role in ("result", "outcome", "set", "setpoints1"))
        self.has_places = None not in self.places
        if self.has_cells and len(self.sides) != 2:
            raise Question("A result in one cell needs exactly two sides.", "columns")
        if not (
            self.in_order
            or self.has_cells
            or layout["winner"]
            or self.has_places
            or None not in self.scores
        ):
            raise Question(
                "There is no way to tell who won: no scores, result or winner was found.", "columns"
            )
        name_columns = [at for side in self.sides for at in side]
        self.details = Details(reading, table, layout, name_columns)
        written = {cell for at in name_columns for cell in table.columns[at].values}
        self.names = partners.split(reading, {"" if _is_gap(cell) else cell for cell in written})
        fold_full_stops(reading, {name for names in self.names.values() for name in names})
        self.byes = {cell for cell in written if cells.plain(cell) in words.BYES}
        self.scheme, self.outcomes = (
            outcomes.scheme_for(table.columns[layout[role][0]].counts) if layout[role] else None
            for role in ("result", "outcome")
        )
        self.labels = self._side_labels()

    def _side_labels(self) -> dict[str, int]:
        """What a winner's cell may call a side: its column's title, its colour or its number."""
        if self.in_order or not self.layout["winner"]:
            return {}
        said = {outcomes.key(cell) for cell in self.table.columns[self.layout["winner"][0]].counts}
        if "0" in said and said <= {"0", "1"}:
            raise Question(
                "The winner’s column holds 0 and 1. If 1 means that side 1 won, make it "
                "the result. If it means side 2, swap the sides too.",
                "columns",
            )
        labels = {str(at + 1): at for at in range(len(self.sides))}
        for at, side in enumerate(self.sides):
            labels |= dict.fromkeys(self.table.columns[side[0]].markers[:1], at)
        return labels

    def entry(self, at: int) -> ParsedMatch:
        row, details = self.table.rows[at], self.details
        if self.byes and any(row[column] in self.byes for side in self.sides for column in side):
            raise LeftOut(BYE)
        details.check_played(row)
        names = [self._players(row, side) for side in self.sides]
        scores = ["" if column is None else row[column] for column in self.scores]
        places = ["" if column is None else row[column] for column in self.places]
        if len(names) > 2:
            kept = [
                n
                for n, side in enumerate(names)
                if (side or not cells.is_blank(scores[n]))
                and not (is_absent(scores[n]) or is_absent(places[n]))
            ]
            names, scores, places = ([each[n] for n in kept] for each in (names, scores, places))  # type: ignore[assignment]
        lowest = self.reading.lowest_wins(details.cell(row, "game"))
        points, sets, said = self._result_cells(row) if self.has_cells else (None, (), None)
        values = [score_of(cell) for cell in scores]
        if points and values == [None, None]:
            values = list(points)
        if self.in_order:
            if not any(names[1:]) and not any(values):
                raise LeftOut(UNPLAYED) if not any(names) else BadRow("A name is missing.")
            said = list(range(1, len(names) + 1))
        elif self.layout["winner"] and (winner := details.cell(row, "winner")):
            said = self._named_winner(winner, names, values, lowest)
        elif not said and points:
            said = places_from_scores(points, lowest)
        elif not said and sets and values == [None, None]:
            said = places_from_scores(sets_won(sets, lowest))
        said = said or finishing_order(places, scores, lowest)
        if (self.in_order or self.layout["outcome"]) and (points or sets) and said[0] != said[1]:
            values, sets = _facing(values, sets, first_is_lower=lowest == (said[0] < said[1]))
        if len(names) < 2 or not all(names):
            raise BadRow("A name is missing.")
        if (
            len(names) == 2
            and None in values
            and any(map(cells.plain, scores))
            and not all(map(_is_score_or_blank, scores))
        ):
            values = [None, None]  # one side retired
        return details.entry(
            at, tuple(map(Side, names, said, values)), sets, self._home(row), lowest
        )

    def _players(self, row: list[str], columns: list[int]) -> tuple[str, ...]:
        if len(columns) == 1 and len(found := self.names.get(row[columns[0]], ())) < 2:
            return found
        listed = [name for at in columns for name in self.names.get(row[at], ())]
        return tuple({self.reading.who(name): name for name in listed}.values())

    def _home(self, row: list[str]) -> int | None:
        if self.layout["neutral"]:
            return None if outcomes.key(row[self.layout["neutral"][0]]) in words.YES else 0
        return 0 if self.layout["home"] else None

    def _result_cells(
        self, row: list[str]
    ) -> tuple[tuple[float, float] | None, Sets, Places | None]:
        points, sets, said = None, self._sets(row), None
        if cell := self.details.cell(row, "result"):
            if self.scheme is outcomes.POINTS and outcomes.key(cell) == "0-0":
                raise LeftOut(FORFEIT)
            if self.scheme and outcomes.key(cell) in self.scheme:
                said = self.scheme[outcomes.key(cell)]
            elif score := cells.score(cell):
                points, sets = score.points, score.sets or sets
            elif not self.in_order and cell not in ("v", "V"):
                raise BadRow(cells.why_unreadable(cell))
        if cell := self.details.cell(row, "outcome"):
            said = (self.outcomes or outcomes.LETTERS).get(outcomes.key(cell))
            if not said:
                raise BadRow(cells.why_unreadable(cell))
        return points, sets, said

    def _sets(self, row: list[str]) -> Sets:
        written = [row[at] for at in self.layout["set"] if not cells.is_blank(row[at])]
        for first, second in zip(
            self.layout["setpoints1"], self.layout["setpoints2"], strict=False
        ):
            if not (cells.is_blank(row[first]) and cells.is_blank(row[second])):
                written.append(f"{outcomes.key(row[first])}-{outcomes.key(row[second])}")
        sets: Sets = ()
        for cell in written:
            if not (score := cells.score(cell)):
                raise BadRow(cells.why_unreadable(cell))
            first_points, second_points = score.points or (0, 0)
            if score.sets or first_points or second_points:  # 0-0 pads a set that was not needed
                sets += score.sets or ((int(first_points), int(second_points)),)
        return sets

    def _named_winner(
        self, cell: str, names: Names, values: list[float | None], lowest: bool
    ) -> Places:
        who, cell = self.reading.who, cells.without_verb(cell)
        named = {who(cell)}
        sides = [set(map(who, side)) for side in names]
        if not any(named <= side for side in sides):
            named = {
                who(part)
                for each in partners.ANY.split(cell)
                for part in partners.COMMAS.split(each)
            }
        winners = [at for at, side in enumerate(sides) if named & side]
        if not named <= set().union(*sides) or (len(winners) > 1 and len(sides) == 2):
            label = Header(outcomes.key(cell))
            if who(cell) in words.DRAWS or outcomes.key(cell) in words.DRAWS | {"0", "0.5"}:
                winners = list(range(len(sides)))
            elif (
                label.is_plain
                and label.markers
                and label.markers[0] in self.labels
                and len(sides) == len(self.sides)
            ):
                winners = [self.labels[label.markers[0]]]
            else:
                self.reading.unknown_winners.add(cell)
                raise BadRow(f"The winner “{cell[:100]}” is not one of the row’s players.")
        if len(sides) > 2 and None not in values:  # the rest are placed by their scores
            by_score = places_from_scores([value or 0 for value in values], lowest)
            return [1 if at in winners else 1 + place for at, place in enumerate(by_score)]
        return [1 if at in winners else 2 for at in range(len(sides))]


def _is_gap(cell: str) -> bool:
    return cells.plain(cell) in ("", "-", "--", "---", "n/a")


def _is_score_or_blank(cell: str) -> bool:
    return cells.is_blank(cell) or cells.number(cell) is not None


def _facing(
    values: list[float | None], sets: Sets, first_is_lower: bool
) -> tuple[list[float | None], Sets]:
    """Where the winner is stated, a score in one cell may be written either way round."""
    won = sets_won(sets, first_is_lower)
    if won[0] < won[1]:
        sets = tuple((second, first) for first, second in sets)
    if None not in values:
        values = [*sorted((value or 0 for value in values), reverse=not first_is_lower)]
    return values, sets
