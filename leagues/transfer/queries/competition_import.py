"""What the competitions in a league's export mean for the league that it is offered to."""

from collections import Counter

from leagues.core.errors import Refusal
from leagues.core.results import Ref
from leagues.models import League
from leagues.transfer.queries.exports.competitions import exported_competitions
from leagues.transfer.queries.resolving import Resolver
from leagues.transfer.readers.competitions.layout import ExportedCompetition
from leagues.transfer.readers.competitions.packed import CompetitionList


def has_other_competitions(league: League, offered: CompetitionList) -> bool:
    """One that has been played on since the league took it is another."""
    if not offered:
        return False
    lacking = Counter(competition.fingerprint() for competition in offered)
    for values in exported_competitions(league):
        lacking[ExportedCompetition.model_validate(values).fingerprint()] -= 1
    return any(count > 0 for count in lacking.values())


def entered_players(competitions: CompetitionList, resolver: Resolver) -> dict[str, Ref]:
    """By the file's names. Two of those can mean one player here, who cannot enter twice."""
    players: dict[str, Ref] = {}
    for competition in competitions:
        names: dict[Ref, str] = {}
        for name in competition.player_names:
            player = players[name] = resolver.players[name]
            if names.setdefault(player, name) != name:
                raise Refusal(
                    f"{names[player]} and {name} would be one player here, "
                    f"and both are in {competition.name}.",
                    code="player_twice",
                )
    return players
