"""Merge duplicate players, part them again, and anonymise."""

from collections.abc import Sequence
from itertools import count

from django.db.models import F

from leagues.models import Action, AuditEntry, League, Match, Player
from leagues.names import name_key
from leagues.queries import matches, roster
from leagues.queries.duplicates import shared_matches
from leagues.results import Refusal
from leagues.services.change import Actor, Change, changing
from leagues.services.players import locked_player
from ratings.database import batches

NAMED = 10


def check_mergeable(duplicate: Player, kept: Player) -> None:
    if duplicate == kept:
        raise Refusal("Choose two different players.")
    if duplicate.anonymised or kept.anonymised:
        raise Refusal("An anonymised player cannot be merged.")
    shared = shared_matches(duplicate, kept)
    if lines := matches.lines(kept.league, None, shared[:NAMED]):
        named = "; ".join(f"{line.sentence} on {line.result.date}" for line in lines)
        more = f"; and {extra} more" if (extra := shared.count() - len(lines)) else ""
        raise Refusal(f"Both took part in the same match, so correct it first: {named}{more}.")


def merge(league: League, actor: Actor, duplicate_id: int, kept_id: int) -> None:
    with changing(league, actor) as change:
        duplicate, kept = locked_player(change, duplicate_id), locked_player(change, kept_id)
        check_mergeable(duplicate, kept)
        moved = list(duplicate.participations.values_list("match", flat=True))
        _hand_over(change, moved, duplicate, kept)
        duplicate.merged_into = kept
        duplicate.save()
        after = {"into": kept.pk, "matches": moved}
        change.record(Action.MERGED, player_id=duplicate.pk, after=after, is_correction=True)


def unmerge(change: Change, entry: AuditEntry) -> None:
    merges = change.league.audit.filter(action=Action.MERGED, player_id=entry.player_id)
    players = change.league.players.filter(pk=entry.player_id or 0, merged_into=entry.after["into"])
    duplicate = players.first()
    if not duplicate or not duplicate.merged_into or merges.latest("id") != entry:
        raise Refusal("That merge has been undone already.")
    kept = duplicate.merged_into
    if kept.merged_into_id:
        raise Refusal(f"{kept.name} was merged again since. Undo that merge first.")
    _hand_over(change, entry.after["matches"], kept, duplicate)
    duplicate.merged_into = None
    duplicate.save()
    after = {"into": kept.pk}
    change.record(Action.MERGE_UNDONE, player_id=duplicate.pk, after=after, is_correction=True)


def _hand_over(change: Change, match_ids: Sequence[int], giver: Player, taker: Player) -> None:
    for batch in batches(match_ids):
        giver.participations.filter(match__in=batch).update(player=taker)
        Match.objects.filter(pk__in=batch).update(version=F("version") + 1)
    change.touch_all()


def anonymise(league: League, actor: Actor, player_id: int) -> None:
    """Erase a player's name, former names and birth year, for good. Their matches stay."""
    with changing(league, actor, even_archived=True) as change:
        taken = set(roster.by_key(change.league))
        names = (f"Former player {number}" for number in count(1))
        rerated = False
        selves = [locked_player(change, player_id)]
        for player in selves:  # grows by the duplicates merged into each
            selves += player.duplicates.all()
            rerated |= bool(player.birth_year) and change.league.rating_system.asks_background
            player.name = next(name for name in names if name_key(name) not in taken)
            player.key, player.birth_year = name_key(player.name), None
            player.anonymised = player.archived = True
            player.save()
            player.aliases.all().delete()
        change.league.uploads.all().delete()
        if rerated:
            change.touch_all()
        change.record(Action.PLAYER_ANONYMISED, player_id=player_id, is_correction=rerated)
