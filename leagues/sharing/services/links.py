"""One-time links: for the first owner, for invitations and for password resets."""

import datetime as dt
import secrets

from django.contrib.auth.models import Permission, User
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from leagues.core.change import Actor, changing
from leagues.core.errors import Refusal
from leagues.core.events import Event
from leagues.models import League, OneTimeLink
from leagues.models.link import hashed

Kind = OneTimeLink.Kind
LIFETIMES = {Kind.OWNER: 7, Kind.FOUNDER: 7, Kind.ORGANISER: 7, Kind.RESET: 1}  # in days


def issue(
    kind: Kind, league: League | None = None, user: User | None = None, meant_for: str = ""
) -> str:
    """The path of a new link. It cannot be shown again."""
    OneTimeLink.objects.filter(expires_at__lt=timezone.now()).delete()
    if user:
        cancel_resets(user)
    token = secrets.token_urlsafe(24)
    expires_at = timezone.now() + dt.timedelta(days=LIFETIMES[kind])
    OneTimeLink.objects.create(
        token_hash=hashed(token),
        kind=kind,
        league=league,
        user=user,
        meant_for=meant_for,
        expires_at=expires_at,
    )
    return reverse("link", args=[token])


def unexpired() -> QuerySet[OneTimeLink]:
    return OneTimeLink.objects.filter(expires_at__gt=timezone.now()).order_by("id")


def cancel(among: QuerySet[OneTimeLink], pk: int) -> None:
    deleted_count, _ = among.filter(pk=pk).delete()
    if not deleted_count:
        raise Refusal("That link has been used or cancelled already.", code="link_gone")


def cancel_resets(user: User) -> None:
    OneTimeLink.objects.filter(kind=Kind.RESET, user=user).delete()


def find(token: str) -> OneTimeLink | None:
    links = unexpired().filter(token_hash=hashed(token))
    if owner():
        links = links.exclude(kind=Kind.OWNER)
    return links.first()


def owner() -> User | None:
    return User.objects.filter(is_superuser=True).order_by("id").first()


def spend(link: OneTimeLink) -> None:
    """Call it in the transaction that saves the user and grants what the link offers."""
    spent = OneTimeLink.objects.filter(pk=link.pk)
    if link.kind == Kind.OWNER:  # every start printed one
        spent = OneTimeLink.objects.filter(kind=Kind.OWNER)
    deleted_count, _ = spent.delete()
    if not deleted_count:
        raise Refusal("This link has just been used.", code="link_gone")


def grant(link: OneTimeLink, user: User) -> None:
    if link.kind == Kind.OWNER:
        user.is_staff = True
        user.is_superuser = True
        user.save()
        user.leagues.add(*League.objects.filter(organisers=None))
    elif link.kind == Kind.FOUNDER:
        user.user_permissions.add(Permission.objects.get(codename="add_league"))
    elif link.league:
        with changing(link.league, Actor(user), even_archived=True) as change:
            link.league.organisers.add(user)
            change.emit(Event.ORGANISER_JOINED, after={"username": user.username})
