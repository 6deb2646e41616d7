"""A competition is run from its own pages. Here it can be found, looked into and renamed."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.template.loader import render_to_string

from leagues.admin.base import ServiceAdmin, actor
from leagues.competitions.formats import FORMATS
from leagues.competitions.queries.display.fixtures import display_fixtures
from leagues.competitions.queries.display.labels import Labels
from leagues.competitions.queries.loading import CompetitionState
from leagues.competitions.services.setting_up import change_options
from leagues.models import Competition

FACTS = ["league", "format_name", "state", "started_on", "is_rated", "entrants_and_fixtures"]


@admin.register(Competition)
class CompetitionAdmin(ServiceAdmin):
    fields = ["name", *FACTS]
    readonly_fields = FACTS
    list_display = ["name", "league", "format_name", "state", "started_on"]
    list_filter = ["league", "is_finished"]
    search_fields = ["name", "league__name"]
    ordering = ["-id"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def view_on_site(self, competition: Competition) -> str:
        return competition.get_absolute_url()

    def audit_url(self, obj: Competition) -> str:
        return obj.league.url("audit")

    @admin.display(description="format", ordering="format")
    def format_name(self, competition: Competition) -> str:
        return FORMATS[competition.format].name

    @admin.display
    def state(self, competition: Competition) -> str:
        if competition.is_draft:
            return "Draft"
        return "Finished" if competition.is_finished else "Under way"

    @admin.display
    def entrants_and_fixtures(self, competition: Competition) -> str:
        labels = Labels(CompetitionState(competition))
        teams = labels.state.teams
        context = {
            "entrants": [(team.entrant, labels.entrants[number]) for number, team in teams.items()],
            "fixtures": display_fixtures(labels, labels.progress.fixtures.values()),
        }
        return render_to_string("admin/_competition.html", context)

    def save_model(self, request: HttpRequest, obj: Competition, form: Any, change: bool) -> None:
        if form.has_changed():
            change_options(obj, actor(request), name=obj.name)
