"""Who can see a league and keep its score."""

from django.db import IntegrityError, transaction

from leagues.core.change import Actor, changing, set_attributes
from leagues.core.errors import Refusal
from leagues.core.events import Event
from leagues.matches.services.reviews import stop_the_clocks
from leagues.models import League
from leagues.models.league import new_secret

STALE = "Someone else has changed that since you opened this page. Nothing was changed."


def set_visibility(league: League, actor: Actor, visibility: str, slug: str = "") -> None:
    """A league that stops being listed keeps its plain address, unless that is given as empty."""
    with changing(league, actor, even_archived=True) as change:
        league = change.league
        before = _visibility_values(league)
        league.listed = visibility == "listed"
        league.closed = visibility == "closed"
        if league.listed or league.slug:
            league.slug = slug or None
        after = _visibility_values(league)
        if after != before:
            _claim_slug(league)
            change.emit(Event.VISIBILITY_CHANGED, before=before, after=after)


def _visibility_values(league: League) -> dict[str, str | None]:
    return {"visibility": league.visibility, "slug": league.slug}


def _claim_slug(league: League) -> None:
    """It must be neither another league's slug nor any league's unlisted address."""
    taken = Refusal("Another league has that address.", "slug", code="address_taken")
    if League.objects.filter(secret=league.slug or "").exists():
        raise taken
    try:
        with transaction.atomic():
            league.save()
    except IntegrityError:
        raise taken from None


def replace_address(league: League, actor: Actor, shown: str | None = None) -> None:
    with changing(league, actor, even_archived=True) as change:
        _check_unchanged(change.league.secret, shown)
        change.league.secret = new_secret()
        change.emit(Event.ADDRESS_REPLACED)


def set_scorekeeper_link(
    league: League, actor: Actor, wanted: bool, shown: str | None = None
) -> None:
    """Either way, the link that there was stops working."""
    with changing(league, actor, even_archived=True) as change:
        _check_unchanged(change.league.scorekeeper_token, shown)
        if wanted:
            change.league.scorekeeper_token = new_secret()
            change.emit(Event.SCOREKEEPER_LINK_CREATED)
        else:
            change.league.scorekeeper_token = ""
            change.emit(Event.SCOREKEEPER_LINK_REVOKED)


def set_embed_address(league: League, actor: Actor, wanted: bool, shown: str | None = None) -> None:
    with changing(league, actor, even_archived=True) as change:
        _check_unchanged(change.league.embed_token, shown)
        if wanted:
            change.league.embed_token = new_secret()
            change.emit(Event.EMBED_CREATED)
        else:
            change.league.embed_token = ""
            change.emit(Event.EMBED_REVOKED)


def _check_unchanged(secret: str, shown: str | None) -> None:
    """`shown` is the secret as the page had it, so that an old page cannot end a newer one."""
    if shown not in (None, secret):
        raise Refusal(STALE, code="conflict")


def set_archived(league: League, actor: Actor, archived: bool) -> None:
    with changing(league, actor, even_archived=True) as change:
        if change.league.archived != archived:
            before, after = set_attributes(change.league, {"archived": archived})
            event = Event.LEAGUE_ARCHIVED if archived else Event.LEAGUE_REOPENED
            change.emit(event, before=before, after=after)
            stop_the_clocks(change)  # nobody can dispute a result in an archived league
