"""Find the table in a sheet: its header, its body, and what each column holds."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from leagues.core.names import loose_key
from leagues.transfer.readers import cells, dates, words
from leagues.transfer.readers.sheets import Sheet

SEARCHED = 30
SAMPLED = 300
_SIDE_WORDS = {
    "1": words.HOME | words.WHITE,
    "2": words.AWAY | words.BLACK | words.OPPONENT,
}
_DATE_WITHIN = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{2,4}|\d\d?\.? \w{3,10} \d{4}")


@dataclass
class Header:
    title: str

    @cached_property
    def tokens(self) -> list[str]:
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=\d)(?=\D)|(?<=\D)(?=\d)", " ", self.title[:80])
        text = re.sub(r"\b(first|last) name", r"\1name", loose_key(spaced))
        text = re.sub(
            r"\b(home|away|white|black|player|team|score)(?=team|score|goals|elo|[ab]\b)",
            r"\1 ",
            text,
        )
        return re.sub(
            r"(?<=\d) (st|nd|rd|th)\b|(?<=tie) (?=break)|(?<=full) time", "", text
        ).split()

    @cached_property
    def concepts(self) -> set[str]:
        return {name for name, known in words.HEADERS.items() if not known.isdisjoint(self.tokens)}

    @cached_property
    def markers(self) -> list[str]:
        """What tells one side's columns from another's, the most telling first."""
        tokens = self.tokens
        named = [side for token in tokens for side, known in _SIDE_WORDS.items() if token in known]
        named += [token for token in tokens if token in words.COLOURS]
        counted = sorted(
            (
                not (at and tokens[at - 1] in words.HEADERS["team"]),
                at,
                words.ORDINALS.get(token, token),
            )
            for at, token in enumerate(tokens)
            if token in words.ORDINALS or re.fullmatch("[0-9]{1,3}", token)
        )
        fates = [side for side, fate in (("1", "winner"), ("2", "loser")) if fate in self.concepts]
        return named + [marker for *_, marker in counted] + fates

    @cached_property
    def is_plain(self) -> bool:
        """Whether every word of it is one that we know."""
        return bool(self.tokens) and all(
            token in words.FILLER or Header(token).concepts or Header(token).markers
            for token in self.tokens
        )


@dataclass
class Column(Header):
    index: int
    values: list[str]

    def __hash__(self) -> int:
        return self.index

    def __eq__(self, other: object) -> bool:
        return self is other

    @cached_property
    def counts(self) -> Counter[str]:
        """The cells that say something."""
        return Counter(
            {cell: n for cell, n in Counter(self.values).items() if not cells.is_blank(cell)}
        )

    @cached_property
    def kind(self) -> str:
        """What most cells are: `date`, `time`, `score`, `number`, `text`, or `empty`."""
        kinds: Counter[str] = Counter()
        for cell, count in islice(self.counts.items(), SAMPLED):
            if (
                cell not in ("v", "V")  # between two names, or for a fixture
                and not cells.not_a_match(cell)
                and cells.plain(cell) not in words.NON_FINISHERS | words.NON_STARTERS
            ):
                kinds[kind_of(cell)] += count
        if kinds["time"] and kinds["score"]:  # 21:17 beside 21:9 is a score
            return "score"
        return kinds.most_common(1)[0][0] if kinds else "empty"

    @property
    def label(self) -> str:
        return self.title or f"Column {self.index + 1}"


def kind_of(cell: str) -> str:
    if cells.number(cell) is not None:
        return "number"
    if dates.clock(cell):
        return "time"
    if cells.score(cell):
        return "score"
    return "date" if dates.looks_like_date(cell) else "text"


@dataclass
class Grid:
    columns: list[Column]
    numbers: list[int]
    rows: list[list[str]]
    asides: list[int]  # titles, headings, totals and the like
    lone: list[tuple[int, list[str]]]  # those of them that are one cell below the header
    unsplit: list[int]  # rows that seem to use another separator


def find(sheet: Sheet) -> Grid:
    rows = sheet.rows
    if not rows:
        return Grid([], [], [], [], [], [])
    usual = Counter(_filled(row) for _, row in rows[:SAMPLED]).most_common()
    width = next((size for size, count in usual if size > 1 and count > usual[0][1] / 4), 1)
    start, titles = _header(rows, width)
    heading = [cells.plain(cell) for cell in rows[start - 1][1]] if any(titles) else None
    grid = Grid([], [], [], [number for number, _ in rows[: start - any(titles)]], [], [])
    above = [_heading_date(row) for _, row in rows[: start - any(titles)]]
    section_dates, section, has_sections = [], above[-1] if above else "", False
    for number, row in rows[start:]:
        first = row[0] or next(filter(None, row))
        if width > 1 and row.count("") == len(row) - 1:
            if date := _heading_date(row):
                section, has_sections = date, True
            is_unsplit = len(re.findall(r"[,;|]", first)) >= max(width - 1, 2)
            (grid.unsplit if is_unsplit else grid.asides).append(number)
            grid.lone += [] if is_unsplit else [(number, row)]
        elif _is_aside(row, first, heading):
            grid.asides.append(number)
        else:
            grid.numbers.append(number)
            grid.rows.append(row)
            section_dates.append(section)
    values = map(list, zip(*grid.rows, strict=True))
    grid.columns = list(map(Column, titles, range(len(titles)), values))
    if has_sections and not any(column.kind == "date" for column in grid.columns):
        grid.columns.append(Column("Date", len(titles), section_dates))
        grid.rows = [[*row, date] for row, date in zip(grid.rows, section_dates, strict=True)]
    return grid


def _heading_date(row: list[str]) -> str:
    """The date in a heading such as "Week 1 - 17/03/2026"."""
    text = " ".join(row).strip()[:200]
    found = [text, *_DATE_WITHIN.findall(text)] if _filled(row) == 1 else []
    return next(filter(dates.looks_like_date, found), "")


def _filled(row: list[str]) -> int:
    return len(row) - row.count("")


def _is_aside(row: list[str], first: str, heading: list[str] | None) -> bool:
    opening = cells.plain(first)
    if opening.rstrip(":") in words.TOTALS:
        return sum(kind_of(cell) == "text" for cell in row if cell) == 1
    if opening.startswith(("--", ":-")):  # a Markdown table's rule
        return not "".join(row).strip("-:")
    return heading is not None and opening in heading and list(map(cells.plain, row)) == heading


def _header(rows: list[tuple[int, list[str]]], width: int) -> tuple[int, list[str]]:
    """Where the body starts, and the columns' titles, which are empty if there is no header."""
    top = [row for _, row in rows[:SAMPLED]]
    best, best_known = None, 0
    for at, row in enumerate(top[:SEARCHED]):
        kinds = Counter(kind_of(cell) for cell in row if cell)
        known = sum(
            bool(h.concepts or h.markers) for h in map(Header, row) if kind_of(h.title) == "text"
        )
        numbers = [cell for cell in row if cells.number(cell) is not None]
        # Titles that are numbers count up, as those of sets do.
        has_data = numbers != [str(n + 1) for n in range(len(numbers))] or 0 < len(numbers) < 3
        if _filled(row) < min(2, width) or _filled(row) < width / 2:
            continue
        if kinds["date"] or kinds["score"] or has_data or _recurs(row, top[at + 1 :]):
            if _filled(row) >= width:
                break  # the data has begun
        elif known > best_known and known >= min(2, _filled(row) / 2):
            best, best_known = at, known
    if best is not None:
        return best + 1, _with_groups(top[best], top[best - 1] if best else [])
    start = next(
        (at for at, row in enumerate(top) if _filled(row) >= max(0.6 * width, min(2, width))), 0
    )
    if (
        width > 1
        and not _has_typed(top[start])
        and any(map(_has_typed, top[start + 1 : start + 4]))
    ):
        return start + 1, top[start]  # a header in words that we do not know
    return start, [""] * len(top[0])


def _has_typed(row: list[str]) -> bool:
    return any(kind_of(cell) != "text" for cell in row if cell)


def _recurs(row: list[str], below: list[list[str]]) -> bool:
    """Whether a cell comes again in its column, as a player called White would."""
    others = [other for other in below if other != row]
    return any(cell and cell == other[at] for other in others for at, cell in enumerate(row))


def _with_groups(titles: list[str], above: list[str]) -> list[str]:
    """Titles that repeat take their meaning from a row of merged cells above them."""
    named = [title for title in titles if title]
    if len(set(named)) == len(named) or _filled(above) < 2:
        return titles
    groups = cells.filled_on(above)
    return [
        f"{group} {title}".strip() if named.count(title) != 1 else title
        for group, title in zip(groups, titles, strict=True)
    ]
