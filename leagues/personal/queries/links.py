"""Who has a link of their own."""

from typing import NamedTuple

from django.db.models import Max, QuerySet

from leagues.core import roster
from leagues.core.events import Event
from leagues.core.names import loose_key
from leagues.models import League, Player, PlayerLink
from leagues.models.link import hashed


class LinkHolder(NamedTuple):
    player: Player
    link: PlayerLink | None  # after a merge, the one that was used last
    was_revoked: bool


def links_of(league: League, player: int) -> QuerySet[PlayerLink]:
    """With those of the duplicates who were merged into them."""
    return PlayerLink.objects.filter(
        player__league=league, player__in=roster.selves(league, player)
    )


def newest_link(league: League) -> int:
    """A page carries this, so that it cannot end a link that was made after it was drawn."""
    newest = PlayerLink.objects.filter(player__league=league).aggregate(id=Max("id"))
    return newest["id"] or 0


def link_holders(league: League, search: str = "") -> list[LinkHolder]:
    """Everyone who has not left, by name. The search is of names and tags."""
    kept = roster.kept_players(league)
    links = PlayerLink.objects.filter(player__league=league)
    link_by_player = {}
    for link in sorted(links, key=lambda link: (bool(link.used_at), link.used_at or link.made_at)):
        link_by_player[kept.get(link.player_id, link.player_id)] = link
    revocations = league.audit.filter(event=Event.PLAYER_LINK_REVOKED)
    revoked = set(revocations.values_list("player_id", flat=True))
    wanted = loose_key(search)
    holders = []
    for player in league.players.current().filter(archived=False):
        if wanted in loose_key(f"{player.name} {player.tags}"):
            holders.append(LinkHolder(player, link_by_player.get(player.pk), player.pk in revoked))
    return holders


def find_link(code: str) -> PlayerLink | None:
    return PlayerLink.objects.filter(code_hash=hashed(code)).select_related("player").first()
