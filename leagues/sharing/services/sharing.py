"""Who can see a league and keep its score."""

from django.db import IntegrityError, transaction

from leagues.core.change import Actor, changing, set_attributes
from leagues.core.errors import Refusal
from leagues.models import Action, League
from leagues.models.league import new_secret

STALE = "Someone else has changed that since you opened this page. Nothing was changed."


def set_visibility(league: League, actor: Actor, visibility: str, slug: str = "") -> None:
    """A league that stops being listed keeps its plain address, unless that is given as empty."""
    with changing(league, actor, even_archived=True) as change:
        league, before = change.league, _shown_as(change.league)
        league.listed, league.closed = visibility == "listed", visibility == "closed"
        if league.listed or league.slug:
            league.slug = slug or None
        if _shown_as(league) == before:
            return
        taken = Refusal("Another league has that address.", "slug")
        if League.objects.filter(secret=league.slug or "").exists():
            raise taken
        try:
            with transaction.atomic():
                league.save()
        except IntegrityError:
            raise taken from None
        change.record(Action.ACCESS, before=before, after=_shown_as(league))


def _shown_as(league: League) -> dict[str, str | None]:
    return {"visibility": league.visibility, "plain address": league.slug}


def replace_address(league: League, actor: Actor, shown: str | None = None) -> None:
    with changing(league, actor, even_archived=True) as change:
        _check_unchanged(change.league.secret, shown)
        change.league.secret = new_secret()
        change.record(Action.ACCESS, after={"address": "replaced"})


def set_scorekeeper_link(
    league: League, actor: Actor, wanted: bool, shown: str | None = None
) -> None:
    """Either way, the link that there was stops working."""
    with changing(league, actor, even_archived=True) as change:
        _check_unchanged(change.league.scorekeeper_token, shown)
        change.league.scorekeeper_token = new_secret() if wanted else ""
        change.record(Action.ACCESS, after={"scorekeeper link": "new" if wanted else "revoked"})


def set_embed_address(league: League, actor: Actor, wanted: bool, shown: str | None = None) -> None:
    with changing(league, actor, even_archived=True) as change:
        _check_unchanged(change.league.embed_token, shown)
        change.league.embed_token = new_secret() if wanted else ""
        change.record(Action.ACCESS, after={"embed code": "new" if wanted else "revoked"})


def _check_unchanged(secret: str, shown: str | None) -> None:
    """`shown` is the secret as the page had it, so that an old page cannot end a newer one."""
    if shown not in (None, secret):
        raise Refusal(STALE)


def set_archived(league: League, actor: Actor, archived: bool) -> None:
    with changing(league, actor, even_archived=True) as change:
        before, after = set_attributes(change.league, {"archived": archived})
        if after:
            change.record(Action.ACCESS, before=before, after=after)
