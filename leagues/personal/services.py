"""Make, use and revoke players' links, and keep the contact that a player shares."""

import secrets
from collections.abc import Collection

from django.db.models import QuerySet
from django.utils import timezone

from leagues.core import roster
from leagues.core.change import Actor, changing
from leagues.core.errors import Refusal
from leagues.core.events import Event
from leagues.matches.services.scorekeeping import check_limits
from leagues.models import League, Player, PlayerLink
from leagues.models.link import hashed
from leagues.personal.queries.links import find_link, links_of
from leagues.players.services.roster import edit_player

CODE_BYTES = 16
STALE = (
    "Nothing was changed, as links have been made in the meantime, and still work. "
    "They are shown only once. If you did not keep them, make new ones below."
)


def issue_links(
    league: League, actor: Actor, players: Collection[int], newest_shown: int | None = None
) -> dict[Player, str]:
    """Any link that they had stops working. Returns the codes, which are never known again."""
    with changing(league, actor, even_archived=True) as change:
        wanted = list(change.league.players.current().filter(pk__in=players, archived=False))
        if len(wanted) < len(players):
            raise Refusal("That player has left, or has been merged.", code="player_gone")
        kept_players = roster.kept_players(change.league)
        duplicates = [duplicate for duplicate, kept in kept_players.items() if kept in players]
        old_links = PlayerLink.objects.filter(player__in=[*players, *duplicates])
        _delete_links(old_links, newest_shown)
        codes = {player: secrets.token_hex(CODE_BYTES) for player in wanted}
        for player, code in codes.items():
            PlayerLink.objects.create(player=player, code_hash=hashed(code))
            change.emit(Event.PLAYER_LINK_CREATED, player_id=player.pk)
        return codes


def revoke_link(league: League, actor: Actor, player: int, newest_shown: int | None = None) -> None:
    with changing(league, actor, even_archived=True) as change:
        if _delete_links(links_of(change.league, player), newest_shown):
            change.emit(Event.PLAYER_LINK_REVOKED, player_id=player)


def _delete_links(links: QuerySet[PlayerLink], newest_shown: int | None) -> int:
    """Returns how many. It refuses if any is newer than the page that asks."""
    if newest_shown is not None and links.filter(pk__gt=newest_shown).exists():
        raise Refusal(STALE, code="conflict")
    deleted_count, _ = links.delete()
    return deleted_count


def use_link(code: str) -> PlayerLink:
    link = find_link(code)
    if link is None:
        message = "That link is cut short, revoked or replaced. Ask an organiser for a new one."
        raise Refusal(message, "link", code="link_unknown")
    if roster.kept_player(link.player).archived:
        message = "That link’s player has left the league. An organiser can bring them back."
        raise Refusal(message, "link", code="player_archived")
    PlayerLink.objects.filter(pk=link.pk).update(used_at=timezone.now())
    return link


def share_contact(league: League, actor: Actor, contact: str) -> None:
    assert actor.player_id is not None
    with changing(league, actor) as change:
        check_limits(change, 1)
        edit_player(league, actor, actor.player_id, contact=contact)
