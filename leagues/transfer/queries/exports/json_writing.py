"""Write JSON whose longest list is never held whole."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder

from leagues.transfer.spreadsheet import Writable
from ratings.database import batches

_encode = DjangoJSONEncoder(separators=(",", ":")).encode


def write_json(out: Writable, document: Mapping[str, Any]) -> None:
    """A value that is an iterator is written as a list."""
    out.write("{")
    separator = ""
    for key, value in document.items():
        out.write(f"{separator}{_encode(key)}:")
        if isinstance(value, Iterator):
            _write_list(out, value)
        else:
            out.write(_encode(value))
        separator = ","
    out.write("}\n")


def _write_list(out: Writable, items: Iterator[Any]) -> None:
    out.write("[")
    separator = ""
    for batch in batches(items, 200):
        without_brackets = _encode(batch)[1:-1]
        out.write(separator + without_brackets)
        separator = ","
    out.write("]")
