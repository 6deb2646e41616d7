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


@admin.register(League)
class LeagueAdmin(ServiceAdmin):
    form = LeagueForm
    list_display = ["name", "system", "match_count", "archived", "created_at"]
    list_filter = ["system", "archived"]
    search_fields = ["name"]
    fieldsets: ClassVar[Any] = [
        (None, {"fields": [*LEAGUE_FIELDS, "drawn_with"]}),
        *(
            (system.name, {"fields": [n for n in PARAMETER_FIELDS if n.startswith(f"{key}_")]})
            for key, system in SYSTEMS.items()
        ),
    ]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def audit_url(self, obj: League) -> str:
        return obj.url("audit")

    def save_model(self, request: HttpRequest, obj: League, form: Any, change: bool) -> None:
        change_settings(obj, actor(request), **form.settings())
        vars(obj)["changed_direction"] = "lowest_wins" in form.changed_data

    def response_change(self, request: HttpRequest, obj: League) -> HttpResponse:
        if vars(obj)["changed_direction"] and has_turns(obj):
            return redirect(obj.url("turn"))
        return super().response_change(request, obj)
