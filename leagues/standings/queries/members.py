"""The roster as a table needs it: names as they may be shown, and who was a guest or had left."""

import datetime as dt
from typing import NamedTuple

from leagues.core import roster
from leagues.core.statuses import flag_on
from leagues.models import League


class Member(NamedTuple):
    name: str
    is_guest: bool = False
    has_left: bool = False
    tags: str = ""
    merged_into: int | None = None


def members_on(league: League, on: dt.date | None) -> dict[int, Member]:
    rows = list(
        league.players.values_list(
            "id", "name", "public_name", "is_guest", "archived", "tags", "merged_into"
        )
    )
    names = roster.as_shown(league, [(pk, name, public) for pk, name, public, *_ in rows])
    members = {}
    for pk, _, _, is_guest, archived, tags, merged_into in rows:
        # A preview of undoing a merge needs the duplicate, whose tags are not in use.
        in_use = "" if merged_into else tags
        members[pk] = Member(names[pk], is_guest, archived, in_use, merged_into)
    if on is None:
        return members

    changed = league.players.exclude(status_changes={})
    for pk, changes in changed.values_list("id", "status_changes"):
        now = members[pk]
        was_guest = flag_on(on, now.is_guest, changes.get("is_guest", []))
        had_left = flag_on(on, now.has_left, changes.get("archived", []))
        members[pk] = now._replace(is_guest=was_guest, has_left=had_left)
    return members
