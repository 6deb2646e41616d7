"""The menu of an organiser's pages, and what they all warn of."""

from typing import NamedTuple

from django import template

from leagues.webhooks.queries.deliveries import webhooks_in_trouble

register = template.Library()
register.simple_tag(webhooks_in_trouble)


class Section(NamedTuple):
    """Its pages are given by the names of their URLs."""

    label: str
    page: str
    subpages: tuple[str, ...] = ()


class MenuLink(NamedTuple):
    page: str
    label: str
    is_here: bool


SECTIONS = [
    Section("Players", "roster", ("edit_player", "merge", "anonymise")),
    Section("Competitions", "competitions", ("new_competition",)),
    Section("Import, export", "import", ("import_preview",)),
    Section(
        "Sharing",
        "sharing",
        (
            "delete_league",
            "player_links",
            "new_link",
            "link_cards",
            "tokens",
            "webhooks",
            "webhook",
        ),
    ),
    Section("Seasons", "manage_seasons", ("edit_season", "remove_season")),
    Section("Boards", "boards", ("add_game", "edit_game", "turn_game")),
    Section("Settings", "settings", ("compare", "margin", "turn")),
    Section("Organisers", "organisers"),
    Section("Audit trail", "audit", ("undo", "sweep")),
]


@register.simple_tag
def manage_pages(current_page: str) -> list[MenuLink]:
    links = []
    for section in SECTIONS:
        is_here = current_page == section.page or current_page in section.subpages
        links.append(MenuLink(section.page, section.label, is_here))
    return links
