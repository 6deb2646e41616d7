"""Choose which of this computer's addresses goes on links and posters."""

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from leagues.core import addresses
from leagues.core.access import signed_in


class NetworkForm(forms.Form):
    url = forms.ChoiceField(label="The address that phones can open", widget=forms.RadioSelect)

    def offer(self, networks: list[addresses.Network]) -> None:
        field = self.fields["url"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [(network.url, str(network)) for network in networks]


def choose_address(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    if user is None or not (user.is_superuser or user.leagues.exists()):
        raise PermissionDenied
    networks = {network.url: network for network in addresses.networks()}
    current_url = addresses.full_url(request, "")
    posted = request.POST if request.method == "POST" else None
    form = NetworkForm(posted, initial={"url": current_url})
    form.offer(list(networks.values()))
    if form.is_valid():
        network = networks[form.cleaned_data["url"]]
        addresses.choose_network(network)
        messages.success(request, f"Links and posters now carry {network}.")
        return redirect(_way_back(request))
    context = {"form": form, "networks": networks, "current_url": current_url}
    return render(request, "elo_site/address.html", context | {"back": _way_back(request)})


def _way_back(request: HttpRequest) -> str:
    path = request.GET.get("next", "")
    if path.startswith("/") and url_has_allowed_host_and_scheme(path, allowed_hosts=None):
        return path
    return reverse("home")
