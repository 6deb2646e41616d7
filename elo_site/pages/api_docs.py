"""docs/api.md as a page, with this site's own address in its examples."""

from functools import cache
from itertools import pairwise

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import escape
from django.utils.safestring import mark_safe
from django.utils.text import slugify
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt

from leagues.core.addresses import DEFAULT_URL, url_for_visitor


@require_safe
def api_docs(request: HttpRequest) -> HttpResponse:
    html = _as_html().replace(DEFAULT_URL, escape(url_for_visitor(request)))
    return render(request, "elo_site/api_docs.html", {"html": mark_safe(html)})


@cache
def _as_html() -> str:
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = markdown.parse(settings.API_DOCS.read_text(encoding="utf-8"))
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            token.attrSet("id", slugify(following.content))
    return str(markdown.renderer.render(tokens, markdown.options, {}))
