"""Create, configure and delete leagues."""

from typing import Any

from django.db import transaction

from leagues.core import log
from leagues.core.change import Actor, Change, changing, set_attributes
from leagues.core.errors import Refusal
from leagues.core.events import Event
from leagues.core.results import check_ratable
from leagues.matches.services.writing import delete_matches
from leagues.models import Board, League
from ratings.engine import delete_history, moments

Parameters = dict[str, dict[str, float]]  # by system, and then by name


@transaction.atomic
def create_league(actor: Actor, **settings: Any) -> League:
    league = League.objects.create(**settings)
    if actor.user:
        league.organisers.add(actor.user)
    with changing(league, actor) as change:
        Board.objects.create(league=league, kind=Board.Kind.OVERALL, name="Overall")
        change.emit(Event.LEAGUE_CREATED)
    return league


def change_settings(league: League, actor: Actor, **settings: Any) -> None:
    with changing(league, actor) as change:
        _put_settings(change, settings)


def _put_settings(change: Change, settings: dict[str, Any]) -> None:
    league = change.league
    rules_before = league.rating_rules
    if "parameters" in settings:
        settings["parameters"] = _merged(league.parameters, settings["parameters"])
    before, after = set_attributes(league, settings)
    if not league.parameters.get("elo", {}).get("margin"):
        league.margin_in_doubt = False
    for name in ("inactive_after", "fewest_matches"):
        if name in before:
            _keep_for_finished_seasons(league, name, before[name])
    rerated = league.rating_rules != rules_before
    if "system" in after:
        check_log_suits_system(league)
    if after:
        is_correction = rerated and league.match_count > 0
        change.emit(Event.SETTINGS_CHANGED, before=before, after=after, is_correction=is_correction)


def _merged(stored: Parameters, changed: Parameters) -> Parameters:
    merged = dict(stored)
    for system, values in changed.items():
        merged[system] = stored.get(system, {}) | values
    return merged


def _keep_for_finished_seasons(league: League, setting: str, value: int) -> None:
    current = league.seasons.started_by(league.today()).last()
    if current:
        finished = league.seasons.filter(start__lt=current.start)
        finished.filter(**{setting: None}).update(**{setting: value})


def settle_margin(league: League, actor: Actor, keep: bool) -> None:
    """Take an organiser's answer to whether the league meant to count the score margin."""
    with changing(league, actor, even_archived=True) as change:
        if not change.league.margin_in_doubt:
            raise Refusal(
                "Another organiser has answered already. Settings shows their choice.",
                code="already_answered",
            )
        change.league.margin_in_doubt = False
        if keep:
            change.emit(Event.MARGIN_KEPT)
        else:
            _put_settings(change, {"parameters": {"elo": {"margin": 0}}})


def check_log_suits_system(league: League) -> None:
    system = league.rating_system
    for match in log.rated_matches(league.overall_board()):
        try:
            check_ratable(system, match)
        except Refusal as refusal:
            day = moments.date_of(match.moment)
            message = f"{refusal} A match on {day} is the first that it cannot rate."
            raise Refusal(message, "system", code=refusal.code) from refusal


def delete_league(league: League, actor: Actor) -> None:
    with changing(league, actor, even_archived=True) as change:
        for board in change.boards:
            delete_history(board.pk)
        change.league.competitions.all().delete()
        delete_matches(change.league.matches.all())
        change.league.delete()
