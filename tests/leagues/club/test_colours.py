import re
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from leagues.core.colours import DARK, LIGHT, Colour, tokens_for
from leagues.core.names import initials_of

STYLESHEET = (Path(__file__).parents[3] / "elo_site/static/elo_site/site.css").read_text()
CHANNEL = st.integers(0, 255)


def in_stylesheet(name):
    """In light, and in dark."""
    return [Colour.parse(code) for code in re.findall(rf"--{name}: (#\w{{6}})", STYLESHEET)]


@pytest.mark.parametrize(
    ("one", "other", "ratio"),
    [("#000000", "#ffffff", 21), ("#767676", "#ffffff", 4.54), ("#ff0000", "#ffffff", 4.0)],
)
def test_contrast_is_as_wcag_has_it(one, other, ratio):
    assert Colour.parse(one).contrast_with(Colour.parse(other)) == pytest.approx(ratio, abs=0.005)


@given(st.builds(Colour, CHANNEL, CHANNEL, CHANNEL))
@example(Colour(255, 255, 255))
@example(Colour(0, 0, 0))
@example(Colour(255, 212, 0))
def test_any_colour_leaves_text_readable_in_light_and_dark(colour):
    for index, scheme in enumerate([LIGHT, DARK]):
        tokens = tokens_for(colour, scheme)
        behind = [in_stylesheet(name)[index] for name in ("page", "soft", "gain-tint", "fall-tint")]
        pairs = [(tokens["accent"], each) for each in [*behind, scheme.card, tokens["tint"]]]
        pairs += [
            (in_stylesheet(name)[index], tokens["tint"]) for name in ("muted", "gain", "fall")
        ]
        pairs += [(tokens["on-accent"], tokens["accent"]), (tokens["on-club"], colour)]
        pairs.append((tokens["on-button"], tokens["button"]))
        assert min(text.contrast_with(background) for text, background in pairs) >= 4.5


def test_a_colour_that_is_readable_is_left_alone():
    green = Colour.parse("#0a5c36")
    assert tokens_for(green, LIGHT)["accent"] == green


@pytest.mark.parametrize(
    ("name", "initials"),
    [
        ("Ana", "A"),
        ("ana maria silva", "AS"),
        ("Maya R.", "MR"),
        ("Émile (guest)", "ÉG"),
        ("山田 太郎 🏓", "山太"),
        ("🏓", "🏓"),
    ],
)
def test_initials(name, initials):
    assert initials_of(name) == initials
