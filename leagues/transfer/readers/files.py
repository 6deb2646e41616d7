"""Tell a file's format from its contents, and hand it to its reader."""

import re

import chardet

from leagues.core.errors import Refusal
from leagues.transfer.readers import csv_files, json_files, pgn, tables, trf, vetting, workbook
from leagues.transfer.readers.errors import UnreadableFile
from leagues.transfer.readers.reading import MAX_FILE, ImportChoices, ParseResult, TargetLeague

WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
NOT_RESULTS = "This is not a file of results. Use CSV, XLSX, XLS, ODS, PGN, TRF or JSON."
# How a text format gives itself away near its start. Anything else is a table.
JSON_SIGNATURE = re.compile(r'\A\s*(\{\s*["}]|\[\s*[{\[\]])')
PGN_SIGNATURE = re.compile(r'^[ \t]*\[(Event|White|Date|Site)[ \t]+"', re.MULTILINE)
TRF_SIGNATURE = re.compile(r"^001 [ \d]{3}\d .{70}", re.MULTILINE)
DOCUMENT_SIGNATURE = re.compile(r"\s*(<[!?a-zA-Z]|%PDF|\{\\rtf)")  # HTML, XML, PDF or RTF


def read(data: bytes, choices: ImportChoices, target: TargetLeague) -> ParseResult:
    """As much as could be understood. What stopped it, if anything, is its `error`."""
    reading = ParseResult(choices, target)
    try:
        _read_into(reading, data)
        vetting.vet(reading)
    except Refusal as error:
        reading.error = error
        reading.matches = []
    return reading


def _read_into(reading: ParseResult, data: bytes) -> None:
    if len(data) > MAX_FILE:
        raise UnreadableFile(f"The file is larger than {MAX_FILE // 2**20} MiB. Split it.")
    if not data.strip():
        raise UnreadableFile("The file is empty.")
    if data.startswith(WORKBOOK_SIGNATURES):
        reading.kind = "workbook"
        tables.read(reading, workbook.read(data))
    else:
        _read_text(reading, _decoded(reading, data))


def _read_text(reading: ParseResult, text: str) -> None:
    start = text[:20_000]
    if JSON_SIGNATURE.search(start):
        json_files.read(reading, text)
    elif PGN_SIGNATURE.search(start):
        pgn.read(reading, text)
    elif TRF_SIGNATURE.search(start):
        trf.read(reading, text)
    elif DOCUMENT_SIGNATURE.match(text[:100]):
        raise UnreadableFile(NOT_RESULTS)
    else:
        reading.kind = "CSV"
        tables.read(reading, [csv_files.read(text)])


def _decoded(reading: ParseResult, data: bytes) -> str:
    encoding = reading.choices.encoding or chardet.detect(data, max_bytes=len(data))["encoding"]
    if not encoding:
        raise UnreadableFile(NOT_RESULTS)
    reading.encoding = encoding
    try:
        text = data.decode(encoding)
        text.encode()  # some codecs let lone surrogates through
    except (LookupError, ValueError) as error:
        raise UnreadableFile(
            f"The file cannot be read as {encoding}. Choose another encoding."
        ) from error
    return re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
