"""Accounts come only from one-time links."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.forms import SetPasswordForm, UserCreationForm
from django.contrib.auth.models import User
from django.contrib.auth.views import PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from leagues.core.access import require_owner, signed_in
from leagues.core.addresses import full_url, is_loopback
from leagues.core.forms import posted
from leagues.core.names import tidy
from leagues.sharing.forms import InvitationForm
from leagues.sharing.services import links
from leagues.sharing.services.links import Kind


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
        username = form.fields["username"]
        username.validators = [*username.validators, _check_visible]
        username.help_text = "Letters and digits, with no spaces."
    if form:
        for name, field in form.fields.items():
            if "password" in name:
                field.help_text = "At least 8 characters." if name.endswith("1") else ""
    if data is None or (form and not form.is_valid()):
        return render(request, "elo_site/link.html", {"link": link, "form": form})

    with transaction.atomic():
        links.spend(link)  # first, since a new password would cancel a reset link
        user = form.save() if form else user
        assert user
        links.grant(link, user)
    login(request, user, "django.contrib.auth.backends.ModelBackend")
    if link.kind == Kind.RESET:
        messages.success(request, "Your password is changed.")
    return redirect(link.league or "home")


def _check_visible(username: str) -> None:
    if tidy(username) != username:
        raise ValidationError("That name holds a character that cannot be seen.")


@never_cache
def people(request: HttpRequest) -> HttpResponse:
    """The owner's page for invitations and password resets."""
    require_owner(request)
    form = InvitationForm(posted(request))
    context: dict[str, Any] = {
        "users": User.objects.order_by("username"),
        "unused": links.unexpired().exclude(kind=Kind.OWNER).select_related("league", "user"),
        "form": form,
    }
    if form.is_valid():
        name = request.POST.get("reset")
        user = get_object_or_404(User, username=name) if name else None
        kind = Kind.RESET if user else Kind.FOUNDER
        path = links.issue(kind, user=user, meant_for=form.cleaned_data["meant_for"])
        url = full_url(request, path)
        context |= {"url": url, "reset": user, "loopback": is_loopback(url)}
        context["form"] = InvitationForm()
    return render(request, "elo_site/people.html", context)


@require_POST
def cancel_link(request: HttpRequest, pk: int) -> HttpResponse:
    require_owner(request)
    links.cancel(links.unexpired(), pk)
    messages.success(request, "The link is cancelled.")
    return redirect("people")


class ChangePassword(SuccessMessageMixin, PasswordChangeView):  # type: ignore[type-arg]
    template_name = "elo_site/password.html"
    success_url = reverse_lazy("home")
    success_message = "Your password is changed."
