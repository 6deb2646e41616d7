"""Log a match, and tell the device what it has saved."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST
from django_htmx.http import replace_url

from leagues.core import params, roster
from leagues.core.access import Right, Visit, get_visit_or_403
from leagues.core.errors import Refusal
from leagues.core.log import usual_result
from leagues.core.match_display import display_matches
from leagues.core.results import Result
from leagues.matches.forms import lineup
from leagues.matches.forms.match import MatchForm, new_key
from leagues.matches.services import scorekeeping
from leagues.matches.services.entries import (
    AlreadySaved,
    is_resent,
    log_match,
    replace_entry,
    saved_by,
    undo_own_entry,
)
from leagues.matches.views.picker import form_context
from leagues.models import Match
from ratings.database import snapshot
from ratings.systems.base import MAX_SIDES

# What one form passes on to the next: a game, and a date that is not today.
Carried = dict[str, str]


def log(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_visit_or_403(request, address, Right.LOG)
    if request.method != "POST":
        if visit.league.archived:
            return visit.render(
                params.fragment(request, "leagues/matches/archived.html", "entry"), {}
            )
        latest = scorekeeping.latest_entry(visit.league, visit.actor)
        return _new_form(visit, latest, _carried_in_address(request))
    form = MatchForm(visit.league, request.POST)
    if "resume" in request.POST:
        return _resume(visit, form)
    if form.is_valid():
        return _save(visit, form)
    if form.is_bound and form.is_blank and scorekeeping.latest_entry(visit.league, visit.actor):
        return _go_on(visit, _carried_by(form))  # a second tap on Save
    return _form_again(visit, form)


def _save(visit: Visit, form: MatchForm) -> HttpResponse:
    league, sent, key = visit.league, visit.request.POST, form.cleaned_data["key"]
    try:
        if "replace" in sent:
            match = replace_entry(league, visit.actor, form.result, key)
        else:
            match = log_match(league, visit.actor, form.result, key, "is_rematch" in sent)
    except AlreadySaved as earlier:
        return _ask_which_to_keep(visit, form, earlier.match)
    except scorekeeping.MaybeLogged as question:
        return _form_again(visit, form, maybe_logged=question)
    except Refusal as refusal:
        form.refuse(refusal)
        return _form_again(visit, form)
    if "finish" in sent:
        messages.success(visit.request, "Match saved.")
        return params.go_to(visit.request, league.url("match", match.pk))
    return _go_on(visit, _carried_by(form), match)


def _resume(visit: Visit, form: MatchForm) -> HttpResponse:
    """Say what became of a form that was sent and got no reply. This saves nothing."""
    saved = saved_by(visit.league, form["key"].value() or "")
    first_key = visit.request.POST.get("typed_over", "")
    if saved is None and form.is_valid():
        arrived = saved_by(visit.league, first_key)
        if arrived and is_resent(arrived, form.result):
            saved = arrived
    if saved is None:
        return _form_again(visit, form, is_unsent=True, is_typed_over=bool(first_key))
    if not form.is_valid():
        return _form_again(visit, form)
    if is_resent(saved, form.result):
        return _go_on(visit, _carried_by(form), saved)
    return _ask_which_to_keep(visit, form, saved)


def _ask_which_to_keep(visit: Visit, form: MatchForm, saved: Match) -> HttpResponse:
    [line] = display_matches(visit.league, None, [saved])
    can_replace = scorekeeping.can_replace(saved, visit.actor)
    return _form_again(
        visit, form, already_saved=line, can_replace=can_replace, spare_key=new_key()
    )


def _carried_in_address(request: HttpRequest) -> Carried:
    return {name: request.GET[name] for name in ("game", "date") if request.GET.get(name)}


def _carried_by(form: MatchForm) -> Carried:
    carried = {}
    if "game" in form.fields and (game := form["game"].value()):
        carried["game"] = str(game)
    if not (form.is_for_today or form["is_late"].value()) and (date := form["date"].value()):
        carried["date"] = str(date)
    return carried


def _with_query(url: str, query: Any) -> str:
    return f"{url}?{urlencode(query)}" if query else url


def _go_on(
    visit: Visit, carried: Carried, saved: Match | None = None, undone: str = ""
) -> HttpResponse:
    """To a blank form, at an address that a reload cannot fill in again."""
    url = _with_query(visit.league.url("log"), carried)
    if not getattr(visit.request, "htmx", None):
        if undone:
            messages.success(visit.request, undone)
        return redirect(url)
    actor = visit.actor
    with snapshot():
        if saved:
            saved = visit.league.matches.counting().filter(pk=saved.pk).first()
        elif not undone:
            saved = scorekeeping.latest_entry(visit.league, actor)
        return replace_url(_new_form(visit, saved, carried, undone), url)


def _new_form(
    visit: Visit, saved: Match | None, carried: Carried, undone: str = ""
) -> HttpResponse:
    """Filled in as its address asks, as a rematch's does, or else in the shape just used."""
    league, query = visit.league, visit.request.GET
    context = _just_saved(visit, saved, carried)
    context["undone"] = undone
    values = carried | {"winner": query.get("winner", "")}
    if sides := [params.whole_numbers(side) for side in query.getlist("side")[:MAX_SIDES]]:
        names = roster.names(league)
        values |= lineup.as_data([[names.get(player, "") for player in side] for side in sides])
    elif like := context["saved"].result if saved else usual_result(league):
        values |= lineup.as_data(_blank_like(like))
    return _page(visit, MatchForm(league, initial=values), carried, context)


def _form_again(visit: Visit, form: MatchForm, **context: Any) -> HttpResponse:
    carried = _carried_by(form)
    actor = visit.actor
    with snapshot():
        latest = scorekeeping.latest_entry(visit.league, actor)
        return _page(visit, form, carried, context | _just_saved(visit, latest, carried))


def _page(visit: Visit, form: MatchForm, carried: Carried, context: dict[str, Any]) -> HttpResponse:
    template = params.fragment(visit.request, "leagues/matches/log.html", "entry")
    carried_query = _with_query("", carried)
    return visit.render(template, context | form_context(form) | {"carried": carried_query})


def _blank_like(result: Result) -> lineup.Lineup:
    blank = [[""] * len(side.players) for side in result.sides]
    return lineup.reshaped(blank, "side") if len(blank) > 2 else blank  # with a row to spare


def _just_saved(visit: Visit, match: Match | None, carried: Carried) -> dict[str, Any]:
    if match is None:
        return {}
    [line] = display_matches(visit.league, visit.overall_board, [match])
    query = [("side", ",".join(map(str, side.players))) for side in line.result.sides]
    if match.game_id:
        query.append(("game", str(match.game_id)))
    if "date" in carried:
        query.append(("date", carried["date"]))
    return {
        "saved": line,
        "has_round": visit.tonight_cookie in visit.request.COOKIES,
        "can_undo": scorekeeping.can_undo(match, visit.actor),
        "rematch": _with_query(visit.league.url("log"), query),
        "rematch_sides": [" & ".join(map(line.name, side.players)) for side in line.result.sides],
    }


@require_POST
def undo_entry(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    visit = get_visit_or_403(request, address, Right.LOG)
    undone = "That entry is undone, and no longer counts."
    if newcomers := undo_own_entry(visit.league, visit.actor, pk):
        undone += f" It had added {' and '.join(newcomers)}, now removed from the roster."
    return _go_on(visit, _carried_in_address(request), undone=undone)
