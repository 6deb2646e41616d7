from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from leagues.access import signed_in
from leagues.models import Via
from leagues.results import Refusal
from leagues.services.change import Actor


def actor(request: HttpRequest) -> Actor:
    return Actor(signed_in(request), Via.ADMIN)


class ServiceAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Writes only through the app's services, and deletes nothing."""

    show_facets = admin.ShowFacets.NEVER

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def log_change(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        """The league's audit trail is the log. Django's would keep names past anonymising."""

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().changeform_view(request, *args, **kwargs)
        except Refusal as refusal:
            messages.error(request, str(refusal))
            return redirect(request.get_full_path())
