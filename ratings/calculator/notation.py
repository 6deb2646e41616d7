"""Read numbers as people write them, in any country: 1,500 and 1.500,5, or 75% and 3:1."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

DIGITS = re.compile(
    r"""
    (?P<sign>[+-]?)[ ]?
    (?P<whole>\d* | [1-9]\d{0,2} (?P<separator>[,.' ]) \d{3} (?:(?P=separator)\d{3})*)
    (?:(?P<decimal_mark>[,.]) (?P<decimals>\d*))?
    (?P<exponent>e[+-]?\d+)?
    """,
    re.VERBOSE,
)
# The one spelling that has two meanings: 1,500 and 1.500 are 1500 to some and 1.5 to others.
TWO_MEANINGS = re.compile(r"[+-]? ?[1-9]\d{0,2}[,.]\d{3}")
RATIO_MARK = re.compile(r":|/|to|(?<=[\d ])-")
LOOKALIKES = str.maketrans("−–’", "--'")
USUAL_RATINGS = (1000, 4000)


class UnreadableNumber(ValueError):
    """Its message tells the user what to type."""


class TypedNumber(NamedTuple):
    value: float
    remark: str = ""  # how it was read, where it might have meant something else


@dataclass(frozen=True)
class Box:
    """What a text box accepts. Ratings and the gaps between them are both of the rating kind."""

    low: float
    high: float
    kind: Literal["number", "rating", "percentage", "odds"] = "number"

    def read(self, typed: str) -> TypedNumber:
        text = " ".join(typed.lower().translate(LOOKALIKES).split())
        if self.kind == "percentage":
            number = self._read_percentage(text)
        elif self.kind == "odds":
            number = self._read_odds(text)
        else:
            number = self._read_number(text)
        if not self._holds(number.value):
            raise self._refusal()
        return number

    def _read_percentage(self, text: str) -> TypedNumber:
        number = self._read_number(text.removesuffix("%").strip())
        if 0 < number.value < 1 and not text.endswith("%"):
            share = f"{number.value:g}"
            remark = f"Read as {share}%. For {share} of the points, type {number.value * 100:g}%."
            return TypedNumber(number.value, remark)
        return number

    def _read_odds(self, text: str) -> TypedNumber:
        if text.startswith(("+", "-")):  # a bookmaker's +200 is not 200 to 1
            raise self._refusal("Odds have no sign here: write them as 3 or 3:1.")
        sides = RATIO_MARK.split(text)
        if len(sides) != 2:
            return self._read_number(text)
        wins_text, losses_text = sides
        wins = self._read_number(wins_text.strip())
        losses = self._read_number(losses_text.strip())
        if wins.value <= 0 or losses.value <= 0:
            raise self._refusal("Both sides of the odds must be above 0.")
        return TypedNumber(wins.value / losses.value, wins.remark or losses.remark)

    def _read_number(self, text: str) -> TypedNumber:
        if TWO_MEANINGS.fullmatch(text):
            return self._choose_meaning(text)
        value = _only_meaning(text)
        if value is not None:
            return TypedNumber(value)
        if "%" in text and self.kind != "percentage":
            raise self._refusal("This box does not take a percentage.")
        if re.search(r"\d ?(:|/|to) ?\d", text) and self.kind != "odds":
            raise self._refusal("This box does not take odds or a fraction.")
        raise self._refusal()

    def _choose_meaning(self, text: str) -> TypedNumber:
        decimal = float(text.replace(" ", "").replace(",", "."))
        thousands = float(re.sub(r"[ ,.]", "", text))
        if not self._holds(thousands):
            return TypedNumber(decimal)
        lowest, highest = USUAL_RATINGS
        is_usual_rating = self.kind == "rating" and lowest <= abs(thousands) <= highest
        if is_usual_rating or not self._holds(decimal):
            return TypedNumber(thousands, f"Read as {thousands:g}.")
        if "." in text:  # as this site writes decimals, in its boxes and its links
            if text == f"{decimal:g}":
                return TypedNumber(decimal)
            return TypedNumber(decimal, f"Read as {decimal:g}.")
        raise UnreadableNumber(
            f"The comma in {text} could mean {thousands:g} or {decimal:g}. Type one of those."
        )

    def _holds(self, value: float) -> bool:
        return self.low <= value <= self.high

    def _refusal(self, cause: str = "") -> UnreadableNumber:
        advice = f"Enter a number from {self.low:,g} to {self.high:,g}."
        return UnreadableNumber(f"{cause} {advice}".strip())


def _only_meaning(text: str) -> float | None:
    parts = DIGITS.fullmatch(text)
    if not parts:
        return None
    if parts["separator"] and parts["separator"] == parts["decimal_mark"]:
        return None
    whole = re.sub(r"\D", "", parts["whole"])
    decimals = parts["decimals"] or ""
    if not whole and not decimals:
        return None
    return float(f"{parts['sign']}{whole}.{decimals}{parts['exponent'] or ''}")
