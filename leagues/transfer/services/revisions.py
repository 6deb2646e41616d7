"""Correct, void and restore thousands of matches, each with an event as in the app."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from leagues.core import log
from leagues.core.change import Change
from leagues.core.events import Event
from leagues.core.trust import Review
from leagues.matches.services.corrections import is_rated_alike
from leagues.matches.services.writing import add_to_match_count, write_participants
from leagues.models import AuditEntry, League, Match, Participant
from leagues.transfer.queries.revisions import Revision
from ratings.database import batches
from ratings.engine import moments

Whereabouts = dict[int, dict[str, int]]  # a moment, and the match that it follows, by match


def _whereabouts(league: League, moment_by_match: Mapping[int, int]) -> Whereabouts:
    """Of matches that are about to move or have just moved, as a correction's event holds it."""
    whereabouts: Whereabouts = {}
    for day in set(map(moments.date_of, moment_by_match.values())):
        follows = 0
        for pk, moment in league.matches.on_day(day).oldest_first().values_list("id", "moment"):
            if pk in moment_by_match:
                whereabouts[pk] = {"follows": follows, "moment": moment}
            follows = pk
    return whereabouts


def revise_matches(
    change: Change, revisions: Sequence[Revision], new_moments: Mapping[int, int]
) -> list[int]:
    """`new_moments` has room made for each match that moves. Returns the audit entries' ids."""
    league = change.league
    old_moments = {each.match.pk: each.match.moment for each in revisions if each.moves}
    came_from = _whereabouts(league, old_moments)
    for batch in batches(revisions):
        _store(change, batch, new_moments)
    went_to = _whereabouts(league, new_moments)

    entry_ids = []
    for batch in batches(revisions):
        entries = [_entry_for(change, revision, came_from, went_to) for revision in batch]
        entry_ids += [entry.pk for entry in AuditEntry.objects.bulk_create(entries)]
    return entry_ids


def _store(change: Change, revisions: list[Revision], new_moments: Mapping[int, int]) -> None:
    """Matches that change alike share an update, and most change only in their participants."""
    ids_by_update = defaultdict(list)
    for revision in revisions:
        match = revision.match
        update = _changed_fields(revision)
        if match.pk in new_moments:
            update["moment"] = new_moments[match.pk]
        ids_by_update[tuple(update.items())].append(match.pk)
        add_to_match_count(change, match.void - revision.void)
        if match.pk in new_moments or _changes_what_is_rated(revision):
            change.touch_match(match)
            moment = new_moments.get(match.pk, match.moment)
            game_id = update.get("game_id", match.game_id)
            change.touch_boards_taking(revision.after.shape, game_id, moment)
    for items, ids in ids_by_update.items():
        if items:
            Match.objects.filter(pk__in=ids).update(**dict(items))
    match_ids = [revision.match.pk for revision in revisions]
    Match.objects.filter(pk__in=match_ids).raise_versions()
    Participant.objects.filter(match__in=match_ids).delete()
    write_participants((revision.match.pk, revision.after) for revision in revisions)


def _changed_fields(revision: Revision) -> dict[str, Any]:
    """The new values of the fields of its `Match` that change, but for the moment."""
    match = revision.match
    old_values = Match.values_from(revision.before) | {"void": match.void}
    values = Match.values_from(revision.after) | {"void": revision.void}
    changed = {name: value for name, value in values.items() if value != old_values[name]}
    if match.is_under_review:  # as in the app, this is an organiser's decision on it
        changed["review"] = Review.REJECTED if revision.void else Review.ACCEPTED
    return changed


def _changes_what_is_rated(revision: Revision) -> bool:
    if revision.void != revision.match.void:
        return True
    return not is_rated_alike(revision.before, revision.after)


def _is_correction(revision: Revision) -> bool:
    """Whether it can move a rating."""
    stays_void = revision.match.void and revision.void
    is_ever_rated = revision.before.is_rated or revision.after.is_rated
    if stays_void or not is_ever_rated:
        return False
    return revision.moves or _changes_what_is_rated(revision)


def _entry_for(
    change: Change, revision: Revision, came_from: Whereabouts, went_to: Whereabouts
) -> AuditEntry:
    match = revision.match
    before = log.event_values(revision.before, match.void)
    after = log.event_values(revision.after, revision.void)
    if revision.moves:
        before |= came_from[match.pk]
        after["follows"] = went_to[match.pk]["follows"]
    event = Event.MATCH_CORRECTED
    if revision.before == revision.after and not revision.moves:
        event = Event.MATCH_VOIDED if revision.void else Event.MATCH_RESTORED
    return AuditEntry(
        league=change.league,
        user=change.actor.user,
        via=change.actor.via,
        event=event,
        match_id=match.pk,
        before=before,
        after=after,
        is_correction=_is_correction(revision),
        undoes=revision.undoes,
    )


def store_sources(sources: Mapping[int, str]) -> None:
    """By match."""
    for batch in batches(sources.items()):
        matches = [Match(pk=pk, source=source) for pk, source in batch]
        Match.objects.bulk_update(matches, ["source"], batch_size=200)
