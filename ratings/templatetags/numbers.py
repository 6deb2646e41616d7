import re
from functools import lru_cache

from django import template
from django.utils.html import conditional_escape, format_html, format_html_join
from django.utils.safestring import SafeString

from ratings.systems.base import System
from ratings.systems.wording import signed

register = template.Library()

# Such as "2–0" or "(11–4", with any bracket or comma that touches it.
SCORE = re.compile(r"(?<!\S)\(?[\d.½]{1,8}–[\d.½]{1,8}\)?,?(?!\S)")


@register.filter
def fixed(value: float, decimals: int = 1) -> str:
    return f"{value:z.{decimals}f}".replace("-", "−")


@register.filter
def rating(value: float, system: System) -> str:
    return fixed(value, system.decimals)


@register.filter
def change(value: float, system: System | None = None) -> SafeString:
    """A gain or loss, with a sign as well as a colour."""
    decimals = 1
    if system:
        decimals = system.decimals + 1
    shown = round(value, decimals)
    # Only digits and signs go in, and a list of matches has a hundred: escaping them is wasted.
    if not shown:
        return SafeString(f'<span class="level">{fixed(0, decimals)}</span>')
    kind = "gain" if shown > 0 else "fall"
    return SafeString(f'<span class="{kind}">{signed(value, decimals)}</span>')


@register.filter
def percent(chance: float, decimals: int = 0) -> str:
    """Never 0% or 100% for what is merely unlikely or likely."""
    smallest = 10**-decimals
    if 0 < chance * 100 < smallest / 2:
        return f"<{smallest:g}%"
    if 0 < (1 - chance) * 100 < smallest / 2:
        return f">{100 - smallest:g}%"
    return f"{chance * 100:.{decimals}f}%"


@register.filter
def plain(value: float) -> str:
    """A number as it was typed: 11, not 11.0."""
    return f"{value:.12g}"


@register.filter
def whole_scores(sentence: str) -> SafeString:
    """A browser would otherwise end a line at a score's dash."""
    escaped = conditional_escape(sentence)
    return SafeString(SCORE.sub(r'<span class="nowrap">\g<0></span>', escaped))


@register.filter
def form(outcomes: list[str] | list[int]) -> SafeString:
    """Recent results as letters, W, D and L, or as places."""
    return _form(tuple(outcomes))


@lru_cache(maxsize=5000)
def _form(outcomes: tuple[str | int, ...]) -> SafeString:
    classes_and_letters = []
    for outcome in outcomes:
        if isinstance(outcome, str):
            classes_and_letters.append((outcome, outcome[0].upper()))
        else:
            classes_and_letters.append(("win" if outcome == 1 else "place", str(outcome)))
    letters = format_html_join("", '<i class="{}">{}</i>', classes_and_letters)
    return format_html('<span class="form">{}</span>', letters)


@register.filter
def precise(value: float, system: System) -> str:
    """A rating to as many decimals as a change has, so that the sum adds up."""
    return fixed(value, system.decimals + 1)
