"""What the writers of PGN and of TRF share."""

from leagues.competitions.queries.loading import CompetitionState
from leagues.competitions.rules.fixtures import FixtureState


def is_of_single_players(state: CompetitionState) -> bool:
    if any(fixture.facts.pairing.partners for fixture in state.progress.fixtures.values()):
        return False
    return all(len(team.players) == 1 for team in state.teams.values())


def white_side(fixture: FixtureState) -> int:
    """0 or 1: as it was played, or else as it was paired."""
    return int(fixture.outcome is not None and fixture.outcome.is_reversed)
