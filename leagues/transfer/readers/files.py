"""Tell a file's format from its contents, and hand it to its reader."""

import re

import chardet

from leagues.core.errors import Refusal
from leagues.transfer.readers import chess, json_files, sheets, tables, vetting, workbook
from leagues.transfer.readers.errors import UnreadableFile
from leagues.transfer.readers.reading import MAX_FILE, ImportChoices, ParseResult, Target

WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
NOT_RESULTS = "This is not a file of results. Use CSV, XLSX, XLS, ODS, PGN, TRF or JSON."
# How a text format gives itself away near its start. Anything else is a table.
TEXT_FORMATS = (
    (re.compile(r'\A\s*(\{\s*["}]|\[\s*[{\[\]])'), json_files.read),
    (re.compile(r'^[ \t]*\[(Event|White|Date|Site)[ \t]+"', re.MULTILINE), chess.read_pgn),
    (re.compile(r"^001 [ \d]{3}\d .{70}", re.MULTILINE), chess.read_trf),
)


def read(data: bytes, choices: ImportChoices, target: Target) -> ParseResult:
    """As much as could be understood. What stopped it, if anything, is its `obstacle`."""
    reading = ParseResult(choices, target)
    try:
        _read_into(reading, data)
        vetting.vet(reading)
    except Refusal as obstacle:
        reading.obstacle, reading.entries = obstacle, []
    return reading


def _read_into(reading: ParseResult, data: bytes) -> None:
    if len(data) > MAX_FILE:
        raise UnreadableFile(f"The file is larger than {MAX_FILE // 2**20} MiB. Split it.")
    if not data.strip():
        raise UnreadableFile("The file is empty.")
    if data.startswith(WORKBOOK_SIGNATURES):
        reading.kind = "workbook"
        tables.read(reading, workbook.read(data))
        return
    text = _decoded(reading, data)
    for signature, reader in TEXT_FORMATS:
        if signature.search(text[:20_000]):
            reader(reading, text)
            return
    if re.match(r"\s*(<[!?a-zA-Z]|%PDF|\{\\rtf)", text[:100]):
        raise UnreadableFile(NOT_RESULTS)
    reading.kind = "CSV"
    tables.read(reading, [sheets.from_text(text)])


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
