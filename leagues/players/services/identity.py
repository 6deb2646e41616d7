"""Merge duplicate players, part them again, and anonymise."""

from collections.abc import Collection, Sequence

from leagues.core.change import Actor, Change, Values, changing
from leagues.core.errors import Refusal
from leagues.core.events import MATCH_EVENTS, Event
from leagues.core.match_display import display_matches
from leagues.core.names import name_key
from leagues.models import AuditEntry, Entrant, League, Match, Player, PlayerLink
from leagues.players.queries.duplicates import competition_with_both, shared_matches
from leagues.players.queries.mentions import NoteEraser, next_anonymous_name, with_duplicates
from leagues.players.services.roster import locked_player
from leagues.players.services.statuses import date_status_change
from ratings.database import batches

NAMED_MATCHES = 10


def check_mergeable(duplicate: Player, kept: Player) -> None:
    if duplicate == kept:
        raise Refusal("Choose two different players.", code="same_player")
    if duplicate.anonymised or kept.anonymised:
        raise Refusal("An anonymised player cannot be merged.", code="player_anonymised")
    if competition := competition_with_both(duplicate, kept):
        raise Refusal(
            f"Each has an entry in {competition.name}. Take one out of it, or delete it, first.",
            code="players_both_entered",
        )
    shared = shared_matches(duplicate, kept)
    displays = display_matches(kept.league, None, shared[:NAMED_MATCHES])
    if not displays:
        return
    listed = "; ".join(f"{display.sentence} on {display.result.date}" for display in displays)
    unnamed = shared.count() - len(displays)
    if unnamed:
        listed += f"; and {unnamed} more"
    raise Refusal(
        f"Both took part in the same match, so correct it first: {listed}.", code="players_have_met"
    )


def merge_players(league: League, actor: Actor, duplicate_id: int, kept_id: int) -> None:
    with changing(league, actor) as change:
        duplicate = locked_player(change, duplicate_id)
        kept = locked_player(change, kept_id)
        check_mergeable(duplicate, kept)
        moved = list(duplicate.participations.values_list("match", flat=True))
        _hand_over(change, moved, duplicate, kept)
        duplicate.merged_into = kept
        duplicate.save()
        after: Values = {"into": kept.pk, "matches": moved}
        if duplicate.public_name and not kept.public_name:  # or the merge would reveal them
            kept.public_name = duplicate.public_name
            kept.save()
            after["took_public_name"] = True
        if duplicate.contact and not kept.contact:
            kept.contact = duplicate.contact
            kept.save()
            after["took_contact"] = True
        change.emit(Event.PLAYER_MERGED, player_id=duplicate.pk, after=after, is_correction=True)


def undo_merge(change: Change, entry: AuditEntry) -> None:
    duplicate = change.league.players.get(pk=entry.player_id or 0)
    kept = change.league.players.get(pk=entry.after["into"])
    _hand_over(change, entry.after["matches"], kept, duplicate)
    if entry.after.get("took_public_name") and kept.public_name == duplicate.public_name:
        kept.public_name = ""
        kept.save()
    if entry.after.get("took_contact") and kept.contact == duplicate.contact:
        kept.contact = ""
        kept.save()
    duplicate.merged_into = None
    duplicate.save()
    after = {"into": kept.pk}
    change.emit(Event.PLAYER_UNMERGED, player_id=duplicate.pk, after=after, is_correction=True)


def _hand_over(change: Change, match_ids: Sequence[int], giver: Player, taker: Player) -> None:
    for batch in batches(match_ids):
        giver.participations.filter(match__in=batch).update(player=taker)
        Match.objects.filter(pk__in=batch).raise_versions()
    change.touch_all()


def anonymise_player(
    league: League, actor: Actor, player_id: int, spared: Collection[str] = ()
) -> None:
    """Erase a player's names, tags, birth year, contact and link, for good. Their matches stay."""
    with changing(league, actor, even_archived=True) as change:
        player = locked_player(change, player_id)
        if player.anonymised:
            return
        eraser = NoteEraser(player, spared)
        _erase_from_notes(change, eraser)
        _erase_file_names(change, eraser)
        selves = with_duplicates(player)
        _erase_reasons(change, selves)
        had_birth_year = any(record.birth_year for record in selves)
        for record in selves:
            _erase_details(change, record)
        change.league.uploads.all().delete()
        rerated = had_birth_year and change.league.rating_system.asks_background
        if rerated:
            change.touch_all()
        change.emit(Event.PLAYER_ANONYMISED, player_id=player_id, is_correction=rerated)


def _erase_details(change: Change, player: Player) -> None:
    player.name = next_anonymous_name(change.league)
    player.key = name_key(player.name)
    player.public_name = player.tags = player.federation_id = player.contact = ""
    Entrant.objects.filter(players__player=player).update(name="")  # a team may be named after them
    player.birth_year = None
    if not player.archived:
        date_status_change(change, player, ["archived"])
    player.anonymised = player.archived = True
    player.save()
    player.aliases.all().delete()
    PlayerLink.objects.filter(player=player).delete()


def _erase_reasons(change: Change, selves: list[Player]) -> None:
    """What they typed in a dispute or a flag could say anything about them."""
    ids = [record.pk for record in selves]
    for entry in change.league.audit.filter(by_player__in=ids, after__has_key="reason"):
        del entry.after["reason"]
        entry.save(update_fields=["after"])


def _erase_file_names(change: Change, eraser: NoteEraser) -> None:
    for entry in change.league.audit.filter(event=Event.IMPORT_DONE).iterator():
        if eraser.eraser.may_be_in(entry.after.get("file", "")):
            del entry.after["file"]
            entry.save(update_fields=["after"])


def _erase_from_notes(change: Change, eraser: NoteEraser) -> None:
    """The audit trail's copies are changed alike, so that its entries can still be undone."""
    for match, text in eraser.new_notes():
        match.note = text
        match.version += 1  # or a form that is open would write the name back
        match.save(update_fields=["note", "version"])

    changed = {}
    for entry in change.league.audit.filter(event__in=MATCH_EVENTS).iterator():
        for values in entry.before, entry.after:
            for name in values.keys() & {"note", "reason"}:
                erased = eraser.erase(values[name], entry.match_id)
                if erased != values[name]:
                    values[name] = erased
                    changed[entry.pk] = entry
    AuditEntry.objects.bulk_update(changed.values(), ["before", "after"], batch_size=200)
