"""Who can see a league, keep its score and run it."""

from django.db import IntegrityError, transaction

from leagues.models import Action, League
from leagues.models.league import new_secret
from leagues.results import Refusal
from leagues.services import links
from leagues.services.change import Actor, apply, changing


def set_visibility(league: League, actor: Actor, slug: str | None, closed: bool) -> None:
    with changing(league, actor, even_archived=True) as change:
        before = change.league.visibility
        apply(change.league, {"slug": slug, "closed": closed})
        taken = Refusal("Another league has that address.", "slug")
        if League.objects.filter(secret=slug or "").exists():
            raise taken
        try:
            with transaction.atomic():
                change.league.save()
        except IntegrityError:
            raise taken from None
        after = {"visibility": change.league.visibility, "plain address": slug}
        change.record(Action.ACCESS, before={"visibility": before}, after=after)


def replace_address(league: League, actor: Actor) -> None:
    with changing(league, actor, even_archived=True) as change:
        change.league.secret = new_secret()
        change.record(Action.ACCESS, after={"address": "replaced"})


def set_scorekeeper_link(league: League, actor: Actor, wanted: bool) -> None:
    """Either way, the link that there was stops working."""
    with changing(league, actor, even_archived=True) as change:
        change.league.scorekeeper_token = new_secret() if wanted else ""
        change.record(Action.ACCESS, after={"scorekeeper link": "new" if wanted else "revoked"})


def set_archived(league: League, actor: Actor, archived: bool) -> None:
    with changing(league, actor, even_archived=True) as change:
        before, after = apply(change.league, {"archived": archived})
        if after:
            change.record(Action.ACCESS, before=before, after=after)


def invite_organiser(league: League, actor: Actor) -> str:
    with changing(league, actor, even_archived=True) as change:
        change.record(Action.ACCESS, after={"invitation": "issued"})
        return links.issue(links.Kind.ORGANISER, league)


def remove_organiser(league: League, actor: Actor, user_id: int) -> None:
    with changing(league, actor, even_archived=True) as change:
        organisers = change.league.organisers
        if not (user := organisers.filter(pk=user_id).first()):
            return
        if organisers.count() == 1:
            raise Refusal("A league needs an organiser. Invite another first.")
        organisers.remove(user)
        change.league.invitations.all().delete()  # or they could come back by one of their own
        change.record(Action.ACCESS, after={"organiser removed": user.username})
