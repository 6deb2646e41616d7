"""The audit trail in words."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db.models import Q

from leagues.audit.queries.undoing import UNDONE, undo_obstacles
from leagues.core import roster
from leagues.core.events import MATCH_ACTIONS
from leagues.core.match_display import match_facts
from leagues.models import Action, Alias, AuditEntry, League
from ratings.systems import SYSTEMS

PAGE_SIZE = 30
# Only these move ratings and may be public.
PUBLIC = {"starting_rating", "system", "parameters", "season", "matches", "lowest_wins"}
LABELS = {
    "is_guest": "guest",
    "earlier_games": "games already rated",
    "inactive_after": "days until inactive",
    "renamed": "name changed",
}


class AuditLine(NamedTuple):
    entry: AuditEntry
    subject: str
    before: list[str]
    after: list[str]
    has_match: bool  # an undone import or entry takes its matches away
    obstacle: str  # why it cannot be undone

    @property
    def is_undone(self) -> bool:
        return self.obstacle == UNDONE


class TrailPage(NamedTuple):
    lines: list[AuditLine]
    older: int | None


def trail_page(
    league: League,
    before: int | None,
    public: bool,
    match: int | None = None,
    player: int | None = None,
) -> TrailPage:
    """Newest first. The public one has only what can move a rating, and no notes."""
    entries = league.audit.select_related("user").order_by("-id")
    if public:
        entries = entries.filter(is_correction=True)
    if match:
        entries = entries.filter(
            Q(match_id=match) | Q(pk__in=_bulk_changes_to_match(league, match))
        )
    if player:
        entries = entries.filter(
            Q(player_id=player) | Q(pk__in=_bulk_changes_to_player(league, player))
        )
    if before:
        entries = entries.filter(id__lt=before)
    found = list(entries[: PAGE_SIZE + 1])
    return TrailPage(
        describe_entries(league, found[:PAGE_SIZE], public),
        found[PAGE_SIZE - 1].pk if found[PAGE_SIZE:] else None,
    )


def _bulk_changes_to_match(league: League, match: int) -> list[int]:
    """The import that brought it, and the merges and turns that it was part of."""
    found = list(league.matches.filter(pk=match).values_list("imported_by", flat=True))
    for entry in league.audit.filter(action__in=[Action.MERGED, Action.TURNED]):
        if match in entry.after["made" if entry.action == Action.TURNED else "matches"]:
            found.append(entry.pk)
    return [pk for pk in found if pk]


def _bulk_changes_to_player(league: League, player: int) -> list[int]:
    """The import that brought them, and the merges into them."""
    imports = league.audit.filter(action=Action.IMPORTED)
    found = [entry.pk for entry in imports if player in entry.after["made"]["players"]]
    merges = league.audit.filter(action__in=[Action.MERGED, Action.MERGE_UNDONE])
    return found + [entry.pk for entry in merges if entry.after["into"] == player]


def describe_entries(
    league: League, entries: list[AuditEntry], public: bool = False
) -> list[AuditLine]:
    names = roster.names(league)
    games = dict(league.boards.values_list("id", "name"))
    existing = league.matches.filter(pk__in=[entry.match_id for entry in entries])
    match_ids = set(existing.values_list("id", flat=True))
    obstacles = {} if public else undo_obstacles(league, entries)
    told = []
    for entry in entries:
        subject = names.get(entry.player_id, "a removed player") if entry.player_id else ""
        if entry.action in MATCH_ACTIONS:
            was, now = (
                match_facts(each, names, games, public) for each in (entry.before, entry.after)
            )
            if entry.action != Action.MATCH_EDITED:
                subject, was, now = ", ".join(now), [], []
            elif "follows" in entry.after and entry.before["date"] == entry.after["date"]:
                now.append("moved within its day")
        elif entry.action in (Action.MERGED, Action.MERGE_UNDONE):
            subject += f" and {names.get(entry.after['into'], 'a removed player')}"
            was, now = [], []
        else:
            was, now = list(_facts(entry.before, public)), list(_facts(entry.after, public))
            was, now = [f for f in was if f not in now], [f for f in now if f not in was]
            if "alias" in entry.after and not (now or public):
                now = ["name changed"]  # both names have been erased
            if public and entry.action == Action.PLAYER_EDITED and not now:
                now = ["details that decide their K"]
        has_match = entry.match_id in match_ids
        told.append(AuditLine(entry, subject, was, now, has_match, obstacles.get(entry.pk, "")))
    return told


def _facts(data: dict[str, Any], public: bool) -> Iterator[str]:
    for name, value in data.items():
        if name == "made" or (public and name not in PUBLIC):  # `made` is for undoing
            continue
        if name == "parameters":
            for key, system in SYSTEMS.items():
                for each in system.parameters:
                    number = value.get(key, {}).get(each.name, each.default)
                    yield f"{system.name} {each.name.replace('_', ' ')}: {number:g}"
        elif name == "alias":
            yield from (f"name: {alias.name}" for alias in Alias.objects.filter(pk=value))
        else:
            shown = SYSTEMS[value].name if name == "system" else _shown(value)
            yield f"{LABELS.get(name, name.replace('_', ' '))}: {shown}"


def _shown(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else f"{value:g}" if isinstance(value, float) else str(value)
