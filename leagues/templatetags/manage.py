"""The menu of an organiser's pages, and what they all warn of."""

from typing import NamedTuple

from django import template

from leagues.core.access import Visit
from leagues.core.trust import Trust
from leagues.webhooks.queries.deliveries import webhooks_in_trouble

register = template.Library()
register.simple_tag(webhooks_in_trouble)


class Section(NamedTuple):
    """Its pages are given by the names of their URLs."""

    label: str
    task: str
    page: str
    subpages: tuple[str, ...] = ()


USUAL = [
    Section(
        "Players", "Add, rename or merge them", "roster", ("edit_player", "merge", "anonymise")
    ),
    Section(
        "Sharing",
        "Give out the link, print posters, and archive or delete the league",
        "sharing",
        ("delete_league",),
    ),
    Section("Import, export", "Bring in a spreadsheet, or save one", "import", ("import_preview",)),
    Section("Colour, logo and rules", "Make it the club’s own", "look"),
    Section(
        "Settings",
        "Change the name, sport or rating system",
        "settings",
        ("compare", "margin", "turn"),
    ),
    Section("Audit trail", "See who changed what, and undo it", "audit", ("undo", "sweep")),
]
# Each of these joins the usual ones once the league uses it.
OPTIONAL = [
    Section("Competitions", "Run a cup, boxes or a Swiss", "competitions", ("new_competition",)),
    Section("Seasons", "Start a fresh table", "manage_seasons", ("edit_season", "remove_season")),
    Section(
        "Boards",
        "Rate singles, doubles or each game apart",
        "boards",
        ("add_game", "edit_game", "turn_game"),
    ),
    Section(
        "Own links",
        "Let players log and confirm their results",
        "player_links",
        ("new_link", "link_cards"),
    ),
    Section("Webhooks", "Send results to Slack, Discord or Teams", "webhooks", ("webhook",)),
]
SELDOM = [
    Section("Organisers", "Invite someone to help", "organisers"),
    Section("API tokens", "Let a program read or write the league", "tokens"),
]


class Menu(NamedTuple):
    usual: list[Section]
    more: list[Section]

    @property
    def more_in_brief(self) -> str:
        return ", ".join(section.label for section in self.more[:2]) + "…"


@register.simple_tag
def side_menu(current_page: str) -> list[tuple[Section, bool]]:
    """The usual sections and the current one, each with whether it is that."""
    links = []
    for section in USUAL + OPTIONAL + SELDOM:
        is_here = current_page in (section.page, *section.subpages)
        if is_here or section in USUAL:
            links.append((section, is_here))
    return links


@register.simple_tag
def manage_menu(visit: Visit) -> Menu:
    league = visit.league
    has_links = league.trust != Trust.AT_ONCE or league.players.exclude(link=None).exists()
    is_used = {
        "competitions": league.competitions.named().exists(),
        "manage_seasons": league.seasons.exists(),
        "boards": len(visit.boards) > 1,
        "player_links": has_links,
        "webhooks": league.has_webhooks,
    }
    in_use = [section for section in OPTIONAL if is_used[section.page]]
    unused = [section for section in OPTIONAL if not is_used[section.page]]
    return Menu(USUAL + in_use, unused + SELDOM)
