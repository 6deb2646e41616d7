"""Accounts on the admin site, where the site must never be left without an owner."""

from typing import Any, ClassVar

from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.forms import UserChangeForm
from django.contrib.auth.models import Group, User
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from leagues.admin.base import StrictListAdmin

OWNERS_RIGHTS = ("is_active", "is_staff", "is_superuser")


class UserForm(UserChangeForm):  # type: ignore[type-arg]
    def clean(self) -> None:
        super().clean()
        owners = User.objects.filter(**dict.fromkeys(OWNERS_RIGHTS, True))
        keeps_rights = all(self.cleaned_data.get(right) for right in OWNERS_RIGHTS)
        if list(owners) == [self.instance] and not keeps_rights:
            raise ValidationError(
                "This is the site’s only owner, who must stay active, staff and superuser. "
                "Make someone else all three first."
            )


admin.site.unregister([User, Group])  # roles come from leagues, not from groups


@admin.register(User)
class UserAdmin(StrictListAdmin, auth_admin.UserAdmin):  # type: ignore[type-arg]
    form = UserForm
    list_display = ["username", "is_superuser", "is_active", "last_login"]
    list_filter = ["is_superuser", "is_active"]
    readonly_fields = ["last_login", "date_joined"]
    fieldsets: ClassVar[Any] = [
        (None, {"fields": ["username", "password"]}),
        ("Rights", {"fields": [*OWNERS_RIGHTS, "user_permissions"]}),
        ("Dates", {"fields": ["last_login", "date_joined"]}),
    ]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """An owner has to be made an ordinary user first, which the only one cannot be."""
        if obj and obj.is_superuser:
            return False
        return super().has_delete_permission(request, obj)
