"""Which system fits this club, in words."""

import copy
from statistics import fmean
from typing import NamedTuple

from leagues.core import log
from leagues.core.errors import Refusal
from leagues.models import League
from leagues.standings.queries.table import Standing, from_records, opening_records, season_on
from ratings.engine import FEWEST_MATCHES, Comparison, Trial
from ratings.systems.base import INITIAL, System


def comparison_for(league: League) -> Comparison:
    """It holds the whole log, so the work itself needs no database."""
    if league.match_count < FEWEST_MATCHES:
        raise Refusal(
            f"Comparing needs at least {FEWEST_MATCHES} matches, and this league has "
            f"{league.match_count}. Until then, any system will do.",
            code="too_few_matches",
        )
    board = league.overall_board()
    return log.rater(league, board).compare_systems(list(log.items(board)), league.starting_rating)


class Option(NamedTuple):
    label: str
    trial: Trial
    params: dict[str, float]
    is_current: bool
    is_recommended: bool
    top: list[Standing]


class Report(NamedTuple):
    verdict: str
    options: list[Option]
    unseen: int
    guessing_loss: float


def comparison_report(league: League, comparison: Comparison) -> Report:
    current, recommended = comparison.current, comparison.recommended
    rivals = [
        each
        for each in comparison.best.values()
        if system_label(each.system) != system_label(current.system)
    ]
    rivals.sort(key=lambda each: (each is not recommended, each.later_loss))
    options = [
        Option(
            system_label(t.system),
            t,
            _own_params(t.system),
            t is current,
            t is recommended,
            _top(league, t),
        )
        for t in [current, *rivals]
    ]
    if not comparison.shows_skill:
        verdict = (
            "These results show no skill yet: no system forecasts them clearly better than a coin. "
            "Keep your settings."
        )
    elif recommended:
        verdict = (
            f"Switch to {system_label(recommended.system)}. "
            "Its percentages came closer to what happened "
            "than yours, by more than chance. That counts for more than picking winners."
        )
    else:
        verdict = (
            "The log cannot tell any of these from your settings by more than chance. Keep them."
        )
    return Report(verdict, options, len(current.later_losses), fmean(comparison.guessing))


def system_label(system: System) -> str:
    details = [
        p.name.replace("_", " ") if p.is_switch else f"{p.short_label} {system.params[p.name]:.3g}"
        for p in system.parameters
        if p != INITIAL and (system.params[p.name] != p.default or p.prominent)
    ]
    return f"{system.name} ({', '.join(details)})" if details else system.name


def _own_params(system: System) -> dict[str, float]:
    return {name: value for name, value in system.params.items() if name != INITIAL.name}


def _top(league: League, trial: Trial) -> list[Standing]:
    system, season, switched = trial.system, season_on(league, None), copy.copy(league)
    switched.system, switched.parameters = system.key, {system.key: _own_params(system)}
    # Only results are taken from a season's opening, and those are the same under any system.
    opening = opening_records(log.history(league, league.overall_board()), season)
    return from_records(switched, trial.snapshots, log.latest_date(league), season, opening).ranked[
        :10
    ]
