"""What can be sent. The codes are stored, and a kind's is the `type` of signed JSON."""

from enum import StrEnum
from typing import Any, NamedTuple


class Topic(StrEnum):
    RESULTS = "results"
    CORRECTIONS = "corrections"
    LEADER = "leader"
    ROUNDS = "rounds"
    CHAMPIONS = "champions"
    DIGEST = "digest"


class Kind(StrEnum):
    RESULTS = "matches.counted"
    IMPORT = "matches.imported"
    CORRECTIONS = "league.corrected"
    LEADER = "leader.changed"
    ROUND = "competition.round"
    CHAMPIONS = "competition.won"
    SEASON = "season.won"
    DIGEST = "league.digest"
    TEST = "webhook.test"


class News(NamedTuple):
    kind: Kind
    facts: dict[str, Any]  # ids and numbers, and no player's name


TOPIC_NAMES = {
    Topic.RESULTS: "Results, with their rating changes",
    Topic.CORRECTIONS: "Corrections",
    Topic.LEADER: "A new leader",
    Topic.ROUNDS: "New rounds of competitions",
    Topic.CHAMPIONS: "Champions of competitions and seasons",
    Topic.DIGEST: "A weekly digest, on Monday morning",
}
TOPIC_OF = {
    Kind.RESULTS: Topic.RESULTS,
    Kind.IMPORT: Topic.RESULTS,
    Kind.CORRECTIONS: Topic.CORRECTIONS,
    Kind.LEADER: Topic.LEADER,
    Kind.ROUND: Topic.ROUNDS,
    Kind.CHAMPIONS: Topic.CHAMPIONS,
    Kind.SEASON: Topic.CHAMPIONS,
    Kind.DIGEST: Topic.DIGEST,
}
