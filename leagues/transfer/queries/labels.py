"""The tags and public names that a file gives to players whom the league has already.

A file only adds: it takes no tag away, and replaces no public name.
"""

from dataclasses import dataclass, field

from leagues.core.tags import SEPARATOR, has_tag, read_tags
from leagues.models import League, Player
from leagues.transfer.queries.resolving import Resolver
from leagues.transfer.readers.parse_result import ParseResult


@dataclass
class Labels:
    """By player."""

    tags: dict[int, str] = field(default_factory=dict)  # those to add, written as they are stored
    public_names: dict[int, str] = field(default_factory=dict)
    kept_public_names: list[int] = field(default_factory=list)  # though the file has another

    @property
    def players(self) -> set[int]:
        return {*self.tags, *self.public_names}


def labels_for(league: League, parsed: ParseResult, resolver: Resolver) -> Labels:
    labels = Labels()
    if not parsed.roster:
        return labels
    players = league.players.current().filter(anonymised=False).in_bulk()
    for spelling, details in parsed.roster.items():
        player = players.get(resolver.players[spelling])
        if player is None:
            continue
        if new_tags := _new_tags(player, details.get("tags", "")):
            labels.tags[player.pk] = new_tags
        public_name = details.get("public_name", "")
        if public_name and not player.public_name:
            labels.public_names[player.pk] = public_name
        elif public_name and public_name != player.public_name:
            labels.kept_public_names.append(player.pk)
    return labels


def _new_tags(player: Player, written: str) -> str:
    """Raises a Refusal if the player would have too many."""
    all_tags = read_tags(player.tags + SEPARATOR + written)
    return SEPARATOR.join(tag for tag in all_tags if not has_tag(player.tags, tag))
