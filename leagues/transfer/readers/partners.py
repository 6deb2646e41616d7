"""Decide whether cells such as "Ana & Ben" hold partners or one name."""

import re
from collections import Counter
from collections.abc import Collection

from leagues.core.names import name_key
from leagues.transfer.readers.errors import Question
from leagues.transfer.readers.parse_result import ParseResult

SIGNS = re.compile(r" ?[&+/] ?")
WORDS = re.compile(r" (?:and|und|et|y|e|en|och|og|i|-|–) ", re.IGNORECASE)
COMMAS = re.compile(r" ?[,;] ?")
ANY = re.compile(f"{SIGNS.pattern}|{WORDS.pattern}", re.IGNORECASE)
LISTED = re.compile(f"{COMMAS.pattern}|{ANY.pattern}", re.IGNORECASE)

Names = tuple[str, ...]
Pieces = dict[str, list[str]]  # what each name would be split into


def split(parsed: ParseResult, cells: Collection[str]) -> dict[str, Names]:
    """The names in each cell. The column is judged as a whole, one kind of separator at a time."""
    names_by_cell: dict[str, Names] = {cell: (cell,) for cell in cells if cell}
    if parsed.choices.partners == "whole":
        return names_by_cell
    must_split = parsed.choices.partners == "split"
    for separator in SIGNS, WORDS, COMMAS:
        names = all_names(names_by_cell)
        pieces = _pieces(parsed, names, separator)
        if not pieces:
            continue
        if must_split or _are_players(parsed, names, pieces, separator):
            names_by_cell = _split_into(pieces, names_by_cell)
            must_split = False  # the choice is met, so later separators are judged on their merits
    return names_by_cell


def all_names(names_by_cell: dict[str, Names]) -> set[str]:
    names: set[str] = set()
    for in_one_cell in names_by_cell.values():
        names.update(in_one_cell)
    return names


def _pieces(parsed: ParseResult, names: set[str], separator: re.Pattern[str]) -> Pieces:
    """For the names that hold the separator, and that the league does not know whole."""
    pieces = {}
    for name in names:
        if name_key(name) in parsed.name_by_key:
            continue
        parts = separator.split(name)
        if len(parts) > 1 and all(parts):
            pieces[name] = parts
    return pieces


def _split_into(pieces: Pieces, names_by_cell: dict[str, Names]) -> dict[str, Names]:
    split_by_cell = {}
    for cell, names in names_by_cell.items():
        split_names = []
        for name in names:
            split_names += pieces.get(name, [name])
        split_by_cell[cell] = tuple(split_names)
    return split_by_cell


def _are_players(
    parsed: ParseResult, names: set[str], pieces: Pieces, separator: re.Pattern[str]
) -> bool:
    if separator is not COMMAS and _nearly_all_are_joined(names):
        return True
    share = _share_seen_elsewhere(parsed, names, pieces, separator)
    if share >= 0.7:
        return True
    if share < 0.4 or parsed.choices.partners:
        return False
    name = min(pieces)
    answers = {"split": f"Partners: {' and '.join(pieces[name])}", "whole": f"One name: {name}"}
    question = Question(f"Is “{name}” one name, or partners?", "partners", answers)
    return parsed.ask(question, meanwhile="split") == "split"


def _nearly_all_are_joined(names: set[str]) -> bool:
    joined = [name for name in names if ANY.search(name)]
    return len(joined) >= 0.9 * len(names)


def _share_seen_elsewhere(
    parsed: ParseResult, names: set[str], pieces: Pieces, separator: re.Pattern[str]
) -> float:
    """How many of the pieces behave as players do, by playing alone or changing partners."""
    playing_alone = set(parsed.name_by_key)
    teams = set()
    for name in names:
        if name in pieces:
            teams.add(tuple(name_key(piece) for piece in pieces[name]))
        else:
            playing_alone.add(name_key(name))
    if separator is COMMAS:
        changing_partners = _on_both_sides_of_a_comma(teams)
    else:
        changing_partners = _in_several_teams(teams)
    members = set().union(*teams)
    seen_elsewhere = members & (playing_alone | changing_partners)
    return len(seen_elsewhere) / len(members)


def _on_both_sides_of_a_comma(teams: set[Names]) -> set[str]:
    """Surnames recur too, but never after the comma."""
    before = set()
    after = set()
    for first, *others in teams:
        before.add(first)
        after.update(others)
    return before & after


def _in_several_teams(teams: set[Names]) -> set[str]:
    in_any_order = {frozenset(team) for team in teams}
    appearances: Counter[str] = Counter()
    for team in in_any_order:
        appearances.update(team)
    return {member for member, count in appearances.items() if count > 1}
