"""Read a pasted list of players, in which a number may be a rating or part of a name."""

import re
from typing import NamedTuple

from leagues.core.errors import Refusal
from leagues.core.names import BULLET, tidy
from ratings.systems.base import INITIAL

LONGEST_LINE = 300
_NUMBERING = re.compile(r"(?P<number>\d{1,4})(?:[.)]\s|[\t,;](?=\s*[^\W\d]))\s*")
_RATED = re.compile(r"(?P<name>.*?)[\t,;]\s*(?P<rating>-?\d+(?:[.,]\d+)?)")
# "Schalke 1904" is a name, and "Ben 1620" probably is not.
_MAYBE_RATED = re.compile(
    r"(?P<name>.*?\S)(?P<gap>\s*[-–:=(]\s*|\s+)(?P<rating>\d{3,4}(?:\.\d+)?)\)?"
)

# A first line made of these words alone is a row of headings.
_NAME_WORDS = {"first", "forename", "full", "last", "member", "name", "player", "surname"}
_RATING_WORDS = {"current", "elo", "rating", "start", "starting"}
_RANK_WORDS = {"no", "pos", "position", "rank"}
_OTHER_WORDS = {"age", "birth", "born", "club", "email", "phone", "point", "score", "win", "year"}


class PastedLine(NamedTuple):
    number: int
    text: str


class PastedPlayer(NamedTuple):
    name: str
    starting_rating: float | None


def lines_of(pasted: str) -> list[PastedLine]:
    """Those that hold something, without any bullets or numbering."""
    lines = []
    for number, text in enumerate(pasted.splitlines(), start=1):
        text = text[:LONGEST_LINE].strip(" \t,;")
        if tidy(text):
            lines.append(PastedLine(number, text))
    if len(lines) > 1 and _are_headings(lines[0].text, _NAME_WORDS | _RATING_WORDS | _RANK_WORDS):
        del lines[0]

    markers = [BULLET]
    if _is_numbered(lines):
        markers.append(_NUMBERING)
    return [_without_marker(line, markers) for line in lines]


def _are_headings(text: str, known_words: set[str]) -> bool:
    words = {word.removesuffix("s") for word in re.findall(r"\w+", text.lower())}
    singulars = {word.removesuffix("s") for word in known_words}
    return bool(words & _NAME_WORDS) and words <= singulars


def _is_numbered(lines: list[PastedLine]) -> bool:
    """A numbered list counts upwards, which "1. FC Köln" and "1. FC Union" do not."""
    numbers = []
    unmarked = 0
    for line in lines:
        if numbering := _NUMBERING.match(line.text):
            numbers.append(int(numbering["number"]))
        elif not BULLET.match(line.text):
            unmarked += 1
    return len(numbers) >= max(2, unmarked) and numbers[0] < numbers[-1]


def _without_marker(line: PastedLine, markers: list[re.Pattern[str]]) -> PastedLine:
    for pattern in markers:
        if marker := pattern.match(line.text):
            return line._replace(text=line.text[marker.end() :])
    return line


def ending_in_numbers(lines: list[PastedLine]) -> list[PastedLine]:
    return [line for line in lines if _maybe_rated(line.text)]


def doubtful_line(lines: list[PastedLine]) -> PastedLine | None:
    """A line to ask about: one such as "Ida (1300)", or one of a list that mostly ends so."""
    ending = ending_in_numbers(lines)
    if len(ending) >= 2 and 3 * len(ending) > 2 * len(lines):
        return ending[0]
    for line in ending:
        parts = _maybe_rated(line.text)
        if parts and parts["gap"].strip():
            return line
    return None


def _maybe_rated(text: str) -> re.Match[str] | None:
    if _RATED.fullmatch(text):
        return None
    return _MAYBE_RATED.fullmatch(text)


def read_player(text: str, numbers_are_ratings: bool) -> PastedPlayer:
    _refuse_other_columns(text)
    parts = _RATED.fullmatch(text)
    if not parts and numbers_are_ratings:
        parts = _MAYBE_RATED.fullmatch(text)
    player = PastedPlayer(text, None)
    if parts:
        player = PastedPlayer(parts["name"].strip(" \t,;"), _rating_in(parts))
    if len(re.findall("[,;]", player.name)) > 1:  # one may part a surname from a first name
        raise Refusal(
            "That looks like several names. Put each on a line of its own.", code="several_names"
        )
    if re.search(r"[\t,;].*\d|\t.*\t", player.name):
        raise Refusal(
            "That looks like more than a name. A class or group goes under Tags, or use Import.",
            code="other_columns",
        )
    return player


def _refuse_other_columns(text: str) -> None:
    """Years of birth or points would otherwise be taken for ratings."""
    every_word = _NAME_WORDS | _RATING_WORDS | _RANK_WORDS | _OTHER_WORDS
    if re.search("[\t,;]", text) and _are_headings(text, every_word):
        raise Refusal(
            "These headings name more than players and ratings. Paste just those, or use Import.",
            code="other_columns",
        )


def _rating_in(parts: re.Match[str]) -> float:
    if re.search(r",\d{3}$", parts["rating"]):
        raise Refusal("Write the rating without a thousands separator.", code="ambiguous_rating")
    if re.search(r"[\t,;]\s*\d+$", parts["name"]):
        raise Refusal(
            "Give only a name and one rating. The rest is under Edit.", code="too_many_numbers"
        )
    rating = float(parts["rating"].replace(",", "."))
    if not INITIAL.minimum <= rating <= INITIAL.maximum:
        raise Refusal(
            f"A rating is from {INITIAL.minimum} to {INITIAL.maximum:,}.", code="rating_range"
        )
    return rating
