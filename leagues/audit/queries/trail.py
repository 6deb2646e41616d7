"""The audit trail, a page at a time, and each entry as a line to show."""

import datetime as dt
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.db.models import Q

from leagues.audit import wording
from leagues.audit.queries.undoing import Obstacle, undo_obstacles
from leagues.core.events import COMPETITION_EVENTS, MATCH_EVENTS, MERGE_EVENTS, SWEEP_EVENTS, Event
from leagues.core.match_display import REMOVED_PLAYER, match_facts
from leagues.core.senders import Sender, SenderNames
from leagues.matches.queries.sweeps import Swept
from leagues.models import Alias, AuditEntry, League
from leagues.models.audit import WITHOUT_ACCOUNT

PAGE_SIZE = 30
IMPORTS_CAN_MAKE = (Event.MATCH_CORRECTED, Event.MATCH_VOIDED)


class NamedSender(NamedTuple):
    key: str
    name: str


@dataclass
class AuditLine:
    entry: AuditEntry
    has_match: bool  # an undone import or entry takes its matches away
    obstacle: Obstacle | None  # to undoing it
    origin: str = ""  # the import that it was part of
    senders: list[NamedSender] = field(default_factory=list)  # its player and phone, or its token
    subject: str = ""
    before: list[str] = field(default_factory=list)
    after: list[str] = field(default_factory=list)

    @property
    def title(self) -> str:
        return wording.TITLES[Event(self.entry.event)]

    @property
    def is_undone(self) -> bool:
        return self.obstacle == Obstacle.UNDONE


class TrailPage(NamedTuple):
    lines: list[AuditLine]
    older: int | None  # the `before` of the next page


class TrailFilter(NamedTuple):
    match: int | None = None
    player: int | None = None
    user: int | None = None
    via: str = ""
    sender: Sender | None = None
    events: tuple[Event, ...] = ()
    first_day: dt.date | None = None
    last_day: dt.date | None = None


EVERYTHING = TrailFilter()


def trail_page(
    league: League, before: int | None, public: bool, wanted: TrailFilter = EVERYTHING
) -> TrailPage:
    """Newest first. The public one has only what can move a rating, and no notes."""
    entries = league.audit.filter(_condition(league, wanted)).select_related("user").order_by("-id")
    if public:
        entries = entries.filter(is_correction=True)
    if before:
        entries = entries.filter(id__lt=before)

    with_one_more = list(entries[: PAGE_SIZE + 1])
    shown = with_one_more[:PAGE_SIZE]
    older = None
    if len(with_one_more) > PAGE_SIZE:
        older = shown[-1].pk
    return TrailPage(describe_entries(league, shown, public), older)


def _condition(league: League, wanted: TrailFilter) -> Q:
    condition = Q()
    if wanted.match:
        in_bulk = _bulk_changes_to_match(league, wanted.match)
        condition &= Q(match_id=wanted.match) | Q(pk__in=in_bulk)
    if wanted.player:
        in_bulk = _bulk_changes_to_player(league, wanted.player)
        condition &= Q(player_id=wanted.player) | Q(pk__in=in_bulk)
    if wanted.user:
        condition &= Q(user=wanted.user)
    if wanted.via:
        condition &= Q(via=wanted.via)
    if wanted.sender:
        condition &= wanted.sender.condition(league)
    if wanted.events:
        condition &= Q(event__in=wanted.events)
    if wanted.first_day:
        condition &= Q(at__gte=dt.datetime.combine(wanted.first_day, dt.time.min, league.zone))
    if wanted.last_day:
        condition &= Q(at__lte=dt.datetime.combine(wanted.last_day, dt.time.max, league.zone))
    return condition


def _bulk_changes_to_match(league: League, match: int) -> list[int]:
    """The import that brought it, and the merges, turns and sweeps that it was part of."""
    imported: Any = league.matches.filter(pk=match).exclude(imported_by=None)
    entry_ids = list(imported.values_list("imported_by", flat=True))
    for entry in league.audit.filter(event=Event.PLAYER_MERGED):
        if match in entry.after["matches"]:
            entry_ids.append(entry.pk)
    for entry in league.audit.filter(event=Event.RESULTS_TURNED):
        if match in entry.after["undo"]:
            entry_ids.append(entry.pk)
    for entry in league.audit.filter(event__in=SWEEP_EVENTS):
        if any(Swept(*values).match == match for values in entry.after["undo"]):
            entry_ids.append(entry.pk)
    return entry_ids


def _bulk_changes_to_player(league: League, player: int) -> list[int]:
    """The import that brought them, and the merges into them."""
    entry_ids = []
    for entry in league.audit.filter(event=Event.IMPORT_DONE):
        if player in entry.after["undo"]["players"]:
            entry_ids.append(entry.pk)
    for entry in league.audit.filter(event__in=MERGE_EVENTS):
        if entry.after["into"] == player:
            entry_ids.append(entry.pk)
    return entry_ids


def describe_entries(
    league: League, entries: list[AuditEntry], public: bool = False
) -> list[AuditLine]:
    existing = league.matches.filter(pk__in=[entry.match_id for entry in entries])
    match_ids = set(existing.values_list("id", flat=True))
    obstacles = {}
    if not public:
        obstacles = undo_obstacles(league, entries)
    origins = _origins(league, entries, public)
    narrator = _Narrator(league, public)
    lines = []
    for entry in entries:
        line = AuditLine(entry, entry.match_id in match_ids, obstacles.get(entry.pk))
        line.origin = origins.get(entry.pk, "")
        narrator.fill_in(line)
        lines.append(line)
    return lines


def _origins(league: League, entries: list[AuditEntry], public: bool) -> dict[int, str]:
    """By entry. An import's own entry comes just after those of its corrections and voids."""
    revisions = {entry.pk for entry in entries if entry.event in IMPORTS_CAN_MAKE}
    if not revisions:
        return {}
    origins = {}
    imports = league.audit.filter(event=Event.IMPORT_DONE, id__gt=min(revisions)).order_by("id")
    for import_entry in imports.iterator(chunk_size=10):
        values = import_entry.after
        origin = "from an import"
        if values.get("file") and not public:
            origin = f"from the import of {values['file']}"
        for entry_id in revisions.intersection(values["undo"].get("revisions", [])):
            origins[entry_id] = origin
        if import_entry.pk > max(revisions):
            break
    return origins


class _Narrator:
    """Puts names to the ids in a league's events."""

    def __init__(self, league: League, public: bool) -> None:
        self.league = league
        self.public = public
        self.sender_names = SenderNames(league)
        self.player_names = self.sender_names.players
        self.boards = league.boards.in_bulk()

    def fill_in(self, line: AuditLine) -> None:
        entry = line.entry
        if entry.player_id:
            line.subject = self._player_name(entry.player_id)
        if not self.public:
            self._fill_in_senders(line)
        if entry.event == Event.MATCH_CORRECTED:
            self._fill_in_correction(line)
        elif entry.event in MATCH_EVENTS:
            line.subject = ", ".join(self._match_facts(entry.after))
            line.after = self._objection(entry.after)
        elif entry.event in MERGE_EVENTS:
            kept = self._player_name(entry.after["into"])
            if kept != line.subject:  # in public, the two may now have one name
                line.subject += f" and {kept}"
        elif entry.event in COMPETITION_EVENTS:
            self._fill_in_competition(line)
        elif entry.event in wording.SUMMARIES:
            summary = wording.SUMMARIES[Event(entry.event)]
            line.after = [summary.format_map(entry.before | entry.after)]
        else:
            self._fill_in_differences(line)

    def _fill_in_senders(self, line: AuditLine) -> None:
        entry = line.entry
        swept = Sender.from_key(entry.after.get("sender", ""))
        if swept is not None:
            line.subject = swept.name(self.sender_names)
        for sender in _senders_of(entry):
            line.senders.append(NamedSender(sender.key, sender.name(self.sender_names)))

    def _objection(self, values: dict[str, Any]) -> list[str]:
        if "instead" in values:
            sentence, *_details = self._match_facts(values["instead"])
            return [f"They sent: {sentence}"]
        if values.get("reason"):
            return [f"“{values['reason']}”"]
        return []

    def _fill_in_correction(self, line: AuditLine) -> None:
        before, after = line.entry.before, line.entry.after
        line.before = self._match_facts(before)
        line.after = self._match_facts(after)
        if "follows" in after and before["date"] == after["date"]:
            line.after.append("moved within its day")

    def _fill_in_competition(self, line: AuditLine) -> None:
        values = dict(line.entry.after)
        del values["competition"]
        line.subject = values.pop("name")
        entrants = [self._entrant_name(players) for players in values.pop("entrants", [])]
        if entrants:
            between = wording.BETWEEN_ENTRANTS.get(Event(line.entry.event), " v ")
            line.subject += f", {between.join(entrants)}"
        line.after = wording.list_values(values, self.public)

    def _fill_in_differences(self, line: AuditLine) -> None:
        entry = line.entry
        before = wording.list_values(_with_former_name(entry.before), self.public)
        after = wording.list_values(_with_former_name(entry.after), self.public)
        line.before = [phrase for phrase in before if phrase not in after]
        line.after = [phrase for phrase in after if phrase not in before]
        if entry.event == Event.PLAYER_CHANGED and not line.after:
            if self.public:
                line.after = ["details that decide their K"]
            elif "alias" in entry.after:
                line.after = ["name changed"]  # both names have been erased

    def _match_facts(self, values: dict[str, Any]) -> list[str]:
        return match_facts(self.league, values, self.player_names, self.boards, self.public)

    def _entrant_name(self, players: list[int]) -> str:
        return " & ".join(self._player_name(player) for player in players)

    def _player_name(self, player: int) -> str:
        return self.player_names.get(player, REMOVED_PLAYER)


def _senders_of(entry: AuditEntry) -> list[Sender]:
    """Its player and phone, or its token, as far as those are known."""
    senders = []
    if entry.via in WITHOUT_ACCOUNT:
        if entry.by_player:
            senders.append(Sender(player_id=entry.by_player))
        if entry.device_id:
            senders.append(Sender(device_id=entry.device_id))
    elif entry.by_token:
        senders.append(Sender(token_id=entry.by_token))
    return senders


def _with_former_name(values: dict[str, Any]) -> dict[str, Any]:
    """A rename holds the id of an alias, which is gone once the player is anonymised."""
    if "alias" not in values:
        return values
    values = values.copy()
    alias = Alias.objects.filter(pk=values.pop("alias")).first()
    if alias:
        values["name"] = alias.name
    return values
