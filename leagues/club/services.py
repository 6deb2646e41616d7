"""Change how a league looks, and what it says of itself."""

import hashlib
from typing import TypedDict, Unpack

from leagues.core.change import Actor, Change, changing, set_attributes
from leagues.core.events import Event
from leagues.models import League, Logo

NO_LOGO = b""


class Look(TypedDict, total=False):
    colour: str
    about: str
    has_qr_on_tv: bool
    logo: bytes  # from `pictures.as_logo`, or `NO_LOGO`


def change_look(league: League, actor: Actor, **look: Unpack[Look]) -> None:
    logo = look.pop("logo", None)
    with changing(league, actor) as change:
        before, after = set_attributes(change.league, look)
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
