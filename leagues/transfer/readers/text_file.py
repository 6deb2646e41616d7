"""Read text a piece at a time, and as often as is needed."""

import codecs
import io
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

from leagues.transfer.readers.limits import check_file_size

CHUNK_SIZE = 2**18
# UTF-32's mark begins with UTF-16's, so it comes first.
ENCODINGS_BY_MARK = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


class TextFile(NamedTuple):
    """Every reading starts from the top, drops a byte order mark and ends lines with \\n."""

    file: BinaryIO
    encoding: str

    @property
    def size(self) -> int:
        """In bytes."""
        return self.file.seek(0, io.SEEK_END)

    def start(self) -> str:
        """Enough to tell a format by. What cannot be decoded is replaced."""
        return next(self.chunks(errors="replace"), "")[:20_000]

    def is_decodable(self) -> bool:
        try:
            for chunk in self.chunks():
                chunk.encode()  # some codecs let lone surrogates through
        except ValueError:
            return False
        return True

    def chunks(self, errors: str = "strict") -> Iterator[str]:
        characters = codecs.getincrementaldecoder(self.encoding)(errors)
        decoder = io.IncrementalNewlineDecoder(characters, translate=True)
        self.file.seek(0)
        mark = "\ufeff"
        while data := self.file.read(CHUNK_SIZE):
            yield decoder.decode(data).removeprefix(mark)
            mark = ""
        yield decoder.decode(b"", final=True)

    def passages(self) -> Iterator[str]:
        """Chunks that hold whole lines."""
        unfinished: list[str] = []
        for chunk in self.chunks():
            lines, line_end, rest = chunk.rpartition("\n")
            if line_end:
                yield "".join([*unfinished, lines, line_end])
                unfinished = []
            unfinished.append(rest)
            check_file_size((len(unfinished) - 2) * CHUNK_SIZE)  # of this line alone
        yield "".join(unfinished)

    def lines(self) -> Iterator[str]:
        for passage in self.passages():
            yield from io.StringIO(passage)


def from_text(text: str) -> TextFile:
    return TextFile(io.BytesIO(text.encode()), "utf-8")


def as_unicode(file: BinaryIO, chosen_encoding: str = "") -> TextFile:
    """In the chosen encoding if it is one, or else as the file's mark says, or else as UTF-8."""
    if chosen_encoding:
        chosen = TextFile(file, chosen_encoding)
        try:
            "a".encode(chosen_encoding)  # which refuses codecs that are not for text
            chosen.start()
        except (LookupError, ValueError):
            pass
        else:
            return chosen
    file.seek(0)
    first_bytes = file.read(4)
    for mark, encoding in ENCODINGS_BY_MARK.items():
        if first_bytes.startswith(mark):
            return TextFile(file, encoding)
    return TextFile(file, "utf-8")
