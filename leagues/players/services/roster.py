"""Add and change players."""

import datetime as dt
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from leagues.core import roster, statuses
from leagues.core.change import Actor, Change, changing, set_attributes
from leagues.core.dates import check_past_date
from leagues.core.errors import Refusal
from leagues.core.events import Event
from leagues.core.names import MAX_NAME, name_key, tidy
from leagues.models import Alias, League, Player
from leagues.models.league import MAX_PLAYERS

RATED_FIELDS = {"starting_rating", "birth_year", "earlier_games", "reached_2400"}


def add_players(league: League, actor: Actor, details: Sequence[Mapping[str, Any]]) -> list[Player]:
    with changing(league, actor) as change:
        players = create_players(change, details)
        for player in players:
            start = player.starting_rating
            after = {} if start is None else {"starting_rating": start}
            change.emit(Event.PLAYER_ADDED, player_id=player.pk, after=after)
        return players


def create_players(change: Change, details: Iterable[Mapping[str, Any]]) -> list[Player]:
    players = [Player(league=change.league, **each) for each in details]
    if not players:
        return []
    taken = set(roster.by_key(change.league))
    if len(taken) + len(players) > MAX_PLAYERS:
        raise Refusal(f"A league holds at most {MAX_PLAYERS:,} players.", code="too_many_players")
    for player in players:
        player.name, player.key = checked_name(player.name, taken)
        taken.add(player.key)
        if player.archived and not player.status_changes:  # they did play, at some time before
            player.status_changes = {"archived": [change.league.today().isoformat()]}
    return Player.objects.bulk_create(players, batch_size=500)


def checked_name(name: str, taken: set[str]) -> tuple[str, str]:
    """A tidy name and its key."""
    name = tidy(name)
    if not 0 < len(name) <= MAX_NAME:
        raise Refusal(f"A name has from 1 to {MAX_NAME} characters.", "name", code="name_length")
    if name_key(name) in taken:
        raise Refusal(
            f"There is already a player called {name}. Add a surname or an initial.",
            "name",
            code="name_taken",
        )
    return name, name_key(name)


def locked_player(change: Change, player: int) -> Player:
    found = change.league.players.current().filter(pk=player).first()
    if found is None:
        raise Refusal("That player has been merged or removed.", code="player_gone")
    return found


def edit_player(
    league: League, actor: Actor, player_id: int, since: dt.date | None = None, **details: Any
) -> None:
    """`since` dates a change of guest or leaver, or else the latest such change."""
    with changing(league, actor) as change:
        player = locked_player(change, player_id)
        name = details.pop("name", player.name)
        before, after = set_attributes(player, details)
        if name != player.name:
            before["alias"] = _remember_name(player)
            _rename(change, player, name)
            after["alias"] = _remember_name(player)
        changed_flags = [flag for flag in statuses.FLAGS if flag in after]
        if changed_flags:
            date_status_change(change, player, changed_flags, since)
        elif since:
            _redate_status(change, player, since)
        if since:
            after["since"] = since.isoformat()
        if not after:
            return
        player.save()
        rerated = bool(RATED_FIELDS & set(after)) and player.participations.exists()
        if rerated:
            change.touch_all()
        if "birth_year" in after:  # as personal as a name, so it stays out of the trail too
            del before["birth_year"], after["birth_year"]
            after["birth_year_changed"] = True
        change.emit(
            Event.PLAYER_CHANGED,
            player_id=player.pk,
            before=before,
            after=after,
            is_correction=rerated,
        )


def date_status_change(
    change: Change, player: Player, flags: Iterable[str], since: dt.date | None = None
) -> None:
    """Note the day from which flags that have just been changed count: by default, today."""
    day = _checked_day(change, since or change.league.today())
    for flag in flags:
        changed_on = player.status_changes.get(flag, [])
        player.status_changes[flag] = statuses.changed_from(day, changed_on)


def _redate_status(change: Change, player: Player, since: dt.date) -> None:
    day = _checked_day(change, since)
    set_now = [flag for flag in statuses.FLAGS if getattr(player, flag)]
    set_before = [flag for flag in statuses.FLAGS if player.status_changes.get(flag)]
    if not (set_now or set_before):
        raise Refusal(
            "Tick Guest or Has left, or leave this date empty.", "since", code="no_status_to_date"
        )
    for flag in set_now or set_before:
        changed_on = player.status_changes.get(flag, [])
        player.status_changes[flag] = statuses.last_change_moved_to(day, changed_on)


def _checked_day(change: Change, day: dt.date) -> dt.date:
    check_past_date(day, change.league.today(), "since")
    return day


def _remember_name(player: Player) -> int:
    """The audit trail points at an alias, so that erasing the player's aliases reaches it."""
    return Alias.objects.create(player=player, key=player.key, name=player.name).pk


def _rename(change: Change, player: Player, name: str) -> None:
    if player.anonymised:
        raise Refusal(
            "An anonymised player cannot be given a name again.", "name", code="player_anonymised"
        )
    was = player.name, player.key
    player.name, player.key = checked_name(name, names_taken_from(player))
    if twin := player.duplicates.filter(key=player.key).first():
        # The two swap names, by way of one that nobody can have.
        Player.objects.filter(pk=player.pk).update(key="")
        twin.name, twin.key = was
        twin.save()


def names_taken_from(player: Player) -> set[str]:
    others = player.league.players.exclude(pk=player.pk).exclude(merged_into=player)
    return set(others.values_list("key", flat=True))


def remove_player(league: League, actor: Actor, player_id: int) -> None:
    """Delete someone who was added by mistake. Anyone with a match is archived instead."""
    with changing(league, actor) as change:
        player = locked_player(change, player_id)
        if player.participations.exists() or player.duplicates.exists():
            raise Refusal(
                f"{player.name} has matches, so archive or merge them instead.",
                code="player_has_matches",
            )
        player.delete()
        change.emit(Event.PLAYER_REMOVED, player_id=player_id)
