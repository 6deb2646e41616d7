"""Reading and playing a competition through its pages."""

from urllib.parse import urljoin

from tests.browsing import only, words


def to_play(page):
    return [
        link["aria-label"].removeprefix("Log ") for link in page.html.select(".fixtures .button")
    ]


def open_form(page, meeting):
    link = only(page.html.select(f'[aria-label="Log {meeting}"]'), f"ways to log {meeting}")
    return page.browser.open(urljoin(page.url, link["href"]))


def win(page, *meetings, **fields):
    """The first side wins each, unless the fields say otherwise. Gives the page that follows."""
    for meeting in meetings:
        page = open_form(page, meeting).press("Save", {"winner": "0"} | fields)
    return page


def open_fixture(page, meeting):
    first, second = meeting.split(" v ")
    found = set()
    for link in page.html.select("a[href*='/fixtures/']"):
        if [words(name) for name in link.select(".match-side bdi")] == [first, second]:
            found.add(link["href"])
    return page.browser.open(only(sorted(found), f"fixtures {meeting}"))


def points(page):
    rows = page.html.select(".points-table tbody tr")
    return {words(row.bdi): words(row.select_one(".rating")) for row in rows}


def podium(page):
    return page.texts("[aria-label='Final places'] tr")


def match_page(page, sentence):
    """That of the newest match in which the first beat the second."""
    winner, loser = sentence.split(" beat ")
    for link in page.follow("Matches").html.select(".matches a"):
        if [words(name) for name in link.select(".match-side bdi")] == [winner, loser]:
            return page.browser.open(link["href"])
    raise AssertionError(f"no match in which {sentence}")
