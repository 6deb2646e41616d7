"""Players who may be one person."""

from itertools import islice

from django.db.models import Max

from leagues.core import log
from leagues.core.names import close_keys, loose_key
from leagues.models import League, Match, Participant, Player
from leagues.models.match import MatchQuerySet
from leagues.standings.queries.previews import Preview, preview_of
from ratings.engine import LogItem, moments
from ratings.systems.base import RatedMatch

COMPARED = 600  # the newest players, each against everyone
SUGGESTED = 10


def shared_matches(one: Player, other: Player) -> MatchQuerySet:
    theirs = Participant.objects.filter(player=other).values("match")
    both = Participant.objects.filter(player=one, match__in=theirs).values("match")
    return Match.objects.filter(pk__in=both).oldest_first()


def suggest_merges(league: League) -> list[tuple[Player, Player]]:
    """Close names that have never been in one match, the one in use more lately second."""
    players = list(league.players.current().filter(anonymised=False).order_by("id"))
    keys = [loose_key(player.name) for player in players]
    close = sorted(
        (-score, newer, older)
        for newer in range(max(len(players) - COMPARED, 0), len(players))
        for score, older in close_keys(keys[newer], keys[:newer], most=2)
    )
    pairs = ((players[newer], players[older]) for _, newer, older in close[: 5 * SUGGESTED])
    apart = islice((pair for pair in pairs if not shared_matches(*pair).exists()), SUGGESTED)
    return [
        (one, other) if _last_seen(one) <= _last_seen(other) else (other, one)
        for one, other in apart
    ]


def _last_seen(player: Player) -> int:
    return player.participations.aggregate(last=Max("match__moment"))["last"] or 0


def preview_merge(league: League, duplicate: int, kept: int) -> Preview:
    def merged(item: LogItem) -> LogItem:
        if not isinstance(item, RatedMatch):
            return item
        return item._replace(sides=[[kept if p == duplicate else p for p in s] for s in item.sides])

    board = league.overall_board()
    items = map(merged, log.items(board))
    return preview_of(league, items, moments.BEGINNING)
