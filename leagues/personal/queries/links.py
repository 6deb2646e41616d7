"""Who has a link of their own."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import F, Max, QuerySet

from leagues.core import roster
from leagues.core.events import Event
from leagues.core.remembered_roster import PlayerChoice, roster_of
from leagues.models import League, PlayerLink
from leagues.models.link import hashed


class LinkHolder(NamedTuple):
    player: PlayerChoice
    link: PlayerLink | None  # after a merge, the one that was used last
    was_revoked: bool


class LinkState(NamedTuple):
    id: int
    is_used: bool


@dataclass
class LinkHolders:
    """Players by id, so that only those on a page need be read whole."""

    players: list[int]  # by name
    names: Mapping[int, str]
    links: dict[int, LinkState]
    revoked: set[int]

    def without_a_link(self) -> list[int]:
        """Not those whose link was revoked."""
        left_out = self.revoked.union(self.links)
        return [player for player in self.players if player not in left_out]

    def with_an_unused_link(self) -> list[int]:
        """The oldest link first."""
        unused = {player for player, link in self.links.items() if not link.is_used}
        return sorted(unused.intersection(self.players), key=self._link_id)

    def listed(self, players: Collection[int]) -> list[LinkHolder]:
        link_ids = [self._link_id(player) for player in players if player in self.links]
        links_by_id = PlayerLink.objects.in_bulk(link_ids)
        holders = []
        for player in players:
            link = None
            if player in self.links:
                link = links_by_id.get(self._link_id(player))
            named = PlayerChoice(player, self.names[player])
            holders.append(LinkHolder(named, link, was_revoked=player in self.revoked))
        return holders

    def _link_id(self, player: int) -> int:
        return self.links[player].id


def links_of(league: League, player: int) -> QuerySet[PlayerLink]:
    """With those of the duplicates who were merged into them."""
    return PlayerLink.objects.filter(
        player__league=league, player__in=roster.selves(league, player)
    )


def newest_link(league: League) -> int:
    """A page carries this, so that it cannot end a link that was made after it was drawn."""
    newest = PlayerLink.objects.filter(player__league=league).aggregate(id=Max("id"))
    return newest["id"] or 0


def link_holders(league: League, search: str = "") -> LinkHolders:
    """Everyone who has not left. The search is of names, public names and tags."""
    everyone = roster_of(league)
    links = PlayerLink.objects.filter(player__league=league)
    latest_last = links.order_by(F("used_at").asc(nulls_first=True), "made_at")
    by_player = {}
    for pk, player, used_at in latest_last.values_list("id", "player", "used_at"):
        kept_player = everyone.kept.get(player, player)
        by_player[kept_player] = LinkState(pk, is_used=used_at is not None)
    revocations = league.audit.filter(event=Event.PLAYER_LINK_REVOKED)
    revoked = set(filter(None, revocations.values_list("player_id", flat=True)))
    matching = everyone.search_as_organiser(search)
    players = [player for player in matching if player not in everyone.leavers]
    return LinkHolders(players, everyone.names, by_player, revoked)


def find_link(code: str) -> PlayerLink | None:
    return PlayerLink.objects.filter(code_hash=hashed(code)).select_related("player").first()
