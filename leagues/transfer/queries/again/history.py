"""What the audit trail knows of a league's earlier imports, time zones and corrections."""

from collections import defaultdict
from collections.abc import Collection
from zoneinfo import ZoneInfo

from leagues.core.events import Event
from leagues.core.results import Result
from leagues.models import AuditEntry, League
from leagues.transfer.queries.receipts import ImportReceipt, receipt_of
from ratings.database import batches


class ImportHistory:
    def __init__(self, league: League) -> None:
        self.receipts: dict[int, ImportReceipt] = {}  # by audit entry, oldest first
        self.zone_of_import: dict[int, ZoneInfo] = {}
        self.former_zones: set[ZoneInfo] = set()
        events = [Event.IMPORT_DONE, Event.IMPORT_UNDONE, Event.SETTINGS_CHANGED]
        undone = set()
        zone = league.zone
        for entry in league.audit.filter(event__in=events).order_by("-id").iterator():
            settings_before = entry.before
            if entry.event == Event.IMPORT_UNDONE:
                undone.add(entry.undoes)
            elif entry.event == Event.IMPORT_DONE and entry.pk not in undone:
                self.receipts[entry.pk] = receipt_of(entry)
                self.zone_of_import[entry.pk] = zone
                settings_before, _ = self.receipts[entry.pk].settings
            if "time_zone" in settings_before:
                zone = ZoneInfo(settings_before["time_zone"])
                self.former_zones.add(zone)
        self.former_zones.discard(league.zone)
        self.receipts = dict(reversed(self.receipts.items()))

    def has_seen(self, rows_digest: str) -> bool:
        return any(receipt.rows_digest == rows_digest for receipt in self.receipts.values())

    def sheet_of_import(self) -> dict[int, int]:
        """A sheet is known by its first import. A file that continues several joins them."""
        sheets: dict[int, int] = {}
        for entry, receipt in self.receipts.items():
            joined = {sheets[each] for each in receipt.continues if each in sheets}
            sheets[entry] = min(joined, default=entry)
            if len(joined) > 1:
                for each, sheet in sheets.items():
                    if sheet in joined:
                        sheets[each] = sheets[entry]
        return sheets

    def with_replaced_sources(self) -> set[int]:
        match_ids: set[int] = set()
        for receipt in self.receipts.values():
            match_ids.update(match for match, _, _ in receipt.sources)
        return match_ids

    def reported_missing(self) -> set[int]:
        match_ids: set[int] = set()
        for receipt in self.receipts.values():
            match_ids.update(receipt.missing)
        return match_ids


def earlier_results(match_ids: Collection[int]) -> dict[int, list[Result]]:
    """What each match was before each of its corrections."""
    results = defaultdict(list)
    for batch in batches(match_ids):
        entries = AuditEntry.objects.filter(match_id__in=batch, event=Event.MATCH_CORRECTED)
        for match_id, values in entries.values_list("match_id", "before"):
            results[match_id or 0].append(Result.from_json(values))
    return results
