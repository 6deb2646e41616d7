"""A club's colour, and the shades of it that keep text readable in light and dark."""

from collections.abc import Collection
from typing import NamedTuple, Self

USUAL_COLOUR = "#2f55c8"
COLOUR_PATTERN = "^#[0-9a-f]{6}$"
STEPS = 50


class Colour(NamedTuple):
    red: int
    green: int
    blue: int

    @classmethod
    def parse(cls, text: str) -> Self:
        return cls(*bytes.fromhex(text.removeprefix("#")))

    def __str__(self) -> str:
        return f"#{bytes(self).hex()}"

    @property
    def luminance(self) -> float:
        """As WCAG defines it."""
        red, green, blue = map(_linear, self)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    def contrast_with(self, other: "Colour") -> float:
        darker, lighter = sorted([self.luminance, other.luminance])
        return (lighter + 0.05) / (darker + 0.05)

    def towards(self, other: "Colour", share: float) -> "Colour":
        pairs = zip(self, other, strict=True)
        return Colour(*(round(own + (theirs - own) * share) for own, theirs in pairs))

    @property
    def ink(self) -> "Colour":
        """For text on it."""
        return max(WHITE, BLACK, key=self.contrast_with)


def _linear(channel: int) -> float:
    share = channel / 255
    if share <= 0.04045:
        return share / 12.92
    return float(((share + 0.055) / 1.055) ** 2.4)


WHITE = Colour(255, 255, 255)
BLACK = Colour(0, 0, 0)


class Scheme(NamedTuple):
    """Its colours are those of site.css."""

    card: Colour
    others: list[Colour]  # on which a link may stand
    tint_share: float
    least_contrast: float  # WCAG asks 4.5 of text. On a dark page, that little looks disabled


LIGHT = Scheme(WHITE, list(map(Colour.parse, ["#eef0f5", "#dff3e6", "#fbe7e5"])), 0.1, 4.6)
DARK = Scheme(
    Colour.parse("#1b1e27"), list(map(Colour.parse, ["#252935", "#173524", "#41201e"])), 0.14, 6
)


def tokens_for(colour: Colour, scheme: Scheme) -> dict[str, Colour]:
    """By the names of the stylesheets' variables."""
    backgrounds = [scheme.card, *scheme.others]
    tint = scheme.card.towards(_readable(colour, backgrounds, scheme), scheme.tint_share)
    accent = _readable(colour, [*backgrounds, tint], scheme)
    button = colour if scheme is LIGHT else accent
    return {
        "club": colour,
        "on-club": colour.ink,
        "accent": accent,
        "on-accent": accent.ink,
        "button": button,
        "on-button": button.ink,
        "tint": tint,
    }


def _readable(colour: Colour, backgrounds: Collection[Colour], scheme: Scheme) -> Colour:
    """Darkened or lightened no more than it takes."""
    ink = scheme.card.ink
    for step in range(STEPS):
        shade = colour.towards(ink, step / STEPS)
        if min(map(shade.contrast_with, backgrounds)) >= scheme.least_contrast:
            return shade
    return ink
