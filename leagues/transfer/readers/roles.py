"""The parts that a column can play."""

import re
from collections import defaultdict
from collections.abc import Sequence

from leagues.transfer.readers.errors import Question
from leagues.transfer.readers.sheets import Row

IGNORE = "-"
ROLES = {
    IGNORE: "Ignore",
    "date": "Date",
    "time": "Time",
    "home": "Home side’s player",
    "away": "Away side’s player",
    "winner": "Winner",
    "loser": "Loser",
    "beaten": "One of several who lost",
    "draw": "Whether it was a draw",
    "result": "Result in one cell, first side first",
    "outcome": "Whether side 1 won, as W or L",
    "set": "One set, first side first",
    "setpoints1": "Side 1’s, or the row’s player’s, points in a set",
    "setpoints2": "Side 2’s points in a set",
    "finisher": "Player, in finishing order",
    "player_scores": "Scores of the player in the title",
    "player_places": "Places of the player in the title",
    "opponent": "Results against one opponent (crosstable)",
    "round": "A round’s opponent and result, as W12",
    "match": "Which match",
    "player": "Player (a row for each player)",
    "partner": "Their partner (a row for each player)",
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
REPEATABLE = re.compile(
    r"-|player.*|home|away|winner|loser|beaten|set|setpoints\d|finisher|opponent|round|partner|match|note"
)

# Our own export's header, and the role of each column.
EXPORT_COLUMNS = {
    "match": "match",
    "date": "date",
    "time": "time",
    "game": "game",
    "side": "team",
    "player": "player",
    "place": "place",
    "score": "score",
    "sets": "set",
    "weight": "weight",
    "at_home": IGNORE,
    "lowest_wins": IGNORE,
    "note": "note",
}

MAX_NUMBERED_SIDE = 99
_NUMBERED_ROLE = re.compile(r"(player|score|place)[1-9][0-9]?")

Layout = dict[str, list[int]]  # column indexes by role; empty for a role that no column has


def offered(sides: int) -> dict[str, str]:
    """Each role's label, in the order of the preview's menu."""
    labels = {role: ROLES[role] for role in (IGNORE, "date", "time")}
    for side in range(1, sides + 1):
        for role, label in NUMBERED.items():
            labels[f"{role}{side}"] = label.format(side)
    return labels | ROLES


def layout_of(roles: Sequence[str], width: int) -> Layout:
    if len(roles) > width:
        raise Question(f"{len(roles)} columns are named, but the table has {width}.", "columns")
    layout: Layout = defaultdict(list)
    for index, chosen in enumerate(roles):
        role = chosen or IGNORE
        if role not in ROLES and not _NUMBERED_ROLE.fullmatch(role):
            raise Question(
                f"A column cannot be “{role}”. It can be {', '.join(offered(2))}.", "columns"
            )
        if layout[role] and not REPEATABLE.fullmatch(role):
            raise Question(f"Only one column can be “{role}”.", "columns")
        layout[role].append(index)
    return layout


def first_column(layout: Layout, role: str) -> int | None:
    if not layout[role]:
        return None
    return layout[role][0]


def full_name(layout: Layout, row: Row) -> str:
    """In a row for one player, whose given name and surname may have a column each."""
    return " ".join(row[column] for column in layout["player"]).strip()
