"""Results that go against a scoring direction, because they were logged under the other one."""

import hashlib
from typing import NamedTuple

from django.db.models import QuerySet

from leagues.core import log
from leagues.core.results import Result, following_scores
from leagues.models import Board, League, Match
from leagues.standings.queries.previews import Preview, preview_of
from ratings.database import batches
from ratings.replay import LogItem
from ratings.systems.base import RatedMatch


class Turn(NamedTuple):
    match: Match
    was: Result
    now: Result


def find_turns(matches: QuerySet[Match], lowest_wins: bool) -> list[Turn]:
    """Oldest first. Void matches are included, so that they are right if restored."""
    found = []
    for batch in batches(matches.order_by("moment").iterator()):
        results = log.results(batch)
        for match in batch:
            was = results[match.pk]
            if (now := following_scores(was, lowest_wins)) != was:
                found.append(Turn(match, was, now))
    return found


def has_turns(league: League, game: Board | None = None) -> bool:
    return bool(find_turns(league.matches.filter(game=game), (game or league).lowest_wins))


def fingerprint_of_turns(found: list[Turn]) -> str:
    """Lets a confirmation prove that it was shown these very turns."""
    versions = [(turn.match.pk, turn.match.version) for turn in found]
    return hashlib.sha256(repr(versions).encode()).hexdigest()


def preview_turns(league: League, turns: list[Turn]) -> Preview:
    if not turns:
        return Preview([], [])
    places = {turn.match.pk: turn.now.places for turn in turns}

    def turned(event: LogItem) -> LogItem:
        if isinstance(event, RatedMatch) and event.id in places:
            return event._replace(places=places[event.id])
        return event

    board, since = log.overall(league), turns[0].match.moment
    events = map(turned, log.events(board, since))
    return preview_of(league, events, since)
