"""Undo an import as a whole. Whatever it changed that was changed again since is kept."""

from django.db.models import Min

from leagues.boards.services.boards import remove_board
from leagues.core.change import Change, Values, set_attributes
from leagues.core.events import Event
from leagues.core.results import check_system_takes
from leagues.matches.services.placing import make_room
from leagues.matches.services.writing import add_to_match_count, delete_matches
from leagues.models import Alias, AuditEntry, Match
from leagues.settings.services.leagues import check_log_suits_system
from leagues.transfer.queries.receipts import ImportReceipt, receipt_of
from leagues.transfer.queries.undo_plan import (
    players_without_labels,
    players_without_starts,
    reversals_of,
)
from leagues.transfer.services.revisions import revise_matches, store_sources
from ratings.database import batches


def undo_import(change: Change, entry: AuditEntry) -> None:
    league = change.league
    receipt = receipt_of(entry)
    for competition in league.competitions.filter(pk__in=receipt.competitions):
        competition.delete()  # one at a time, since Django loads whatever it deletes
    # First, as the preview has it: a match may go back behind one that is about to be removed.
    _reverse_revisions(change, receipt)
    match_count = _remove_matches(change, imported_by=entry.pk)
    _restore_sources(change, receipt)

    reverted_settings = _revert_settings(change, receipt)
    league.seasons.filter(pk__in=receipt.seasons).delete()
    for player in players_without_starts(league, receipt):
        player.save()
    for player in players_without_labels(league, entry):
        player.save()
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
    delete_matches(matches)
    return count


def _reverse_revisions(change: Change, receipt: ImportReceipt) -> None:
    revisions, places = reversals_of(change.league, receipt)
    system = change.league.rating_system
    for revision in revisions:
        if not revision.void:
            check_system_takes(system, revision.after)
    new_moments = make_room(change, list(places.values()))
    revise_matches(change, revisions, dict(zip(places, new_moments, strict=True)))


def _restore_sources(change: Change, receipt: ImportReceipt) -> None:
    """So that the file, if it is imported again, has changed again."""
    for batch in batches(receipt.sources):
        matches = Match.objects.filter(pk__in=[match for match, _, _ in batch])
        current = dict(matches.values_list("id", "source"))
        store_sources({match: old for match, old, new in batch if current.get(match) == new})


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
    """Those with no match or entry left.

    One who was merged with someone who stays is spared, since undoing that merge needs them.
    """
    players = change.league.players
    unused = players.filter(pk__in=added, participations=None, entries=None)
    going = set(unused.values_list("id", flat=True))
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
    """All but the games that still have a match or a competition."""
    for board in list(change.boards):  # a copy, since dropping a board takes it off the list
        if board.pk not in added or board.competitions.exists():
            continue
        if not change.league.matches.filter(game=board).exists():
            remove_board(change, board)
