"""Results that go against a scoring direction, because they were logged under the other one."""

import hashlib
from typing import NamedTuple

from leagues.core import log
from leagues.core.results import Result, following_scores
from leagues.models import Board, League, Match
from leagues.models.match import MatchQuerySet
from leagues.standings.queries.previews import Preview, preview_of
from ratings.database import batches
from ratings.engine import LogItem
from ratings.systems.base import RatedMatch


class Turn(NamedTuple):
    match: Match
    was: Result
    now: Result


def find_turns(matches: MatchQuerySet, lowest_wins: bool) -> list[Turn]:
    """Oldest first. Void matches are included, so that they are right if restored."""
    found = []
    for batch in batches(matches.oldest_first().iterator()):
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

    def turned(item: LogItem) -> LogItem:
        if isinstance(item, RatedMatch) and item.id in places:
            return item._replace(places=places[item.id])
        return item

    board, since = league.overall_board(), turns[0].match.moment
    items = map(turned, log.items(board, since))
    return preview_of(league, items, since)
