"""Results that go against a scoring direction, because they were logged under the other one."""

import hashlib
from typing import NamedTuple

from django.db.models import QuerySet

from leagues.models import Board, League, Match
from leagues.queries import log
from leagues.results import Result, following_scores
from ratings.database import batches


class Turn(NamedTuple):
    match: Match
    was: Result
    now: Result


def turns(matches: QuerySet[Match], lowest_wins: bool) -> list[Turn]:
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
    return bool(turns(league.matches.filter(game=game), (game or league).lowest_wins))


def fingerprint(found: list[Turn]) -> str:
    """Lets a confirmation prove that it was shown these very turns."""
    versions = [(turn.match.pk, turn.match.version) for turn in found]
    return hashlib.sha256(repr(versions).encode()).hexdigest()
