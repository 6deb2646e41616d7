"""Follows a site's links, and notes where each one stands and where it lands.

Boards, opponents, pages and filters multiply into thousands of addresses. So every link to a path
that is new is opened, but of the links that only vary a known path's query, one of each sort is.
A link to an address that is open already is always kept.
"""

from collections import deque
from dataclasses import dataclass
from functools import cache
from urllib.parse import parse_qs, urldefrag, urljoin, urlsplit

from bs4 import Tag
from django.urls import Resolver404, resolve

from tests.browsing import Page, words

MOST_PAGES = 2000


@cache
def kind_of(path):
    """The name of a path's route, such as "player" or "admin:index"."""
    try:
        return resolve(path).view_name
    except Resolver404:
        return "unknown"


def query_of(url):
    return {name: values[-1] for name, values in parse_qs(urlsplit(url).query).items()}


@dataclass
class Link:
    source: Page
    anchor: Tag
    target: Page | None = None

    def __post_init__(self):
        self.text = words(self.anchor)
        self.url, self.fragment = urldefrag(urljoin(self.source.url, self.anchor["href"]))
        self.path = urlsplit(self.url).path

    def __str__(self):
        landed = f"{self.target.url} ({self.target.status})"
        return f"{self.text!r} on {self.source.url} leads to {landed}"

    def stands_in(self, selector):
        return self.anchor.css.closest(selector) is not None

    @property
    def sort(self):
        """Links of a sort come from one spot in one template, and add the same parameters."""
        spot = tuple(parent.name for parent in self.anchor.parents)
        added = frozenset(query_of(self.url).keys() - query_of(self.source.url).keys())
        return kind_of(self.source.path), spot, kind_of(self.path), added


def crawl(browser, first_pages, variant_of):
    """The links that were followed, each with its target.

    Pages for which `variant_of` gives different answers each have every sort of link opened.
    """
    opened = {page.url: page for page in first_pages}
    waiting = deque(first_pages)
    paths = {page.path for page in first_pages}
    sorts = set()
    links = []
    while waiting:
        page = waiting.popleft()
        variant = variant_of(page)
        for link in _links_within_the_site(page):
            links.append(link)
            sort = variant, link.sort
            if link.url not in opened and (link.path not in paths or sort not in sorts):
                opened[link.url] = browser.open(link.url)
                if opened[link.url].status == 200:
                    waiting.append(opened[link.url])
            paths.add(link.path)
            sorts.add(sort)
        assert len(opened) < MOST_PAGES, "the links lead on without end"

    for link in links:
        link.target = opened.get(link.url)
    return [link for link in links if link.target]


def _links_within_the_site(page):
    for anchor in page.html.find_all("a", href=True):
        link = Link(page, anchor)
        address = urlsplit(link.url)
        if address.scheme in ("", "http") and address.netloc in ("", "testserver"):
            yield link
