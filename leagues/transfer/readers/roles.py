"""The parts that a column can play."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain

from leagues.transfer.readers.errors import Question
from leagues.transfer.readers.sheets import Row

IGNORE = "-"
# By the heading that each stands under in the preview's menu.
GROUPS = {
    "Names": {
        "home": "Home player",
        "away": "Away player",
        "winner": "Winner",
        "loser": "Loser",
        "beaten": "One of the beaten",
        "finisher": "Next to finish",
    },
    "The result, side 1 first": {
        "result": "Both scores",
        "outcome": "Won or lost",
        "draw": "Drawn or not",
        "set": "A set’s score",
        "setpoints1": "Side 1 in a set",
        "setpoints2": "Side 2 in a set",
    },
    "A column for each player": {"player_scores": "Own scores", "player_places": "Own places"},
    "A row for each player": {
        "match": "Which match",
        "player": "Player",
        "partner": "Their partner",
        "team": "Their side",
        "score": "Their score",
        "place": "Their place",
        "opponent": "Crosstable results",
        "round": "Swiss round",
        "rating": "Starting rating",
        "born": "Birth year",
        "tags": "Tags",
        "public_name": "Public name",
    },
    "Extras": {
        "game": "Game",
        "weight": "Weight",
        "neutral": "Neutral ground",
        "note": "Note",
        "ending": "How it ended",
        "friendly": "Friendly or not",
    },
}
COMMON = {IGNORE: "Ignore", "date": "Date", "time": "Time"}
NUMBERED = {"player": "Side {} player", "score": "Side {} score", "place": "Side {} place"}
REPEATABLE = re.compile(
    r"-|player.*|home|away|winner|loser|beaten|set|setpoints\d|finisher|opponent|round"
    r"|partner|match|note|tags"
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
    "ending": "ending",
    "overrules_scores": IGNORE,
}
EXPORT_TITLES = list(EXPORT_COLUMNS)
# Those of today, and those from before there were endings.
EXPORT_HEADERS = (EXPORT_TITLES, EXPORT_TITLES[: EXPORT_TITLES.index("ending")])

_NUMBERED_ROLE = re.compile(r"(player|score|place)(?P<side>[1-9][0-9]{0,2})")

Layout = dict[str, list[int]]  # column indexes by role; empty for a role that no column has


def menu(sides: int) -> dict[str, dict[str, str]]:
    """Each role's label, by group."""
    numbered = {}
    for role, label in NUMBERED.items():
        for side in range(1, sides + 1):
            numbered[f"{role}{side}"] = label.format(side)
    return {"": COMMON, "Sides": numbered} | GROUPS


def offered(sides: int) -> list[str]:
    return list(chain(*menu(sides).values()))


def side_number(role: str) -> int:
    """0 for a role that has none."""
    parts = _NUMBERED_ROLE.fullmatch(role)
    return int(parts["side"]) if parts else 0


def layout_of(roles: Sequence[str], width: int) -> Layout:
    if len(roles) > width:
        raise Question(f"{len(roles)} columns are named, but the table has {width}.", "columns")
    layout: Layout = defaultdict(list)
    for index, chosen in enumerate(roles):
        role = chosen or IGNORE
        if role not in offered(0) and not _NUMBERED_ROLE.fullmatch(role):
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


def columns_whose_role_starts(layout: Layout, starts: tuple[str, ...]) -> list[int]:
    columns = []
    for role, indexes in layout.items():
        if role.startswith(starts):
            columns += indexes
    return columns


def full_name(layout: Layout, row: Row) -> str:
    """In a row for one player, whose given name and surname may have a column each."""
    return " ".join(row[column] for column in layout["player"]).strip()
