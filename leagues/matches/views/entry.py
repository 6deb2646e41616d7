"""Log a match, or take one back. The page that answers is drawn in `entry_page`."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_POST

from leagues.core import params
from leagues.core.access import Right, Visit, get_visit_or_403
from leagues.core.errors import Refusal
from leagues.core.match_display import display_matches
from leagues.core.wording import stop_after
from leagues.matches.forms.entry import EntryForm, ResumeForm
from leagues.matches.forms.fields import new_key
from leagues.matches.forms.reviews import versions_in
from leagues.matches.services import scorekeeping
from leagues.matches.services.entries import (
    AlreadySaved,
    is_resent,
    replace_entry,
    saved_by,
    undo_own_entry,
)
from leagues.matches.services.occasions import Entry, Logged, Saver, WhichOccasion
from leagues.matches.services.twins import MaybeLogged
from leagues.matches.views.entry_page import (
    carried_by,
    carried_in_address,
    go_to_next_form,
    show_form_again,
    show_new_form,
)
from leagues.matches.views.twins import answer_twin
from leagues.models import League, Match


def log(request: HttpRequest, address: str, saver: Saver) -> HttpResponse:
    visit = get_visit_or_403(request, address, Right.ENTER)
    if request.method != "POST":
        return _open(visit)
    form = EntryForm.for_visit(visit, request.POST)
    if "resume" in request.POST:
        return _resume(visit, form)
    if form.is_valid() and visit.has_anothers_form:
        form.hand_over(visit)
        return show_form_again(visit, form)
    if form.is_valid() and "answer" in request.POST:
        return answer_twin(visit, form, saver)
    if form.is_valid():
        return _save(visit, form, saver)
    if _is_second_tap_on_save(visit, form):
        return go_to_next_form(visit, carried_by(form))
    return show_form_again(visit, form)


def _open(visit: Visit) -> HttpResponse:
    if visit.league.archived:
        template = params.fragment(visit.request, "leagues/matches/archived.html", "entry")
        return visit.render(template, {})
    latest = scorekeeping.latest_entry(visit.league, visit.actor)
    return show_new_form(visit, carried_in_address(visit.request), latest)


def _is_second_tap_on_save(visit: Visit, form: EntryForm) -> bool:
    """It sends the blank form that the first tap brought."""
    if not form.is_bound or not form.is_blank:
        return False
    return scorekeeping.latest_entry(visit.league, visit.actor) is not None


def _save(visit: Visit, form: EntryForm, saver: Saver) -> HttpResponse:
    request = visit.request
    key = form.cleaned_data["key"]
    try:
        if "replace" in request.POST:
            logged = Logged(replace_entry(visit.league, visit.actor, form.result, key))
        else:
            logged = saver(visit.league, visit.actor, _entry_of(form, request.POST))
    except AlreadySaved as refusal:
        return _ask_which_to_keep(visit, form, refusal.match)
    except MaybeLogged as question:
        return show_form_again(
            visit, form, is_waiting=not question.loses_nothing, maybe_logged=question
        )
    except WhichOccasion as question:
        if question.choices:
            form.forget_occasion()
        return show_form_again(visit, form, is_waiting=True, which_occasion=question)
    except Refusal as refusal:
        form.refuse(refusal)
        return show_form_again(visit, form)

    if logged.match.submission_key != key:  # they may have meant a rematch, which is offered next
        return go_to_next_form(visit, carried_by(form), logged.match, was_in_already=True)
    if "finish" in request.POST and logged.next_page:
        [display] = display_matches(visit.league, None, [logged.match])
        messages.success(request, f"Saved: {display.sentence}{stop_after(display.sentence)}")
        return params.go_to(request, logged.next_page)
    if "finish" in request.POST:
        messages.success(request, "Match saved.")
        return params.go_to(request, visit.league.url("match", logged.match.pk))
    return go_to_next_form(visit, carried_by(form), logged.match)


def _entry_of(form: EntryForm, answers: QueryDict) -> Entry:
    """With the answer to whatever its sender was last asked."""
    same_as = params.whole_number(answers.get("same_as", ""))
    return Entry(
        form.result,
        form.cleaned_data["key"],
        is_rematch="is_rematch" in answers,
        occasion=form.cleaned_data["occasion"],
        same_as=same_as,
        same_as_version=versions_in(answers, "twin").get(same_as or 0),
        other_than=params.whole_number(answers.get("other_than", "")),
    )


def _resume(visit: Visit, form: EntryForm) -> HttpResponse:
    """Say what became of a form that was sent and got no reply. This saves nothing."""
    first_key = ResumeForm(visit.request.POST).first_key()
    saved = _match_saved_from(visit.league, form, first_key)
    if saved is None:
        return show_form_again(visit, form, is_waiting=True, is_typed_over=bool(first_key))
    if not form.is_valid():
        return show_form_again(visit, form)
    if is_resent(saved, form.result):
        return go_to_next_form(visit, carried_by(form), saved)
    return _ask_which_to_keep(visit, form, saved)


def _match_saved_from(league: League, form: EntryForm, first_key: str) -> Match | None:
    """Whatever is saved under the form's key, or else this very result under its first key."""
    saved = saved_by(league, form["key"].value() or "")
    if saved:
        return saved
    if not form.is_valid():
        return None
    saved_at_first = saved_by(league, first_key)
    if saved_at_first and is_resent(saved_at_first, form.result):
        return saved_at_first
    return None


def _ask_which_to_keep(visit: Visit, form: EntryForm, saved: Match) -> HttpResponse:
    [display] = display_matches(visit.league, None, [saved])
    return show_form_again(
        visit,
        form,
        is_waiting=True,
        already_saved=display,
        can_replace=scorekeeping.can_replace(saved, visit.actor),
        has_same_players=set(display.result.players) == set(form.result.players),
        spare_key=new_key(),
    )


@require_POST
def undo_entry(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    visit = get_visit_or_403(request, address, Right.ENTER)
    removed_names = undo_own_entry(visit.league, visit.actor, pk)
    message = "That entry is undone, and no longer counts."
    if removed_names:
        message += f" It had added {' and '.join(removed_names)}, now removed from the roster."
    return go_to_next_form(visit, carried_in_address(request), undo_message=message)
