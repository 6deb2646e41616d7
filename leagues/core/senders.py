"""Who sent an entry without an account: a player, one phone, a token, or any scorekeeper."""

import re
from functools import cached_property
from typing import NamedTuple

from django.db.models import Q

from leagues.core import roster
from leagues.core.match_display import REMOVED_PLAYER
from leagues.models import AuditEntry, League, Via
from leagues.models.audit import WITHOUT_ACCOUNT

_KEY = re.compile(
    r"player-(?P<player>[0-9]{1,15})|phone-(?P<device>[0-9a-f]{1,32})"
    r"|token-(?P<token>[0-9]{1,15})|scorekeeper"
)
SHOWN_OF_A_DEVICE = 4  # characters of its id


class Sender(NamedTuple):
    """With none of these, it is everyone who has the scorekeeper link."""

    player_id: int | None = None
    device_id: str = ""
    token_id: int | None = None

    @classmethod
    def of(cls, entry: AuditEntry) -> "Sender | None":
        """Its player, or else its phone. None for an organiser's or a command's."""
        if entry.via not in WITHOUT_ACCOUNT:
            return None
        if entry.by_player:
            return cls(player_id=entry.by_player)
        return cls(device_id=entry.device_id)

    @classmethod
    def from_key(cls, key: str) -> "Sender | None":
        parts = _KEY.fullmatch(key)
        if parts is None:
            return None
        token_id = int(parts["token"] or 0) or None
        return cls(int(parts["player"] or 0) or None, parts["device"] or "", token_id)

    @property
    def key(self) -> str:
        """For an address."""
        if self.player_id:
            return f"player-{self.player_id}"
        if self.token_id:
            return f"token-{self.token_id}"
        return f"phone-{self.device_id}" if self.device_id else Via.SCOREKEEPER.value

    def name(self, names: "SenderNames") -> str:
        if self.player_id:
            return names.players.get(self.player_id, REMOVED_PLAYER)
        if self.token_id:
            return f"token “{names.tokens.get(self.token_id, '')}”"
        return f"phone {self.device_id[:SHOWN_OF_A_DEVICE]}" if self.device_id else "scorekeepers"

    def condition(self, league: League) -> Q:
        """On audit entries. A player's are also those of duplicates who were merged with them."""
        if self.token_id:
            return Q(by_token=self.token_id)
        if self.device_id:
            return Q(via__in=WITHOUT_ACCOUNT, device_id=self.device_id)
        if self.player_id is None:
            return Q(via=Via.SCOREKEEPER)
        return Q(via__in=WITHOUT_ACCOUNT, by_player__in=roster.selves(league, self.player_id))


class SenderNames:
    """Each kind is read only if it is needed."""

    def __init__(self, league: League) -> None:
        self.league = league

    @cached_property
    def players(self) -> dict[int, str]:
        return roster.names(self.league)

    @cached_property
    def tokens(self) -> dict[int, str]:
        return dict(self.league.tokens.values_list("id", "name"))
