"""Turn a file's bytes into text."""

from collections.abc import Sequence

import chardet

from leagues.transfer.readers.errors import UnreadableFile
from leagues.transfer.readers.parse_result import ParseResult

NOT_RESULTS = "This is not a file of results. Use CSV, XLSX, XLS, ODS, PGN, TRF or JSON."


def text_of(parsed: ParseResult, data: bytes, standard_encodings: Sequence[str] = ()) -> str:
    """`standard_encodings` are all that the file's format allows, where it has such a rule."""
    encoding: str | None = parsed.choices.encoding
    if not encoding:
        allowed = standard_encodings or None
        encoding = chardet.detect(data, max_bytes=len(data), include_encodings=allowed)["encoding"]
    if not encoding:
        raise UnreadableFile(NOT_RESULTS)
    parsed.encoding = encoding
    try:
        text = data.decode(encoding)
        text.encode()  # some codecs let lone surrogates through
    except (LookupError, ValueError) as error:
        raise UnreadableFile(
            f"The file cannot be read as {encoding}. Choose another encoding."
        ) from error
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
