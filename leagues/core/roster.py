"""Players' names as the reader may see them, and finding players by those.

Whatever shows a name to someone who may not be an organiser takes it from here. With a league that
`is_for_public`, these neither give nor match a name that is hidden.
"""

from collections.abc import Collection, Iterable

from leagues.core.names import alphabetical, close_names, loose_key, name_key
from leagues.core.public_names import could_be_short_for, gives_away
from leagues.core.remembered_roster import PlayerChoice as PlayerChoice
from leagues.core.remembered_roster import roster_of
from leagues.core.tags import Tags
from leagues.models import Alias, League, Match, Participant, Player
from ratings.prepared import prepared

RECENT_MATCHES = 60


def names(league: League, players: Collection[int] | None = None) -> dict[int, str]:
    """By id, of some players or else of all."""
    of_all = roster_of(league).names
    if players is None:
        return of_all.copy()
    return {player: of_all[player] for player in sorted(of_all.keys() & players)}


def names_in_public(league: League) -> dict[int, str]:
    """By id, whoever is reading. A merged duplicate is called what the player who was kept is."""
    return roster_of(league).in_public.copy()


def kept_players(league: League) -> dict[int, int]:
    """For each merged duplicate, the player who has their matches now."""
    return roster_of(league).kept.copy()


def kept_player(player: Player) -> Player:
    """Themselves, or whoever they have been merged into."""
    while player.merged_into:
        player = player.merged_into
    return player


def selves(league: League, player: int) -> list[int]:
    """A player and every duplicate merged with them, the one who was kept first."""
    kept_by_duplicate = kept_players(league)
    kept = kept_by_duplicate.get(player, player)
    return [kept, *(each for each, its_kept in kept_by_duplicate.items() if its_kept == kept)]


def has_private_name(league: League, text: str) -> bool:
    return bool(with_private_names(league, [text]))


def with_private_names(league: League, texts: Collection[str]) -> set[str]:
    """The texts that have part of a name, or of a former name, that the public is not shown."""
    if not texts:
        return set()
    in_public = names_in_public(league)
    full_names = list(league.players.values_list("id", "name", "public_name", "merged_into"))
    hidden = set()
    for pk, _, public_name, kept in full_names:
        if not kept and (league.shortens_names or public_name):
            hidden.add(in_public[pk])
    if not hidden:
        return set()
    known_as = [(pk, name) for pk, name, _, _ in full_names]
    known_as += Alias.objects.filter(player__league=league).values_list("player", "key")
    private = [(name, in_public[pk]) for pk, name in known_as if in_public[pk] in hidden]
    return {text for text in texts if any(gives_away(text, *names) for names in private)}


def by_key(league: League, former_names: bool = False) -> dict[str, int]:
    """Player ids by name key. A merged duplicate's name leads to the player who was kept."""
    roster = roster_of(league)
    ids = {}
    if former_names and not roster.hides_any:
        aliases = Alias.objects.filter(player__league=league).order_by("id")
        for key, player in aliases.values_list("key", "player"):
            ids[key] = roster.kept.get(player, player)
    return ids | roster.by_key


def by_any_name(league: League, former_names: bool = False) -> dict[str, int]:
    """Also by public names, and with "Ana Silva" as "Silva, Ana" or the other way round."""
    if league.is_for_public or not former_names:
        return roster_of(league).by_any_name.copy()
    return roster_of(league).by_other_names | by_key(league, former_names)


def has_name(league: League, typed: str) -> bool:
    return name_key(typed) in roster_of(league).by_any_name


def by_names_like(
    league: League, typed: Iterable[str], former_names: bool = False
) -> dict[str, int]:
    """As `by_any_name`, but quick where each name is just as the roster has it."""
    ids = by_key(league, former_names)
    if all(name_key(name) in ids for name in typed):
        return ids
    return by_any_name(league, former_names)


def everyone(league: League) -> list[PlayerChoice]:
    """By name, leavers too."""
    return roster_of(league).choices.copy()


def tags(league: League, without: Player | None = None) -> Tags:
    players = league.players.current()
    if without:
        players = players.exclude(pk=without.pk)
    return Tags(players.exclude(tags="").values_list("tags", flat=True))


@prepared
def _latest_matches(league_id: int) -> Iterable[tuple[int]]:
    counting = Match.objects.filter(league=league_id).counting().newest_first()
    return counting.values_list("id")[:RECENT_MATCHES]


@prepared
def _seats_in(matches: list[int]) -> Iterable[tuple[int, int]]:
    return Participant.objects.filter(match__in=matches).values_list("player", "match")


def recent_first(league: League, beside: int | None = None) -> list[PlayerChoice]:
    """Players who can be picked for a match: those of the latest matches, then the rest.

    With `beside`, it goes by that player's matches alone.
    """
    if beside:
        latest = latest_entered_with(beside, RECENT_MATCHES)
    else:
        latest = [match for (match,) in _latest_matches(league.pk)]
    age_of_match = {match: age for age, match in enumerate(latest)}
    last_seen: dict[int, int] = {}
    for player, match in _seats_in(latest):
        last_seen[player] = min(age_of_match[match], last_seen.get(player, RECENT_MATCHES))

    others = roster_of(league).staying.copy()
    recent = [others.pop(player) for player in last_seen if player in others]
    recent.sort(key=lambda player: (last_seen[player.id], alphabetical(player.name)))
    return [*recent, *others.values()]


def latest_entered_with(player: int, most: int) -> list[int]:
    """The ids of their matches. The order of entry needs no look at a whole career.

    Fetch them by id alone: given the league too, SQLite would go through its whole log.
    """
    seats = Participant.objects.filter(player=player).order_by("-id")
    return list(seats.values_list("match", flat=True)[:most])


def find(league: League, players: list[PlayerChoice], typed: str) -> list[PlayerChoice]:
    """As `search`, but whoever goes by just that name comes first."""
    roster = roster_of(league)
    containing = set(roster.containing(typed))
    candidates = players
    if shortlist := [player for player in players if player.id in containing]:
        candidates = shortlist  # only without one does it look through everyone for slips
    best_first = search(candidates, typed)
    if named := roster.by_any_name.get(name_key(typed)):
        others = [player for player in best_first if player.id != named]
        return [player for player in players if player.id == named] + others
    return best_first


def likely_meant(typed: str, shown_names: Collection[str]) -> list[str]:
    """The names that it could be the full form of, or a slip for."""
    shortened = [name for name in shown_names if could_be_short_for(name, typed)]
    return list(dict.fromkeys(shortened + close_names(typed, shown_names)))


def search(players: list[PlayerChoice], typed: str) -> list[PlayerChoice]:
    """The same name, then names that start so, then words that do, then any part, then slips."""
    wanted = loose_key(typed)

    def distance(player: PlayerChoice) -> tuple[bool, ...]:
        key = loose_key(player.name)
        is_same_name = name_key(player.name) == name_key(typed)
        starts_a_later_word = f" {wanted}" in key
        return not is_same_name, key != wanted, not key.startswith(wanted), not starts_a_later_word

    containing = [player for player in players if wanted in loose_key(player.name)]
    if containing:
        return sorted(containing, key=distance)
    by_name = {player.name: player for player in players}
    return [by_name[name] for name in likely_meant(typed, by_name)]
