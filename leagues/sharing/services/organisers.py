"""Invite and remove organisers."""

from leagues.core.change import Actor, changing
from leagues.core.errors import Refusal
from leagues.core.events import Event
from leagues.models import League
from leagues.sharing.services import links


def invite_organiser(league: League, actor: Actor, meant_for: str = "") -> str:
    with changing(league, actor, even_archived=True) as change:
        change.emit(Event.INVITATION_ISSUED)
        return links.issue(links.Kind.ORGANISER, league, meant_for=meant_for)


def cancel_invitation(league: League, actor: Actor, pk: int) -> None:
    with changing(league, actor, even_archived=True) as change:
        links.cancel(change.league.invitations.all(), pk)
        change.emit(Event.INVITATION_CANCELLED)


def remove_organiser(league: League, actor: Actor, user_id: int) -> None:
    with changing(league, actor, even_archived=True) as change:
        organisers = change.league.organisers
        user = organisers.filter(pk=user_id).first()
        if user is None:
            return
        if organisers.count() == 1:
            raise Refusal(
                "A league needs an organiser. Invite another first.", code="last_organiser"
            )
        organisers.remove(user)
        change.league.invitations.all().delete()  # or they could come back by one of their own
        change.emit(Event.ORGANISER_REMOVED, before={"username": user.username})
