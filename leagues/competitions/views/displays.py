"""A competition for a TV, for another site and for paper. All of them have public names."""

from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from leagues.competitions.queries.display.boxes import display_boxes
from leagues.competitions.queries.display.brackets import BracketPart, display_bracket
from leagues.competitions.queries.display.crosstables import display_crosstables
from leagues.competitions.queries.display.labels import Labels
from leagues.competitions.queries.display.now import what_is_on
from leagues.competitions.queries.display.tables import display_tables
from leagues.competitions.rules.progress import Progress
from leagues.competitions.views.pages import CompetitionPage, get_page_or_404
from leagues.competitions.views.reading import chosen_round, podium, round_context
from leagues.core import params
from leagues.core.access import Role, Visit, get_public_visit_or_403
from leagues.models import Competition
from leagues.standings.views.displays import WALL_ROWS, frameable, wall_clock
from ratings.database import batches

WHOLE_BRACKET = 512  # entrants, which is more than any has
WALL_FIXTURES = 12
WALL_ACROSS = 3  # a row of them, which makes way for those who are not playing
WALL_COLUMN = 8  # fixtures of a bracket
WALL_GROUP = 5  # a group with no more lines shares the screen with three others


@require_safe
def wall(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    visit = get_public_visit_or_403(request, address)
    page = get_page_or_404(visit, pk)
    screens = list(_screens(page.labels)) or [{}]
    index = ((params.number(request, "page") or 1) - 1) % len(screens)
    context = {
        "champion": sole_champion(page.labels),
        "number": index + 1,
        "count": len(screens),
        "next": (index + 1) % len(screens) + 1,
        "clock": wall_clock(visit.league),
    }
    return page.render("wall.html", screens[index] | context)


def sole_champion(labels: Labels) -> str:
    champions = labels.champions()
    return champions[0] if len(champions) == 1 else ""


def _screens(labels: Labels) -> Iterator[dict[str, Any]]:
    now = what_is_on(labels)
    for fixtures in batches(now.fixtures, WALL_FIXTURES - (WALL_ACROSS if now.resting else 0)):
        yield {"title": now.title, "fixtures": fixtures, "resting": now.resting}
    if labels.is_in_bracket:
        for bracket in bracket_screens(labels):
            yield {"bracket": bracket}
        return
    tables = display_tables(labels)
    if len(tables) > 1 and all(len(table.lines) <= WALL_GROUP for table in tables):
        for some in batches(tables, 4):
            yield {"tables": some}
        return
    for table in tables:
        for lines in batches(table.lines, WALL_ROWS):
            yield {"tables": [table._replace(lines=lines)]}


def bracket_screens(labels: Labels) -> list[list[BracketPart]]:
    if not labels.is_in_bracket:
        return []
    parts = display_bracket(labels, WALL_COLUMN)
    if not parts[0].title:  # a match for third place goes with its final
        return [parts]
    return [[part] for part in parts]


@frameable
def embedded(request: HttpRequest, token: str) -> HttpResponse:
    """By an address of its own, which leads to nothing else."""
    shared = Competition.objects.started().filter(embed_token=token, league__closed=False)
    competition = shared.select_related("league").first()
    if competition is None:
        return render(request, "leagues/standings/embed_gone.html", status=404)
    page = CompetitionPage(Visit(request, competition.league, Role.STRANGER), competition)
    context = {
        "podium": podium(page.labels),
        "now": what_is_on(page.labels),
        "tables": display_tables(page.labels),
        "bracket": display_bracket(page.labels),
    }
    return page.render("embed.html", context)


def _sheets(progress: Progress) -> dict[str, str]:
    """The titles of what can be printed, by key."""
    if progress.kind.has_boxes:
        return {"boxes": "Boxes", "table": "Tables"}
    sheets = {"pairings": "Pairings"}
    if progress.has_table:
        sheets |= {"schedule": "All rounds", "table": "Table", "crosstable": "Crosstable"}
    if progress.bracket.fixtures:
        sheets["bracket"] = "Bracket"
    return sheets


@require_safe
def printout(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    page = get_page_or_404(get_public_visit_or_403(request, address), pk)
    labels, progress = page.labels, page.state.progress
    sheets = _sheets(progress)
    sheet = request.GET.get("sheet", "")
    if sheet not in sheets:
        sheet = next(iter(sheets))
        if sheet == "pairings" and progress.is_finished and "round" not in request.GET:
            sheet = "bracket" if "bracket" in sheets else "table"
    context: dict[str, Any] = {"sheets": sheets, "sheet": sheet, "day": page.visit.league.today()}
    match sheet:
        case "boxes":
            context |= {"boxes": display_boxes(labels), "tiebreaks": labels.tiebreaks}
        case "table":
            context["tables"] = display_tables(labels)
        case "crosstable":
            context["crosstables"] = display_crosstables(labels)
        case "bracket":
            entrants_left = params.number(request, "last") or WHOLE_BRACKET
            context["bracket"] = display_bracket(labels, entrants_left // 2)
        case "schedule":
            context["rounds"] = [round_context(labels, each) for each in progress.rounds]
        case _:
            if round_ := chosen_round(request, progress):
                context["rounds"] = [round_context(labels, round_)]
    return page.render("printout.html", context)
