"""Tables that list players, perhaps with ratings, tags and the like, and hold no matches."""

import re

from leagues.core.dates import is_plausible_year
from leagues.core.errors import Refusal
from leagues.core.names import MAX_NAME, name_key, without_bullet
from leagues.core.tags import SEPARATOR, read_tags
from leagues.transfer.readers import cells, number_formats
from leagues.transfer.readers.errors import BadRow
from leagues.transfer.readers.grid import Grid
from leagues.transfer.readers.parse_result import ParseResult
from leagues.transfer.readers.roles import Layout, first_column, full_name
from leagues.transfer.readers.sheets import Row
from ratings.systems.base import INITIAL

LOWEST_RATING = 10
_NAME_AND_RATING = re.compile(r"\D+[,;] ?\d{3,4}")


def read(parsed: ParseResult, table: Grid, layout: Layout) -> None:
    name_column = layout["player"][0]
    parsed.kind += " roster"
    rows = _player_rows(table, name_column)
    if not parsed.is_trial:
        table.lone = [row for row in table.lone if row.number not in rows]
    _note_unused_columns(parsed, table, layout)
    rating_columns = [table.columns[index] for index in layout["rating"]]
    plain_numbers = number_formats.plain_numbers(parsed, rating_columns)
    names = {number: without_bullet(full_name(layout, row)) for number, row in rows.items()}
    owners = _owners_of_names(parsed, list(names.values()))
    seen = set()
    for number, row in sorted(rows.items()):
        name = names[number]
        player_key = parsed.player_key(name)
        rating_cell = _cell(layout, row, "rating")
        try:
            if not name:
                raise BadRow("A name is missing.")
            if _NAME_AND_RATING.fullmatch(name):
                raise BadRow("A rating is in the name’s cell. Give it a column, headed Rating.")
            if player_key in seen:
                raise BadRow("A player is listed twice.")
            rating = _starting_rating(plain_numbers.get(rating_cell, rating_cell))
            tags = _tags(table, layout, row)
            public_name = _claim_public_name(layout, row, player_key, owners)
        except BadRow as fault:
            parsed.set_aside(number, fault)
            continue
        seen.add(player_key)
        birth_year = _birth_year(_cell(layout, row, "born"))
        parsed.roster[name] = {"starting_rating": rating, "birth_year": birth_year}
        if tags:
            parsed.roster[name]["tags"] = tags
        if public_name:
            parsed.roster[name]["public_name"] = public_name


def _note_unused_columns(parsed: ParseResult, table: Grid, layout: Layout) -> None:
    used = []
    for role in "player", "rating", "born", "tags", "public_name":
        used += layout[role]
    unused = [
        column.label for column in table.columns if column.counts and column.index not in used
    ]
    if unused:
        parsed.notes.append(
            f"Not used: {', '.join(unused)}. "
            "A roster gives names, ratings, birth years, tags and public names."
        )


def _player_rows(table: Grid, name_column: int) -> dict[int, Row]:
    """By number. Here a name by itself is a player without a rating, and so no longer an aside."""
    rows = dict(zip(table.numbers, table.rows, strict=True))
    for row in table.lone:
        padded = row.cells + ("",) * (len(table.columns) - len(row.cells))
        if padded[name_column]:
            rows[row.number] = padded
    return rows


def _cell(layout: Layout, row: Row, role: str) -> str:
    column = first_column(layout, role)
    if column is None:
        return ""
    return row[column]


def _tags(table: Grid, layout: Layout, row: Row) -> str:
    written = []
    for column in layout["tags"]:
        cell = row[column]
        if cells.is_blank(cell):
            continue
        if len(cell) == 1 or cell.isdecimal():  # "Class 5" says what a bare 5 does not
            cell = f"{table.columns[column].title} {cell}"
        written.append(cell)
    try:
        return SEPARATOR.join(read_tags(SEPARATOR.join(written)))
    except Refusal as refusal:
        raise BadRow(str(refusal)) from refusal


def _owners_of_names(parsed: ParseResult, listed: list[str]) -> dict[str, str]:
    """The key of the player who has each name or public name, by its key."""
    owners = dict(parsed.target.public_names)
    for name in *parsed.target.names.values(), *listed:
        owners[parsed.player_key(name)] = parsed.player_key(name)
    return owners


def _claim_public_name(layout: Layout, row: Row, player_key: str, owners: dict[str, str]) -> str:
    public_name = _cell(layout, row, "public_name")
    if cells.is_blank(public_name):
        return ""
    if len(public_name) > MAX_NAME:
        raise BadRow(f"A public name has at most {MAX_NAME} characters.")
    if owners.setdefault(name_key(public_name), player_key) != player_key:
        raise BadRow("Another player has that public name, or is called so.")
    return public_name


def _starting_rating(cell: str) -> float | None:
    rating = cells.number(cell)
    if cells.is_blank(cell) or rating == 0:
        return None
    if rating is None or not LOWEST_RATING <= rating <= INITIAL.maximum:
        raise BadRow(
            f"A rating must be a plain number from {LOWEST_RATING} to {INITIAL.maximum:,}."
        )
    return rating


def _birth_year(cell: str) -> int | None:
    year = re.search(r"(?<!\d)\d{4}(?!\d)", cell)
    if year and is_plausible_year(int(year.group())):
        return int(year.group())
    return None
