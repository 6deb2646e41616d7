"""Undo the ways in which people spread one fact over columns, or pack several into one."""

import re
from itertools import pairwise, zip_longest

from leagues.transfer.readers.grid import Column, Grid
from leagues.transfer.readers.partners import ANY, COMMAS
from ratings.systems.base import MAX_SIDES

_VERSUS = re.compile(r" (?:vs?\.?|versus|gegen|contre|contra) ", re.IGNORECASE)
_LISTED = re.compile(f"{COMMAS.pattern}|{ANY.pattern}", re.IGNORECASE)
_DATE_PARTS = (
    {"year", "jahr", "annee", "ano", "anno", "jaar"},
    {"month", "monat", "mois", "mes", "mese", "maand"},
    {"day", "tag", "jour", "dia", "giorno", "dag"},
)
_PARTNER = {"partner", "partenaire", "companero", "compagno"}


def reshape(table: Grid) -> Grid:
    """New columns go after the file's own, which keep their positions."""
    _spread_titles(table)
    added = _joined_date(table) + _unpacked_names(table)
    for title, values in added:
        table.columns.append(Column(title, len(table.columns), values))
    if added:
        table.rows = list(map(list, zip(*(column.values for column in table.columns), strict=True)))
    return table


def _retitle(table: Grid, at: int, title: str) -> None:
    table.columns[at] = Column(title, at, table.columns[at].values)


def _spread_titles(table: Grid) -> None:
    """A merged title covers the untitled column beside it. "Partner" goes with the one before."""
    for before, at in pairwise(range(len(table.columns))):
        left, column = table.columns[before], table.columns[at]
        if not left.is_plain or left.kind != column.kind:
            continue
        if column.kind == "text" and left.markers:
            shares_names = not column.title and left.counts.keys() & column.counts.keys()
            if shares_names or (column.tokens and set(column.tokens) <= _PARTNER):
                _retitle(table, at, left.title)
        elif (
            column.kind == "number"
            and not column.title
            and left.concepts & {"set", "score", "result"}
        ):
            _retitle(table, before, f"{left.title} A")
            _retitle(table, at, f"{left.title} B")


def _joined_date(table: Grid) -> list[tuple[str, list[str]]]:
    parts = [
        [c for c in table.columns if c.tokens and set(c.tokens) <= part] for part in _DATE_PARTS
    ]
    if not all(parts) or any(column.kind == "date" for column in table.columns):
        return []
    days = zip(*(found[0].values for found in parts), strict=True)
    return [
        ("Date", [f"{d} {m} {y}" if m.isalpha() else f"{d}.{m}.{y}".strip(".") for y, m, d in days])
    ]


def _unpacked_names(table: Grid) -> list[tuple[str, list[str]]]:
    """From "Ana vs Ben", or from a list of players beside a winner."""
    text = [column for column in table.columns if column.kind == "text"]
    if sum(bool(c.markers) and "winner" not in c.concepts for c in text) >= 2:
        return []
    has_winner = any("winner" in column.concepts for column in text)
    for column in text:
        is_a_list = has_winner and column.concepts == {"player"}
        for separator in [_VERSUS, _LISTED][: 1 + is_a_list]:
            if (
                sum(n for cell, n in column.counts.items() if separator.search(cell[:2000]))
                > 0.8 * column.counts.total()
            ):
                names = [separator.split(cell[:2000])[: MAX_SIDES - 1] for cell in column.values]
                _retitle(table, column.index, f"{column.label} (as written, now split)")
                seats = zip_longest(*names, fillvalue="")
                return [
                    (f"Player {number}", list(seat)) for number, seat in enumerate(seats, start=1)
                ]
    return []
