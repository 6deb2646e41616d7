"""Accounts come only from one-time links."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.models import User
from django.contrib.auth.views import PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from elo_site.accounts.forms import NewAccountForm, NewPasswordForm
from leagues.core.access import require_owner, signed_in
from leagues.core.addresses import full_url, is_loopback
from leagues.core.forms import posted
from leagues.models import OneTimeLink
from leagues.sharing.forms import InvitationForm
from leagues.sharing.services import links
from leagues.sharing.services.links import Kind


@never_cache
def use_link(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST spends the link, because chat apps fetch links for their previews."""
    link = links.find(token)
    if link is None:
        raise Http404
    form = _form_for_link(request, link)
    if request.method != "POST" or (form and not form.is_valid()):
        return render(request, "elo_site/link.html", {"link": link, "form": form})

    user = signed_in(request)
    with transaction.atomic():
        links.spend(link)  # first, since a new password would cancel a reset link
        if form:
            user = form.save()
        assert user
        links.grant(link, user)
    login(request, user, "django.contrib.auth.backends.ModelBackend")
    if link.kind == Kind.RESET:
        messages.success(request, "Your password is changed.")
    return redirect(link.league or "home")


def _form_for_link(
    request: HttpRequest, link: OneTimeLink
) -> NewPasswordForm | NewAccountForm | None:
    """Someone who is signed in accepts an invitation as they are, with no form."""
    if link.user:
        return NewPasswordForm(link.user, posted(request))
    if link.kind == Kind.OWNER or not signed_in(request):
        return NewAccountForm(posted(request))
    return None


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
        meant_for = form.cleaned_data["meant_for"]
        username = request.POST.get("reset")  # each user has a button of their own
        if username:
            user = get_object_or_404(User, username=username)
            path = links.issue(Kind.RESET, user=user, meant_for=meant_for)
            context["user_to_reset"] = user
        else:
            path = links.issue(Kind.FOUNDER, meant_for=meant_for)
        url = full_url(request, path)
        context |= {"url": url, "loopback": is_loopback(url), "form": InvitationForm()}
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
