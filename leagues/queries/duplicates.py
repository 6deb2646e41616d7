"""Players who may be one person."""

from itertools import islice

from django.db.models import QuerySet
from rapidfuzz import fuzz, process

from leagues.models import League, Match, Participant, Player
from leagues.names import loose_key
from leagues.queries import roster

COMPARED = 600  # the newest players, each against everyone
SUGGESTED = 10


def shared_matches(one: Player, other: Player) -> QuerySet[Match]:
    theirs = Participant.objects.filter(player=other).values("match")
    both = Participant.objects.filter(player=one, match__in=theirs).values("match")
    return Match.objects.filter(pk__in=both).order_by("moment")


def suggestions(league: League) -> list[tuple[Player, Player]]:
    """Pairs of a newer and an older player with close names, who have never been in one match."""
    players = list(roster.current(league).filter(anonymised=False).order_by("id"))
    keys = [loose_key(player.name) for player in players]
    close = sorted(
        (-score, newer, older)
        for newer in range(max(len(players) - COMPARED, 0), len(players))
        for _, score, older in process.extract(
            keys[newer], keys[:newer], scorer=fuzz.token_set_ratio, score_cutoff=80, limit=2
        )
    )
    pairs = ((players[newer], players[older]) for _, newer, older in close[: 5 * SUGGESTED])
    return list(islice((pair for pair in pairs if not shared_matches(*pair).exists()), SUGGESTED))
