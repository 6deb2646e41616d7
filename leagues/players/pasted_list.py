"""Read a pasted list of players, in which a number may be a rating or part of a name."""

import re
from typing import NamedTuple

from leagues.core.errors import Refusal
from leagues.core.names import tidy
from ratings.systems.base import INITIAL

LONGEST_LINE = 300
_BULLET = re.compile(r"[-*•]\s+")
_NUMBERED = re.compile(r"(\d{1,4})(?:[.)]\s|[\t,;](?=\s*[^\W\d]))\s*")
_HEADINGS = re.compile(
    r"((#|no\.?|rank|names?|players?|ratings?|elo)([\t,;]\s*|$))+", re.IGNORECASE
)
_RATED = re.compile(r"(?P<name>.*?)[\t,;]\s*(?P<rating>-?\d+(?:[.,]\d+)?)")
# "Schalke 1904" is a name, and "Ben 1620" probably is not.
_MAYBE_RATED = re.compile(
    r"(?P<name>.*?\S)(?P<gap>\s*[-–:=(]\s*|\s+)(?P<rating>\d{3,4}(?:\.\d+)?)\)?"
)


class PastedLine(NamedTuple):
    number: int
    text: str


def lines_of(pasted: str) -> list[PastedLine]:
    """Those that hold something, without any headings, bullets or numbering."""
    lines = []
    for number, text in enumerate(pasted.splitlines(), start=1):
        text = text[:LONGEST_LINE].strip(" \t,;")
        if bullet := _BULLET.match(text):
            text = text[bullet.end() :]
        if tidy(text):
            lines.append(PastedLine(number, text))
    if len(lines) > 1 and _HEADINGS.fullmatch(lines[0].text):
        del lines[0]
    return _without_numbering(lines)


def _without_numbering(lines: list[PastedLine]) -> list[PastedLine]:
    """A numbered list counts upwards, which "1. FC Köln" and "1. FC Union" do not."""
    starts = [_NUMBERED.match(line.text) for line in lines]
    numbers = [int(start[1]) for start in starts if start]
    if len(numbers) < 2 or 2 * len(numbers) < len(lines) or numbers[0] >= numbers[-1]:
        return lines
    return [
        line._replace(text=line.text[start.end() :]) if start else line
        for line, start in zip(lines, starts, strict=True)
    ]


def ending_in_numbers(lines: list[PastedLine]) -> list[PastedLine]:
    return [line for line in lines if _maybe_rated(line.text)]


def doubtful_line(lines: list[PastedLine]) -> PastedLine | None:
    """A line to ask about: one such as "Ida (1300)", or one of a list that mostly ends so."""
    ending = ending_in_numbers(lines)
    if len(ending) >= 2 and 3 * len(ending) > 2 * len(lines):
        return ending[0]
    for line in ending:
        if (found := _maybe_rated(line.text)) and found["gap"].strip():
            return line
    return None


def _maybe_rated(text: str) -> re.Match[str] | None:
    return None if _RATED.fullmatch(text) else _MAYBE_RATED.fullmatch(text)


def name_and_rating(text: str, numbers_are_ratings: bool) -> tuple[str, float | None]:
    rated = _RATED.fullmatch(text)
    if not rated and numbers_are_ratings:
        rated = _MAYBE_RATED.fullmatch(text)
    if len(re.findall("[,;]", rated["name"] if rated else text)) > 1:
        raise Refusal(
            "That looks like several names. Put each on a line of its own.", code="several_names"
        )
    if not rated:
        return text, None
    if re.search(r",\d{3}$", rated["rating"]):
        raise Refusal("Write the rating without a thousands separator.", code="ambiguous_rating")
    if re.search(r"[\t,;]\s*\d+$", rated["name"]):
        raise Refusal(
            "Give only a name and one rating. The rest is under Edit.", code="too_many_numbers"
        )
    rating = float(rated["rating"].replace(",", "."))
    if not INITIAL.minimum <= rating <= INITIAL.maximum:
        raise Refusal(
            f"A rating is from {INITIAL.minimum} to {INITIAL.maximum:,}.", code="rating_range"
        )
    return rated["name"].strip(" \t,;"), rating
