"""A league's and its players' marks, and what a chat says of it."""

from functools import lru_cache

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from leagues.core.access import Visit
from leagues.core.addresses import url_for_visitor
from leagues.core.names import initials_of
from leagues.core.wording import counted, stop_after
from leagues.models import League

HUES = 10  # in club.css

register = template.Library()
register.filter(initials_of)
register.filter(stop_after)


@register.filter
@lru_cache(maxsize=5000)  # a table has fifty
def monogram(name: str, player: int | str) -> SafeString:
    """The colour goes by their id, so a new name keeps it and a hidden one cannot be guessed."""
    hue = player % HUES if isinstance(player, int) else 0
    markup = '<span class="monogram hue-{}" data-initials="{}" aria-hidden="true"></span>'
    return format_html(markup, hue, initials_of(name))


@register.filter
def summary(league: League) -> str:
    """It names no player, since a chat keeps it after they are anonymised."""
    matches = counted(league.match_count, "match")
    return f"The leaderboard and results, with {matches} so far."


@register.simple_tag
def preview_picture(visit: Visit) -> str:
    return url_for_visitor(visit.request) + visit.league.icon_url(512)
