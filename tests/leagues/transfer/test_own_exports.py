"""A league writes its exports, and reads them back, a piece at a time."""

import json
import os
import random
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from leagues.transfer.queries.import_plan import read_file_for
from leagues.transfer.readers import files, limits, matches_export, packed_sort
from leagues.transfer.readers.choices import ImportChoices
from leagues.transfer.readers.roles import EXPORT_TITLES
from leagues.transfer.services.uploads import PART_SIZE, keep_upload, open_upload
from tests.benchmarks.club import doubles_csv
from tests.elo_site.server import FIXTURES
from tests.full_league import build_full_league
from tests.helpers import run
from tests.leagues.transfer.test_layouts import read, sentences

IMPORTABLE = ["matches.csv", "league.json", "request.json"]


@pytest.fixture
def exported(db, tmp_path):
    """Exports a league that is long enough to be written in several pieces."""
    (tmp_path / "log.csv").write_text(doubles_csv(450).replace("Player 00", "Søren 鷨"))
    run("import_matches", "Long", tmp_path / "log.csv")
    return lambda name: run("export_matches", "Long", f"--as={name}")


@pytest.fixture
def small_limit(monkeypatch):
    for module in limits, files:
        monkeypatch.setattr(module, "MAX_FILE", 1000)


def matches_in(data):
    parsed = read(data)
    assert (parsed.error, parsed.bad_rows) == (None, {})
    return list(parsed.matches)


@pytest.mark.parametrize("name", ["league.json", "request.json", "standings.json"])
def test_json_is_written_as_if_in_one_go(name, exported):
    text = exported(name)
    assert text == json.dumps(json.loads(text), separators=(",", ":")) + "\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", IMPORTABLE)
def test_an_export_is_read_beyond_the_limit_on_other_files(name, encoding, exported, request):
    text = exported(name)
    expected = matches_in(text)
    request.getfixturevalue("small_limit")
    assert len(expected) == 450
    assert matches_in(text.replace("\n", "\r\n").encode(encoding)) == expected


@pytest.mark.parametrize("name", ["league-1.json", "league-1-club.json", "league-2.json"])
def test_a_league_export_may_be_indented_and_reordered(name):
    text = (FIXTURES / name).read_text()
    reordered = dict(reversed(json.loads(text).items()))
    rewritten = json.dumps(reordered, indent=4, ensure_ascii=False)
    assert matches_in(rewritten) == matches_in(text) != []
    assert (read(rewritten).setup, read(rewritten).roster) == (read(text).setup, read(text).roster)


def test_json_out_of_order_is_sorted_and_each_day_keeps_its_order(monkeypatch):
    monkeypatch.setattr(packed_sort, "RUN_LENGTH", 7)
    days = random.Random(0).choices(range(1, 5), k=30)
    request = [{"teams": [["a"], ["b"]], "timestamp": f"2026-01-0{day}"} for day in days]
    order = [(match.result.date.day, match.row) for match in matches_in(json.dumps(request))]
    assert order == sorted(zip(days, range(1, 31), strict=True))


def test_blocks_give_what_the_whole_file_gives(actor, monkeypatch):
    build_full_league(actor)
    league = actor.user.leagues.get()
    rows = run("export_matches", league.address).splitlines()
    rows.insert(5, "")
    cells = rows[-1].split(",")
    rows.append(",".join(["9999", *cells[1:]]))  # a match of one player
    whole = read("\n".join(rows))
    monkeypatch.setattr(matches_export, "BLOCK_ROWS", 8)
    in_blocks = read("\n".join(rows))
    assert list(in_blocks.matches) == list(whole.matches)
    assert len(whole.matches) == league.match_count
    assert list(in_blocks.bad_rows.values()) == [[len(rows)]]


@pytest.mark.parametrize("column", ["player", "date", "score"])
def test_an_export_that_was_sorted_gives_the_same_matches(column, exported, monkeypatch, request):
    def contents(match):
        sides = [(set(side.players), side.place, side.score) for side in match.result.sides]
        return match.result.date, sides

    text = exported("matches.csv")
    expected = [contents(match) for match in matches_in(text)]
    header, *rows = text.splitlines()
    index = EXPORT_TITLES.index(column)
    rows.sort(key=lambda row: row.split(",")[index], reverse=True)
    request.getfixturevalue("small_limit")
    monkeypatch.setattr(matches_export, "BLOCK_ROWS", 50)
    matches = matches_in("\n".join([header, *rows]))
    assert [contents(match) for match in matches] == expected
    numbers = [rows[match.row - 2].partition(",")[0] for match in matches]
    assert numbers == [str(number) for number in range(1, 451)]


def test_a_small_export_whose_dates_were_respelt_is_read_as_a_whole(exported, monkeypatch):
    monkeypatch.setattr(matches_export, "BLOCK_ROWS", 4)
    text = exported("matches.csv")
    respelt = re.sub(r"(\d{4})-(\d\d)-(\d\d)", r"\2/\3/\1", text)
    assert matches_in(respelt) == matches_in(text)


def test_a_small_export_that_was_both_sorted_and_respelt_keeps_its_order(exported):
    text = exported("matches.csv")
    header, *rows = re.sub(r"(\d{4})-(\d\d)-(\d\d)", r"\2/\3/\1", text).splitlines()
    rows.sort(key=lambda row: row.split(",")[4], reverse=True)  # by side
    results = [match.result for match in matches_in("\n".join([header, *rows]))]
    assert results == [match.result for match in matches_in(text)]


@pytest.mark.parametrize(
    "change", [lambda text: text.replace("2015-01-01", "01/01/2015"), lambda text: text[:-9]]
)
def test_a_large_export_that_was_changed_is_refused(change, exported, request):
    text = change(exported("matches.csv"))
    request.getfixturevalue("small_limit")
    assert "edited, saved again or cut short" in str(read(text).error)


def test_a_file_may_come_through_a_pipe(league):
    outlet, inlet = os.pipe()
    os.write(inlet, b"Winner,Loser\nAna,Ben\n")
    os.close(inlet)
    with os.fdopen(outlet, "rb") as pipe:
        assert sentences(read_file_for(league, pipe, ImportChoices())) == "Ana beat Ben"


def test_an_upload_is_kept_compressed_and_comes_back_whole(league):
    data = doubles_csv(40_000).encode()
    upload = keep_upload(league, "log.csv", data)
    sizes = [len(part.data) for part in upload.parts.all()]
    assert len(sizes) == len(data) // PART_SIZE + 1 > 1
    assert sum(sizes) < len(data) / 2
    with open_upload(upload) as file:
        assert file.read() == data


def test_only_an_export_is_kept_beyond_the_limit(exported, league, olga, request):
    export = SimpleUploadedFile("league.json", exported("league.json").encode())
    other = SimpleUploadedFile("log.csv", doubles_csv(450).encode())
    request.getfixturevalue("small_limit")
    page = olga.open(league.url("import"))
    assert "The file is larger than" in page.press("Preview", {"file": other}).text
    assert not league.uploads.exists()
    assert "Import 450 matches" in page.press("Preview", {"file": export}).text
