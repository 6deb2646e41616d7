"""How a player has done with and against each other player."""

from collections.abc import Mapping
from operator import attrgetter
from typing import NamedTuple

from leagues.core.match_display import displays_by_id
from leagues.core.names import alphabetical
from leagues.models import League
from leagues.players.queries.careers import Career
from leagues.standings.queries.news import WinAgainstOdds
from ratings.engine import RatingSnapshot, Tally

RECENT_MATCHES = 200  # of a player's, unless all are asked for; it keeps the page's cost flat
BEST_PARTNERS = 5
# One upset does not make a bogey opponent.
BOGEY_MATCHES = 3
BOGEY_SHORTFALL = 1.5


class Rivalries(NamedTuple):
    opponents: list[Tally]  # the most played first
    partners: list[Tally]  # the furthest above expectation first
    bogey: str  # an opponent's name, if they have one
    best_wins: list[WinAgainstOdds]


def recent_window(last: RatingSnapshot) -> int | None:
    """How many of a player's latest matches their rivalries come from, if not all."""
    return RECENT_MATCHES if last.state.games > RECENT_MATCHES else None


def player_rivalries(league: League, career: Career, names: Mapping[int, str]) -> Rivalries:
    by_name = sorted(career.tallies, key=lambda tally: alphabetical(names[tally.other]))
    opponents = [tally for tally in by_name if not tally.together]
    opponents.sort(key=attrgetter("games"), reverse=True)
    partners = [tally for tally in by_name if tally.together]
    partners.sort(key=attrgetter("surprise"), reverse=True)

    wins = career.best_wins
    displays = displays_by_id(league, None, [win.match for win in wins], names)
    best_wins = [WinAgainstOdds(win.chance, displays[win.match]) for win in wins]
    return Rivalries(opponents, partners[:BEST_PARTNERS], _bogey(opponents, names), best_wins)


def _bogey(opponents: list[Tally], names: Mapping[int, str]) -> str:
    """Whom the player has scored furthest below expectation against."""
    troubling = []
    for tally in opponents:
        if tally.games >= BOGEY_MATCHES and tally.surprise <= -BOGEY_SHORTFALL:
            troubling.append(tally)
    if not troubling:
        return ""
    return names[min(troubling, key=attrgetter("surprise")).other]
