"""Accounts come only from one-time links."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.forms import SetPasswordForm, UserCreationForm
from django.contrib.auth.models import User
from django.contrib.auth.views import PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse_lazy
from django.views.decorators.cache import never_cache

from leagues.access import require_owner, signed_in
from leagues.addresses import full_url, is_loopback
from leagues.services import links
from leagues.services.links import Kind


@never_cache
def use_link(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST spends the link, because chat apps fetch links for their previews."""
    link = links.find(token)
    if link is None:
        raise Http404
    data = request.POST if request.method == "POST" else None
    user = signed_in(request)
    form: SetPasswordForm[User] | UserCreationForm[User] | None = None
    if link.user:
        form = SetPasswordForm(link.user, data)
    elif not user or link.kind == Kind.OWNER:
        form = UserCreationForm(data)
        form.fields["username"].help_text = "Letters and digits, with no spaces."
    if form:
        for name, field in form.fields.items():
            if "password" in name:
                field.help_text = "At least 8 characters." if name.endswith("1") else ""
    if data is None or (form and not form.is_valid()):
        return render(request, "elo_site/link.html", {"link": link, "form": form})

    with transaction.atomic():
        user = form.save() if form else user
        assert user
        links.spend(link, user)
    login(request, user, "django.contrib.auth.backends.ModelBackend")
    if link.kind == Kind.RESET:
        messages.success(request, "Your password is changed.")
    return redirect(link.league or "home")


@never_cache
def people(request: HttpRequest) -> HttpResponse:
    """The owner's page for invitations and password resets."""
    require_owner(request)
    context: dict[str, Any] = {"users": User.objects.order_by("username")}
    if request.method == "POST":
        name = request.POST.get("reset")
        user = get_object_or_404(User, username=name) if name else None
        url = full_url(request, links.issue(Kind.RESET if user else Kind.FOUNDER, user=user))
        context |= {"url": url, "reset": user, "loopback": is_loopback(url)}
    return render(request, "elo_site/people.html", context)


class ChangePassword(SuccessMessageMixin, PasswordChangeView):  # type: ignore[type-arg]
    template_name = "elo_site/password.html"
    success_url = reverse_lazy("home")
    success_message = "Your password is changed."
