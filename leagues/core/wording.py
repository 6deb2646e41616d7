"""Results, counts and rules in words."""

import datetime as dt
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any

from leagues.core.endings import Ending
from leagues.core.results import Result, Side
from leagues.core.sports import OTHER, Sport

RIGHT_TO_LEFT = ("R", "AL")

Namer = Callable[[Any], str]


def isolated(name: str) -> str:
    """A right-to-left name would otherwise drag the numbers beside it out of order."""
    if name.isascii():
        return name
    for letter in name:
        if unicodedata.bidirectional(letter) in RIGHT_TO_LEFT:
            return f"\u2068{name}\u2069"
    return name


def together(names: Iterable[str]) -> str:
    """Such as "Ana & Ben"."""
    return " & ".join(map(isolated, names))


def stop_after(text: str) -> str:
    """A full stop, unless the text ends in a shortened name that has one."""
    return "" if text.endswith(".") else "."


def sentence(result: Result, name: Namer = str, most_sides: int = 6, sport: Sport = OTHER) -> str:
    """Such as "Ana beat Ben 11–7", or for more sides "1. Ana (9), 2. Ben (7) = Cat (7)"."""
    if result.is_co_operative:
        outcome = _co_operative_outcome(result, name)
    elif result.ending == Ending.NO_RESULT:
        outcome = _meeting(result, name, most_sides)
    elif len(result.sides) != 2:
        outcome = _finishing_order(sorted(result.sides, key=attrgetter("place")), name, most_sides)
    elif is_written_as_chess(result, sport):
        white, black = result.sides
        outcome = f"{_names(white, name)} {'–'.join(chess_points(result))} {_names(black, name)}"
    else:
        first, second = sorted(result.sides, key=attrgetter("place"))
        verb = "drew with" if first.place == second.place else "beat"
        outcome = f"{_names(first, name)} {verb} {_names(second, name)} {_score(result)}".strip()
    return outcome + _how_it_ended(result, name, sport)


def is_written_as_chess(result: Result, sport: Sport) -> bool:
    """White first, with 1, ½ or 0. A result with any other score shows that instead."""
    if not sport.is_chess or len(result.sides) != 2 or result.sets:
        return False
    return result.scores in ([None, None], [1, 0], [0.5, 0.5], [0, 1])


def chess_points(result: Result) -> tuple[str, str]:
    white, black = result.places
    if white == black:
        return "½", "½"
    if white < black:
        return "1", "0"
    return "0", "1"


def _how_it_ended(result: Result, name: Namer, sport: Sport) -> str:
    if result.ending == Ending.PLAYED:
        return ""
    if result.ending == Ending.RETIRED:
        loser = max(result.sides, key=attrgetter("place"))
        return f" ({_names(loser, name)} retired)"
    return f" ({sport.ending_name(result.ending)})"


def _co_operative_outcome(result: Result, name: Namer) -> str:
    [side] = result.sides
    verb = "won" if result.ending == Ending.ALL_WON else "lost"
    if side.score is None:
        return f"{_names(side, name)} {verb}"
    return f"{_names(side, name)} {verb} with {score_text(side.score)}"


def _meeting(result: Result, name: Namer, most_sides: int) -> str:
    """Who met, in a match that nobody won."""
    sides = [_names(side, name) for side in result.sides[:most_sides]]
    if len(result.sides) == 2:
        return f"{' v '.join(sides)} {_score(result)}".strip()
    meeting = ", ".join(sides)
    if len(result.sides) > most_sides:
        meeting += f" and {len(result.sides) - most_sides} more"
    return meeting


def _names(side: Side, name: Namer) -> str:
    return together(map(name, side.players))


def _finishing_order(sides: list[Side], name: Namer, most_sides: int) -> str:
    places = []
    for place, level_sides in groupby(sides[:most_sides], key=attrgetter("place")):
        entries = []
        for side in level_sides:
            entry = _names(side, name)
            if side.score is not None:
                entry += f" ({score_text(side.score)})"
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
    between = " to " if min(first.score, second.score) < 0 else "–"
    score = score_text(first.score) + between + score_text(second.score)
    if set_scores:
        return f"{score} ({set_scores})"
    return score


def score_text(score: float) -> str:
    """As it was typed, with a true minus sign."""
    return f"{score:.12g}".replace("-", "−")


def counted(count: int, noun: str) -> str:
    """Such as "1,200 matches"."""
    return f"{count:,} {plural(noun, count)}"


def numbered(noun: str, numbers: Iterable[int], most: int = 50) -> str:
    """Such as "rows 7, 9, 12"."""
    distinct = sorted(set(numbers))
    listed = ", ".join(map(str, distinct[:most]))
    if len(distinct) > most:
        listed += f" and {len(distinct) - most:,} more"
    return f"{plural(noun, len(distinct))} {listed}"


def one_of(words: Sequence[str]) -> str:
    """Such as "retired, walkover or friendly"."""
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} or {words[-1]}"


def plural(noun: str, count: int = 2) -> str:
    if count == 1:
        return noun
    return noun + ("es" if noun.endswith(("ch", "x")) else "s")


def season_rule(pull: int) -> str:
    """What happens when a season starts, given how far it pulls ratings back, in %."""
    rules = {0: "ratings carry over", 100: "ratings are reset"}
    return rules.get(pull, f"ratings are pulled {pull}% of the way back")


def day_in_words(day: dt.date) -> str:
    return f"{day.day} {day:%b %Y}"
