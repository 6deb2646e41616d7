"""How far a league trusts players and scorekeepers. The codes are stored: never change one."""

import datetime as dt
from enum import StrEnum

SILENCE_CONFIRMS_AFTER = dt.timedelta(hours=48)
FLAGGED_WITHIN = dt.timedelta(days=7)  # of being entered
PLAYERS_LOG_WITHIN = dt.timedelta(days=14)  # of playing
MAY_BE_ONE_WITHIN = dt.timedelta(days=6)  # so that those who meet every week are not asked
MAX_REASON = 200  # characters


class Trust(StrEnum):
    AT_ONCE = "at_once"
    OPPONENT = "opponent"
    ORGANISER = "organiser"


class Review(StrEnum):
    """Where a result stands with those who could question it."""

    NONE = ""
    # These wait. Such a match is stored as void, so that nothing counts it.
    FOR_OPPONENT = "for_opponent"
    FOR_ORGANISER = "for_organiser"
    DISPUTED = "disputed"
    # This counts until an organiser decides.
    FLAGGED = "flagged"
    # An organiser has decided.
    ACCEPTED = "accepted"
    REJECTED = "rejected"


WAITING = (Review.FOR_OPPONENT, Review.FOR_ORGANISER, Review.DISPUTED)
OPEN = (*WAITING, Review.FLAGGED)
FOR_ORGANISERS = (Review.FOR_ORGANISER, Review.DISPUTED, Review.FLAGGED)

REVIEW_OF_A_NEW_RESULT = {
    Trust.AT_ONCE: Review.NONE,
    Trust.OPPONENT: Review.FOR_OPPONENT,
    Trust.ORGANISER: Review.FOR_ORGANISER,
}
TRUST_NAMES = {
    Trust.AT_ONCE: "Counts at once",
    Trust.OPPONENT: "An opponent confirms",
    Trust.ORGANISER: "An organiser approves",
}


def with_organisers(review: str) -> Review:
    """For a result that must not go on to confirm itself."""
    return Review.FOR_ORGANISER if review == Review.FOR_OPPONENT else Review(review)
