from typing import Any

from leagues.core.colours import USUAL_COLOUR
from leagues.models import League


def lacked_by(league: League, look: dict[str, Any] | None) -> dict[str, Any]:
    """The parts of an export's look for which the league has nothing of its own."""
    if look is None:
        return {}
    lacked = {}
    if not league.has_own_colour and look["colour"] != USUAL_COLOUR:
        lacked["colour"] = look["colour"]
    if not league.about and look["about"]:
        lacked["about"] = look["about"]
    if not league.logo_digest and look["logo"]:
        lacked["logo"] = look["logo"]
    return lacked
