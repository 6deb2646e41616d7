"""Log a match."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from leagues import params
from leagues.access import Role, Visit, enter
from leagues.forms import lineup
from leagues.forms.match import MatchForm
from leagues.models import Match
from leagues.names import MAX_NAME, close_names, loose_key, name_key, tidy
from leagues.queries import matches, roster
from leagues.queries.log import usual_result
from leagues.results import Refusal, Result, check_sides
from leagues.services import scorekeeping
from leagues.services.matches import log_match, undo_own_entry
from ratings.database import snapshot
from ratings.replay import MOMENTS_A_DAY, moment_of
from ratings.systems.base import MAX_SIDES, Game

OFFERED = 12


def log(request: HttpRequest, address: str) -> HttpResponse:
    visit = enter(request, address, Role.SCOREKEEPER)
    league, actor = visit.league, visit.actor
    if request.method != "POST":
        saved = league.matches.filter(pk=params.number(request, "saved") or 0, void=False).first()
        return _blank_form(visit, saved, request.GET.get("date", ""))
    form = MatchForm(league, request.POST)
    context: dict[str, Any] = {}
    if form.is_valid():
        try:
            key, is_rematch = form.cleaned_data["key"], "is_rematch" in request.POST
            return _after_saving(visit, log_match(league, actor, form.result, key, is_rematch))
        except scorekeeping.MaybeLogged as question:
            context["maybe_logged"] = question
        except Refusal as refusal:
            form.refuse(refusal)
    return _page(visit, form, context)


def _page(visit: Visit, form: MatchForm, context: dict[str, Any]) -> HttpResponse:
    template = params.fragment(visit.request, "log.html", "entry")
    return visit.render(template, context | form_context(form))


def form_context(form: MatchForm) -> dict[str, Any]:
    players = roster.recent_first(form.league)
    return {"form": form, "players": players[:OFFERED], "all_players": players[:300]}


def _after_saving(visit: Visit, match: Match) -> HttpResponse:
    request, league = visit.request, visit.league
    if "another" not in request.POST:
        messages.success(request, "Match saved.")
        return params.go_to(request, league.url("match", match.pk))
    # Today is not carried over, so that a phone left on the table notices midnight.
    date = "" if match.date == league.today() else match.date.isoformat()
    if not getattr(request, "htmx", None):
        return redirect(f"{league.url('log')}?{urlencode({'saved': match.pk, 'date': date})}")
    with snapshot():
        return _blank_form(visit, league.matches.get(pk=match.pk), date)


def _blank_form(visit: Visit, saved: Match | None, date: str) -> HttpResponse:
    """Filled in as its address asks, as a rematch's does, or else in the shape just used."""
    query, context = visit.request.GET, {}
    values: dict[str, Any] = {name: query[name] for name in ("winner", "game") if name in query}
    if saved:
        [line] = matches.lines(visit.league, visit.boards[0], [saved])
        values |= lineup.as_data(_blank_like(line.result))
        values["game"] = saved.game_id
        context = _just_saved(visit, saved, line, date)
    elif sides := [params.whole_numbers(side) for side in query.getlist("side")[:MAX_SIDES]]:
        names = roster.names(visit.league)
        values |= lineup.as_data([[names.get(player, "") for player in side] for side in sides])
    elif usual := usual_result(visit.league):
        values |= lineup.as_data(_blank_like(usual))
    if date:
        values["date"] = date
    return _page(visit, MatchForm(visit.league, initial=values), context)


def _blank_like(result: Result) -> lineup.Lineup:
    blank = [[""] * len(side.players) for side in result.sides]
    return lineup.reshaped(blank, "side") if len(blank) > 2 else blank  # with a row to spare


def _just_saved(visit: Visit, match: Match, line: matches.Line, date: str) -> dict[str, Any]:
    query = [("side", ",".join(map(str, side.players))) for side in line.result.sides]
    query += [("date", date), ("game", str(match.game_id or ""))]
    return {
        "saved": line,
        "has_round": visit.tonight_cookie in visit.request.COOKIES,
        "can_undo": scorekeeping.can_undo(match, visit.actor),
        "rematch": f"{visit.league.url('log')}?{urlencode([pair for pair in query if pair[1]])}",
        "rematch_sides": [" & ".join(map(line.name, side.players)) for side in line.result.sides],
    }


@require_safe
def search(request: HttpRequest, address: str) -> HttpResponse:
    visit = enter(request, address, Role.SCOREKEEPER)
    players = roster.recent_first(visit.league)
    context: dict[str, Any] = {"players": players[:OFFERED]}
    if typed := tidy(request.GET.get("q", ""))[:MAX_NAME]:
        found = roster.search(players, typed)
        context = {"players": found[: OFFERED - 3]}
        if name_key(typed) not in roster.by_key(visit.league):
            close = close_names(typed, [player.name for player in players])
            starting = [p for p in found if f" {loose_key(typed)}" in f" {loose_key(p.name)}"]
            only = starting[0] if len(starting) == 1 else None
            context |= {"new": typed, "close": close, "only": only}
    return visit.render("match_fields.html#options", context)


@require_POST
def stakes(request: HttpRequest, address: str) -> HttpResponse:
    visit = enter(request, address, Role.SCOREKEEPER)
    with snapshot():
        form = MatchForm(visit.league, request.POST)
        form.full_clean()
        rows = _stakes(visit, form) if form.is_bound and not form.unknown_names else []
        told = ""
        if form.is_valid() and not form["winner"].value():  # so the scores settled it
            told = matches.Line(form.result, roster.names(visit.league), {}).sentence_in_full
        return visit.render("parts/stakes.html", {"stakes": rows, "told": told})


def _stakes(visit: Visit, form: MatchForm) -> list[tuple[str, matches.Stake]]:
    data, rows = form.cleaned_data, list(form.players)
    day = data.get("date") or visit.league.today()
    home = rows.index(data["home"]) if data.get("home") in rows else None
    sides = list(form.players.values())
    scores = [data.get(f"score{side}") for side in rows]
    game = Game(sides, (), scores, data.get("weight") or 1.0, home, day.toordinal())
    try:
        check_sides(sides)
    except Refusal:
        return []
    if visit.league.rating_system.cannot_rate(game):
        return []
    found = matches.stakes(visit.league, visit.board, game, moment_of(day) + MOMENTS_A_DAY)
    return [(form.sides[side].label, stake) for side, stake in zip(rows, found, strict=True)]


@require_POST
def undo_entry(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    visit = enter(request, address, Role.SCOREKEEPER)
    undo_own_entry(visit.league, visit.actor, get_object_or_404(visit.league.matches, pk=pk).pk)
    messages.success(request, "That entry is undone, and no longer counts.")
    return redirect(visit.league.url("log"))
