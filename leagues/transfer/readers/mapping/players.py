"""Find the columns of names, and which side each belongs to."""

import re
from itertools import combinations

from leagues.core.names import name_key
from leagues.transfer.readers import outcomes, partners, words
from leagues.transfer.readers.columns import SAMPLED, Column
from leagues.transfer.readers.errors import Question
from leagues.transfer.readers.mapping.claims import ColumnRoles, Groups, grouped, marker_of
from leagues.transfer.readers.mapping.one_name import match_columns
from leagues.transfer.readers.mapping.results import score_columns
from leagues.transfer.readers.mapping.verdicts import claim_winner

NOT_NAMES = {"other", "note", "date", "time", "result", "rating", "neutral", "born", "set"}


def name_columns(claims: ColumnRoles) -> list[Column]:
    text = claims.free(lambda c: c.kind == "text" and not c.concepts & NOT_NAMES)
    # A column of W and L, or of "home" and "away", is a result, unless nothing else could be names.
    named = [
        c
        for c in text
        if not outcomes.scheme_for(c.counts) or "player" in c.concepts or _is_side(c)
    ]
    text = named or text
    if claims.titled("given") or claims.titled("surname"):
        return []
    winners = [c for c in text if "winner" in c.concepts]
    has_losers = any("loser" in c.concepts for c in text)
    others = text if has_losers else [c for c in text if c not in winners]
    numeric = claims.free(
        lambda c: c.kind == "number" and c.concepts <= {"player", "match"} and _is_named(c)
    )
    tiers = (
        [
            c
            for c in others
            if c.is_plain and "player" in c.concepts and not c.concepts & {"winner", "loser"}
        ],
        [c for c in others if c.is_plain and _is_named(c) and not c.concepts & {"winner", "loser"}],
        [c for c in others if c.is_plain and c.concepts & {"winner", "loser"}],
        [c for c in others if c.is_plain and c.markers and not c.concepts - {"place"}],
    )
    if len(tiers[0]) == 1 and match_columns(claims) and not any(c.markers for c in tiers[1]):
        return tiers[0]
    for tier in tiers:
        # Beside Player 1 and Player 2, a plain "Name" is a form's sender or a table at the side.
        marked = [column for column in tier if column.markers]
        if len(set(map(marker_of, marked))) >= 2:
            return winners[:1] * _is_second(marked[0]) + marked
        if len(tier) >= 2:
            return tier
    if len(sharing := _overlapping(others)) >= 2:
        if len(sharing) < len(others) and len(claims.grid.rows) < 10:
            raise Question("There are too few rows to tell which columns hold players.", "columns")
        return sharing
    if len(numeric) >= 2:
        return numeric
    if len(others) == 2 and not any(c.concepts for c in others):
        return others
    return (tiers[0] or tiers[1] or others or numeric)[:1]


def claim_sides(claims: ColumnRoles, names: list[Column]) -> Groups:
    if any("loser" in c.concepts for c in names):
        sides = [[c for c in names if role in c.concepts] for role in ("winner", "loser")]
        if not all(sides) or set(sides[0]) & set(sides[1]):
            raise Question("The winners’ and losers’ columns cannot be told apart.", "columns")
        claims.give("winner", sides[0])
        claims.give("loser", sides[1])
        return sides
    if not any(c.concepts or c.markers for c in names) and (winner := _repeats_another(names)):
        names = [column for column in names if column is not winner]
        claims.give("winner", [winner])
    else:
        claim_winner(claims, names)
    sides = _by_side(names)
    scores = score_columns(claims, len(sides)) or claims.titled("place", "number")
    if len(sides) in (4, 6) and len(scores) != len(sides) and _two_results(claims):
        half = len(sides) // 2
        sides = [[c for [c] in sides[:half]], [c for [c] in sides[half:]]]
    for number, side in enumerate(sides, start=1):
        claims.give(f"player{number}", side)
    if len(sides) == 2 and words.HOME & set(sides[0][0].tokens):
        claims.give("home", sides[0])
        claims.give("away", sides[1])
    return sides


def _two_results(claims: ColumnRoles) -> bool:
    """Whether four or six names are two teams, going by how the result is given."""
    if (
        score_columns(claims, 2)
        or claims.free(lambda c: c.kind == "score")
        or claims.titled("result")
    ):
        return True
    winner = [c for c in claims.grid.columns if claims.roles[c.index] == "winner"]
    return any(
        c.kind == "number" or re.search(r"[&+/]|(?i:team)", " ".join(c.counts)) for c in winner
    )


def _is_second(column: Column) -> bool:
    return bool(re.match(r"(?i)2nd|second", column.title))


def _is_side(column: Column) -> bool:
    return column.is_plain and bool(column.markers) and not column.concepts - {"team"}


def _is_named(column: Column) -> bool:
    sided = not (words.HOME | words.AWAY | words.WHITE | words.BLACK).isdisjoint(column.tokens)
    return (
        bool(column.concepts & {"player", "team"})
        or sided
        or (column.kind == "text" and _is_side(column))
    )


def _by_side(names: list[Column]) -> Groups:
    groups = grouped(names, marker_of)
    if len(groups) > 1:
        return groups
    if all(len(c.markers) > 1 for c in names):
        return grouped(names, lambda column: column.markers[1])
    return [[column] for column in names]


def _overlapping(columns: list[Column]) -> list[Column]:
    """The largest set of columns that draw on the same names."""
    pools = {
        c: {
            name_key(part) for cell in list(c.counts)[:SAMPLED] for part in partners.ANY.split(cell)
        }
        for c in columns
    }
    linked: dict[Column, set[Column]] = {column: {column} for column in columns}
    for one, other in combinations(columns, 2):
        shared = len(pools[one] & pools[other])
        if shared >= 0.4 * min(len(pools[one]), len(pools[other])) and shared >= 0.1 * len(
            pools[one] | pools[other]
        ):
            linked[one].add(other)
            linked[other].add(one)
    largest = max(columns, key=lambda column: len(linked[column]), default=None)
    return [column for column in columns if largest and column in linked[largest]]


def _repeats_another(names: list[Column]) -> Column | None:
    """An untitled winner's column names someone who is already in the row."""
    rows = list(zip(*(column.values[:SAMPLED] for column in names), strict=True))
    repeats = [
        sum(bool(row[at]) and row.count(row[at]) > 1 for row in rows) for at in range(len(names))
    ]
    best = max(reversed(range(len(names))), key=repeats.__getitem__)
    return names[best] if len(names) > 2 and repeats[best] > 0.6 * len(rows) else None
