"""Decide whether cells such as "Ana & Ben" hold partners or one name."""

import re
from collections import Counter
from collections.abc import Collection

from leagues.core.names import name_key
from leagues.transfer.readers.reading import ParseResult, Question

SIGNS = re.compile(r" ?[&+/] ?")
WORDS = re.compile(r" (?:and|und|et|y|e|en|och|og|i|-|–) ", re.IGNORECASE)
COMMAS = re.compile(r" ?[,;] ?")
ANY = re.compile(f"{SIGNS.pattern}|{WORDS.pattern}", re.IGNORECASE)


def split(reading: ParseResult, cells: Collection[str]) -> dict[str, tuple[str, ...]]:
    """The names in each cell. The column is judged as a whole, one kind of separator at a time."""
    found = {cell: (cell,) if cell else () for cell in cells}
    if reading.choices.partners == "whole":
        return dict(found)
    names: dict[str, tuple[str, ...]] = dict(found)
    for separator in SIGNS, WORDS, COMMAS:
        whole = {name for parts in names.values() for name in parts}
        parts = {
            name: pieces
            for name in whole
            if name_key(name) not in reading.meant
            and len(pieces := separator.split(name[:1000])) > 1
            and all(pieces)
        }
        already = any(len(each) > 1 for each in names.values())
        forced = reading.choices.partners == "split" and not already
        if parts and (forced or _are_players(reading, whole, parts, separator)):
            names = {
                cell: tuple(piece for name in each for piece in parts.get(name, [name]))
                for cell, each in names.items()
            }
    return names


def _are_players(
    reading: ParseResult, whole: set[str], parts: dict[str, list[str]], separator: re.Pattern[str]
) -> bool:
    alone = {name_key(name) for name in whole if name not in parts} | set(reading.meant)
    teams = {tuple(map(name_key, pieces)) for pieces in parts.values()}
    appearances = Counter(key for team in {frozenset(team) for team in teams} for key in team)
    if separator is COMMAS:  # surnames recur too, but never after the comma
        mixing = {team[0] for team in teams} & {key for team in teams for key in team[1:]}
    else:
        mixing = {key for key, count in appearances.items() if count > 1}
    share = sum(key in alone or key in mixing for key in appearances) / len(appearances)
    is_the_rule = separator is not COMMAS and sum(bool(ANY.search(n)) for n in whole) >= 0.9 * len(
        whole
    )
    if share >= 0.7 or is_the_rule:
        return True
    if share < 0.4 or reading.choices.partners:
        return False
    raise Question(
        f"Is “{min(parts)}” one name, or partners?",
        "partners",
    )
