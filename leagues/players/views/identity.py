"""Merge duplicate players, and anonymise."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from leagues.core.access import Right, get_editable_visit_or_403, get_visit_or_403
from leagues.core.forms import posted, refusals_on
from leagues.players.forms import MergeForm
from leagues.players.queries.duplicates import preview_merge, suggest_merges
from leagues.players.queries.mentions import NoteEraser
from leagues.players.services.identity import anonymise_player, check_mergeable, merge_players


def merge(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_editable_visit_or_403(request, address)
    league = visit.league
    chosen = request.GET if "kept" in request.GET else None
    form = MergeForm(league, posted(request) or chosen, initial=request.GET.dict())
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        duplicate, kept = form.cleaned_data["duplicate"], form.cleaned_data["kept"]
        with refusals_on(form):
            if request.method == "POST":
                merge_players(league, visit.actor, duplicate.pk, kept.pk)
                messages.success(request, f"Merged into {kept.name}. The audit trail can undo it.")
                return redirect(league.url("roster"))
            check_mergeable(duplicate, kept)
            previewed = preview_merge(league, duplicate.pk, kept.pk)
            context |= {"duplicate": duplicate, "kept": kept, "preview": previewed}
    elif not form.is_bound:
        context["suggestions"] = suggest_merges(league)
    return visit.render("leagues/players/merge.html", context)


def anonymise(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    visit = get_visit_or_403(request, address, Right.MANAGE)
    player = get_object_or_404(visit.league.players.current(), pk=pk)
    if request.method == "POST":
        anonymise_player(visit.league, visit.actor, pk, request.POST.getlist("spared"))
        messages.success(request, "The player is anonymised.")
        return redirect(visit.league.url("roster"))
    eraser = NoteEraser(player)
    notes = eraser.new_notes()
    context = {"player": player, "notes": notes, "doubtful_words": eraser.doubtful_words(notes)}
    return visit.render("leagues/players/anonymise.html", context)
