"""The page for logging a match: a form, under word of what this device has just saved."""

from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django_htmx.http import replace_url

from leagues.core import log, params, roster
from leagues.core.access import Visit
from leagues.core.endings import Ending
from leagues.core.match_display import MatchDisplay, display_matches
from leagues.matches.forms import lineup
from leagues.matches.forms.entry import EntryForm, own_name
from leagues.matches.forms.fields import sport_chosen
from leagues.matches.services import scorekeeping
from leagues.matches.views.picker import form_context
from leagues.models import League, Match
from ratings.database import snapshot
from ratings.systems.base import MAX_SIDES

# What one form passes on to the next: a game, and a date that is not today.
Carried = dict[str, str]
GONE_SINCE = "Saved. But it no longer counts: it has just been voided, or a backup restored."


def carried_in_address(request: HttpRequest) -> Carried:
    return {name: request.GET[name] for name in ("game", "date") if request.GET.get(name)}


def carried_by(form: EntryForm) -> Carried:
    carried = {}
    if "game" in form.fields and form["game"].value():
        carried["game"] = str(form["game"].value())
    next_is_for_today = form.is_for_today or form["is_late"].value()
    if form["date"].value() and not next_is_for_today:
        carried["date"] = str(form["date"].value())
    return carried


def go_to_next_form(
    visit: Visit,
    carried: Carried,
    saved: Match | None = None,
    undo_message: str = "",
    was_in_already: bool = False,
) -> HttpResponse:
    """A blank one, at an address that a reload cannot fill in again."""
    url = visit.league.url("log") + _query_string(carried)
    if not params.is_htmx(visit.request):
        if undo_message:
            messages.success(visit.request, undo_message)
        elif saved and was_in_already:  # the next page will not say so
            message = f"That result was in already, and {_standing(saved)}."
            messages.success(visit.request, f"{message} If yours was another match, log it below.")
        return redirect(url)

    actor = visit.actor
    with snapshot():
        if saved and saved.league.rating_rules != visit.league.rating_rules:
            visit.league.refresh_from_db()  # they changed while this waited to be saved
        if saved:
            saved = _as_it_is_now(visit.league, saved)
            if saved is None:
                undo_message = GONE_SINCE
        elif not undo_message:
            saved = scorekeeping.latest_entry(visit.league, actor)
        response = show_new_form(
            visit, carried, saved, undo_message=undo_message, was_in_already=was_in_already
        )
    return replace_url(response, url)


def _as_it_is_now(league: League, saved: Match) -> Match | None:
    for match in log.matches_by_id([saved.pk]):
        if match.league_id == league.pk and not match.is_struck_out:
            match.league = league
            return match
    return None


def _standing(match: Match) -> str:
    return f"is {match.state}" if match.state else "counts"


def show_new_form(
    visit: Visit, carried: Carried, saved: Match | None, **context: Any
) -> HttpResponse:
    """Filled in as its address asks, as a rematch's does, or else in the shape just used."""
    context |= _saved_context(visit, saved, carried)
    names = _lineup_in_address(visit)
    if not names:
        names = _blank_lineup(visit, carried, context.get("saved"))
        if visit.logs_only_own:
            names[0][0] = own_name(visit)
    initial = carried | lineup.as_data(names)
    initial["winner"] = visit.request.GET.get("winner", "")
    initial["occasion"] = visit.request.GET.get("occasion", "")
    initial["total"] = visit.request.GET.get("total", "")
    if visit.request.GET.get("ending") == Ending.FRIENDLY:
        initial["ending"] = Ending.FRIENDLY
    form = EntryForm.for_visit(visit, initial=initial)
    return _render(visit, form, carried, context)


def show_form_again(visit: Visit, form: EntryForm, **context: Any) -> HttpResponse:
    carried = carried_by(form)
    actor = visit.actor
    with snapshot():
        latest = scorekeeping.latest_entry(visit.league, actor)
        context |= _saved_context(visit, latest, carried)
        return _render(visit, form, carried, context)


def _render(
    visit: Visit, form: EntryForm, carried: Carried, context: dict[str, Any]
) -> HttpResponse:
    template = params.fragment(visit.request, "leagues/matches/log.html", "entry")
    context = context | form_context(form, visit)
    context["carried_query"] = _query_string(carried)
    context["offers_new_game"] = visit.can_edit and visit.league.usual_sport.has_many_players
    return visit.render(template, context)


def _lineup_in_address(visit: Visit) -> lineup.Lineup:
    """As `lineup.as_query` wrote it."""
    sides_in_address = visit.request.GET.getlist("side")[:MAX_SIDES]
    if not sides_in_address:
        return []
    names = roster.names(visit.league)
    sides = []
    for side in sides_in_address:
        player_ids = params.whole_numbers(side)
        sides.append([names.get(player, "") for player in player_ids])
    return sides


def _blank_lineup(visit: Visit, carried: Carried, just_saved: MatchDisplay | None) -> lineup.Lineup:
    if visit.league.rating_system.only_singles:
        return lineup.blank("singles")
    example = just_saved.result if just_saved else log.usual_result(visit.league)
    sport = sport_chosen(visit.league, visit.boards, carried)
    if example is None:
        return lineup.blank(sport.usual_shape)
    return lineup.suited_to(sport, lineup.blank_like(example))


def _saved_context(visit: Visit, match: Match | None, carried: Carried) -> dict[str, Any]:
    if match is None:
        return {}
    [display] = display_matches(visit.league, visit.overall_board, [match])
    sides = [side.players for side in display.result.sides]
    if display.sport.is_chess:
        sides.reverse()  # the colours change
    side_labels = []
    for players in sides:
        side_labels.append(" & ".join(display.name(player) for player in players))

    rematch_query = lineup.as_query(sides)
    if match.game_id:
        rematch_query.append(("game", str(match.game_id)))
    if match.ending == Ending.FRIENDLY:
        rematch_query.append(("ending", match.ending))
    if "date" in carried:
        rematch_query.append(("date", carried["date"]))
    return {
        "saved": display,
        "can_undo": scorekeeping.can_undo(match, visit.actor),
        "rematch_url": visit.league.url("log") + _query_string(rematch_query),
        "rematch_sides": side_labels,
    }


def _query_string(query: Mapping[str, str] | Sequence[tuple[str, str]]) -> str:
    if not query:
        return ""
    return f"?{urlencode(query)}"
