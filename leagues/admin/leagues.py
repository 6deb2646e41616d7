from typing import Any, ClassVar

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from leagues.admin.base import ServiceAdmin, actor
from leagues.boards.queries import has_turns
from leagues.models import League
from leagues.settings.forms import LEAGUE_FIELDS, PARAMETER_FIELDS, LeagueForm
from leagues.settings.services.leagues import change_settings
from ratings.systems import SYSTEMS


def _fieldsets() -> list[Any]:
    """The league's own fields, then the parameters of each rating system."""
    fieldsets: list[Any] = [(None, {"fields": [*LEAGUE_FIELDS, "drawn_with"]})]
    for key, system in SYSTEMS.items():
        fields = [name for name in PARAMETER_FIELDS if name.startswith(f"{key}_")]
        fieldsets.append((system.name, {"fields": fields}))
    return fieldsets


@admin.register(League)
class LeagueAdmin(ServiceAdmin):
    form = LeagueForm
    list_display = ["name", "system", "match_count", "archived", "created_at"]
    list_filter = ["system", "archived"]
    search_fields = ["name"]
    fieldsets: ClassVar[Any] = _fieldsets()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def audit_url(self, obj: League) -> str:
        return obj.url("audit")

    def save_model(self, request: HttpRequest, obj: League, form: Any, change: bool) -> None:
        change_settings(obj, actor(request), **form.settings())
        # Django gives `response_change` the league, but not the form.
        obj.changed_direction = "lowest_wins" in form.changed_data  # type: ignore[attr-defined]

    def response_change(self, request: HttpRequest, obj: League) -> HttpResponse:
        if obj.changed_direction and has_turns(obj):  # type: ignore[attr-defined]
            return redirect(obj.url("turn"))
        return super().response_change(request, obj)
