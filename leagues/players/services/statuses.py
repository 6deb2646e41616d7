"""Keep the days on which a player became or ceased to be a guest or a leaver."""

import datetime as dt
from collections.abc import Iterable

from leagues.core import statuses
from leagues.core.change import Change
from leagues.core.dates import check_past_date
from leagues.core.errors import Refusal
from leagues.models import Player


def date_status_change(
    change: Change, player: Player, flags: Iterable[str], since: dt.date | None = None
) -> None:
    """Note the day from which flags that have just been changed count: by default, today."""
    today = change.league.today()
    day = since or today
    check_past_date(day, today, "since")
    for flag in flags:
        changed_on = player.status_changes.get(flag, [])
        player.status_changes[flag] = statuses.changed_from(day, changed_on)


def redate_latest_status_change(change: Change, player: Player, day: dt.date) -> None:
    """That of the flags which are set, or else of those which have been."""
    check_past_date(day, change.league.today(), "since")
    set_now = [flag for flag in statuses.FLAGS if getattr(player, flag)]
    set_before = [flag for flag in statuses.FLAGS if player.status_changes.get(flag)]
    flags = set_now or set_before
    if not flags:
        raise Refusal(
            "Tick Guest or Has left, or leave this date empty.", "since", code="no_status_to_date"
        )
    for flag in flags:
        changed_on = player.status_changes.get(flag, [])
        player.status_changes[flag] = statuses.last_change_moved_to(day, changed_on)
