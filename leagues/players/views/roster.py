"""The organiser's list of players."""

from typing import NamedTuple

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from leagues.core import params
from leagues.core.access import Right, get_visit_or_403
from leagues.core.forms import posted, refusals_on
from leagues.core.remembered_roster import roster_of
from leagues.core.roster import names_in_public
from leagues.core.tags import stored_tags
from leagues.core.wording import counted
from leagues.models import League, Player
from leagues.players.forms import AddPlayersForm, PlayerForm
from leagues.players.services.roster import add_players, edit_player, remove_player
from ratings.systems.fide import ESTABLISHED_AFTER

PAGE_SIZE = 100
MOST_NAMES_TOLD = 5


class ListedPlayer(NamedTuple):
    player: Player
    public_name: str
    tags: list[str]


def roster(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_visit_or_403(request, address, Right.MANAGE)
    form = AddPlayersForm(visit.league, posted(request))
    if form.is_valid():
        with refusals_on(form):
            shown_before = names_in_public(visit.league)
            added = add_players(visit.league, visit.actor, form.new_players())
            shown = _new_public_names(visit.league, shown_before)
            messages.success(request, f"Added {counted(len(added), 'player')}.{form.hint}{shown}")
            return redirect(visit.league.url("roster"))
    query = params.search_text(request)
    everyone = roster_of(visit.league)
    matching = everyone.search_as_organiser(query)
    page = Paginator(matching, PAGE_SIZE).get_page(request.GET.get("page"))
    players = visit.league.players.in_bulk(list(page))
    listed = []
    for pk in page:
        if player := players.get(pk):
            listed.append(ListedPlayer(player, everyone.in_public[pk], stored_tags(player.tags)))
    context = {
        "form": form,
        "page": page,
        "listed": listed,
        "query": query,
        "established_after": ESTABLISHED_AFTER,
        "count": len(everyone.current),
        "has_tags": any(player.tags for player in everyone.current),
    }
    return visit.render("leagues/players/roster.html", context)


def _new_public_names(league: League, before: dict[int, str]) -> str:
    """A sentence on them, if there are any. One name can change a namesake's too."""
    now = names_in_public(league)
    changes = []
    for pk, name in league.players.current().values_list("id", "name"):
        if now[pk] not in (name, before.get(pk)):
            changes.append(f"{name} as “{now[pk]}”")
    if not changes:
        return ""
    if len(changes) > MOST_NAMES_TOLD:
        return " Check below how viewers see each name."
    return f" Viewers see {'; '.join(changes)}."


def edit(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    visit = get_visit_or_403(request, address, Right.MANAGE)
    player = get_object_or_404(visit.league.players.current(), pk=pk)
    name = player.name  # the form writes what was typed into the player
    form = PlayerForm(posted(request), instance=player).without_unused_fields()
    if form.is_valid():
        with refusals_on(form):
            shown_before = names_in_public(visit.league)
            edit_player(visit.league, visit.actor, pk, **form.changed_values())
            shown = _new_public_names(visit.league, shown_before)
            messages.success(request, f"Saved {player.name}.{shown}")
            return redirect(visit.league.url("roster"))
    has_matches = player.participations.exists() or player.duplicates.exists()
    context = {"form": form, "player": player, "name": name, "has_matches": has_matches}
    return visit.render("leagues/players/edit.html", context)


@require_POST
def remove(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    visit = get_visit_or_403(request, address, Right.MANAGE)
    player = get_object_or_404(visit.league.players.current(), pk=pk)
    remove_player(visit.league, visit.actor, pk)
    messages.success(request, f"Removed {player.name}.")
    return redirect(visit.league.url("roster"))
