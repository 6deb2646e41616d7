"""Version 1 of a league's export allowed names that cannot be seen, or told apart by eye."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from leagues.core.names import MAX_NAME, name_key, tidy

# What a damaged file raises here. Validation, which comes later, says where the damage is.
_DAMAGE = (AttributeError, KeyError, TypeError)


def make_names_visible(export: dict[str, Any], matches: Iterator[Any]) -> Iterator[Any]:
    """Change the export's names, and return its matches under the new ones."""
    try:
        players = _rename(export["players"], "Unnamed player")
        games = _rename(export["boards"], "Unnamed game")
        _rename(export["seasons"], "Unnamed season")
    except _DAMAGE:
        return matches
    return (_renamed(match, players, games) for match in matches)


def _renamed(match: Any, players: dict[str, str], games: dict[str, str]) -> Any:
    with suppress(*_DAMAGE):
        if match.get("game") in games:
            match["game"] = games[match["game"]]
        for side in match["sides"]:
            if isinstance(side["players"], list):
                side["players"] = [players.get(name, name) for name in side["players"]]
    return match


def _rename(records: list[dict[str, Any]], name_if_blank: str) -> dict[str, str]:
    """Give each record that needs one a name of its own, and return those by their old names."""
    untidy = []
    taken = set()
    for record in records:
        if tidy(record["name"]) == record["name"]:
            taken.add(name_key(record["name"]))
        else:
            untidy.append(record)
    new_names = {}
    for record in untidy:
        name = _free_name(tidy(record["name"]) or name_if_blank, taken)
        taken.add(name_key(name))
        new_names[record["name"]] = name
        record["name"] = name
    return new_names


def _free_name(wanted: str, taken: set[str]) -> str:
    stem = wanted[: MAX_NAME - 6]  # leaves room for a number
    name = wanted
    number = 1
    while name_key(name) in taken:
        number += 1
        name = f"{stem} {number}"
    return name
