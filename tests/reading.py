"""Reads the parts that many of a league's pages share."""

RANKED = "#table > div table"


def rows_by_name(page, table=RANKED):
    """A leaderboard's rows, by the player's name."""
    element = page.html.select_one(table)
    names = [link.get_text() for link in element.select("tbody th a")]
    return dict(zip(names, page.rows(table), strict=True))


def ranks(page, table=RANKED):
    return [(row["#"], name) for name, row in rows_by_name(page, table).items()]


def listed_matches(page):
    """Each match of a list, such as "Ana +16.0 won Ben −16.0"."""
    return page.texts(".matches a")


def figures(page):
    """The labelled numbers at the head of a page."""
    return dict(zip(page.texts(".figures dt"), page.texts(".figures dd"), strict=True))
