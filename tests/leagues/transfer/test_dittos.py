"""A quotation mark alone in a cell means "as above", however the file was made."""

import csv
import io
import random
from itertools import pairwise

import pytest

from tests.leagues.transfer.test_layouts import dates, read, sentences

TITLES = ["Date", "Winner", "Loser", "Score", "Venue"]
ROWS = [
    ["15/01/2025", "Ana", "Ben", "3-1", "Hall"],
    ["15/01/2025", "Cara", "Dev", "3-0", "Hall"],
    ["15/01/2025", "Cara", "Ben", "3-2", "Hall"],
    ["22/01/2025", "Dev", "Ben", "3-2", "Annexe"],
    ["22/01/2025", "Dev", "Ana", "3-0", "Annexe"],
    ["22/01/2025", "Ben", "Cara", "3-1", "Annexe"],
]
NOTES = [",", ", and close", "close,", "\nclose", "close\n", "\na\n", "\n"]
NOTES += ["Thanks to\nAna, Ben, Cat, Dev, Eve, Fay\n", "Sets:\n11-7,9-11,11-5,8-11,11-3,11-9\n"]
NOTES += ["Replay of\n07/01/2025, Ana, Ben, 2-2, Hall, when the lights failed\n"]


def typed(rows, separator=",", line_end="\n"):
    return line_end.join(separator.join(row) for row in [TITLES, *rows])


def saved(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("separator", [",", ", ", ";", "\t", " | ", " "])
@pytest.mark.parametrize("seed", range(12))
def test_typed_dittos_read_as_the_cells_above(seed, separator, line_end):
    chance = random.Random(seed)
    rows = ROWS[:1]
    for above, row in pairwise(ROWS):
        pairs = zip(above, row, strict=True)
        rows.append(['"' if cell == up and chance.random() < 0.6 else cell for up, cell in pairs])
    parsed = read(typed(rows, separator, line_end))
    clean = read(typed(ROWS))
    assert len(parsed.matches) == 6
    assert sentences(parsed) == sentences(clean)
    assert dates(typed(rows, separator, line_end)) == dates(typed(ROWS))


def test_dittos_may_stand_among_quoted_cells():
    text = 'Date,Winner,Loser\n15/01/2025,"Oak, Ana",Ben\n",",Cat\n",Ben,"Oak, Ana"'
    assert sentences(read(text)) == "Oak, Ana beat Ben; Oak, Ana beat Cat; Ben beat Oak, Ana"


@pytest.mark.parametrize("note", NOTES)
@pytest.mark.parametrize("column", [0, 2, 5])
def test_a_saved_cell_that_begins_or_ends_like_a_ditto_stays_whole(note, column):
    rows = [list(row) for row in [TITLES, *ROWS]]
    for row, cell in zip(rows, ["Note", "", note, "", "windy", note, ""], strict=True):
        row.insert(column, cell)
    parsed = read(saved(rows))
    assert sentences(parsed) == sentences(read(typed(ROWS)))
    assert not parsed.bad_rows


@pytest.mark.parametrize("separator", [",", "\t"])
@pytest.mark.parametrize(
    "rows",
    [
        '14/03/2025,Ana,Ben,11-7,"great // 14/03/2025,Cat,Dan,11-5, // ",Ana,Cat,9-11,',
        '14/03/2025,Ana,Ben,11-7,"great // ",Cat,Dan,11-5, // ",Ana,Cat,9-11,',
        '14/03/2025,Ana,Ben,11-7,"great // 14/03/2025,",Dan,11-5',
        '14/03/2025,Cat,Dan,11-5," (replay) // 15/03/2025,Ana,Cat,9-11,"',
        '14/03/2025,Ana,Ben,11-7,"great // 15/03/2025,Ana,Cat,9-11,net low by 2"',
        '14/03/2025," & Eve,Cat & Dan,18-21, // 15/03/2025,Ana & Eve,Ben & ",21-19,',
    ],
)
def test_a_stray_mark_that_a_later_ditto_would_close_is_named(rows, separator):
    text = f"Date,Player 1,Player 2,Score,Notes // {rows} // 17/03/2025,Dan,Ana,11-6,"
    assert "Row 2 has a quotation mark" in str(read(text.replace(",", separator)).error)


@pytest.mark.parametrize(
    "rows",
    [
        '14/03/2025,Ana Oak,Ben ",11-7 // 15/03/2025,Ana Oak,Ben Elm,11-7',
        '14/03/2025,",Ben,11-7 // 15/03/2025,Ana,Ben,11-7',
        '14/03/2025,Ana & Eve,Ben & ",21-19 // 15/03/2025,Ana & Ben,Cat & Eve,21-7',
    ],
)
def test_a_ditto_mark_never_becomes_a_player(league, olga, rows):
    text = f"Date,Team 1,Team 2,Score // {rows}".replace(" // ", "\n")
    preview = olga.open(league.url("import")).press("Preview", {"pasted": text})
    assert "A ditto mark stands for a name that cannot be told." in preview.text
