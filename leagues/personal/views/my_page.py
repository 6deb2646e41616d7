from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from leagues.core import log
from leagues.core.access import get_visit_or_403
from leagues.core.forms import posted, refusals_on
from leagues.personal.forms import ContactForm
from leagues.personal.queries.my_page import my_fixtures, my_results, regular_opponents
from leagues.personal.services import share_contact
from leagues.standings.queries.table import board_table


@never_cache  # or Back would show others' contacts after signing out
def my_page(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_visit_or_403(request, address)
    league, player = visit.league, visit.player_id
    if player is None:
        return redirect("player_sign_in")
    if request.method == "POST":
        visit.require_own_form()
    form = ContactForm(posted(request), instance=league.players.get(pk=player))
    if form.is_valid():
        with refusals_on(form):
            share_contact(league, visit.actor, form.cleaned_data["contact"])
            messages.success(request, "Saved.")
            return redirect(league.url("my_page"))

    table = board_table(league, visit.overall_board)
    row = table.row(player)
    context = {
        "form": form,
        "name": table.names[player],
        "table": table,
        "row": row,
        "results": my_results(league, visit.actor),
        "mine": my_fixtures(league, table, player),
    }
    if row is None:
        context["start"] = log.rater(league, visit.overall_board).starting_rating(player)
    has_chess = any(league.sport_of(board).is_chess for board in visit.boards)
    # "I won" cannot say who had White, which in chess is part of the result.
    if visit.can_enter and not has_chess:
        context["regulars"] = regular_opponents(league, table, player)
    return visit.render("leagues/personal/my_page.html", context)
