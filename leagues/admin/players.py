from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from leagues.admin.base import ServiceAdmin, actor
from leagues.models import Player
from leagues.players.forms import PlayerForm
from leagues.players.services.roster import edit_player


@admin.register(Player)
class PlayerAdmin(ServiceAdmin):
    form = PlayerForm
    fields = ["league", *PlayerForm.Meta.fields, "drawn_with"]
    readonly_fields = ["league"]
    list_display = ["name", "league", "starting_rating", "is_guest", "archived"]
    list_filter = ["league", "is_guest", "archived"]
    search_fields = ["name", "key"]
    ordering = ["key"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return super().get_queryset(request).filter(merged_into=None)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def audit_url(self, obj: Player) -> str:
        return f"{obj.league.url('audit')}?player={obj.pk}"

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        edit_player(obj.league, actor(request), obj.pk, **form.changed_values())
