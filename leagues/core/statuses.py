"""When a player was a guest, and when they had left, so that a past table stays as it stood.

A player stores each flag as it is now, and the days on which it changed, oldest first:
`{"archived": ["2026-03-01"]}`. A change counts from the start of its day.
"""

import datetime as dt
from collections.abc import Mapping, Sequence

FLAGS = ("is_guest", "archived")

Changes = Mapping[str, Sequence[str]]


def flag_on(day: dt.date, now: bool, changed_on: Sequence[str]) -> bool:
    later_changes = [changed for changed in changed_on if changed > day.isoformat()]
    return now != (len(later_changes) % 2 == 1)


def changed_from(day: dt.date, changed_on: Sequence[str]) -> list[str]:
    """The days of change, once the flag has its opposite value from `day` onwards."""
    kept = [changed for changed in changed_on if changed < day.isoformat()]
    overridden = len(changed_on) - len(kept)
    # After an odd number of later changes, the flag already had the new value on that day.
    return kept if overridden % 2 == 1 else [*kept, day.isoformat()]


def last_change_moved_to(day: dt.date, changed_on: Sequence[str]) -> list[str]:
    return changed_from(day, changed_on[:-1])
