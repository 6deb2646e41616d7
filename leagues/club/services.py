"""Change how a league looks, and what it says of itself."""

import hashlib
from typing import Any

from leagues.core.change import Actor, Change, changing, set_attributes
from leagues.core.colours import USUAL_COLOUR
from leagues.core.events import Event
from leagues.models import League, Logo

USUAL_LOOK = {"colour": USUAL_COLOUR, "about": "", "has_qr_on_tv": False}


def change_look(league: League, actor: Actor, logo: bytes | None = None, **values: Any) -> None:
    """`logo` comes from `pictures.as_logo`, or is empty to remove the one that is there."""
    with changing(league, actor) as change:
        before, after = set_attributes(change.league, values)
        if "about" in after:  # which may name people, as no event does
            del before["about"], after["about"]
            after["about_changed"] = True
        if logo is not None and _put_logo(change, logo):
            after["logo_changed"] = True
        if after:
            change.emit(Event.LOOK_CHANGED, before=before, after=after)


def _put_logo(change: Change, png: bytes) -> bool:
    """Returns whether that changed anything."""
    league = change.league
    digest = hashlib.sha256(png).hexdigest()[:16] if png else ""
    if digest == league.logo_digest:
        return False
    league.logo_digest = digest
    Logo.objects.filter(league=league).delete()
    if png:
        Logo.objects.create(league=league, png=png)
    return True


def fill_in_look(change: Change, look: dict[str, Any]) -> None:
    """From an export, where the league has nothing of its own."""
    league = change.league
    values = {}
    for name, usual in USUAL_LOOK.items():
        if getattr(league, name) == usual:
            values[name] = look[name]
    logo = None if league.logo_digest else look["logo"]
    change_look(league, change.actor, logo, **values)
