"""Players who may be one person."""

from collections import defaultdict
from collections.abc import Container
from typing import NamedTuple

from django.db.models import Exists, Max, OuterRef

from leagues.core import log
from leagues.core.names import close_keys, loose_key
from leagues.core.remembered_roster import roster_of
from leagues.models import Competition, Entrant, EntrantPlayer, League, Match, Participant, Player
from leagues.models.match import MatchQuerySet
from leagues.players.queries.mentions import with_duplicates
from leagues.standings.queries.previews import Preview, preview_of
from ratings.engine import LogItem, moments
from ratings.systems.base import RatedMatch

COMPARED = 600  # the newest players, each against all who share a trace of their name
TOO_COMMON = 50  # players with one trace, which then says nothing
SHORT_WORD = 6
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
    for pair in _close_pairs(league):
        if not _have_met(*pair):
            suggestions.append(MergeSuggestion(*sorted(pair, key=_last_seen)))
        if len(suggestions) == SUGGESTED:
            break
    return suggestions


def _close_pairs(league: League) -> list[tuple[Player, Player]]:
    """The closest first, and in each the newer player first."""
    players = [player for player in roster_of(league).current if not player.anonymised]
    keys = [loose_key(player.name) for player in players]
    first_compared = max(len(players) - COMPARED, 0)
    holders: dict[str, list[int]] = defaultdict(list)
    pairs = []
    for newer, key in enumerate(keys):
        alike = [holders[trace] for trace in _traces(key)]
        if newer >= first_compared:
            others = sorted(set().union(*(each for each in alike if len(each) < TOO_COMMON)))
            for close in close_keys(key, [keys[other] for other in others], most=2):
                pairs.append(
                    (-close.likeness, players[newer].id, players[others[close.position]].id)
                )
        for each in alike:
            each.append(newer)
    closest = sorted(pairs)[:EXAMINED]
    by_id = league.players.in_bulk({player for _, *pair in closest for player in pair})
    return [(by_id[newer], by_id[older]) for _, newer, older in closest]


def _traces(key: str) -> set[str]:
    """Two spellings of a name share some three letters, or a short word but for one letter."""
    letters = key.replace(" ", "")
    traces = {letters[start : start + 3] for start in range(len(letters) - 2)}
    for word in key.split():
        traces.add(word)
        if 2 < len(word) <= SHORT_WORD:
            traces.update(word[:gap] + word[gap + 1 :] for gap in range(len(word)))
    return traces


def _have_met(one: Player, other: Player) -> bool:
    """It stops at the first match, where `shared_matches` goes through two careers."""
    beside = Participant.objects.filter(match=OuterRef("match"), player=other)
    return one.participations.filter(Exists(beside)).exists()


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
