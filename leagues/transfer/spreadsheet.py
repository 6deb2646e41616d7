"""Write CSV in which users' text stays text."""

import csv
import re
from collections.abc import Iterable, Sequence
from typing import Any, Protocol

# A spreadsheet would run a cell that starts like this. One that is already quoted gets a second
# quote, so that taking one away on import always gives the text back.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


class Writable(Protocol):
    def write(self, text: str, /) -> object: ...


def write_csv(out: Writable, rows: Iterable[Sequence[Any]]) -> None:
    protected_rows = (map(protected, row) for row in rows)
    csv.writer(out, lineterminator="\n").writerows(protected_rows)


def protected(cell: Any) -> Any:
    if isinstance(cell, str) and _FORMULA.match(cell):
        return f"'{cell}"
    return cell


def unprotected(cell: str) -> str:
    if cell.startswith("'") and _FORMULA.match(cell):
        return cell.removeprefix("'")
    return cell
