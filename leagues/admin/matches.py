"""Matches are edited in one form: with inlines, Django would save a match before its sides."""

from collections import defaultdict
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Q, QuerySet, Sum
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.functional import cached_property

from leagues.admin.base import ServiceAdmin, actor
from leagues.admin.departures import warn_of_departures
from leagues.admin.match_filters import PlayedIn, Shape
from leagues.core import params
from leagues.core.endings import RATED
from leagues.core.errors import Refusal
from leagues.core.forms import posted
from leagues.core.match_display import MatchDisplay, display_matches
from leagues.core.names import name_key
from leagues.core.roster import recent_first
from leagues.matches.forms.corrections import CorrectionForm
from leagues.matches.forms.entry import EntryForm
from leagues.matches.forms.fields import new_key
from leagues.matches.forms.match import MatchForm
from leagues.matches.services.corrections import correct_match, set_void
from leagues.matches.services.entries import AlreadySaved, log_match, replace_entry
from leagues.matches.views.corrections import void_message
from leagues.models import League, Match, Participant

MOST_SEARCH_WORDS = 10


class MatchPaginator(Paginator):  # type: ignore[type-arg]
    """Counting every match would read them all, and each league knows how many count in it."""

    object_list: QuerySet[Match]

    @cached_property
    def count(self) -> int:
        if self.object_list.query.has_filters():
            return self.object_list.count()
        counting = League.objects.aggregate(total=Sum("match_count", default=0))["total"]
        return int(counting) + Match.objects.filter(void=True).count()


@admin.register(Match)
class MatchAdmin(ServiceAdmin):
    list_display = ["date", "result", "league", "state"]
    list_display_links = ["date", "result"]
    list_filter = ["league", PlayedIn, "void", Shape]
    list_per_page = 50
    paginator = MatchPaginator
    show_full_result_count = False
    search_fields = ["note"]
    ordering = ["-league_id", "-moment"]  # as an index has them
    actions = ["void_matches", "restore_matches"]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        is_ours = lookup in (PlayedIn.parameter_name, Shape.parameter_name)
        return is_ours or super().lookup_allowed(lookup, value, request)

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        """Words the results of a whole page at once, to spare each row its own queries."""
        changelist = super().get_changelist_instance(request)
        matches_by_league = defaultdict(list)
        for match in changelist.result_list:
            matches_by_league[match.league].append(match)
        for league, matches in matches_by_league.items():
            displays = display_matches(league, None, matches)
            for match, display in zip(matches, displays, strict=True):
                match.sentence = display.sentence
        return changelist

    @admin.display
    def result(self, match: Match) -> str:
        return str(match.sentence)  # type: ignore[attr-defined]

    @admin.display(ordering="void")
    def state(self, match: Match) -> str:
        if match.state:
            return match.state.capitalize()
        return "Counts" if match.ending in RATED else "Not rated"

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Match], search_term: str
    ) -> tuple[QuerySet[Match], bool]:
        for word in search_term.split()[:MOST_SEARCH_WORDS]:
            seats = Participant.objects.filter(player__key__contains=name_key(word))
            queryset = queryset.filter(Q(pk__in=seats.values("match")) | Q(note__icontains=word))
        return queryset, False

    @admin.action(description="Void selected matches", permissions=["change"])
    def void_matches(self, request: HttpRequest, queryset: QuerySet[Match]) -> None:
        self._set_void(request, queryset, void=True)

    @admin.action(description="Restore selected matches", permissions=["change"])
    def restore_matches(self, request: HttpRequest, queryset: QuerySet[Match]) -> None:
        self._set_void(request, queryset, void=False)

    def _set_void(self, request: HttpRequest, selected: QuerySet[Match], void: bool) -> None:
        leagues = League.objects.filter(pk__in=selected.values("league")).order_by("id")
        changed = []  # noted on the way, since the list may be filtered by what changes
        try:
            with transaction.atomic():  # Django runs actions outside one
                for league in leagues:
                    match_ids = list(selected.filter(league=league).values_list("id", flat=True))
                    set_void(league, actor(request), match_ids, void)
                    changed += match_ids
        except Refusal as refusal:
            messages.error(request, str(refusal))
        else:
            messages.success(request, void_message(void))
            warn_of_departures(request, changed)

    def audit_url(self, obj: Match) -> str:
        return f"{obj.league.url('audit')}?match={obj.pk}"

    def changeform_view(
        self,
        request: HttpRequest,
        object_id: str | None = None,
        form_url: str = "",
        extra_context: Any = None,
    ) -> HttpResponse:
        if object_id:
            return self._correct_match(request, object_id)
        return self._add_match(request)

    def _correct_match(self, request: HttpRequest, object_id: str) -> HttpResponse:
        match = self.get_object(request, object_id)
        if match is None:
            raise Http404
        if not self.has_change_permission(request):
            raise PermissionDenied
        form = CorrectionForm(match, posted(request))
        if form.is_valid():
            version = form.cleaned_data["version"]
            try:
                correct_match(
                    match.league, actor(request), match.pk, version, form.result, form.moved_after()
                )
            except Refusal as refusal:
                form.refuse(refusal)
            else:
                warn_of_departures(request, [match.pk])
                return _back_to_list(request)
        return self._render(request, "Correct a match", _form_context(form))

    def _add_match(self, request: HttpRequest) -> HttpResponse:
        """It asks for the league first, since the form depends on it."""
        if not self.has_add_permission(request):
            raise PermissionDenied
        title = "Add a match"
        open_leagues = League.objects.filter(archived=False)
        league = open_leagues.filter(pk=params.number(request, "league") or 0).first()
        if league is None:
            return self._render(request, title, {"leagues": open_leagues})

        form = EntryForm(league, list(league.boards.all()), posted(request))
        already_saved = None
        if form.is_valid():
            try:
                _save_entry(request, form)
            except AlreadySaved as refusal:
                [already_saved] = display_matches(league, None, [refusal.match])
            except Refusal as refusal:
                form.refuse(refusal)
            else:
                return _back_to_list(request)
        return self._render(request, title, _form_context(form, already_saved))

    def _render(self, request: HttpRequest, title: str, context: dict[str, Any]) -> HttpResponse:
        page = {"title": title, "subtitle": None, "opts": self.opts, "form": None}
        context = self.admin_site.each_context(request) | page | context
        return render(request, "admin/match_form.html", context)


def _save_entry(request: HttpRequest, form: EntryForm) -> None:
    key = form.cleaned_data["key"]
    if "replace" in request.POST:
        replace_entry(form.league, actor(request), form.result, key)
    else:
        log_match(form.league, actor(request), form.result, key)


def _back_to_list(request: HttpRequest) -> HttpResponse:
    messages.success(request, "The match is saved, and ratings are up to date.")
    return redirect("admin:leagues_match_changelist")


def _form_context(form: MatchForm, already_saved: MatchDisplay | None = None) -> dict[str, Any]:
    return {
        "subtitle": form.league.name,
        "form": form,
        "already_saved": already_saved,
        "spare_key": new_key(),
        "players": recent_first(form.league),
    }
