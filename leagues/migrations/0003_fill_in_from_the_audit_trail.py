"""Give the new columns their values. It imports nothing of ours, which may move or change."""

import datetime as dt
import re
import unicodedata
from itertools import count
from typing import Any
from zoneinfo import ZoneInfo

from django.db import migrations
from django.utils import timezone

INVISIBLE = re.compile(
    r"[\u034f\u061c\u115f\u1160\u17b4\u17b5\u2060-\u206f\u2800\u3164\uffa0\ufff0-\ufffc"
    r"\U0001bca0-\U0001bca3\U0001d159\U0001d173-\U0001d17a]"
)
IDLE = re.compile(
    r"(?<![^\sA-Za-z.\xc0-\u024f])[\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0000-\U000e0fff]+"
    r"|(?<![\u200c\u200d])[\u200c\u200d]+(?!\S)"
)


def fill_in(apps: Any, schema_editor: Any) -> None:
    for league in apps.get_model("leagues", "League").objects.using(schema_editor.connection.alias):
        league.listed = bool(league.slug) and not league.closed
        league.margin_in_doubt = bool(league.parameters.get("elo", {}).get("margin"))
        league.name = visible(league.name) or "Unnamed league"
        league.save()
        link_undoings(league)
        for player in league.players.all():
            date_statuses(league, player)
            show_name(league, player)
        for named in [*league.seasons.all(), *league.boards.all()]:
            named.name = visible(named.name) or f"Unnamed {named.pk}"
            named.save()


def link_undoings(league: Any) -> None:
    for entry in league.audit.filter(action="import undone"):
        entry.undoes = entry.before["made"]
        entry.save()
    for entry in league.audit.filter(action="merge undone"):
        merges = league.audit.filter(action="players merged", player_id=entry.player_id)
        entry.undoes = merges.filter(id__lt=entry.pk).latest("id").pk
        entry.save()


def date_statuses(league: Any, player: Any) -> None:
    """Replay the days on which the player was marked or unmarked as a guest or a leaver."""
    entries = list(league.audit.filter(player_id=player.pk).order_by("id"))
    guest_changes = [entry for entry in entries if "is_guest" in entry.after]
    first_season = league.audit.filter(action="seasons changed").order_by("id").first()
    # A guest used to be one in every table. That stays so, unless a title could be at stake.
    guest_changes = [e for e in guest_changes if first_season and e.pk > first_season.pk]

    leavings, has_left = [], None
    for entry in entries:
        if "archived" in entry.after:
            leavings.append(entry)
            has_left = entry.after["archived"]
        elif entry.action == "player anonymised" and not has_left:
            leavings.append(entry)
            has_left = True

    changes = {"is_guest": days_of(league, guest_changes), "archived": days_of(league, leavings)}
    if player.archived and not leavings:  # imported as a leaver, so ranked in every past table
        changes["archived"] = [timezone.localdate(timezone=ZoneInfo(league.time_zone)).isoformat()]
    player.status_changes = {flag: days for flag, days in changes.items() if days}
    if player.status_changes:
        player.save()


def days_of(league: Any, entries: list[Any]) -> list[str]:
    """Two changes on one day cancel out."""
    days: set[str] = set()
    for entry in entries:
        day = timezone.localdate(entry.at, ZoneInfo(league.time_zone))
        later_seasons = league.audit.filter(action="seasons changed", id__gt=entry.pk)
        if any(f", from {day};" in each.after.get("season", "") for each in later_seasons):
            day -= dt.timedelta(days=1)  # it came before that day's new season
        days ^= {day.isoformat()}
    return sorted(days)


def show_name(league: Any, player: Any) -> None:
    """More characters count as invisible now, and a name must be found by its tidy form."""
    name = visible(player.name)
    if name == player.name:
        return
    taken = set(league.players.exclude(pk=player.pk).values_list("key", flat=True))
    base = name or "Unnamed player"
    candidates = (base if number == 1 else f"{base[:94]} {number}" for number in count(1))
    player.name = next(each for each in candidates if key_of(each) not in taken)
    player.key = key_of(player.name)
    player.save()


def visible(name: str) -> str:
    name = unicodedata.normalize("NFC", IDLE.sub("", INVISIBLE.sub("", name)))
    if all(unicodedata.category(letter)[0] in "CMZ" for letter in name):
        return ""
    return " ".join(name.split())


def key_of(name: str) -> str:
    return unicodedata.normalize("NFKC", name.casefold()).casefold().replace("’", "'")


class Migration(migrations.Migration):
    dependencies = [("leagues", "0002_kept_addresses_and_dated_statuses")]

    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
