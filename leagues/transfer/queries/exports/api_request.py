"""request.json: the rated matches as a request to the rating API."""

from typing import Any

from leagues.core import log, roster
from leagues.core.results import Result, contradicts
from leagues.models import League, Participant
from leagues.transfer.queries.exports.named_log import named_log


def api_request(league: League) -> dict[str, Any]:
    """The API knows nothing of seasons, so this rates the log straight through."""
    system = league.rating_system
    return {
        "algorithm": system.key,
        "params": system.params,
        "players": _starting_states(league),
        "matches": (_as_api_match(result) for _, result in named_log(league) if result.is_rated),
    }


def _as_api_match(result: Result) -> dict[str, Any]:
    rated = result.as_rated_match()
    match = {
        "teams": rated.sides,
        "ranks": rated.places,
        "timestamp": result.date,
        "weight": result.weight,
    }
    scores = [side.score for side in result.sides if side.score is not None]
    if len(scores) == len(result.sides) and result.scores_decide:
        if _lowest_score_won(result):  # to the API, higher is always better
            scores = [-score for score in scores]
        match["scores"] = scores
    if result.home is not None:
        match["home"] = result.home
    return match


def _lowest_score_won(result: Result) -> bool:
    """Judged without the sets, which the API is not sent."""
    if result.sets:
        result = result._replace(sets=())
    return contradicts(result, lowest_wins=False)


def _starting_states(league: League) -> dict[str, dict[str, Any]]:
    """By name, for those who have a seed and have played."""
    system = league.rating_system
    extra_names = [parameter.name for parameter in system.extras]
    names = roster.names(league)
    participants = Participant.objects.filter(match__in=league.matches.rated())
    have_played = set(participants.order_by().values_list("player", flat=True).distinct())
    states = {}
    for player, seed in log.seeds(league).items():
        if player in have_played:
            state = system.start(seed)
            extra = dict(zip(extra_names, state.extra, strict=True))
            states[names[player]] = state._asdict() | {"extra": extra}
    return states
