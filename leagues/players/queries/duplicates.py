"""Players who may be one person."""

from collections.abc import Container
from typing import NamedTuple

from django.db.models import Max

from leagues.core import log
from leagues.core.names import close_keys, loose_key
from leagues.models import Competition, Entrant, EntrantPlayer, League, Match, Participant, Player
from leagues.models.match import MatchQuerySet
from leagues.players.queries.mentions import with_duplicates
from leagues.standings.queries.previews import Preview, preview_of
from ratings.engine import LogItem, moments
from ratings.systems.base import RatedMatch

COMPARED = 600  # the newest players, each against everyone
EXAMINED = 50  # pairs, each of which takes a query
SUGGESTED = 10


def shared_matches(one: Player, other: Player) -> MatchQuerySet:
    theirs = Participant.objects.filter(player=other).values("match")
    both = Participant.objects.filter(player=one, match__in=theirs).values("match")
    return Match.objects.filter(pk__in=both).oldest_first()


def competition_with_both(one: Player, other: Player) -> Competition | None:
    """One in which they play for different entrants, under these names or earlier duplicates'."""
    seats = EntrantPlayer.objects.filter(player__in=with_duplicates(one))
    entrants = Entrant.objects.filter(players__player__in=with_duplicates(other))
    rivals = entrants.exclude(pk__in=seats.values("entrant"))
    theirs = one.league.competitions.filter(pk__in=seats.values("entrant__competition"))
    return theirs.filter(pk__in=rivals.values("competition")).first()


class MergeSuggestion(NamedTuple):
    duplicate: Player
    kept: Player  # the one in use more lately


def suggest_merges(league: League) -> list[MergeSuggestion]:
    """Close names that have never been in one match."""
    suggestions = []
    for pair in _close_pairs(league)[:EXAMINED]:
        if not shared_matches(*pair).exists():
            suggestions.append(MergeSuggestion(*sorted(pair, key=_last_seen)))
        if len(suggestions) == SUGGESTED:
            break
    return suggestions


def _close_pairs(league: League) -> list[tuple[Player, Player]]:
    """The closest first, and in each the newer player first."""
    players = list(league.players.current().filter(anonymised=False).order_by("id"))
    keys = [loose_key(player.name) for player in players]
    first_compared = max(len(players) - COMPARED, 0)
    pairs = []
    for newer in range(first_compared, len(players)):
        for older in close_keys(keys[newer], keys[:newer], most=2):
            pairs.append((-older.likeness, newer, older.position))
    return [(players[newer], players[older]) for _, newer, older in sorted(pairs)]


def _last_seen(player: Player) -> int:
    return player.participations.aggregate(last=Max("match__moment"))["last"] or 0


def preview_merge(
    league: League, giver: int, taker: int, matches: Container[int] | None = None
) -> Preview:
    """If one player's matches, or just some of them, went to another."""

    def merged(item: LogItem) -> LogItem:
        if not isinstance(item, RatedMatch):
            return item
        if matches is not None and item.id not in matches:
            return item
        sides = []
        for side in item.sides:
            sides.append([taker if player == giver else player for player in side])
        return item._replace(sides=sides)

    items = map(merged, log.items(league.overall_board()))
    return preview_of(league, items, moments.BEGINNING)
