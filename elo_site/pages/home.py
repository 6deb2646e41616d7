from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from leagues.core.access import signed_in
from leagues.models import League
from leagues.sharing.services import links


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    own = League.objects.none()
    if user and user.is_superuser:
        own = League.objects.all()
    elif user:
        own = user.leagues.all()
    listed = League.objects.filter(listed=True).exclude(pk__in=own)
    context = {
        "own": own.order_by("archived", "name"),
        "listed": listed.order_by("archived", "name"),
        "has_owner": bool(user or links.owner()),
    }
    return render(request, "elo_site/home.html", context)
