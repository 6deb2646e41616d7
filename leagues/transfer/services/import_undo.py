"""Undo an import as a whole. Settings and starting ratings that were changed since are kept."""

from typing import NamedTuple

from django.db.models import Min

from leagues.boards.services.boards import remove_board
from leagues.core.change import Change, Values, set_attributes
from leagues.core.events import Event
from leagues.matches.services.writing import add_to_match_count
from leagues.models import Alias, AuditEntry, Participant
from leagues.settings.services.leagues import check_log_suits_system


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


def undo_import(change: Change, entry: AuditEntry) -> None:
    league = change.league
    receipt = ImportReceipt(**entry.after["undo"])
    match_count = _remove_matches(change, imported_by=entry.pk)

    reverted_settings = _revert_settings(change, receipt)
    league.seasons.filter(pk__in=receipt.seasons).delete()
    for player, rating in receipt.starts:
        league.players.filter(pk=player, starting_rating=rating).update(starting_rating=None)
    if reverted_settings or receipt.seasons or receipt.starts:
        change.touch_all()

    Alias.objects.filter(pk__in=receipt.aliases).delete()
    _remove_players(change, receipt.players)
    _remove_boards(change, receipt.boards)
    change.emit(Event.IMPORT_UNDONE, after={"matches": match_count}, is_correction=True)


def _remove_matches(change: Change, imported_by: int) -> int:
    """Returns how many there were."""
    matches = change.league.matches.filter(imported_by=imported_by)
    count = matches.count()
    add_to_match_count(change, -matches.counting().count())
    if count:
        change.touch_all(matches.aggregate(first=Min("moment"))["first"])
    Participant.objects.filter(match__in=matches).delete()
    matches.only("id").delete()
    return count


def _revert_settings(change: Change, receipt: ImportReceipt) -> Values:
    """Those that are still as the import left them."""
    before, imported = receipt.settings
    reverted = {}
    for name, earlier_value in before.items():
        if getattr(change.league, name) == imported[name]:
            reverted[name] = earlier_value
    set_attributes(change.league, reverted)
    if "system" in reverted:
        check_log_suits_system(change.league)
    return reverted


def _remove_players(change: Change, added: list[int]) -> None:
    """Those with no match left, unless undoing a merge with someone who stays could need them."""
    players = change.league.players
    going = set(players.filter(pk__in=added, participations=None).values_list("id", flat=True))
    merges = list(players.exclude(merged_into=None).values_list("id", "merged_into"))
    # Sparing one player can tie another to them, along a chain of merges.
    is_settled = False
    while not is_settled:
        is_settled = True
        for duplicate, kept in merges:
            if (duplicate in going) != (kept in going):
                going -= {duplicate, kept}
                is_settled = False
    players.filter(pk__in=going).delete()


def _remove_boards(change: Change, added: list[int]) -> None:
    """All but the games that still have a match."""
    for board in list(change.boards):  # a copy, since dropping a board takes it off the list
        if board.pk in added and not change.league.matches.filter(game=board).exists():
            remove_board(change, board)
