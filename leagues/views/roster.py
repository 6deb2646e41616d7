"""The organiser's list of players."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from leagues.access import Role, enter, enter_to_change
from leagues.forms.base import posted, refusals_on
from leagues.forms.manage import MergeForm
from leagues.forms.players import AddPlayersForm, PlayerForm
from leagues.names import loose_key
from leagues.queries import mentions, preview
from leagues.queries.duplicates import suggestions
from leagues.queries.roster import current
from leagues.services import identity, players
from leagues.wording import counted


def roster(request: HttpRequest, address: str) -> HttpResponse:
    visit = enter(request, address, Role.ORGANISER)
    form = AddPlayersForm(visit.league, posted(request))
    if form.is_valid():
        with refusals_on(form):
            added = players.add_players(visit.league, visit.actor, form.cleaned_data["players"])
            messages.success(request, f"Added {counted(len(added), 'player')}.{form.hint}")
            return redirect(visit.league.url("roster"))
    query = request.GET.get("q", "").strip()[:100]
    everyone = list(current(visit.league))
    found = [player for player in everyone if loose_key(query) in loose_key(player.name)]
    page = Paginator(found, 100).get_page(request.GET.get("page"))
    context = {"form": form, "page": page, "query": query, "count": len(everyone)}
    return visit.render("manage/roster.html", context)


def edit(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    visit = enter(request, address, Role.ORGANISER)
    player = get_object_or_404(current(visit.league), pk=pk)
    name = player.name
    form = PlayerForm(posted(request), instance=player).without_unused_fields()
    if form.is_valid():
        with refusals_on(form):
            players.edit_player(visit.league, visit.actor, pk, **form.changed_values())
            messages.success(request, f"Saved {player.name}.")
            return redirect(visit.league.url("roster"))
    has_matches = player.participations.exists() or player.duplicates.exists()
    context = {"form": form, "player": player, "name": name, "has_matches": has_matches}
    return visit.render("manage/player.html", context)


@require_POST
def remove(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    visit = enter(request, address, Role.ORGANISER)
    player = get_object_or_404(current(visit.league), pk=pk)
    players.remove_player(visit.league, visit.actor, pk)
    messages.success(request, f"Removed {player.name}.")
    return redirect(visit.league.url("roster"))


def merge(request: HttpRequest, address: str) -> HttpResponse:
    visit = enter_to_change(request, address)
    league = visit.league
    chosen = request.GET if "kept" in request.GET else None
    form = MergeForm(league, posted(request) or chosen, initial=request.GET.dict())
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        duplicate, kept = form.cleaned_data["duplicate"], form.cleaned_data["kept"]
        with refusals_on(form):
            if request.method == "POST":
                identity.merge(league, visit.actor, duplicate.pk, kept.pk)
                messages.success(request, f"Merged into {kept.name}. The audit trail can undo it.")
                return redirect(league.url("roster"))
            identity.check_mergeable(duplicate, kept)
            previewed = preview.of_merge(league, duplicate.pk, kept.pk)
            context |= {"duplicate": duplicate, "kept": kept, "preview": previewed}
    elif not form.is_bound:
        context["suggestions"] = suggestions(league)
    return visit.render("manage/merge.html", context)


def anonymise(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    visit = enter(request, address, Role.ORGANISER)
    player = get_object_or_404(current(visit.league), pk=pk)
    if request.method == "POST":
        identity.anonymise(visit.league, visit.actor, pk, request.POST.getlist("spared"))
        messages.success(request, "The player is anonymised.")
        return redirect(visit.league.url("roster"))
    eraser = mentions.NoteEraser(player)
    notes = eraser.new_notes()
    context = {"player": player, "notes": notes, "doubtful_words": eraser.doubtful_words(notes)}
    return visit.render("manage/anonymise.html", context)
