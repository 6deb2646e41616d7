"""Who was a guest, and who had left."""

import datetime as dt
from collections.abc import Set
from typing import NamedTuple

from leagues.core.remembered_roster import Roster
from leagues.core.statuses import flag_on
from leagues.models import League


class Statuses(NamedTuple):
    guests: Set[int]
    leavers: Set[int]


def statuses_on(league: League, roster: Roster, on: dt.date | None) -> Statuses:
    if on is None:
        return Statuses(roster.guests, roster.leavers)
    guests, leavers = set(roster.guests), set(roster.leavers)
    changed = league.players.exclude(status_changes={})
    for player, changes in changed.values_list("id", "status_changes"):
        for flag, flagged in ("is_guest", guests), ("archived", leavers):
            if flag_on(on, player in flagged, changes.get(flag, [])):
                flagged.add(player)
            else:
                flagged.discard(player)
    return Statuses(guests, leavers)
