import shlex

from django.conf import settings
from django.db import connection
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from leagues.core.access import signed_in
from leagues.core.player_sessions import leagues_signed_in_to
from leagues.models import League, Match
from leagues.sharing.services import links


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    played_in = leagues_signed_in_to(request)
    is_opened_afresh = "Referer" not in request.headers  # and not by a link to the home page
    if len(played_in) == 1 and is_opened_afresh and not user:
        return redirect(played_in[0].url("my_page"))
    own = League.objects.none()
    if user and user.is_superuser:
        own = League.objects.all()
    elif user:
        own = user.leagues.all()
    listed = League.objects.filter(listed=True).exclude(pk__in=own)
    to_check = Match.objects.filter(league=OuterRef("pk")).for_organisers()
    context = {
        "played_in": played_in,
        "own": own.annotate(needs_you=Exists(to_check)).order_by("archived", "name"),
        "listed": listed.order_by("archived", "name"),
        "has_owner": bool(user or links.owner()),
    }
    if user and user.is_superuser:
        context["data_folder"] = shlex.quote(str(settings.DATA_DIR))
        context["has_database_url"] = connection.vendor == "postgresql"
    return render(request, "elo_site/home.html", context)
