"""Undo an import as a whole, sparing what people have changed by hand since."""

from django.db.models import Min

from leagues.boards.services.boards import drop_board
from leagues.core.change import Change, set_attributes
from leagues.core.events import Event
from leagues.matches.services.writing import count_matches
from leagues.models import Alias, AuditEntry, Participant
from leagues.settings.services.leagues import check_log_suits_system


def undo_import(change: Change, entry: AuditEntry) -> None:
    league, made = change.league, entry.after["undo"]
    matches = league.matches.filter(imported_by=entry.pk)
    count = matches.count()
    count_matches(change, -matches.counting().count())
    if count:
        change.touch_all(matches.aggregate(first=Min("moment"))["first"])
    Participant.objects.filter(match__in=matches).delete()
    matches.only("id").delete()

    before, imported = made["settings"]
    reverted = {
        name: was for name, was in before.items() if getattr(league, name) == imported[name]
    }
    set_attributes(league, reverted)
    if "system" in reverted:
        check_log_suits_system(league)
    league.seasons.filter(pk__in=made["seasons"]).delete()
    for pk, rating in made["starts"]:
        league.players.filter(pk=pk, starting_rating=rating).update(starting_rating=None)
    if reverted or made["seasons"] or made["starts"]:
        change.touch_all()

    Alias.objects.filter(pk__in=made["aliases"]).delete()
    _remove_players(change, made["players"])
    for board in [board for board in change.boards if board.pk in made["boards"]]:
        if not league.matches.filter(game=board).exists():
            drop_board(change, board)
    change.emit(Event.IMPORT_UNDONE, after={"matches": count}, is_correction=True)


def _remove_players(change: Change, added: list[int]) -> None:
    """Those with no match left, unless undoing a merge with someone who stays could need them."""
    players = change.league.players
    going = set(players.filter(pk__in=added, participations=None).values_list("id", flat=True))
    merges = [
        set(pair) for pair in players.exclude(merged_into=None).values_list("id", "merged_into")
    ]
    while tied := [pair for pair in merges if len(pair & going) == 1]:
        going.difference_update(*tied)
    players.filter(pk__in=going).delete()
