"""Version 1 of a league's export allowed names that cannot be seen, or told apart by eye."""

from contextlib import suppress
from typing import Any

from leagues.core.names import MAX_NAME, name_key, tidy


def make_names_visible(export: dict[str, Any]) -> None:
    with suppress(AttributeError, KeyError, TypeError):  # validation says where a file is damaged
        players = _rename(export["players"], "Unnamed player")
        games = _rename(export["boards"], "Unnamed game")
        _rename(export["seasons"], "Unnamed season")
        if not (players or games):
            return
        for match in export["matches"]:
            if match.get("game") in games:
                match["game"] = games[match["game"]]
            for side in match["sides"]:
                side["players"] = [players.get(name, name) for name in side["players"]]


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
