"""What an import's audit entry stores, for undoing it and for knowing its file again."""

from collections.abc import Sequence
from typing import NamedTuple

from leagues.core.change import Values
from leagues.models import AuditEntry


class ImportReceipt(NamedTuple):
    """What an import did besides adding matches. Its audit entry stores it, under these names.

    A new field needs a default, since earlier entries lack it.
    """

    settings: tuple[Values, Values]  # those that it changed, before and after
    players: list[int]
    starts: list[tuple[int, float]]  # a player, and the starting rating that they were given
    boards: list[int]
    seasons: list[int]
    aliases: list[int]
    backgrounds: Sequence[tuple[int, list[str]]] = ()  # a player, and the other fields filled in
    revisions: Sequence[int] = ()  # the audit entries of its corrections and voids
    sources: Sequence[tuple[int, str, str]] = ()  # a match, and its source before and after
    continues: Sequence[int] = ()  # the earlier imports of the same sheet
    missing: Sequence[int] = ()  # their matches whose rows had gone
    rows_digest: str = ""
    chosen_date: str = ""  # for its undated rows
    tags: Sequence[tuple[int, str]] = ()  # a player who was here before, and the tags added
    public_names: Sequence[int] = ()  # the players who were here before, and were given one
    competitions: Sequence[int] = ()


def receipt_of(entry: AuditEntry) -> ImportReceipt:
    return ImportReceipt(**entry.after["undo"])
