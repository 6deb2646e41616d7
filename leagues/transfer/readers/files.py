"""Tell a file's format from its contents, and hand it to its reader."""

import re
import shutil
import tempfile
from typing import BinaryIO

from leagues.core.errors import Refusal
from leagues.transfer.readers import (
    csv_files,
    json_files,
    matches_export,
    pgn,
    tables,
    trf,
    vetting,
    workbook,
)
from leagues.transfer.readers.choices import ImportChoices
from leagues.transfer.readers.decoding import NOT_RESULTS, text_of
from leagues.transfer.readers.errors import UnreadableFile
from leagues.transfer.readers.limits import MAX_FILE, check_file_size
from leagues.transfer.readers.match_list import MatchList
from leagues.transfer.readers.parse_result import ParseResult, TargetLeague
from leagues.transfer.readers.text_file import TextFile, as_unicode, from_text

PGN_ENCODINGS = ("utf-8", "iso-8859-1")  # what programs write, and what its standard says
WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# How a text format gives itself away near its start. Anything else is a table.
JSON_SIGNATURE = re.compile(r'\A\s*(\{\s*["}]|\[\s*[{\[\]])')
PGN_SIGNATURE = re.compile(r'^[ \t]*\[(Event|White|Date|Site)[ \t]+"', re.MULTILINE)
TRF_SIGNATURE = re.compile(r"^001 [ \d]{3}\d .{70}", re.MULTILINE)
DOCUMENT_SIGNATURE = re.compile(r"\s*(<[!?a-zA-Z]|%PDF|\{\\rtf)")  # HTML, XML, PDF or RTF


def read(file: BinaryIO, choices: ImportChoices, target: TargetLeague) -> ParseResult:
    """As much as could be understood. What stopped it, if anything, is its `error`."""
    if not file.seekable():  # a pipe
        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(file, copy)
            return read(copy, choices, target)
    parsed = ParseResult(choices, target)
    try:
        _read_into(parsed, file)
        vetting.vet(parsed)
    except Refusal as error:
        parsed.error = error
        parsed.matches = MatchList()
    return parsed


def check_size_for_its_format(text: TextFile) -> None:
    """Only the formats of our own exports can be larger than `MAX_FILE`."""
    start = text.start()
    if not JSON_SIGNATURE.search(start) and not matches_export.has_our_header(start):
        check_file_size(text.size)


def _read_into(parsed: ParseResult, file: BinaryIO) -> None:
    text = as_unicode(file, parsed.choices.encoding)
    check_size_for_its_format(text)
    file.seek(0)
    if file.read(4) in WORKBOOK_SIGNATURES:
        parsed.kind = "workbook"
        tables.read(parsed, workbook.read(_whole(text)))
    elif not _read_as_stream(parsed, text):
        _read_text(parsed, text_of(parsed, _whole(text)))


def _read_as_stream(parsed: ParseResult, text: TextFile) -> bool:
    """Whether it is of a format that need not be held whole."""
    start = text.start()
    if JSON_SIGNATURE.search(start):
        json_files.read(parsed, _decodable(parsed, text))
    elif PGN_SIGNATURE.search(start):
        pgn.read(parsed, _decodable(parsed, text, PGN_ENCODINGS))
    elif matches_export.has_our_header(start):
        return _read_matches_export(parsed, _decodable(parsed, text))
    else:
        return False
    return True


def _read_matches_export(parsed: ParseResult, text: TextFile) -> bool:
    """One that has been respelt is left to be read as any other table is."""
    if matches_export.is_spelt_as_written(text):
        matches_export.read(parsed, text)
        return True
    if text.size > MAX_FILE:
        raise UnreadableFile(
            f"This export has been edited, saved again or cut short, and is larger than "
            f"{MAX_FILE // 2**20} MiB. Import it as it was downloaded, or split it."
        )
    return False


def _decodable(
    parsed: ParseResult, text: TextFile, standard_encodings: tuple[str, ...] = ()
) -> TextFile:
    """A file that is not Unicode has to be read whole, to find its encoding."""
    is_as_chosen = parsed.choices.encoding in ("", text.encoding)
    if is_as_chosen and text.is_decodable():
        parsed.encoding = text.encoding
        return text
    return from_text(text_of(parsed, _whole(text), standard_encodings))


def _whole(text: TextFile) -> bytes:
    check_file_size(text.size)
    text.file.seek(0)
    data = text.file.read()
    if not data.strip():
        raise UnreadableFile("The file is empty.")
    return data


def _read_text(parsed: ParseResult, text: str) -> None:
    start = text[:20_000]
    # In UTF-16 with no byte order mark, these two show themselves only once they are decoded.
    if JSON_SIGNATURE.search(start):
        json_files.read(parsed, from_text(text))
    elif PGN_SIGNATURE.search(start):
        pgn.read(parsed, from_text(text))
    elif TRF_SIGNATURE.search(start):
        trf.read(parsed, text)
    elif DOCUMENT_SIGNATURE.match(text[:100]):
        raise UnreadableFile(NOT_RESULTS)
    else:
        parsed.kind = "CSV"
        tables.read(parsed, [csv_files.read(parsed, text)])
