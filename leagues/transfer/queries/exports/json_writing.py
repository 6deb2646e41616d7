"""Write JSON whose longest list is never held whole."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder

from leagues.transfer.spreadsheet import Writable
from ratings.database import batches

# A competition can be as long as thousands of matches.
BATCH_SIZES = {"competitions": 1}
USUAL_BATCH_SIZE = 200

_encode = DjangoJSONEncoder(separators=(",", ":")).encode


def write_json(out: Writable, document: Mapping[str, Any]) -> None:
    """A value that is an iterator is written as a list."""
    out.write("{")
    separator = ""
    for key, value in document.items():
        out.write(f"{separator}{_encode(key)}:")
        if isinstance(value, Iterator):
            _write_list(out, value, BATCH_SIZES.get(key, USUAL_BATCH_SIZE))
        else:
            out.write(_encode(value))
        separator = ","
    out.write("}\n")


def _write_list(out: Writable, items: Iterator[Any], batch_size: int) -> None:
    out.write("[")
    separator = ""
    for batch in batches(items, batch_size):
        without_brackets = _encode(batch)[1:-1]
        out.write(separator + without_brackets)
        separator = ","
    out.write("]")
