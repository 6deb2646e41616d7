"""Bring results in, and take everything away again."""

import io
import tempfile
from typing import Any

from django.contrib import messages
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from leagues.access import Role, enter, enter_to_change
from leagues.forms.base import posted, refusals_on
from leagues.forms.imports import ChoicesForm, UploadForm
from leagues.importing import roles
from leagues.importing.reading import ANSWERS, Question
from leagues.names import close_names
from leagues.queries import exports, roster
from leagues.queries.import_plan import Plan, plan_for, read_for
from leagues.services.imports import find_upload, import_file, keep_upload
from leagues.wording import counted, numbered

SHOWN = 30


def upload(request: HttpRequest, address: str) -> HttpResponse:
    visit = enter(request, address, Role.ORGANISER)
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
    return visit.render("manage/import.html", {"form": form, "exports": exports.EXPORTS})


def preview(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    visit = enter_to_change(request, address)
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
        "manage/import_preview.html", context | _choices(form, plan) | _outcome(plan)
    )


def _choices(form: ChoicesForm, plan: Plan) -> dict[str, Any]:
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


def _outcome(plan: Plan) -> dict[str, Any]:
    reading = plan.reading
    names = sorted([*roster.current(plan.league).values_list("name", flat=True), *plan.players])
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


@require_safe
def export(request: HttpRequest, address: str, name: str) -> FileResponse:
    if name not in exports.EXPORTS:
        raise Http404
    league = enter(
        request, address, Role.VIEWER if exports.EXPORTS[name].public else Role.ORGANISER
    ).league
    # Written whole before it is sent, so that it comes from one snapshot. Excel needs the BOM.
    file = tempfile.TemporaryFile()  # noqa: SIM115  (the response closes it)
    text = io.TextIOWrapper(file, "utf-8-sig" if name.endswith(".csv") else "utf-8", newline="")
    exports.write(league, name, text)
    text.detach().seek(0)
    return FileResponse(
        file, as_attachment=True, filename=f"{slugify(league.name) or 'league'}-{name}"
    )
