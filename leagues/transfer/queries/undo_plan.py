"""What undoing an import would put back. Whatever has been changed again since is spared."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from operator import attrgetter
from typing import Any, NamedTuple

from leagues.core import log, roster
from leagues.core.events import Event
from leagues.core.results import Ref, Result
from leagues.core.tags import SEPARATOR, has_tag, stored_tags
from leagues.models import AuditEntry, Fixture, League, Player
from leagues.standings.queries.previews import Preview, compared_with_now, project_league
from leagues.transfer.queries.receipts import ImportReceipt, receipt_of
from leagues.transfer.queries.revisions import Revision, revised_log, revised_results, with_results
from ratings.database import batches
from ratings.engine import in_order, moments


class Reversals(NamedTuple):
    revisions: list[Revision]
    places: dict[int, int]  # by each match that goes back to another place, in their order


def reversals_of(league: League, receipt: ImportReceipt) -> Reversals:
    kept_players = _kept_players(league)
    games = {None, *league.boards.values_list("id", flat=True)}
    revisions = []
    moves = []
    for entries in batches(_entries(league, receipt)):
        by_match = {entry.match_id or 0: entry for entry in entries}
        for match, result in with_results(league, by_match):
            entry = by_match[match.pk]
            left_as = _as_merged(entry.after, kept_players)
            earlier = _as_merged(entry.before, kept_players)
            is_untouched = left_as == result and entry.after["void"] == match.void
            if not is_untouched or earlier is None or earlier.game not in games:
                continue
            revision = Revision(
                match,
                before=result,
                after=earlier,
                void=entry.before["void"],
                undoes=entry.pk,
                is_reordered="follows" in entry.before,
            )
            revisions.append(revision)
            if revision.moves:
                moves.append(_Move(entry.before["moment"], entry.before["follows"], match.pk))
    return Reversals(revisions, _places(league, moves))


def _entries(league: League, receipt: ImportReceipt) -> Iterator[AuditEntry]:
    for batch in batches(receipt.revisions):
        yield from league.audit.filter(pk__in=batch).order_by("id")


def _kept_players(league: League) -> dict[Ref, int]:
    """Who each player is now, after any merges."""
    kept_by_duplicate = roster.kept_players(league)
    return {player: kept_by_duplicate.get(player, player) for player in roster.names(league)}


def _as_merged(values: dict[str, Any], kept_players: dict[Ref, int]) -> Result | None:
    """None if one of its players has been removed, or two of them have become one."""
    result = Result.from_json(values)
    players = {kept_players.get(player) for player in result.players}
    if None in players or len(players) < len(result.players):
        return None
    return result.with_players(kept_players.__getitem__)


class _Move(NamedTuple):
    old_moment: int
    follows: int
    match: int


def _places(league: League, moves: list[_Move]) -> dict[int, int]:
    """Each goes behind the match that it followed, if that is still on the day."""
    moment_by_match: dict[int, int] = {}
    for batch in batches(move.follows for move in moves):
        moment_by_match |= dict(league.matches.filter(pk__in=batch).values_list("id", "moment"))
    places: dict[int, int] = {}
    for move in sorted(moves):
        day = moments.date_of(move.old_moment)
        neighbour = moment_by_match.get(move.follows)
        if move.follows in places:
            places[move.match] = places[move.follows]
        elif not move.follows:
            places[move.match] = moments.first_in(day)
        elif neighbour and moments.date_of(neighbour) == day:
            places[move.match] = moments.just_after(neighbour)
        else:
            places[move.match] = move.old_moment
    return places


def players_without_starts(league: League, receipt: ImportReceipt) -> list[Player]:
    """Unsaved, and without what the import gave them, unless their start was changed since."""
    starts = dict(receipt.starts)
    backgrounds = dict(receipt.backgrounds)
    blank = Player()
    players = []
    for player in league.players.filter(pk__in=starts):
        if player.starting_rating == starts[player.pk]:
            for name in ("starting_rating", *backgrounds.get(player.pk, [])):
                setattr(player, name, getattr(blank, name))
            players.append(player)
    return players


def players_without_labels(league: League, entry: AuditEntry) -> Iterator[Player]:
    """Unsaved, and without the tags and public names that it gave to those who were here before."""
    receipt = receipt_of(entry)
    added_tags = dict(receipt.tags)
    publicly_named = set(receipt.public_names)
    if publicly_named:
        publicly_named -= _publicly_renamed_since(league, entry)
    for batch in batches(publicly_named.union(added_tags)):
        for player in league.players.filter(pk__in=batch):
            added = added_tags.get(player.pk, "")
            kept_tags = [tag for tag in stored_tags(player.tags) if not has_tag(added, tag)]
            player.tags = SEPARATOR.join(kept_tags)
            if player.pk in publicly_named:
                player.public_name = ""
            yield player


def _publicly_renamed_since(league: League, entry: AuditEntry) -> set[int | None]:
    """A receipt holds no name to compare, so the later events have to tell."""
    later_edits = league.audit.filter(
        event=Event.PLAYER_CHANGED, id__gt=entry.pk, after__has_key="public_name_changed"
    )
    return set(later_edits.values_list("player_id", flat=True))


def boards_that_go(league: League, entry: AuditEntry) -> list[str]:
    """Those that it added, but for the games that have other matches or competitions."""
    receipt = receipt_of(entry)
    added = league.boards.filter(pk__in=receipt.boards)
    if not added:
        return []
    leaving = {each.match.pk for each in reversals_of(league, receipt).revisions}
    others = league.matches.exclude(imported_by=entry.pk).filter(game__in=added)
    in_use = {game for pk, game in others.values_list("id", "game") if pk not in leaving}
    staying = league.competitions.exclude(pk__in=receipt.competitions)
    in_use.update(staying.values_list("game", flat=True))
    return [board.name for board in added if board.pk not in in_use]


class CompetitionsAfterUndo(NamedTuple):
    going: list[str]  # the names of those that the import brought
    results: Mapping[int, Result | None]  # for the others, as a `Preview` has them


def competitions_after_undo(league: League, entry: AuditEntry) -> CompetitionsAfterUndo:
    """It is known even of an import whose undoing has no preview of the ratings."""
    receipt = receipt_of(entry)
    going = league.competitions.filter(pk__in=receipt.competitions).values_list("name", flat=True)
    revisions = reversals_of(league, receipt).revisions
    return CompetitionsAfterUndo(list(going), _results_without(league, entry, revisions))


def _results_without(
    league: League, entry: AuditEntry, revisions: list[Revision]
) -> dict[int, Result | None]:
    """Of the matches that would be deleted, it has only those of the competitions that stay."""
    staying = league.competitions.exclude(pk__in=receipt_of(entry).competitions)
    emptied = Fixture.objects.filter(competition__in=staying, match__imported_by=entry.pk)
    deleted = dict.fromkeys(emptied.values_list("match", flat=True))
    return revised_results(revisions) | deleted


def preview_without_import(league: League, entry: AuditEntry) -> Preview | None:
    """None if it also brought settings or seasons, whose going a replay would not show."""
    receipt = receipt_of(entry)
    _, new_settings = receipt.settings
    if new_settings.keys() - {"lowest_wins"} or receipt.seasons:
        return None
    imported = league.matches.filter(imported_by=entry.pk).values_list("id", flat=True)
    revisions, places = reversals_of(league, receipt)
    by_match = {revision.match.pk: revision for revision in revisions}
    returning = []
    for match_id, place in places.items():
        if by_match[match_id].is_rated_after:
            returning.append(by_match[match_id].after.as_rated_match(match_id, place))
    items = in_order(
        sorted(returning, key=attrgetter("moment")),
        revised_log(league, revisions, removed=set(imported.iterator())),
    )

    seeds = log.seeds(league)
    for player in players_without_starts(league, receipt):
        seeds[player.pk] = log.seed_from(league, vars(player))
    rater = replace(log.rater(league, league.overall_board()), seeds=seeds)
    projection = project_league(league, rater, items, moments.BEGINNING)
    preview = compared_with_now(league, projection, moments.BEGINNING)
    return preview._replace(results=_results_without(league, entry, revisions))
