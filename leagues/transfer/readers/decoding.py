"""Turn a file's bytes into text."""

import chardet

from leagues.transfer.readers.errors import UnreadableFile
from leagues.transfer.readers.parse_result import ParseResult

NOT_RESULTS = "This is not a file of results. Use CSV, XLSX, XLS, ODS, PGN, TRF or JSON."


def text_of(parsed: ParseResult, data: bytes) -> str:
    encoding = parsed.choices.encoding or chardet.detect(data, max_bytes=len(data))["encoding"]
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
