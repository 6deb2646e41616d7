"""A league's players, read once and remembered until one of them changes.

Every write gives a player a new random stamp, so the stamps' sum tells whether a copy still holds,
whatever has happened: in another process, in a transaction that is open, or by a restore.
"""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

from leagues.core.names import alphabetical, loose_key, name_key, turned_round
from leagues.core.public_names import NamedPlayer, public_names
from leagues.core.tags import Tags
from leagues.models import League
from ratings.database import fetch_all
from ratings.memo import Memo
from ratings.systems.base import PlayerSeed

MOST_PLAYERS = 15_000  # in each process


class StoredPlayer(NamedTuple):
    id: int
    stamp: int
    name: str
    key: str
    public_name: str
    anonymised: bool
    merged_into: int | None
    is_guest: bool
    archived: bool
    tags: str
    starting_rating: float | None
    birth_year: int | None
    earlier_games: int
    reached_2400: bool


class Member(NamedTuple):
    """As a table needs them."""

    name: str
    has_left: bool
    tags: str
    merged_into: int | None


class PlayerChoice(NamedTuple):
    id: int
    name: str


class Reading(NamedTuple):
    """All that a roster depends on besides its players."""

    league_id: int
    is_for_public: bool
    shortens_names: bool
    starting_rating: float


class Roster:
    """With names as one kind of reader may see them. Threads share it, so none may change it."""

    def __init__(self, reading: Reading, players: list[StoredPlayer]) -> None:
        self.reading = reading
        self.players = players
        self.fingerprint = len(players), sum(player.stamp for player in players)

    @cached_property
    def current(self) -> list[StoredPlayer]:
        return [player for player in self.players if not player.merged_into]

    def is_current(self, player: int) -> bool:
        return player in self.names and player not in self.kept

    @cached_property
    def kept(self) -> dict[int, int]:
        """For each merged duplicate, the player who has their matches now."""
        merged_into = {each.id: each.merged_into for each in self.players if each.merged_into}
        kept = {}
        for duplicate, player in merged_into.items():
            while player in merged_into:
                player = merged_into[player]
            kept[duplicate] = player
        return kept

    @cached_property
    def hides_any(self) -> bool:
        has_public_names = any(player.public_name for player in self.players)
        return self.reading.is_for_public and (self.reading.shortens_names or has_public_names)

    @cached_property
    def in_public(self) -> dict[int, str]:
        named = []
        for player in self.current:
            named.append(NamedPlayer(player.id, player.name, player.public_name, player.anonymised))
        shown = public_names(named, self.reading.shortens_names)
        return shown | {duplicate: shown[kept] for duplicate, kept in self.kept.items()}

    @cached_property
    def names(self) -> dict[int, str]:
        if self.hides_any:
            return {player.id: self.in_public[player.id] for player in self.players}
        return {player.id: player.name for player in self.players}

    @cached_property
    def by_key(self) -> dict[str, int]:
        if self.hides_any:
            ids = {name_key(name): player for player, name in self.in_public.items()}
        else:
            ids = {player.key: player.id for player in self.players}
        return {key: self.kept.get(player, player) for key, player in ids.items()}

    @cached_property
    def by_other_names(self) -> dict[str, int]:
        """Public names, and names turned round."""
        ids = {}
        for player in sorted(self.current, key=lambda player: player.key):
            ids.update(dict.fromkeys(turned_round(player.key), player.id))
            ids[name_key(self.in_public[player.id])] = player.id
        return ids

    @cached_property
    def by_any_name(self) -> dict[str, int]:
        return self.by_key if self.reading.is_for_public else self.by_other_names | self.by_key

    @cached_property
    def choices(self) -> list[PlayerChoice]:
        """Not in the order of the full names, which would hint at them."""
        choices = [PlayerChoice(player.id, self.names[player.id]) for player in self.current]
        return sorted(choices, key=lambda player: alphabetical(player.name))

    @cached_property
    def staying(self) -> dict[int, PlayerChoice]:
        """Of `choices`, those who have not left."""
        return {player.id: player for player in self.choices if player.id not in self.leavers}

    @cached_property
    def loose_names(self) -> dict[int, str]:
        """For searching, in the order of `choices`."""
        return {player.id: loose_key(player.name) for player in self.choices}

    def containing(self, typed: str) -> list[int]:
        wanted = loose_key(typed)
        return [player for player, name in self.loose_names.items() if wanted in name]

    @cached_property
    def _for_organisers(self) -> dict[int, str]:
        texts = {}
        for player in sorted(self.current, key=lambda player: alphabetical(player.name)):
            texts[player.id] = loose_key(f"{player.name} {self.in_public[player.id]} {player.tags}")
        return texts

    def search_as_organiser(self, typed: str) -> list[int]:
        """By name, public name or tag."""
        wanted = loose_key(typed)
        return [player for player, text in self._for_organisers.items() if wanted in text]

    @cached_property
    def members(self) -> dict[int, Member]:
        members = {}
        for player in self.players:
            # A preview of undoing a merge needs the duplicate, whose tags are not in use.
            tags = "" if player.merged_into else player.tags
            members[player.id] = Member(
                self.names[player.id], player.archived, tags, player.merged_into
            )
        return members

    @cached_property
    def ids_by_name(self) -> list[int]:
        return sorted(self.names, key=lambda player: alphabetical(self.names[player]))

    @cached_property
    def guests(self) -> frozenset[int]:
        return frozenset(player.id for player in self.players if player.is_guest)

    @cached_property
    def leavers(self) -> frozenset[int]:
        return frozenset(player.id for player in self.players if player.archived)

    @cached_property
    def tags(self) -> Tags:
        return Tags(player.tags for player in self.current)

    @cached_property
    def seeds(self) -> dict[int, PlayerSeed]:
        seeds = {}
        for player in self.players:
            has_details = player.birth_year or player.earlier_games or player.reached_2400
            if has_details or player.starting_rating is not None:
                seeds[player.id] = seed_of(player._asdict(), self.reading.starting_rating)
        return seeds


def seed_of(details: Mapping[str, Any], usual_rating: float) -> PlayerSeed:
    lead = 0.0
    if details.get("starting_rating") is not None:
        lead = details["starting_rating"] - usual_rating
    return PlayerSeed(
        lead=lead,
        birth_year=details.get("birth_year") or 0,
        earlier_games=details.get("earlier_games", 0),
        reached_2400=details.get("reached_2400", False),
    )


_rosters: Memo[Roster] = Memo(MOST_PLAYERS, lambda each: len(each.players) + 10)


def roster_of(league: League) -> Roster:
    reading = Reading(
        league.pk, league.is_for_public, league.shortens_names, league.starting_rating
    )
    roster: Roster | None = league.roster_read
    if roster and roster.reading == reading:
        return roster
    roster = _rosters.get(reading)
    if roster is None or roster.fingerprint != _fingerprint(league):
        rows = league.players.order_by("id").values_list(*StoredPlayer._fields)
        roster = Roster(reading, list(map(StoredPlayer._make, rows)))
        _rosters.keep(reading, roster)
    if league.is_only_read:
        league.roster_read = roster
    return roster


def _fingerprint(league: League) -> tuple[int, int]:
    query = "SELECT COUNT(*), SUM(stamp) FROM leagues_player WHERE league_id = %s"
    [(count, total)] = fetch_all(query, [league.pk])
    return count, total or 0
