"""Merge duplicate players, and anonymise."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from leagues.core.access import Right, get_editable_visit_or_403, get_visit_or_403
from leagues.core.forms import posted, refusals_on
from leagues.players.forms import AnonymiseForm, MergeForm
from leagues.players.queries.duplicates import preview_merge, suggest_merges
from leagues.players.queries.mentions import NoteEraser
from leagues.players.services.identity import anonymise_player, check_mergeable, merge_players


def merge(request: HttpRequest, address: str) -> HttpResponse:
    """The two players are chosen in the address, previewed, and then confirmed by a POST."""
    visit = get_editable_visit_or_403(request, address)
    league = visit.league
    data = posted(request)
    if not data and "kept" in request.GET:
        data = request.GET
    form = MergeForm(league, data, initial=request.GET.dict())
    context: dict[str, Any] = {"form": form}
    if not form.is_bound:
        context["suggestions"] = suggest_merges(league)
    if form.is_valid():
        duplicate = form.cleaned_data["duplicate"]
        kept = form.cleaned_data["kept"]
        with refusals_on(form):
            if request.method == "POST":
                merge_players(league, visit.actor, duplicate.pk, kept.pk)
                messages.success(request, f"Merged into {kept.name}. The audit trail can undo it.")
                return redirect(league.url("roster"))
            check_mergeable(duplicate, kept)
            preview = preview_merge(league, duplicate.pk, kept.pk)
            context |= {"duplicate": duplicate, "kept": kept, "preview": preview}
    return visit.render("leagues/players/merge.html", context)


def anonymise(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    visit = get_visit_or_403(request, address, Right.MANAGE)
    player = get_object_or_404(visit.league.players.current(), pk=pk)
    form = AnonymiseForm(posted(request))
    if form.is_valid():
        anonymise_player(visit.league, visit.actor, pk, form.cleaned_data["spared"])
        messages.success(request, "The player is anonymised.")
        return redirect(visit.league.url("roster"))
    eraser = NoteEraser(player)
    notes = eraser.new_notes()
    context = {"player": player, "notes": notes, "doubtful_words": eraser.doubtful_words(notes)}
    context["is_in_about"] = eraser.eraser.may_be_in(visit.league.about)
    return visit.render("leagues/players/anonymise.html", context)
