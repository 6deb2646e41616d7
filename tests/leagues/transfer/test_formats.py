import datetime as dt
import io
import subprocess
import sys
import zipfile

import openpyxl
import pytest
import xlwt
from hypothesis import given, settings
from hypothesis import strategies as st

from leagues.transfer.readers import limits, roles, text_file
from leagues.transfer.readers.errors import Question
from tests.leagues.transfer.test_layouts import read, sentences
from tests.leagues.transfer.test_real_files import SAMPLES

ROWS = [["Date", "Home", "Away", "Goals 1", "Goals 2"], ["2026-03-14", "Ana", "Ben", 3, 1]]


def xlsx(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, cells in sheets.items():
        sheet = book.create_sheet(name)
        for row in cells if isinstance(cells, list) else ():
            sheet.append(row)
        for place, value in cells.items() if isinstance(cells, dict) else ():
            sheet[place] = value
    book.save(file)
    return file.getvalue()


def xls():
    book, file = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Results")
    for row, cells in enumerate(ROWS):
        for column, value in enumerate(cells):
            sheet.write(row, column, value)
    book.save(file)
    return file.getvalue()


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def ods():
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(
        f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in ROWS
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f'<office:spreadsheet><table:table table:name="Results">{rows}</table:table></office:spreadsheet>',
        }
    )


@pytest.mark.parametrize("make", [xls, ods, lambda: xlsx(Notes=[["Hello"]], Results=ROWS)])
def test_each_kind_of_workbook(make):
    assert sentences(read(make())) == "Ana beat Ben 3–1"


def test_one_of_two_sheets_of_results_can_be_chosen():
    book = xlsx(Spring=ROWS, Autumn=[ROWS[0], [dt.date(2026, 9, 1), "Cat", "Dev", 0, 2]])
    assert sentences(read(book)) == "Ana beat Ben 3–1; Dev beat Cat 2–0"
    assert sentences(read(book, sheet="autumn")) == "Dev beat Cat 2–0"


def test_a_score_that_a_spreadsheet_made_a_date_is_named():
    rows = [
        ["Home", "Away", "Score"],
        ["Ana", "Ben", "21-17"],
        ["Ana", "Ben", "0-21"],
        ["Ana", "Ben", dt.date(2026, 3, 1)],
    ]
    [(cause, numbers)] = read(xlsx(Results=rows)).bad_rows.items()
    assert ("turned the score into a date" in cause, numbers) == (True, [4])


def trf_line(start, name, rating, *rounds):
    line = f"001 {start:>4}      {name:<33} {rating:>4}{'':17}2011/05/06".ljust(91)
    return line + "".join(f"{block:<10}" for block in rounds)


TRF = "\n".join(
    [
        "012 Club open\n042 2026/03/01",
        "132".ljust(91) + "26/03/01  26/03/08",
        trf_line(1, "Alder, Ana", 1900, "   2 w 1", "   3 b ="),
        trf_line(2, "Birch, Ben", "", "   1 b 0", "   4 w +"),
        trf_line(3, "Cedar, Cat", 1400, "0000 - H", "   1 w ="),
        trf_line(4, "Damson, Dev", 0, "0000 - U", "   2 b -"),
    ]
)


def test_a_trf_file():
    parsed = read(TRF)
    assert sentences(parsed) == "Alder, Ana beat Birch, Ben; Cedar, Cat drew with Alder, Ana"
    assert [entry.result.date.day for entry in parsed.matches] == [1, 8]
    assert {why: len(rows) for why, rows in parsed.left_out.items()} == {"byes": 2, "forfeits": 1}
    assert parsed.offered_ratings["Alder, Ana"] == {
        "starting_rating": 1900,
        "birth_year": 2011,
    }


def test_a_trf_file_that_disagrees_with_itself():
    assert list(read(TRF.replace("   1 b 0", "   1 b 1")).bad_rows.values()) == [[4]]


def test_two_trf_players_with_one_name_are_two_people():
    parsed = read(TRF.replace("Cedar, Cat", "birch, ben"))
    assert sentences(parsed) == (
        "Alder, Ana beat Birch, Ben (2); birch, ben (3) drew with Alder, Ana"
    )
    assert parsed.offered_ratings["birch, ben (3)"]["starting_rating"] == 1400
    assert "share a name" in parsed.notes[0]


def test_trf_namesakes_are_known_by_their_fide_ids():
    lines = [trf_line(1, "Lee, Sam", "", "   2 w 1"), trf_line(2, "Lee, Sam", "", "   1 b 0")]
    with_ids = [f"{line[:57]}{700 + index:>11}{line[68:]}" for index, line in enumerate(lines)]
    assert sentences(read("\n".join(with_ids))) == "Lee, Sam (700) beat Lee, Sam (701)"


def trf_dated(start, rounds):
    return TRF.replace("2026/03/01", start).replace("26/03/01  26/03/08", rounds)


@pytest.mark.parametrize(
    ("start", "rounds", "expected"),
    [
        ("2026/03/14", "14.03.26  15.03.26", ["2026-03-14", "2026-03-15"]),
        ("14.03.2026", "14.03.26  14.03.26", ["2026-03-14", "2026-03-14"]),
        ("2026/03/14", "14/03/26  21/03/26", ["2026-03-14", "2026-03-21"]),
        ("2026/03/14", "03/14/26  03/21/26", ["2026-03-14", "2026-03-21"]),
        ("2014/03/26", "14.03.26  14.03.26", ["2014-03-26", "2014-03-26"]),
        ("", "14.03.26  15.03.26", ["2026-03-14", "2026-03-15"]),
        ("", "14/03/26  14/03/26", ["2014-03-26", "2014-03-26"]),
        ("", "98/12/30  99/01/02", ["1998-12-30", "1999-01-02"]),
    ],
)
def test_a_trf_rounds_short_date_is_read_to_fit_its_event(start, rounds, expected):
    parsed = read(trf_dated(start, rounds))
    assert [str(match.result.date) for match in parsed.matches] == expected


def test_a_trf_date_that_nothing_settles_is_asked_about():
    text = trf_dated("", "14.03.26  14.03.26")
    assert list(read(text).error.answers) == ["ymd", "dmy"]
    assert read(text, date_order="dmy").matches.first(1)[0].result.date == dt.date(2026, 3, 14)


def pgn(*games):
    return "\n".join(
        f'[Event "x"]\n[Date "{date}"]\n[White "{white}"]\n[Black "Zed"]\n[Result "{result}"]\n\n1. e4 {result}\n'
        for date, white, result in games
    )


def test_partial_pgn_dates_keep_the_files_order():
    dates = ["2026.03.14", "2026.03.??", "????.??.??", "2026.??.??", "2026.04.??", "2026.04.02"]
    parsed = read(
        pgn(
            *((date, f"P{index}", "1-0") for index, date in enumerate(dates)),
            ("2026.05.01", "P9", "*"),
        )
    )
    assert [entry.result.players[0] for entry in parsed.matches] == [
        f"P{index}" for index in range(6)
    ]
    assert [f"{entry.result.date:%m%d}" for entry in parsed.matches] == ["0314"] * 4 + [
        "0401",
        "0402",
    ]
    assert list(parsed.left_out) == ["unplayed fixtures"]


@pytest.mark.parametrize(
    ("written", "name"),
    [
        (r"Ana\\", "Ana\\"),
        (r"Ana \"Q\"] B", 'Ana "Q"] B'),
        ('Ana "Q"', 'Ana "Q"'),
        ("Ana\\", "Ana\\"),
    ],
)
def test_quotes_and_backslashes_in_a_pgn_tag(written, name):
    assert sentences(read(pgn(("2026.01.01", written, "1-0")))) == f"{name} beat Zed"


def test_pgn_games_on_one_line_keep_their_own_tags():
    game = '[White "{}"] [Black "{}"] [WhiteElo "{}"] [Result "1-0"] 1. e4 1-0 '
    parsed = read(game.format("Ana", "Ben", 1900) + game.format("Cat", "Dev", 1400))
    assert sentences(parsed) == "Ana beat Ben; Cat beat Dev"
    offered = {name: offer["starting_rating"] for name, offer in parsed.offered_ratings.items()}
    assert offered == {"Ana": 1900, "Cat": 1400}


def test_a_forfeit_with_a_result_can_be_brought_back():
    text = pgn(*[("2026.01.01", "Ana", result) for result in ("1-0", "-/+", "0-0")])
    text = text.replace('[Event "x"]', '[Termination "forfeit"]', 1)
    parsed = read(text)
    assert (parsed.left_out, parsed.keepable_rows) == ({"forfeits": [1, 9, 17]}, {1, 9})
    assert sentences(read(text, keep_rows=[1, 9, 17])) == "Ana beat Zed; Zed beat Ana"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "latin-1", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("name", ["Søren", "Roux, François"])
def test_pgn_is_unicode_or_else_latin_1(name, encoding):
    data = pgn(("2026.01.01", name, "1-0")).replace("\n", "\r\n").encode(encoding)
    assert sentences(read(data)) == f"{name} beat Zed"


@pytest.mark.parametrize("chunk_size", [12, 31, 64])
def test_pgn_reads_the_same_wherever_it_is_cut(chunk_size, monkeypatch):
    monkeypatch.setattr(text_file, "CHUNK_SIZE", chunk_size)
    text = pgn(("2026.01.01", "Søren", "1-0"), ("2026.01.02", "Ana", "0-1"))
    text = text.replace("1. e4", '1. e4 {as in\n[White "Someone else"]\n\nlong ago}')
    parsed = read(text.replace("\n", "\r\n"))
    assert sentences(parsed) == "Søren beat Zed; Zed beat Ana"
    assert [match.row for match in parsed.matches] == [1, 12]
    assert "line 10 is never closed" in str(read(text.replace("ago}", "ago}{", 1)).error)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b"", "empty"),
        (lambda: b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4, "not a file of results"),
        (lambda: b"<!doctype html><p>a,b</p>", "not a file of results"),
        (lambda: xlsx(Results=ROWS)[:2000], "cannot be read"),
        (lambda: xls()[:3000], "cannot be read"),
        (lambda: zipped({"word/document.xml": "<w/>"}), "cannot be read"),
        (lambda: zipped({"big": bytes(limits.MAX_UNPACKED + 1)}), "Unpacked"),
        (lambda: xlsx(Results={"A1": "x", "XFD1048576": "y"}), "stray cell"),
        (lambda: xlsx(Results={"A1": "x", "IV400000": "y"}), "stray cell"),
        (lambda: b"x" * (limits.MAX_FILE + 1), "larger than 64 MiB"),
        (lambda: b"a,b\n" * (limits.MAX_ROWS + 2), "1,000,000 rows"),
        (lambda: b"a," * 300, "250 columns"),
        (lambda: b'A,B,Score\n"Ana,Ben,1-2\nCat,Dev,2-1\n', "Row 2 has a quotation mark"),
        (lambda: b'{"matches": [{"teams"', "cut short"),
        (lambda: b'{"matches": []} and more', "Extra data: line 1 column 17"),
        (lambda: b'{"matches": [], "matches": []}', "two lists of matches"),
        (lambda: b'{"matches": 3}', "no list of matches"),
        (lambda: b"[" + b"[]," * (limits.MAX_ROWS + 1), "1,000,000 rows"),
        (lambda: b"[[" + b"[]," * 1_000_000, "too many lists and objects"),
        (lambda: b'{"players": [' + b"{}," * 1_000_000, "too many lists and objects"),
        (lambda: b'{"name": "' + b"x" * 2**23, "too much text"),
        (lambda: b"[" * 100_000, "nested too deeply"),
        (lambda: b'{"format": "elo-leagues", "version": 99, "matches": []}', "newer version"),
        (lambda: pgn(("2026.01.01", "Ana", "1-0")).encode() + b"{ cut", "never closed"),
    ],
)
def test_a_broken_or_oversized_file_gets_a_message(make, message):
    error = read(make()).error
    assert message in str(error)
    assert not isinstance(error, Question)


def test_the_readers_load_without_pillow():
    code = "import sys, leagues.transfer.readers.files; print('PIL' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


SEEDS = [file.read_bytes() for file in sorted(SAMPLES.glob("*.[cp][sg][vn]"))] + [
    TRF.encode(),
    (SAMPLES / "game_night.bgsplay").read_bytes(),
    b"match,date,time,game,side,player,place,score,sets,weight,at_home,lowest_wins,note\n1,2026-01-01,,,1,Ana,1,3,,1.0,,,\n1,2026-01-01,,,2,Ben,2,1,,1.0,,,\n",
    b'{"players": {"a": {"mu": 1}}, "matches": [{"teams": [["a"], ["b"]], "ranks": [0, 1], "timestamp": 5}]}',
]
WORDS = (
    "date player1 player2 winner loser score result set1 set2 place game team name rating "
    "home away 1st"
)
CELLS = (
    "Ana Ben Cat Ana&Ben 1 0 7 .5 1e999 11-7 6:4 1-0 2026-03-01 3/4 31.2.99 DNF bye w/o draw "
    "² - 0001-01-01"
)


@settings(max_examples=300)
@given(
    st.sampled_from(SEEDS),
    st.lists(st.tuples(st.integers(0, 900), st.integers(0, 40), st.binary(max_size=6)), max_size=4),
)
def test_no_damage_to_a_file_raises(seed, edits):
    for index, cut, inserted in edits:
        seed = seed[:index] + inserted + seed[index + cut :]
    parsed = read(seed)
    assert parsed.error or all(len(entry.result.sides) >= 2 for entry in parsed.matches)


@settings(max_examples=400)
@given(
    st.lists(st.sampled_from(["", *WORDS.split()]), max_size=7),
    st.lists(st.lists(st.sampled_from(["", *CELLS.split()]), min_size=1, max_size=7), max_size=6),
    st.lists(st.sampled_from([*roles.offered(3)]), max_size=5),
)
def test_no_table_and_no_choice_of_columns_raises(header, rows, columns):
    text = "\n".join(",".join(row) for row in [header, *rows])
    for parsed in read(text, year=2020), read(text, columns=columns, numeric_names="keep"):
        assert parsed.error or all(len(entry.result.sides) >= 2 for entry in parsed.matches)
