"""A player says that what they are logging is the same match as one that is in already."""

from django.contrib import messages
from django.http import HttpResponse

from leagues.core import log, params
from leagues.core.access import Visit
from leagues.core.errors import Refusal
from leagues.matches.forms.entry import EntryForm
from leagues.matches.forms.reviews import versions_in
from leagues.matches.queries.reviews import Answer
from leagues.matches.services.occasions import Entry, Saver
from leagues.matches.services.reviews import Objection, answer_result
from leagues.matches.services.twins import keep_twin
from leagues.matches.views.entry_page import show_form_again
from leagues.matches.views.reviews import answered


def answer_twin(visit: Visit, form: EntryForm, saver: Saver) -> HttpResponse:
    """The form holds their own account. With no `Answer`, they let the other stand."""
    request = visit.request
    pk, version = next(iter(versions_in(request.POST, "twin").items()), (0, 0))
    if not visit.league.matches.counting_or_waiting().filter(pk=pk).exists():
        return show_form_again(visit, form, is_waiting=True, twin_is_gone=True)
    if request.POST["answer"] in list(Answer):
        answer, objection = Answer(request.POST["answer"]), Objection(instead=form.result)
        try:
            match = answer_result(visit.league, visit.actor, pk, version, answer, objection)
        except Refusal as refusal:
            form.refuse(refusal)
            return show_form_again(visit, form)
        messages.success(request, answered(match, answer))
    else:
        keep_twin(visit.league, visit.actor, pk)
        messages.success(request, "The first entry stands, and no other was saved.")
    if form.has_occasion:
        _give_it_the_occasion(visit, pk, form.cleaned_data["occasion"], saver)
    return params.go_to(request, visit.league.url("my_page"))


def _give_it_the_occasion(visit: Visit, pk: int, occasion: str, saver: Saver) -> None:
    """It may have been sent as an ordinary match."""
    match = visit.league.matches.filter(pk=pk, fixture=None).first()
    if match is None:
        return
    try:
        saver(visit.league, visit.actor, Entry(log.result_of(match), occasion=occasion, same_as=pk))
    except Refusal as refusal:
        messages.error(visit.request, str(refusal))
    else:
        messages.success(visit.request, "The match is now that fixture’s.")
