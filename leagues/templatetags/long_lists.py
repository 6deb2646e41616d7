"""The few lists that run to hundreds of values are drawn by Jinja, which is much quicker.

    {% long_list "leagues/standings/_table.jinja" rows=page %}

Such a template sees `visit` and `system`, and whatever it is given.
"""

import re
from functools import cache
from typing import Any

from django import template
from django.conf import settings
from django.template import engines
from django.utils.safestring import SafeString
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from leagues.core.match_display import formatted_date
from leagues.templatetags.club import monogram
from ratings.templatetags import numbers

register = template.Library()

_INDENTS = re.compile(r"\n *(?=<)")


def _spaceless(html: str) -> SafeString:
    """Django's own takes as long as drawing the rows."""
    return SafeString(_INDENTS.sub("", html))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(engines["django"].dirs),
        autoescape=True,
        auto_reload=settings.DEBUG,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= numbers.register.filters
    environment.filters |= {"date": formatted_date, "spaceless": _spaceless, "monogram": monogram}
    return environment


@register.simple_tag(takes_context=True)
def long_list(context: template.Context, name: str, **values: Any) -> SafeString:
    shared = {"visit": context["visit"], "system": context["system"]}
    return SafeString(_environment().get_template(name).render(shared | values))
