"""Results, counts and rules in words."""

import unicodedata
from collections.abc import Callable, Iterable
from itertools import groupby
from operator import attrgetter
from typing import Any

from leagues.core.results import Result, Side

RIGHT_TO_LEFT = ("R", "AL")

Namer = Callable[[Any], str]


def isolated(name: str) -> str:
    """A right-to-left name would otherwise drag the numbers beside it out of order."""
    for letter in name:
        if unicodedata.bidirectional(letter) in RIGHT_TO_LEFT:
            return f"\u2068{name}\u2069"
    return name


def sentence(result: Result, name: Namer = str, most_sides: int = 6) -> str:
    """Such as "Ana beat Ben 11–7", or for more sides "1. Ana (9), 2. Ben (7) = Cat (7)"."""
    sides = sorted(result.sides, key=attrgetter("place"))
    if len(sides) != 2:
        return _finishing_order(sides, name, most_sides)
    first, second = sides
    verb = "drew with" if first.place == second.place else "beat"
    return f"{_names(first, name)} {verb} {_names(second, name)} {_score(result)}".strip()


def _names(side: Side, name: Namer) -> str:
    return " & ".join(isolated(name(player)) for player in side.players)


def _finishing_order(sides: list[Side], name: Namer, most_sides: int) -> str:
    places = []
    for place, level_sides in groupby(sides[:most_sides], key=attrgetter("place")):
        entries = []
        for side in level_sides:
            entry = _names(side, name)
            if side.score is not None:
                entry += f" ({side.score:.12g})"
            entries.append(entry)
        places.append(f"{place}. {' = '.join(entries)}")
    order = ", ".join(places)
    if len(sides) > most_sides:
        order += f" and {len(sides) - most_sides} more"
    return order


def _score(result: Result) -> str:
    """Of a two-sided match, the winner's first."""
    first, second = result.sides
    sets = result.sets
    if second.place < first.place:
        first, second = second, first
        sets = tuple((right, left) for left, right in sets)
    set_scores = " ".join(f"{left}–{right}" for left, right in sets)
    if first.score is None or second.score is None:
        return set_scores
    score = f"{first.score:.12g}–{second.score:.12g}"
    if set_scores:
        return f"{score} ({set_scores})"
    return score


def counted(count: int, noun: str) -> str:
    """Such as "1,200 matches"."""
    return f"{count:,} {_plural(noun, count)}"


def numbered(noun: str, numbers: Iterable[int], most: int = 50) -> str:
    """Such as "rows 7, 9, 12"."""
    distinct = sorted(set(numbers))
    listed = ", ".join(map(str, distinct[:most]))
    if len(distinct) > most:
        listed += f" and {len(distinct) - most:,} more"
    return f"{_plural(noun, len(distinct))} {listed}"


def _plural(noun: str, count: int) -> str:
    if count == 1:
        return noun
    return noun + ("es" if noun.endswith("ch") else "s")


def season_rule(pull: int) -> str:
    """What happens when a season starts, given how far it pulls ratings back, in %."""
    rules = {0: "ratings carry over", 100: "ratings are reset"}
    return rules.get(pull, f"ratings are pulled {pull}% of the way back")
