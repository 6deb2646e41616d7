"""What the match form asks for while it is being filled in: players, and the points at stake."""

from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from leagues.core import log, roster
from leagues.core.access import Right, Visit, get_visit_or_403
from leagues.core.endings import RATED
from leagues.core.errors import Refusal
from leagues.core.match_display import MatchDisplay
from leagues.core.names import MAX_NAME, loose_key, tidy
from leagues.core.results import check_ratable, check_sides
from leagues.core.roster import PlayerChoice
from leagues.matches.forms.entry import EntryForm
from leagues.matches.forms.match import MatchForm
from ratings.database import snapshot
from ratings.engine import Stake, moments
from ratings.systems.base import RatedMatch

MOST_OFFERED = 12  # before anything is typed
PLAYERS_IN_A_ROW = 3
MOST_FOUND = 6  # with the offer of a new player, these fit in the picker's smallest size
MOST_WITHOUT_SCRIPT = 300  # in the browser's own list of suggestions


class SideStake(NamedTuple):
    label: str
    stake: Stake


def _players_to_pick(visit: Visit) -> list[PlayerChoice]:
    """Whoever this device is comes first, unless their name is in the form already."""
    if visit.logs_only_own:
        players = roster.recent_first(visit.league, beside=visit.player_id)
        return sorted(players, key=lambda player: player.id == visit.player_id)
    players, me = roster.recent_first(visit.league), visit.me
    return sorted(players, key=lambda player: player.id != me) if me else players


def form_context(form: MatchForm, visit: Visit) -> dict[str, Any]:
    players = _players_to_pick(visit)
    offered_count = MOST_OFFERED
    if "game" in form.fields:
        # On a phone, the choice of game takes the room of one row of players.
        offered_count -= PLAYERS_IN_A_ROW
    return {
        "form": form,
        "players": players[:offered_count],
        "all_players": players[:MOST_WITHOUT_SCRIPT],
    }


@require_safe
def search(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_visit_or_403(request, address, Right.ENTER)
    players = _players_to_pick(visit)
    typed = tidy(request.GET.get("q", ""))[:MAX_NAME]
    context: dict[str, Any] = {"players": players[:MOST_OFFERED]}
    if typed:
        search_results = roster.find(visit.league, players, typed)
        context["players"] = search_results[:MOST_FOUND]
        if not roster.has_name(visit.league, typed):
            context["new_name"] = "" if visit.logs_only_own else typed
            # While more are found than fit, the name is half typed and no slip is worth a search.
            compared = search_results if len(search_results) > MOST_FOUND else players
            context["close_names"] = roster.likely_meant(typed, [each.name for each in compared])
            context["only_player"] = _only_player_starting(typed, search_results)
    return visit.render("leagues/matches/_fields.html#options", context)


def _only_player_starting(typed: str, players: list[PlayerChoice]) -> PlayerChoice | None:
    """The player with a word of their name that starts so, if there is just one."""
    word_start = f" {loose_key(typed)}"
    candidates = [player for player in players if word_start in f" {loose_key(player.name)}"]
    if len(candidates) != 1:
        return None
    return candidates[0]


@require_POST
def stakes(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_visit_or_403(request, address, Right.ENTER)
    with snapshot():
        form = EntryForm.for_visit(visit, request.POST)
        form.full_clean()
        side_stakes = _side_stakes(visit, form)
        sentence = ""
        if form.is_valid() and not form["winner"].value():  # so the scores settled it
            names = roster.names(visit.league)
            sentence = MatchDisplay(form.result, names, {}, sport=form.sport).sentence_in_full
        has_scores = all(form.sides[row].score.value() for row in form.used_rows)
        context = {
            "stakes": side_stakes,
            "sentence": sentence,
            "has_scores": has_scores,
            "sport": form.sport,
        }
        return visit.render("leagues/standings/_stakes.html", context)


def _side_stakes(visit: Visit, form: EntryForm) -> list[SideStake]:
    """The form need not be valid: it is enough to know who plays."""
    if not form.is_bound or form.unknown_names:
        return []
    day = form.cleaned_data.get("date") or visit.league.today()
    sides = list(form.players_by_row.values())
    match = RatedMatch(
        sides=sides,
        places=(),
        scores=form.cleaned_scores(),
        weight=form.cleaned_weight(),
        home=form.cleaned_home_side(),
        day=day.toordinal(),
    )
    try:
        if form.cleaned_ending() not in RATED:
            return []
        check_sides(sides)
        check_ratable(visit.league.rating_system, match)
    except Refusal:
        return []
    rater = log.rater(visit.league, visit.board)
    side_stakes = []
    for row, stake in zip(form.used_rows, rater.stakes(match, moments.end_of(day)), strict=True):
        side_stakes.append(SideStake(form.sides[row].label, stake))
    return side_stakes
