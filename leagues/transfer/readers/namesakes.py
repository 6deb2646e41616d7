"""Give names of their own to people whom a file lists separately under one name."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from leagues.core.names import name_key
from leagues.transfer.readers.parse_result import ParseResult

MOST_NAMED_IN_NOTE = 6


class Person(NamedTuple):
    name: str
    number: str  # their own in this file, and perhaps someone else's in the next
    lasting_id: str  # the same in every file, or empty


def distinct_names(parsed: ParseResult, people: Sequence[Person]) -> list[str]:
    """No namesake keeps the plain name, since nothing says which of them the league knows by it."""
    name_counts = Counter(name_key(person.name) for person in people)
    id_counts = Counter(person.lasting_id for person in people)
    names = []
    changed_names = []
    for person in people:
        has_own_id = bool(person.lasting_id) and id_counts[person.lasting_id] == 1
        mark = person.lasting_id if has_own_id else person.number
        marked_name = f"{person.name} ({mark})"
        if name_counts[name_key(person.name)] > 1:
            names.append(marked_name)
            changed_names.append(marked_name)
        elif has_own_id and name_key(marked_name) in parsed.name_by_key:  # from an earlier file
            names.append(marked_name)
        else:
            names.append(person.name)
    if changed_names:
        examples = "; ".join(changed_names[:MOST_NAMED_IN_NOTE])
        parsed.notes.append(f"Players who share a name are kept apart, as in: {examples}.")
    return names
