"""Upload a file, preview it and import it."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from leagues.core.access import Right, get_editable_visit_or_403, get_visit_or_403
from leagues.core.forms import posted, refusals_on
from leagues.core.names import close_names
from leagues.core.wording import counted, numbered
from leagues.transfer.forms import ChoicesForm, UploadForm
from leagues.transfer.queries.exports import EXPORTS
from leagues.transfer.queries.import_plan import ImportPlan, plan_for, read_for
from leagues.transfer.readers import roles
from leagues.transfer.readers.reading import ANSWERS, Question
from leagues.transfer.services.imports import find_upload, import_file, keep_upload

SHOWN = 30


def upload(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_visit_or_403(request, address, Right.MANAGE)
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            if file := form.cleaned_data["file"]:
                kept = keep_upload(visit.league, file.name, file.read())
            else:
                kept = keep_upload(
                    visit.league, "Pasted cells", form.cleaned_data["pasted"].encode(), "utf-8"
                )
            return redirect(visit.league.url("import_preview", kept.pk) + "?use_ratings=on")
    return visit.render("leagues/transfer/import.html", {"form": form, "exports": EXPORTS})


def preview(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    visit = get_editable_visit_or_403(request, address)
    league = visit.league
    if not (kept := find_upload(league, pk)):
        messages.info(request, "That file has been imported already, or has expired.")
        return redirect(league.url("import"))
    form = ChoicesForm(request.GET)
    reading = read_for(league, bytes(kept.data), form.choices(kept.encoding))
    if request.method == "POST" and form.is_valid():
        plan = import_file(league, visit.actor, reading, upload=pk)
        if not plan.is_blocked:
            added = (
                f"{counted(len(plan.entries), 'match')} and "
                f"{counted(len(plan.players), 'new player')}"
            )
            messages.success(request, f"Imported {added}. The audit trail can undo it.")
            return redirect(league if plan.entries else league.url("roster"))
    else:
        plan = plan_for(league, reading)
    context = {"upload": kept, "form": form, "plan": plan, "reading": reading}
    return visit.render(
        "leagues/transfer/import_preview.html", context | _choices(form, plan) | _outcome(plan)
    )


def _choices(form: ChoicesForm, plan: ImportPlan) -> dict[str, Any]:
    reading = plan.reading
    form.fields["sheet"].widget.choices = [
        (name, name) for name in ["", *reading.sheets][bool(reading.sheet) :]
    ]
    form.data = form.query.copy()
    form.data["sheet"] = reading.sheet
    asked = plan.obstacle.option if isinstance(plan.obstacle, Question) else ""
    relevant = {
        "sheet": len(reading.sheets) > 1,
        "encoding": reading.encoding,
        "date": reading.columns or reading.notes,
    }
    relevant |= dict.fromkeys(["date_order", "wins", "partners"], reading.columns) | {
        "repeats": plan.repeats
    }
    folded = [
        form[name]
        for name in ("sheet", "encoding", "date", "year", *ANSWERS)
        if name != asked and (relevant.get(name) or form[name].value())
    ]
    sides = min(max(len(reading.columns) // 2 + 1, 2), 20)
    offered = roles.offered(sides) | {
        c.role: c.role for c in reading.columns if c.role not in roles.offered(sides)
    }
    return {
        "asked": asked,
        "question": form[asked] if asked in form.fields else None,
        "folded": folded,
        "roles": offered,
    }


def _outcome(plan: ImportPlan) -> dict[str, Any]:
    reading = plan.reading
    names = sorted([*plan.league.players.current().values_list("name", flat=True), *plan.players])
    doubtful = {
        name: close_names(name, names, most=1) for name in sorted(reading.unknown_winners)[:SHOWN]
    }
    doubtful |= {name: [other] for name, other in list(plan.lookalikes().items())[:SHOWN]}
    return {
        "bad": [
            (cause, numbered(reading.unit, rows)) for cause, rows in list(plan.bad.items())[:SHOWN]
        ],
        "left_out": [
            (why, len(rows), numbered(reading.unit, rows)) for why, rows in reading.left_out.items()
        ],
        "spellings": [(written, name, []) for written, name in reading.choices.players.items()]
        + [(written, "", close) for written, close in doubtful.items()],
        "names": names[:1000],
        "new_players": sorted(plan.players)[:200],
        "table": None if plan.obstacle or plan.is_empty else plan.table(),
        "system": plan.league.rating_system,
    }
