import re
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from leagues.core.access import signed_in
from leagues.core.change import Actor
from leagues.core.errors import Refusal
from leagues.core.params import whole_numbers
from leagues.models import Via

_FILTER_VALUE = re.compile(r"[a-z0-9]{1,15}")


def actor(request: HttpRequest) -> Actor:
    return Actor(signed_in(request), Via.ADMIN)


class StrictListAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Takes only the filters that its own list offers. Django's would pass on any look-up."""

    show_facets = admin.ShowFacets.NEVER

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        field, _, kind = lookup.partition("__")
        is_offered = field in self.list_filter and kind in ("", "exact", "id__exact")
        return is_offered and bool(_FILTER_VALUE.fullmatch(value))

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        for selected in request.POST.getlist(ACTION_CHECKBOX_NAME):
            if "," in selected or not whole_numbers(selected):
                raise BadRequest("A selected row has no such id")
        return super().changelist_view(request, extra_context)


class ServiceAdmin(StrictListAdmin):
    """Writes only through the app's services, and deletes nothing."""

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def log_change(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        """The league's audit trail is the log. Django's would keep names past anonymising."""

    def audit_url(self, obj: Any) -> str:
        raise NotImplementedError

    def history_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        if not self.has_view_or_change_permission(request):
            raise PermissionDenied
        obj = self.get_object(request, object_id)
        if obj is None:
            raise Http404
        return redirect(self.audit_url(obj))

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().changeform_view(request, *args, **kwargs)
        except Refusal as refusal:
            messages.error(request, str(refusal))
            return redirect(request.get_full_path())
