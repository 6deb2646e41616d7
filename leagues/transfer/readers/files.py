"""Tell a file's format from its contents, and hand it to its reader."""

import re
from typing import BinaryIO

from leagues.core.errors import Refusal
from leagues.transfer.readers import csv_files, json_files, pgn, tables, trf, vetting, workbook
from leagues.transfer.readers.choices import ImportChoices
from leagues.transfer.readers.decoding import NOT_RESULTS, text_of
from leagues.transfer.readers.errors import UnreadableFile
from leagues.transfer.readers.limits import MAX_FILE
from leagues.transfer.readers.match_list import MatchList
from leagues.transfer.readers.parse_result import ParseResult, TargetLeague

WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# How a text format gives itself away near its start. Anything else is a table.
JSON_SIGNATURE = re.compile(r'\A\s*(\{\s*["}]|\[\s*[{\[\]])')
PGN_SIGNATURE = re.compile(r'^[ \t]*\[(Event|White|Date|Site)[ \t]+"', re.MULTILINE)
TRF_SIGNATURE = re.compile(r"^001 [ \d]{3}\d .{70}", re.MULTILINE)
DOCUMENT_SIGNATURE = re.compile(r"\s*(<[!?a-zA-Z]|%PDF|\{\\rtf)")  # HTML, XML, PDF or RTF


def read(file: BinaryIO, choices: ImportChoices, target: TargetLeague) -> ParseResult:
    """As much as could be understood. What stopped it, if anything, is its `error`."""
    parsed = ParseResult(choices, target)
    try:
        _read_into(parsed, file)
        vetting.vet(parsed)
    except Refusal as error:
        parsed.error = error
        parsed.matches = MatchList()
    return parsed


def _read_into(parsed: ParseResult, file: BinaryIO) -> None:
    data = file.read(MAX_FILE + 1)  # one byte more shows that it is too large
    if len(data) > MAX_FILE:
        raise UnreadableFile(f"The file is larger than {MAX_FILE // 2**20} MiB. Split it.")
    if not data.strip():
        raise UnreadableFile("The file is empty.")
    if data.startswith(WORKBOOK_SIGNATURES):
        parsed.kind = "workbook"
        tables.read(parsed, workbook.read(data))
    else:
        _read_text(parsed, text_of(parsed, data))


def _read_text(parsed: ParseResult, text: str) -> None:
    start = text[:20_000]
    if JSON_SIGNATURE.search(start):
        json_files.read(parsed, text)
    elif PGN_SIGNATURE.search(start):
        pgn.read(parsed, text)
    elif TRF_SIGNATURE.search(start):
        trf.read(parsed, text)
    elif DOCUMENT_SIGNATURE.match(text[:100]):
        raise UnreadableFile(NOT_RESULTS)
    else:
        parsed.kind = "CSV"
        tables.read(parsed, [csv_files.read(parsed, text)])
