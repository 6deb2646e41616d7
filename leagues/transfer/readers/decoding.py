"""Turn a file's bytes into text. Where the library is unsure how, the organiser is asked."""

import re
from collections.abc import Sequence

import chardet

from leagues.transfer.readers.errors import Question, UnreadableFile
from leagues.transfer.readers.parse_result import ParseResult

NOT_RESULTS = "This is not a file of results. Use CSV, XLSX, XLS, ODS, PGN, TRF or JSON."
# Those that spreadsheets write, the commonest first.
ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western European (Windows)",
    "cp1250": "Central European",
    "mac-roman": "Western European (old Mac)",
    "cp850": "Western European (DOS)",
    "iso8859-2": "Central European (ISO)",
    "cp1251": "Cyrillic",
    "koi8-r": "Cyrillic (KOI8)",
    "cp866": "Cyrillic (DOS)",
    "cp874": "Thai",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "gb18030": "Chinese, simplified",
    "big5": "Chinese, traditional",
    "cp932": "Japanese",
    "cp949": "Korean",
}
_MARKED_ENCODINGS = ("ascii", "utf-8-sig", "utf-16-le", "utf-16-be", "utf-32")

# The library's confidence is tiny for a list of names, and about 0.01 for a blind guess.
CERTAIN = 0.5
LEAST_CONFIDENCE = 0.02
CLEAR_LEAD = 1.75  # times the confidence in the next spelling
MOST_SPELLINGS = 6
MOST_WORDS = 5000

_CONTROL = re.compile("[\x80-\x9f]")
_ACCENTED_WORD = re.compile(rb"(?<![A-Za-z])[A-Za-z]{0,20}+[\x80-\xff][^\x00-?]{0,30}")


def text_of(parsed: ParseResult, data: bytes, standard_encodings: Sequence[str] = ()) -> str:
    """`standard_encodings` are all that the file's format allows, where it has such a rule."""
    parsed.encoding = parsed.choices.encoding or _detected(data, standard_encodings)
    try:
        text = data.decode(parsed.encoding)
        text.encode()  # some codecs let lone surrogates through
    except (LookupError, ValueError) as error:
        raise UnreadableFile(
            f"The file cannot be read as {parsed.encoding}. Choose another encoding."
        ) from error
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _detected(data: bytes, standard_encodings: Sequence[str]) -> str:
    guesses = chardet.detect_all(
        data,
        ignore_threshold=True,
        max_bytes=len(data),
        compat_names=False,
        include_encodings=standard_encodings or [*ENCODINGS, *_MARKED_ENCODINGS],
    )
    confidence = {guess["encoding"]: guess["confidence"] for guess in guesses if guess["encoding"]}
    if not confidence:
        raise UnreadableFile(NOT_RESULTS)
    if max(confidence.values()) >= CERTAIN:
        return next(iter(confidence))  # the library gives its best guess first
    return _clear_favourite(data, confidence)


def _clear_favourite(data: bytes, confidence: dict[str, float]) -> str:
    """The encoding that is well ahead of any that spells the file otherwise. If none is, ask."""
    commonest_first = [name for name in ENCODINGS if name in confidence] or list(confidence)
    spellings = _distinct_spellings(data, commonest_first, confidence)
    best, *others = sorted(spellings, key=confidence.__getitem__, reverse=True)
    if not others:
        return best
    least = LEAST_CONFIDENCE if best == "cp1252" else 2 * LEAST_CONFIDENCE  # the rest are rarer
    if confidence[best] >= max(least, CLEAR_LEAD * confidence[others[0]]):
        return best
    offered = {best, *others[: MOST_SPELLINGS - 1]}
    raise _which_spelling({name: words for name, words in spellings.items() if name in offered})


def _distinct_spellings(
    data: bytes, encodings: list[str], confidence: dict[str, float]
) -> dict[str, list[str]]:
    """The file's accented words in each encoding.

    Of those that spell them alike the first stands for all, and takes their highest confidence.
    """
    accented = list(dict.fromkeys(word.group() for word in _ACCENTED_WORD.finditer(data)))
    by_spelling: dict[tuple[str, ...], str] = {}
    for encoding in encodings:
        words = tuple(word.decode(encoding, errors="replace") for word in accented[:MOST_WORDS])
        if not by_spelling or not _CONTROL.search("".join(words)):
            first = by_spelling.setdefault(words, encoding)
            confidence[first] = max(confidence[first], confidence[encoding])
    return {encoding: list(words) for words, encoding in by_spelling.items()}


def _which_spelling(spellings: dict[str, list[str]]) -> Question:
    """Each answer shows the words on which the encodings differ most."""
    versions = list(zip(*spellings.values(), strict=True))
    versions.sort(key=lambda spelt: len(set(spelt)), reverse=True)
    answers = {}
    for position, encoding in enumerate(spellings):
        words = ", ".join(spelt[position] for spelt in versions[:4])
        answers[encoding] = f"{words} – {ENCODINGS.get(encoding, encoding)}"
    return Question(
        "The file does not say its encoding. Which spelling is right?", "encoding", answers
    )
