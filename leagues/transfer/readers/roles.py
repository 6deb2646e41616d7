"""The parts that a column can play."""

import re
from collections import defaultdict
from collections.abc import Sequence

from leagues.transfer.readers.reading import Question

IGNORE = "-"
ROLES = {
    IGNORE: "Ignore",
    "date": "Date",
    "time": "Time",
    "home": "Home side’s player",
    "away": "Away side’s player",
    "winner": "Winner",
    "loser": "Loser",
    "result": "Result in one cell, first side first",
    "outcome": "Whether side 1 won, as W or L",
    "set": "One set, first side first",
    "setpoints1": "Side 1’s points in a set",
    "setpoints2": "Side 2’s points in a set",
    "finisher": "Player, in finishing order",
    "match": "Which match (a row for each player)",
    "player": "Player (a row for each player)",
    "team": "Their side (a row for each player)",
    "score": "Their score (a row for each player)",
    "place": "Their place (a row for each player)",
    "game": "Game",
    "weight": "Weight",
    "neutral": "Neutral ground",
    "note": "Note",
    "rating": "Starting rating",
    "born": "Birth year",
}
NUMBERED = {"player": "Side {}’s player", "score": "Side {}’s score", "place": "Side {}’s place"}
REPEATABLE = re.compile(r"-|player\d*|home|away|winner|loser|set|setpoints\d|finisher|match|note")

Layout = dict[str, list[int]]  # column indexes by role


def offered(sides: int) -> dict[str, str]:
    numbered = {
        f"{role}{side}": label.format(side)
        for side in range(1, sides + 1)
        for role, label in NUMBERED.items()
    }
    return dict(list(ROLES.items())[:3]) | numbered | ROLES


def layout_of(roles: Sequence[str], width: int) -> Layout:
    if len(roles) > width:
        raise Question(f"{len(roles)} columns are named, but the table has {width}.", "columns")
    layout: Layout = defaultdict(list)
    for at, role in enumerate(role or IGNORE for role in roles):
        if role not in ROLES and not re.fullmatch(r"(player|score|place)[1-9][0-9]?", role):
            raise Question(
                f"A column cannot be “{role}”. It can be {', '.join(offered(2))}.", "columns"
            )
        if layout[role] and not REPEATABLE.fullmatch(role):
            raise Question(f"Only one column can be “{role}”.", "columns")
        layout[role].append(at)
    return layout
