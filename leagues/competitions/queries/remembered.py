"""Pages share a competition's state for as long as its league stays as it is."""

from leagues.competitions.queries.loading import CompetitionState
from leagues.models import Competition
from ratings.memo import Memo

MOST_REMEMBERED = 12  # in each process

_states: Memo[CompetitionState] = Memo(MOST_REMEMBERED)


def state_of(competition: Competition) -> CompetitionState:
    """A request that may write gets one of its own. Nothing may change one that is shared."""
    league = competition.league
    if not league.is_only_read:
        return CompetitionState(competition)
    key = competition.pk, league.is_for_public
    state = _states.get(key)
    if state is None or state.league.version != league.version:
        state = CompetitionState(competition)
        state.progress  # noqa: B018  (read now, and not by several threads at once)
        _states.keep(key, state)
    return state
