"""Create and start a competition in one step, as a program does."""

from typing import Any

from leagues.competitions.services.entrants import NewEntrant
from leagues.competitions.services.evenings import start_evening
from leagues.competitions.services.setting_up import create_competition, start_competition
from leagues.core.change import Actor, changing
from leagues.core.errors import Refusal
from leagues.models import Competition, League
from leagues.models.competition import CLUB_NIGHT
from leagues.models.link import hashed


def start_at_once(
    league: League,
    actor: Actor,
    name: str,
    format_key: str,
    teams: list[tuple[int, ...]],
    key: str = "",
    **options: Any,
) -> Competition:
    """Seeded in the order given. Sent again with the same key, it is started once."""
    # Half of what is stored is the key, and half tells whether the same was asked for.
    stored_key = ""
    if key:
        key = hashed(key)[:32]
        stored_key = key + hashed(repr((name, format_key, teams, options)))[:32]
    with changing(league, actor) as change:
        with_that_key = change.league.competitions.filter(submission_key__startswith=key)
        started = with_that_key.first() if key else None
        if started:
            if started.submission_key != stored_key:
                message = f"That key started competition {started.pk}, which is not this one."
                raise Refusal(message, code="already_saved")
            return started
        if format_key == CLUB_NIGHT:
            competition = start_evening(league, actor, _singly(teams), name=name, **options)
        else:
            entrants = list(map(NewEntrant, teams))
            competition = create_competition(
                league, actor, name, format_key, entrants, by_rating=False, **options
            )
            start_competition(competition, actor)
        change.league.competitions.filter(pk=competition.pk).update(submission_key=stored_key)
        return competition


def _singly(teams: list[tuple[int, ...]]) -> list[int]:
    if any(len(team) > 1 for team in teams):
        message = "Partners change in this format, so each entrant is one player."
        raise Refusal(message, "entrants", code="side_size")
    return [player for (player,) in teams]
