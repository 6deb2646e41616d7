"""Settle what 1.200 means for whole columns at once, since one cell alone is ambiguous."""

import re
from collections.abc import Iterable

from leagues.transfer.readers import cells
from leagues.transfer.readers.columns import Column
from leagues.transfer.readers.errors import Question
from leagues.transfer.readers.parse_result import ParseResult

_COULD_BE_EITHER = re.compile(r"[+-]?[1-9]\d{0,2}(?P<mark>[.,])\d{3}")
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
        decimal_mark = _decimal_mark(parsed, doubtful, set(written.values()) - set(doubtful))

    spellings = {}
    for cell, text in written.items():
        grouped = cells.GROUPED.fullmatch(text)
        if grouped and grouped["mark"] != decimal_mark:
            spellings[cell] = text.replace(grouped["mark"], "")
    return spellings


def _decimal_mark(parsed: ParseResult, all_doubtful: list[str], others: set[str]) -> str:
    if parsed.choices.decimal_mark:
        return _MARKS[parsed.choices.decimal_mark]
    doubtful = all_doubtful[0]
    mark = doubtful[-4]
    for text in others:
        grouped = cells.GROUPED.fullmatch(text)
        if grouped and grouped["mark"] in _OTHER_MARK:
            return _OTHER_MARK[grouped["mark"]]
        if re.fullmatch(r"[+-]?\d*[.,]\d+", text):
            return "," if "," in text else "."
    # Beside 850, 1.100 is more than a thousand. Beside 100, 98.125 is not.
    hundreds = [abs(int(text)) for text in others if re.fullmatch(r"[+-]?\d{3}", text)]
    largest_doubtful = max(abs(int(text[:-4])) for text in all_doubtful)
    if hundreds and largest_doubtful * 10 < max(hundreds):
        return _OTHER_MARK[mark]
    # Workbooks store a point, and those who write a decimal comma do not separate cells by one.
    if parsed.separator in ("", ","):
        return "."
    answers = {
        "point" if mark == "," else "comma": f"{doubtful} is {doubtful.replace(mark, '')}",
        "comma" if mark == "," else "point": f"{doubtful} has three decimals",
    }
    question = Question(f"What does “{doubtful}” mean?", "decimal_mark", answers)
    return parsed.ask(question, meanwhile=mark)
