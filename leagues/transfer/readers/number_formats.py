"""Settle what 1.200 means for whole columns at once, since one cell alone is ambiguous."""

import re
from collections.abc import Iterable

from leagues.transfer.readers import cells
from leagues.transfer.readers.columns import Column
from leagues.transfer.readers.errors import Question
from leagues.transfer.readers.parse_result import ParseResult

_COULD_BE_EITHER = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_DECIMAL = re.compile(r"[+-]?\d*(?P<mark>[.,])\d+")
_OTHER_MARK = {".": ",", ",": "."}
_MARKS = {"point": ".", "comma": ","}


def plain_numbers(parsed: ParseResult, columns: Iterable[Column]) -> dict[str, str]:
    """A spelling without separators of thousands, for each cell that has them."""
    written = {}
    for column in columns:
        for cell in column.counts:
            written[cell] = cells.without_unit(cell)
    doubtful = [text for text in written.values() if _COULD_BE_EITHER.fullmatch(text)]
    decimal_mark = ""
    if doubtful:
        others = [text for text in written.values() if not _COULD_BE_EITHER.fullmatch(text)]
        decimal_mark = _decimal_mark(parsed, doubtful, others)

    spellings = {}
    for cell, text in written.items():
        grouped = cells.GROUPED.fullmatch(text)
        if grouped and grouped["mark"] != decimal_mark:
            spellings[cell] = text.replace(grouped["mark"], "")
    return spellings


def _decimal_mark(parsed: ParseResult, doubtful: list[str], others: list[str]) -> str:
    if parsed.choices.decimal_mark:
        return _MARKS[parsed.choices.decimal_mark]
    shown_mark = _decimal_mark_shown_by(others)
    if shown_mark:
        return shown_mark
    example = doubtful[0]
    mark = "," if "," in example else "."
    if _seem_to_be_thousands(doubtful, others):
        return _OTHER_MARK[mark]
    # Workbooks store a point, and those who write a decimal comma do not separate cells by one.
    if parsed.separator in ("", ","):
        return "."
    return parsed.ask(_question_about(example, mark), meanwhile=mark)


def _decimal_mark_shown_by(numbers: list[str]) -> str:
    """By the first that leaves no doubt, as 2,5 and 1.234.567 do. Empty if none does."""
    for text in numbers:
        grouped = cells.GROUPED.fullmatch(text)
        if grouped and grouped["mark"] in _OTHER_MARK:
            return _OTHER_MARK[grouped["mark"]]
        decimal = _DECIMAL.fullmatch(text)
        if decimal:
            return decimal["mark"]
    return ""


def _seem_to_be_thousands(doubtful: list[str], others: list[str]) -> bool:
    """Beside 850, 1.100 is more than a thousand. Beside 100, 98.125 is not."""
    hundreds = [abs(int(text)) for text in others if re.fullmatch(r"[+-]?\d{3}", text)]
    before_the_mark = [abs(int(text[:-4])) for text in doubtful]
    return bool(hundreds) and max(before_the_mark) * 10 < max(hundreds)


def _question_about(example: str, mark: str) -> Question:
    this_mark, other_mark = ("comma", "point") if mark == "," else ("point", "comma")
    answers = {
        other_mark: f"{example} is {example.replace(mark, '')}",
        this_mark: f"{example} has three decimals",
    }
    return Question(f"What does “{example}” mean?", "decimal_mark", answers)
