"""Results as sentences."""

import unicodedata
from collections.abc import Callable, Iterable
from itertools import groupby
from typing import Any

from leagues.core.results import Result, Side


def isolated(name: str) -> str:
    """A right-to-left name would otherwise drag the numbers beside it out of order."""
    is_rtl = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in name)
    return f"\u2068{name}\u2069" if is_rtl else name


def sentence(result: Result, name: Callable[[Any], str] = str, most_sides: int = 6) -> str:
    """Such as "Ana beat Ben 11–7"."""

    def named(side: Side) -> str:
        return " & ".join(isolated(name(player)) for player in side.players)

    sides = sorted(result.sides, key=lambda side: side.place)
    if len(sides) == 2:
        verb = "drew with" if sides[0].place == sides[1].place else "beat"
        return f"{named(sides[0])} {verb} {named(sides[1])} {score_line(result)}".strip()
    by_place = groupby(sides[:most_sides], key=lambda side: side.place)
    told = ", ".join(
        f"{place}. "
        + " = ".join(named(s) + ("" if s.score is None else f" ({s.score:.12g})") for s in level)
        for place, level in by_place
    )
    return told + (f" and {len(sides) - most_sides} more" if len(sides) > most_sides else "")


def score_line(result: Result) -> str:
    """The score of a two-sided match, the winner's first."""
    if len(result.sides) != 2:
        return ""
    first, second = result.sides
    order = -1 if second.place < first.place else 1
    scores = [f"{side.score:.12g}" for side in result.sides[::order] if side.score is not None]
    sets = " ".join("–".join(map(str, each[::order])) for each in result.sets)
    return f"{'–'.join(scores)} ({sets})" if scores and sets else sets or "–".join(scores)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 'es' if noun.endswith('ch') else 's'}"


def numbered(noun: str, numbers: Iterable[int], most: int = 50) -> str:
    """Such as "rows 7, 9, 12"."""
    listed = sorted(set(numbers))
    more = f" and {len(listed) - most:,} more" if len(listed) > most else ""
    return (
        f"{counted(len(listed), noun).partition(' ')[2]} {', '.join(map(str, listed[:most]))}{more}"
    )


def season_rule(pull: int) -> str:
    """What happens when a season starts, given how far it pulls ratings back, in %."""
    rules = {0: "ratings carry over", 100: "ratings are reset"}
    return rules.get(pull, f"ratings are pulled {pull}% of the way back")
