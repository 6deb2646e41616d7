"""Upload a file, or paste cells."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from leagues.core.access import Right, get_visit_or_403
from leagues.core.forms import posted, refusals_on
from leagues.models import League, Upload
from leagues.transfer import upload_pass
from leagues.transfer.forms.upload import UploadForm
from leagues.transfer.queries.exports.catalogue import EXPORTS
from leagues.transfer.services.uploads import keep_file, keep_upload


def upload(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_visit_or_403(request, address, Right.MANAGE)
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            kept = _keep_file_or_cells(visit.league, form)
            return redirect(visit.league.url("import_preview", kept.pk) + "?use_ratings=on")
    page = visit.render("leagues/transfer/import.html", {"form": form, "exports": EXPORTS})
    upload_pass.give(request, page)
    return page


def _keep_file_or_cells(league: League, form: UploadForm) -> Upload:
    file = form.cleaned_data["file"]
    if file:
        return keep_file(league, file)
    return keep_upload(league, "Pasted cells", form.cleaned_data["pasted"].encode(), "utf-8")
