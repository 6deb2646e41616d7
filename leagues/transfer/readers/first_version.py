"""Version 1 of a league's export allowed names that cannot be seen, or told apart by eye."""

from contextlib import suppress
from itertools import count
from typing import Any

from leagues.core.names import MAX_NAME, name_key, tidy


def make_names_visible(export: dict[str, Any]) -> None:
    with suppress(AttributeError, KeyError, TypeError):  # validation says where a file is damaged
        players = _rename(export["players"], "Unnamed player")
        games = _rename(export["boards"], "Unnamed game")
        _rename(export["seasons"], "Unnamed season")
        for match in export["matches"] if players or games else ():
            if match.get("game") in games:
                match["game"] = games[match["game"]]
            for side in match["sides"]:
                side["players"] = [players.get(name, name) for name in side["players"]]


def _rename(records: list[dict[str, Any]], blank: str) -> dict[str, str]:
    """Give each record that needs one a name of its own, and return those by their old names."""
    untidy = [record for record in records if tidy(record["name"]) != record["name"]]
    taken = {name_key(r["name"]) for r in records if tidy(r["name"]) == r["name"]}
    renamed = {}
    for record in untidy:
        base = tidy(record["name"]) or blank
        names = (base if number == 1 else f"{base[: MAX_NAME - 6]} {number}" for number in count(1))
        name = next(name for name in names if name_key(name) not in taken)
        taken.add(name_key(name))
        renamed[record["name"]] = name
        record["name"] = name
    return renamed
