from django import template

register = template.Library()

# Each section's own page comes first, then the pages that lie under it.
SECTIONS = {
    "Players": ["roster", "edit_player", "merge", "anonymise"],
    "Import, export": ["import", "import_preview"],
    "Sharing": ["sharing", "delete_league"],
    "Seasons": ["manage_seasons", "edit_season", "remove_season"],
    "Boards": ["boards", "add_game", "edit_game", "turn_game"],
    "Settings": ["settings", "compare", "margin", "turn"],
    "Organisers": ["organisers"],
    "Audit trail": ["audit", "undo"],
}


@register.simple_tag
def manage_pages(here: str) -> list[tuple[str, str, bool]]:
    return [(pages[0], label, here in pages) for label, pages in SECTIONS.items()]
