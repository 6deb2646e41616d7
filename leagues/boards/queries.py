"""Results that go against a scoring direction, because they were logged under the other one."""

import hashlib
from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import NamedTuple

from leagues.core import log
from leagues.core.events import Event
from leagues.core.results import Result, following_scores
from leagues.models import AuditEntry, Board, League, Match
from leagues.models.match import MatchQuerySet
from leagues.standings.queries.previews import Preview, preview_of
from ratings.database import batches
from ratings.engine import LogItem
from ratings.systems.base import RatedMatch


class Turn(NamedTuple):
    """A match whose result would be turned round, to follow its scores."""

    match: Match
    before: Result
    after: Result


def find_turns(matches: MatchQuerySet, lowest_wins: bool) -> list[Turn]:
    """Oldest first. Void matches are included, so that they are right if restored."""
    turns = []
    for batch in batches(matches.oldest_first().iterator()):
        results = log.results(batch)
        for match in batch:
            before = results[match.pk]
            after = following_scores(before, lowest_wins)
            if after != before:
                turns.append(Turn(match, before, after))
    return turns


def turns_in(league: League, game: Board | None) -> list[Turn]:
    """Those of one game, or for None those of no particular game."""
    return find_turns(league.matches.filter(game=game), lowest_wins_of(league, game))


def turns_back(league: League, entry: AuditEntry) -> list[Turn]:
    """Those that would undo an earlier turning, but for matches that have been corrected since."""
    later_corrections = league.audit.filter(event=Event.MATCH_CORRECTED, id__gt=entry.pk)
    corrected_ids = set(later_corrections.values_list("match_id", flat=True))
    untouched_ids = [pk for pk in entry.after["undo"] if pk not in corrected_ids]
    turns = []
    for batch in batches(untouched_ids):
        turns += find_turns(league.matches.filter(pk__in=batch), not entry.after["lowest_wins"])
    return sorted(turns, key=attrgetter("match.moment"))


def has_turns(league: League, game: Board | None = None) -> bool:
    return bool(turns_in(league, game))


def lowest_wins_of(league: League, game: Board | None) -> bool:
    if game is None:
        return league.lowest_wins
    return game.lowest_wins


def fingerprint_of_turns(turns: list[Turn]) -> str:
    """Lets a confirmation prove that it was shown these very turns."""
    versions = [(turn.match.pk, turn.match.version) for turn in turns]
    return hashlib.sha256(repr(versions).encode()).hexdigest()


def preview_turns(league: League, turns: list[Turn]) -> Preview:
    if not turns:
        return Preview([], [])
    since = turns[0].match.moment
    items = log.items(league.overall_board(), since)
    results = {turn.match.pk: turn.after for turn in turns if not turn.match.void}
    return preview_of(league, _with_turns(items, turns), since)._replace(results=results)


def _with_turns(items: Iterable[LogItem], turns: list[Turn]) -> Iterator[LogItem]:
    new_places = {turn.match.pk: turn.after.places for turn in turns}
    for item in items:
        if isinstance(item, RatedMatch) and item.id in new_places:
            yield item._replace(places=new_places[item.id])
        else:
            yield item
