"""Rewrite audit entries, which held English, as coded events with plain values."""

import re
import secrets
from typing import Any

from django.db import migrations

# Entries whose values stay as they are. These are most of any trail.
ONLY_RENAMED = {
    "match logged": "match.logged",
    "match corrected": "match.corrected",
    "match voided": "match.voided",
    "match restored": "match.restored",
    "player added": "player.added",
    "player removed": "player.removed",
    "player anonymised": "player.anonymised",
    "players merged": "player.merged",
    "merge undone": "player.unmerged",
    "league created": "league.created",
    "ratings rebuilt": "ratings.rebuilt",
}
RENAMED_WITH_VALUES = {
    "results turned round": "results.turned",
    "matches imported": "import.done",
    "import undone": "import.undone",
    "player changed": "player.changed",
    "settings changed": "settings.changed",
    "boards changed": "board.changed",
    "access changed": "visibility.changed",
}
NEW_KEYS = {
    "made": "undo",
    "new players": "new_players",
    "counts from": "since",
    "plain address": "slug",
}
# A key and value that together said what had happened.
PHRASES = {
    ("score margin", "kept"): "margin.kept",
    ("address", "replaced"): "address.replaced",
    ("scorekeeper link", "new"): "scorekeeper_link.created",
    ("scorekeeper link", "revoked"): "scorekeeper_link.revoked",
    ("embed code", "new"): "embed.created",
    ("embed code", "revoked"): "embed.revoked",
    ("invitation", "issued"): "invitation.issued",
    ("invitation", "cancelled"): "invitation.cancelled",
}
# A key that said what had happened: the event, and where its value goes under what name.
HEADINGS = {
    "demo matches": ("demo.filled", "after", "matches"),
    "added": ("board.added", "after", "name"),
    "removed": ("board.removed", "before", "name"),
    "organiser joined": ("organiser.joined", "after", "username"),
    "organiser removed": ("organiser.removed", "before", "username"),
}
SEASON = re.compile(
    r"(?P<name>.*), from (?P<start>\d{4}-\d\d-\d\d); ratings "
    r"(?:carry over|(?P<reset>are reset)|are pulled (?P<pull>\d+)% of the way back)",
    re.DOTALL,
)


def turn_words_into_codes(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    entries = apps.get_model("leagues", "AuditEntry").objects.using(database)
    for entry in entries.exclude(event__in=ONLY_RENAMED):
        recode(entry)
        entry.save()
    for words, code in ONLY_RENAMED.items():
        entries.filter(event=words).update(event=code)

    for league in apps.get_model("leagues", "League").objects.using(database):
        league.version = secrets.token_hex(16)  # the new column gave them all the same one
        league.save()


def recode(entry: Any) -> None:
    if entry.event == "seasons changed":
        recode_season(entry)
        return
    is_access = entry.event == "access changed"
    entry.event = RENAMED_WITH_VALUES[entry.event]
    entry.before = with_new_keys(entry.before)
    entry.after = with_new_keys(entry.after)
    if entry.event == "import.undone":
        entry.before = {}  # it named the import, as `undoes` does
    elif is_access and "archived" in entry.after:
        entry.event = "league.archived" if entry.after["archived"] else "league.reopened"
    elif len(entry.after) == 1:
        recode_single_value(entry)


def with_new_keys(values: dict[str, Any]) -> dict[str, Any]:
    renamed = {}
    for key, value in values.items():
        if key == "birth_year":
            renamed["birth_year_changed"] = True
        else:
            renamed[NEW_KEYS.get(key, key)] = value
    return renamed


def recode_single_value(entry: Any) -> None:
    [(key, value)] = entry.after.items()
    if key in HEADINGS:
        entry.event, side, name = HEADINGS[key]
        entry.after = {}
        setattr(entry, side, {name: value})
    elif isinstance(value, str) and (key, value) in PHRASES:
        entry.event = PHRASES[key, value]
        entry.after = {}


def recode_season(entry: Any) -> None:
    if not entry.before:
        entry.event = "season.added"
    elif not entry.after:
        entry.event = "season.removed"
    else:
        entry.event = "season.changed"
    for values in entry.before, entry.after:
        if values:
            values["season"] = season_from(values["season"])


def season_from(sentence: str) -> dict[str, Any]:
    parts = SEASON.fullmatch(sentence)
    assert parts, sentence
    pull = 100 if parts["reset"] else int(parts["pull"] or 0)
    return {"name": parts["name"], "start": parts["start"], "pull": pull}


class Migration(migrations.Migration):
    dependencies = [("leagues", "0004_coded_events_and_versions")]

    operations = [migrations.RunPython(turn_words_into_codes)]
