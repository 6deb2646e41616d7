"""The pages that anyone who can read the league can read."""

from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from leagues.competitions.forms.running import DeadlineForm
from leagues.competitions.queries.display.brackets import display_bracket
from leagues.competitions.queries.display.changes import display_departures
from leagues.competitions.queries.display.crosstables import display_crosstables
from leagues.competitions.queries.display.fixtures import (
    deadline_of,
    display_fixtures,
    in_table_order,
    not_playing,
)
from leagues.competitions.queries.display.labels import Labels
from leagues.competitions.queries.display.now import what_is_on
from leagues.competitions.queries.display.tables import display_tables
from leagues.competitions.queries.elsewhere import listed_competitions
from leagues.competitions.queries.strength import Strengths
from leagues.competitions.rules.chances import chances_of_winning, has_chances
from leagues.competitions.rules.progress import Progress
from leagues.competitions.rules.values import Round, Stage
from leagues.competitions.services.rounds import results_awaited
from leagues.competitions.views.boxes import boxes_context
from leagues.competitions.views.pages import get_page_or_404
from leagues.core import params, roster
from leagues.core.access import get_visit_or_403

PAGE_SIZE = 30
PODIUM_PLACES = 3
BRACKET_STARTS = (128, 64, 32, 16, 8, 4)  # in entrants left
WHOLE_ON_A_PHONE = 4  # a bracket with no more in a column needs no way to skip its first rounds


@require_safe
def competitions(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_visit_or_403(request, address)
    shown = visit.league.competitions.named().order_by("is_finished", "-id")
    if not visit.is_organiser:
        shown = shown.started()
    page = Paginator(shown, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"page": page, "listed": listed_competitions(visit.league, list(page))}
    return visit.render("leagues/competitions/list.html", context)


@require_safe
def overview(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    page = get_page_or_404(get_visit_or_403(request, address), pk)
    if page.competition.is_draft:
        return redirect(page.competition.url("draft"))
    labels, progress = page.labels, page.state.progress
    if page.state.kind.has_boxes:
        return page.render("boxes.html", boxes_context(page))
    last_entrants = params.number(request, "last")  # as in "the last 16"
    most_in_a_column = None if last_entrants is None else last_entrants // 2
    context: dict[str, Any] = {
        "podium": podium(labels),
        "now": what_is_on(labels),
        "tables": display_tables(labels),
        "tiebreaks": labels.tiebreaks,
        "bracket": display_bracket(labels, most_in_a_column),
        "starts": _bracket_starts(labels),
        "bracket_is_first": labels.is_in_bracket,
        "departures": display_departures(labels, progress.open_departures),
        "kept": display_departures(labels, progress.bracket.departures),
        "undecided": [_names_of(labels, tie) for tie in progress.undecided_ties()],
        "is_dead_end": "dead_end" in request.GET,
    }
    if progress.rounds_to_pair and not results_awaited(progress):
        context["round_to_pair"] = len(progress.rounds) + 1
    return page.render("overview.html", context)


def _names_of(labels: Labels, entrants: list[int]) -> list[str]:
    return [labels.entrants[number] for number in entrants]


def podium(labels: Labels) -> list[tuple[int, str]]:
    league = labels.state.league
    lowest = PODIUM_PLACES
    if league.is_for_public and league.top_shown:
        lowest = min(lowest, league.top_shown)
    placed = []
    for number, place in labels.progress.places().items():
        if place <= lowest:
            placed.append((place, labels.entrants[number]))
    return sorted(placed)


def _bracket_starts(labels: Labels) -> list[int]:
    """The sizes from which a large bracket can be shown."""
    opening = labels.progress.rounds.get(Round(Stage.MAIN, 1), [])
    if len(opening) <= WHOLE_ON_A_PHONE:
        return []
    return [size for size in BRACKET_STARTS if size <= len(opening)]


def chosen_round(request: HttpRequest, progress: Progress) -> Round | None:
    """The one that the address names, or else the first that is still being played."""
    by_code = {each.code: each for each in progress.rounds}
    if request.GET.get("round") in by_code:
        return by_code[request.GET["round"]]
    for round_, fixtures in progress.rounds.items():
        if any(each.is_open and not each.facts.is_postponed for each in fixtures):
            return round_
    return next(reversed(progress.rounds), None)


def round_context(labels: Labels, round_: Round) -> dict[str, Any]:
    return {
        "round": round_,
        "title": labels.rounds[round_],
        "fixtures": in_table_order(display_fixtures(labels, labels.progress.rounds[round_])),
        "resting": not_playing(labels, round_),
        "deadline": deadline_of(labels, round_),
    }


@require_safe
def rounds(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    """One round's fixtures, or one entrant's."""
    page = get_page_or_404(get_visit_or_403(request, address), pk)
    labels, progress = page.labels, page.state.progress
    context: dict[str, Any] = {"rounds": _rounds_to_choose(labels)}
    entrant = params.number(request, "entrant")
    if entrant in page.state.teams:
        theirs = [each for each in progress.fixtures.values() if entrant in each.everyone]
        players = roster.names(page.visit.league, page.state.teams[entrant].players)
        context |= {"title": labels.entrants[entrant], "entrant": entrant, "players": players}
        context["fixtures"] = display_fixtures(labels, theirs)
    elif page.state.kind.has_boxes:
        return redirect(page.competition)
    elif round_ := chosen_round(request, progress):
        context |= round_context(labels, round_)
        initial = {"round": round_.code, "deadline": context["deadline"]}
        context["form"] = DeadlineForm(initial=initial)
    return page.render("rounds.html", context)


def _rounds_to_choose(labels: Labels) -> list[tuple[Round, str]]:
    """Those with a fixture to show, and their names. Boxes, played in any order, have none."""
    if labels.state.kind.has_boxes:
        return []
    choices = []
    for round_, fixtures in labels.progress.rounds.items():
        if display_fixtures(labels, fixtures):
            choices.append((round_, labels.rounds[round_]))
    return choices


@require_safe
def crosstable(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    page = get_page_or_404(get_visit_or_403(request, address), pk)
    if not page.state.progress.has_table:
        raise Http404
    return page.render("crosstable.html", {"crosstables": display_crosstables(page.labels)})


@require_safe
def chances(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    page = get_page_or_404(get_visit_or_403(request, address), pk)
    state, league = page.state, page.visit.league
    if not state.progress.fixtures or not has_chances(state.progress):
        return redirect(page.competition)
    strengths = Strengths.in_field(state)

    def beats(one: int, other: int) -> float:
        return strengths.chance(state.teams[one].players, state.teams[other].players)

    spread, runs = chances_of_winning(state.progress, beats)
    rows = []
    for number in sorted(spread, key=spread.__getitem__, reverse=True):
        rating = strengths.rating(state.teams[number].players)
        rows.append((page.labels.entrants[number], rating, spread[number]))
    if league.is_for_public and league.top_shown:
        rows = rows[: league.top_shown]
    return page.render("chances.html", {"rows": rows, "runs": runs})
