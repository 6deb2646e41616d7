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
from leagues.forms.base import posted
from leagues.forms.match import MatchForm
from leagues.models import Match
from leagues.names import MAX_NAME, close_names, loose_key, name_key, tidy
from leagues.queries import matches, roster
from leagues.results import Refusal, check_sides
from leagues.services import scorekeeping
from leagues.services.matches import log_match, undo_own_entry
from ratings.database import snapshot
from ratings.replay import MOMENTS_A_DAY, moment_of
from ratings.systems.base import MAX_SIDES, Game

OFFERED = 12


def log(request: HttpRequest, address: str) -> HttpResponse:
    visit = enter(request, address, Role.SCOREKEEPER)
    league, actor = visit.league, visit.actor
    saved = league.matches.filter(pk=params.number(request, "saved") or 0, void=False).first()
    context = _just_saved(visit, saved) if saved else {}
    form = MatchForm(league, posted(request), _prefilled(visit, context.get("saved")))
    if form.is_valid():
        try:
            key, is_rematch = form.cleaned_data["key"], "is_rematch" in request.POST
            return _after_saving(visit, log_match(league, actor, form.result, key, is_rematch))
        except scorekeeping.MaybeLogged as question:
            context["maybe_logged"] = question
        except Refusal as refusal:
            form.refuse(refusal)
    return visit.render(params.fragment(request, "log.html", "entry"), context | form_context(form))


def form_context(form: MatchForm) -> dict[str, Any]:
    players = roster.recent_first(form.league)
    return {"form": form, "players": players[:OFFERED], "all_players": players[:300]}


def _after_saving(visit: Visit, match: Match) -> HttpResponse:
    request, league = visit.request, visit.league
    if "another" in request.POST:
        # Today is not carried over, so that a phone left on the table notices midnight.
        kept = {} if match.date == league.today() else {"date": match.date}
        return redirect(f"{league.url('log')}?{urlencode({'saved': match.pk} | kept)}")
    messages.success(request, "Match saved.")
    return params.go_to(request, league.url("match", match.pk))


def _just_saved(visit: Visit, match: Match) -> dict[str, Any]:
    [line] = matches.lines(visit.league, visit.boards[0], [match])
    query = [("side", ",".join(map(str, side.players))) for side in line.result.sides]
    query += [("date", visit.request.GET.get("date", "")), ("game", str(match.game_id or ""))]
    return {
        "saved": line,
        "can_undo": scorekeeping.can_undo(match, visit.actor),
        "rematch": f"{visit.league.url('log')}?{urlencode([pair for pair in query if pair[1]])}",
        "rematch_sides": [" & ".join(map(line.name, side.players)) for side in line.result.sides],
    }


def _prefilled(visit: Visit, saved: matches.Line | None) -> dict[str, Any]:
    """What the address asks for, as a rematch's does, or else the shape just used."""
    request = visit.request
    values = {name: request.GET[name] for name in ("date", "winner", "game") if name in request.GET}
    if sides := [params.whole_numbers(side) for side in request.GET.getlist("side")[:MAX_SIDES]]:
        names = roster.names(visit.league)
        return values | lineup.as_data([[names.get(p, "") for p in side] for side in sides])
    if saved:
        blank = [[""] * len(side.players) for side in saved.result.sides]
        return values | lineup.as_data(blank) | {"game": saved.result.game}
    return values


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
        return visit.render("log.html#stakes", {"stakes": rows})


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
