"""An organiser's buttons. Each does one thing, says so, and leads back to a page."""

from typing import NamedTuple

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from leagues.competitions.formats import FORMATS
from leagues.competitions.formats.swiss import DeadEnd
from leagues.competitions.forms.running import ActionForm, DeadlineForm, OrderForm
from leagues.competitions.services import cycles, entrants, results, rounds, setting_up
from leagues.competitions.views.pages import get_page_or_404
from leagues.core.access import get_editable_visit_or_403
from leagues.core.change import Actor
from leagues.core.errors import Refusal
from leagues.models import Competition


class Done(NamedTuple):
    message: str
    url: str = ""  # if not the competition's own


@require_POST
def act(request: HttpRequest, address: str, pk: int, action: str) -> HttpResponse:
    visit = get_editable_visit_or_403(request, address)
    competition = get_page_or_404(visit, pk).competition
    try:
        # Each of these gives None for an action that is not one of its own.
        for handle in (_on_a_draft, _on_the_competition, _on_rounds, _on_an_entrant_or_fixture):
            done = handle(action, competition, visit.actor, request.POST)
            if done:
                messages.success(request, done.message)
                return redirect(done.url or competition)
    except DeadEnd:
        return redirect(f"{competition.get_absolute_url()}?dead_end")
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(competition)
    raise Http404


def _on_a_draft(
    action: str, competition: Competition, actor: Actor, data: QueryDict
) -> Done | None:
    match action:
        case "seeds":
            setting_up.set_seeds(competition, actor, OrderForm([], data).new_order())
            return Done("The seeds are saved.")
        case "seed-by-rating":
            setting_up.seed_by_rating(competition, actor)
            return Done("They are seeded by rating.")
        case "seed-by-lot":
            setting_up.seed_by_lot(competition, actor)
            return Done("The seeds are drawn at random.")
        case "start":
            setting_up.start_competition(competition, actor, OrderForm([], data).new_order())
            if FORMATS[competition.format].kind.pairs_as_it_goes:
                rounds.pair_round(competition, actor, 1)
            return Done("It has started. Anyone who can read the league can follow it here.")
        case "forget-moves":
            cycles.forget_placings(competition, actor)
            return Done("Your moves between boxes are taken back.")
    return None


def _on_the_competition(
    action: str, competition: Competition, actor: Actor, data: QueryDict
) -> Done | None:
    match action:
        case "end":
            setting_up.set_cut_short(competition, actor, is_cut_short=True)
            return Done("It is ended as it stood.")
        case "resume":
            setting_up.set_cut_short(competition, actor, is_cut_short=False)
            return Done("It is under way again.")
        case "embed":
            setting_up.set_embedded(competition, actor, wanted=True)
            return Done("The code to embed is ready.", competition.url("run_competition"))
        case "revoke-embed":
            setting_up.set_embedded(competition, actor, wanted=False)
            return Done("The code is revoked.", competition.url("run_competition"))
        case "next-cycle":
            draft = cycles.draft_next_cycle(competition, actor)
            return Done("This is the next cycle, as the results stand.", draft.url("draft"))
        case "decide":
            results.decide_tie(competition, actor, OrderForm([], data).new_order())
            return Done("The tie is decided.")
    return None


def _on_rounds(action: str, competition: Competition, actor: Actor, data: QueryDict) -> Done | None:
    form = ActionForm(data)
    number = form.value("number")
    match action:
        case "pair":
            rounds.pair_round(competition, actor, number)
            return Done(f"Round {number} is paired.")
        case "pair-by-hand":
            rounds.pair_round(competition, actor, number, loosely=True)
            return Done(f"Round {number} has the fewest rematches. Open a fixture to change it.")
        case "take-back":
            rounds.take_back_round(competition, actor, number)
            return Done(f"Round {number} is taken back.")
        case "keep":
            results.keep_as_played(competition, actor, form.value("key"))
            return Done("The bracket stays as it was played.")
        case "reopen":
            results.reopen_after(competition, actor, form.value("key"))
            return Done("Those fixtures are open again. Their matches stay, as ordinary ones.")
        case "deadline":
            deadline = DeadlineForm(data)
            if not deadline.is_valid():
                raise Refusal("That date could not be read. Write the year in full.", code="date")
            code, day = deadline.cleaned_data["round"], deadline.cleaned_data["deadline"]
            rounds.set_deadline(competition, actor, code, day)
            return Done("The deadline is saved.", f"{competition.url('rounds')}?round={code}")
    return None


def _on_an_entrant_or_fixture(
    action: str, competition: Competition, actor: Actor, data: QueryDict
) -> Done | None:
    form = ActionForm(data)
    number = form.value("number")
    match action:
        case "withdraw" | "return":
            entrants.set_withdrawn(competition, actor, number, action == "withdraw")
            message = "They have withdrawn." if action == "withdraw" else "They are back in."
            if competition.is_finished:  # its overview asks what becomes of the later results
                return Done(message)
            return Done(message, competition.url("entrant", number))
        case "postpone":
            rounds.set_postponed(competition, actor, number, postponed=True)
            return Done("It is postponed.")
        case "put-back":
            rounds.set_postponed(competition, actor, number, postponed=False)
            return Done("It is back on.")
        case "attach":
            results.attach_match(competition, actor, number, form.value("match"))
            return Done("That match is now its result.")
        case "detach":
            results.detach_match(competition, actor, number, form.value("match"))
            message = "The match stays, as an ordinary one."
            return Done(message, competition.url("fixture", number))
    return None
