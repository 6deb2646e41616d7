"""What every page of one competition starts from."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from leagues.competitions.queries.display.labels import Labels
from leagues.competitions.queries.loading import CompetitionState
from leagues.competitions.queries.remembered import state_of
from leagues.competitions.rules.chances import has_chances
from leagues.core.access import Visit
from leagues.models import Competition


class Tab(NamedTuple):
    page: str
    label: str


@dataclass
class CompetitionPage:
    visit: Visit
    competition: Competition

    @cached_property
    def state(self) -> CompetitionState:
        return state_of(self.competition)

    @cached_property
    def labels(self) -> Labels:
        return Labels(self.state)

    @property
    def can_mix(self) -> bool:
        """Whether the visitor may swap people about. A scorekeeper can run an evening."""
        if self.state.kind.is_evening:
            return self.visit.can_log and self.competition.is_on_tonight
        return self.state.kind.mixes and self.visit.can_edit

    @property
    def tabs(self) -> list[Tab]:
        if self.competition.is_draft:
            return []
        progress = self.state.progress
        kind = self.state.kind
        if kind.has_boxes:
            tabs = [Tab("competition", "Boxes"), Tab("box_tables", "Tables")]
        else:
            tabs = [Tab("competition", "Overview"), Tab("rounds", "Rounds")]
        if progress.has_table and not kind.has_boxes and not kind.is_evening:
            tabs.append(Tab("crosstable", "Crosstable"))
        if has_chances(progress):
            tabs.append(Tab("chances", "Chances"))
        if self.visit.can_edit and not kind.is_evening:
            tabs.append(Tab("run_competition", "Organise"))
        return tabs

    def render(self, template: str, context: dict[str, Any]) -> HttpResponse:
        shared = {
            "competition": self.competition,
            "state": self.state,
            "tabs": self.tabs,
            "can_mix": self.can_mix,
        }
        return self.visit.render(f"leagues/competitions/{template}", shared | context)


def get_page_or_404(visit: Visit, pk: int) -> CompetitionPage:
    """Only organisers see a draft."""
    competitions = visit.league.competitions.all()
    if not visit.is_organiser:
        competitions = competitions.started()
    return CompetitionPage(visit, get_object_or_404(competitions, pk=pk))
