"""Matches are edited in one form: with inlines, Django would save a match before its sides."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from leagues.admin.base import ServiceAdmin, actor
from leagues.core import params
from leagues.core.errors import Refusal
from leagues.core.forms import posted
from leagues.core.match_display import display_matches
from leagues.core.names import name_key
from leagues.core.roster import recent_first
from leagues.matches.forms.match import MatchForm, new_key
from leagues.matches.services.corrections import edit_match, set_void
from leagues.matches.services.entries import AlreadySaved, log_match, replace_entry
from leagues.models import League, Match, Participant


@admin.register(Match)
class MatchAdmin(ServiceAdmin):
    list_display = ["date", "result", "league", "state"]
    list_display_links = ["date", "result"]
    list_filter = ["league", "void", "shape"]
    list_per_page = 50
    date_hierarchy = "date"
    search_fields = ["note"]
    ordering = ["-moment"]
    actions = ["void_matches", "restore_matches"]

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        changelist = super().get_changelist_instance(request)
        shown = list(changelist.result_list)
        for league in {match.league for match in shown}:
            for line in display_matches(
                league, None, [m for m in shown if m.league_id == league.pk]
            ):
                vars(line.match)["sentence"] = line.sentence
        return changelist

    @admin.display
    def result(self, match: Match) -> str:
        return str(vars(match)["sentence"])

    @admin.display(ordering="void")
    def state(self, match: Match) -> str:
        return "Void" if match.void else "Counts"

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Match], search_term: str
    ) -> tuple[QuerySet[Match], bool]:
        for word in search_term.split()[:10]:
            seats = Participant.objects.filter(player__key__contains=name_key(word))
            queryset = queryset.filter(Q(pk__in=seats.values("match")) | Q(note__icontains=word))
        return queryset, False

    @admin.action(description="Void selected matches", permissions=["change"])
    def void_matches(self, request: HttpRequest, queryset: QuerySet[Match]) -> None:
        self._set_void(request, queryset, True)

    @admin.action(description="Restore selected matches", permissions=["change"])
    def restore_matches(self, request: HttpRequest, queryset: QuerySet[Match]) -> None:
        self._set_void(request, queryset, False)

    def _set_void(self, request: HttpRequest, chosen: QuerySet[Match], void: bool) -> None:
        try:
            with transaction.atomic():  # Django runs actions outside one
                for league in League.objects.filter(pk__in=chosen.values("league")).order_by("id"):
                    ids = list(chosen.filter(league=league).values_list("id", flat=True))
                    set_void(league, actor(request), ids, void)
        except Refusal as refusal:
            messages.error(request, str(refusal))
        else:
            messages.success(
                request, f"{'Voided' if void else 'Restored'}. Ratings are up to date."
            )

    def audit_url(self, obj: Match) -> str:
        return f"{obj.league.url('audit')}?match={obj.pk}"

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        object_id = args[0] if args else kwargs.get("object_id")
        match = self.get_object(request, object_id) if object_id else None
        if object_id and not match:
            raise Http404
        if not (self.has_change_permission(request) if match else self.has_add_permission(request)):
            raise PermissionDenied
        leagues = League.objects.filter(archived=False)
        league = (
            match.league
            if match
            else leagues.filter(pk=params.number(request, "league") or 0).first()
        )
        form = MatchForm(league, posted(request), match=match) if league else None
        already_saved = None
        if form and form.is_valid():
            try:
                self._save(request, form)
                messages.success(request, "The match is saved, and ratings are up to date.")
                return redirect("admin:leagues_match_changelist")
            except AlreadySaved as earlier:
                [already_saved] = display_matches(form.league, None, [earlier.match])
            except Refusal as refusal:
                form.refuse(refusal)
        context = self.admin_site.each_context(request) | {
            "title": "Correct a match" if match else "Add a match",
            "subtitle": league and league.name,
            "opts": self.opts,
            "form": form,
            "already_saved": already_saved,
            "spare_key": new_key(),
            "leagues": leagues,
            "players": league and recent_first(league),
        }
        return render(request, "admin/match_form.html", context)

    def _save(self, request: HttpRequest, form: MatchForm) -> None:
        data, by = form.cleaned_data, actor(request)
        if form.match:
            edit_match(
                form.league, by, form.match.pk, data["version"], form.result, form.moved_after()
            )
        elif "replace" in request.POST:
            replace_entry(form.league, by, form.result, data["key"])
        else:
            log_match(form.league, by, form.result, data["key"])
