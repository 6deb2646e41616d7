"""What this feature's commands print."""

from collections.abc import Iterator

from django.core.management.base import OutputWrapper

from leagues.core.change import COMMAND
from leagues.models import League
from leagues.settings.queries.comparison import Option, Report
from leagues.settings.services.verifying import find_faults, repair_ratings


def comparison_lines(report: Report) -> Iterator[str]:
    width = max(len(option.label) for option in report.options)

    def line(mark: str, label: str, rest: str) -> str:
        return f"{mark:<13}{label:<{width}}  {rest}"

    yield f"Chosen on the earlier matches, and judged on the last {report.unseen:,}."
    yield line("", "Settings", "Picked  Log loss  Top three")
    for option in report.options:
        scores = f"{option.trial.picked:6.1%}  {option.trial.later_loss:8.4f}"
        top_three = "; ".join(standing.name for standing in option.top[:3])
        yield line(_mark(option), option.label, f"{scores}  {top_three}")
    yield line("", "Guessing", f"{report.guessing_loss:16.4f}")
    yield report.verdict


def _mark(option: Option) -> str:
    if option.is_current:
        return "current"
    if option.is_recommended:
        return "recommended"
    return ""


def verify_and_report(
    league: League, repair: bool, stdout: OutputWrapper, stderr: OutputWrapper
) -> bool:
    """Returns whether the league's stored ratings are right by the end."""
    faults = list(find_faults(league))
    if not faults:
        stdout.write(f"{league.name}: {league.match_count:,} matches, all ratings right")
        return True
    for fault in faults:
        stderr.write(f"{league.name}: {fault}")
    if not repair:
        return False
    repair_ratings(league, COMMAND)
    stdout.write(f"{league.name}: rebuilt from the log")
    return True
