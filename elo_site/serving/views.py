"""Choose which of this computer's addresses goes on links and posters."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from elo_site.serving.forms import NetworkForm
from leagues.core import addresses
from leagues.core.access import signed_in
from leagues.core.forms import posted


def choose_address(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    if user is None or not (user.is_superuser or user.leagues.exists()):
        raise PermissionDenied
    networks = {network.url: network for network in addresses.networks()}
    current_url = addresses.full_url(request, "")
    form = NetworkForm(posted(request), networks=networks.values(), initial={"url": current_url})
    if form.is_valid():
        network = networks[form.cleaned_data["url"]]
        addresses.choose_network(network)
        messages.success(request, f"Links and posters now carry {network}.")
        return redirect(_way_back(request))
    context = {
        "form": form,
        "networks": networks,
        "current_url": current_url,
        "back": _way_back(request),
    }
    return render(request, "elo_site/address.html", context)


def _way_back(request: HttpRequest) -> str:
    path = request.GET.get("next", "")
    if path.startswith("/") and url_has_allowed_host_and_scheme(path, allowed_hosts=None):
        return path
    return reverse("home")
