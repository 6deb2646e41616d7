"""Recent weeks' opponents, partners, colours and rests, for choosing who plays next."""

import datetime as dt
from collections.abc import Mapping

from leagues.competitions.rules.memory import Memory
from leagues.core import log
from leagues.core.endings import Ending
from leagues.core.results import Ref
from leagues.models import Board, Competition, EntrantPlayer, Fixture, League, Match
from ratings.engine import moments

REMEMBERED = dt.timedelta(weeks=8)
MOST_MATCHES = 1500
MOST_EVENINGS = 60


def remember_matches(
    memory: Memory, league: League, board: Board, known_as: Mapping[Ref, int], is_tonight: bool
) -> None:
    """Of the players who are `known_as` some number. `is_tonight` takes today's for tonight's."""
    today = league.today()
    matches = Match.objects.on_board(board).exclude(ending=Ending.WALKOVER)
    recent = matches.filter(moment__gte=moments.start_of(today - REMEMBERED))
    latest = list(recent.newest_first().values_list("id", "date")[:MOST_MATCHES])
    players = log.players_by_side([pk for pk, _ in latest])
    for pk, day in reversed(latest):
        # Anyone else gets a number that is nobody's, since it matters who went first against them.
        sides = [tuple(known_as.get(player, -player) for player in side) for side in players[pk]]
        memory.add_earlier(sides, freshness=1 - (today - day) / REMEMBERED)
        if is_tonight and day == today:
            memory.add_tonight(sides, memory.round + 1)


def remember_rests(memory: Memory, evening: Competition, known_as: Mapping[Ref, int]) -> None:
    """In earlier evenings. A round that was paired and never played was no rest."""
    league = evening.league
    recent = league.competitions.evenings().filter(started_on__gte=league.today() - REMEMBERED)
    earlier = recent.exclude(pk=evening.pk).values("id")[:MOST_EVENINGS]
    fixtures = Fixture.objects.filter(competition__in=earlier, match__void=False)
    played = set(fixtures.values_list("competition", "round").order_by().distinct())
    seats = EntrantPlayer.objects.filter(entrant__competition__in=earlier, player__in=known_as)
    rows = seats.values_list("player", "entrant__competition", "entrant__byes")
    for player, its_evening, rests in rows:
        for round_number in rests:
            if (its_evening, int(round_number)) in played:
                memory.rests_lately[known_as[player]] += 1
