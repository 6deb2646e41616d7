"""Comparing a league's export with one that an earlier version made."""

import json


def fields_known_to(fixture, export):
    """The export without its version, or the fields that were added after the fixture's."""
    league, earlier = json.loads(export), json.loads(fixture.read_text())
    del league["version"]
    if "competitions" not in earlier and not league.get("competitions"):
        league.pop("competitions", None)
    if "look" not in earlier:
        league.pop("look", None)
    league["settings"] = {name: league["settings"][name] for name in earlier["settings"]}
    for section in "players", "boards", "seasons", "matches":
        known = set().union(*earlier[section])
        for row in league[section]:
            for added in row.keys() - known:
                del row[added]
    return league
