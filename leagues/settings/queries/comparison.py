"""Which system fits this club, in words."""

from operator import attrgetter
from statistics import fmean
from typing import NamedTuple

from leagues.core import log
from leagues.core.errors import Refusal
from leagues.models import League
from leagues.settings.queries.projections import rated_by
from leagues.standings.queries.rows import TableRow
from leagues.standings.queries.table import opening_of, seasons_around, table_from_snapshots
from ratings.engine import FEWEST_MATCHES, Comparison, Trial
from ratings.systems.base import INITIAL, Parameter, System

TOP_PLAYERS_SHOWN = 10


def comparison_for(league: League) -> Comparison:
    """It holds the whole log, so the work itself needs no database."""
    rated_count = league.match_count - league.matches.unrated().count()
    if rated_count < FEWEST_MATCHES:
        raise Refusal(
            f"Comparing needs at least {FEWEST_MATCHES} matches, and this league has "
            f"{rated_count}. Until then, any system will do.",
            code="too_few_matches",
        )
    board = league.overall_board()
    items = list(log.up_to_now(league, log.items(board)))
    return log.rater(league, board).compare_systems(items, league.starting_rating)


class Option(NamedTuple):
    label: str
    trial: Trial
    params: dict[str, float]
    is_current: bool
    is_recommended: bool
    top: list[TableRow]


class Report(NamedTuple):
    verdict: str
    options: list[Option]
    unseen: int  # how many later matches the options were judged on
    guessing_loss: float


def comparison_report(league: League, comparison: Comparison) -> Report:
    options = []
    for trial in [comparison.current, *_rivals(comparison)]:
        option = Option(
            label=system_label(trial.system),
            trial=trial,
            params=_own_values(trial.system),
            is_current=trial is comparison.current,
            is_recommended=trial is comparison.recommended,
            top=_top_players(league, trial),
        )
        options.append(option)
    return Report(
        verdict=_verdict(comparison),
        options=options,
        unseen=len(comparison.current.later_losses),
        guessing_loss=fmean(comparison.guessing),
    )


def _rivals(comparison: Comparison) -> list[Trial]:
    """Each system at its best, unless that is the league's own. The recommended one comes first."""
    current_label = system_label(comparison.current.system)
    recommended = comparison.recommended
    rivals: list[Trial] = []
    for trial in sorted(comparison.best.values(), key=attrgetter("later_loss")):
        if system_label(trial.system) == current_label:
            continue
        if trial is recommended:
            rivals.insert(0, trial)
        else:
            rivals.append(trial)
    return rivals


def _verdict(comparison: Comparison) -> str:
    if not comparison.shows_skill:
        return (
            "These results cannot yet show that any system forecasts them better than a coin, "
            "beyond what luck could explain. Keep your settings."
        )
    recommended = comparison.recommended
    if recommended:
        return (
            f"Switch to {system_label(recommended.system)}. Its percentages came closer to what "
            "happened than yours, by more than chance. That counts for more than picking winners."
        )
    return "Keep your settings. None of the others forecast your matches clearly better."


def _top_players(league: League, trial: Trial) -> list[TableRow]:
    switched = rated_by(league, trial.system.key, _own_values(trial.system))
    season, _ = seasons_around(league, league.today())
    # Only results are taken from a season's opening, and those are the same under any system.
    opening = opening_of(log.rater(league, league.overall_board()), season)
    table = table_from_snapshots(
        switched, trial.snapshots, log.latest_date(league), season, opening
    )
    return table.ranked[:TOP_PLAYERS_SHOWN]


def system_label(system: System) -> str:
    """Its name, with its main parameters and any that are unusual, such as "Elo (K 32)"."""
    details = []
    for parameter in own_parameters(system):
        value = system.params[parameter.name]
        if value == parameter.default and not parameter.prominent:
            continue
        if parameter.is_switch:
            details.append(parameter.name.replace("_", " "))
        else:
            details.append(f"{parameter.short_label} {value:.3g}")
    if not details:
        return system.name
    return f"{system.name} ({', '.join(details)})"


def own_parameters(system: System | type[System]) -> list[Parameter]:
    """All but the starting rating, which is the league's, whatever the system."""
    return [parameter for parameter in system.parameters if parameter != INITIAL]


def _own_values(system: System) -> dict[str, float]:
    return {parameter.name: system.params[parameter.name] for parameter in own_parameters(system)}
