"""Download a league."""

import io
import tempfile

from django.http import FileResponse, Http404, HttpRequest
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from leagues.core.access import Right, get_visit_or_403
from leagues.transfer.queries.exports.catalogue import EXPORTS, write_export


@require_safe
def export(request: HttpRequest, address: str, name: str) -> FileResponse:
    if name not in EXPORTS:
        raise Http404
    needs = Right.READ if EXPORTS[name].public else Right.MANAGE
    league = get_visit_or_403(request, address, needs).league
    encoding = "utf-8"
    if name.endswith(".csv"):
        encoding = "utf-8-sig"  # Excel needs the BOM
    # Written whole before it is sent, so that it comes from one snapshot.
    file = tempfile.TemporaryFile()  # noqa: SIM115  (the response closes it)
    text = io.TextIOWrapper(file, encoding, newline="")
    write_export(league, name, text)
    text.detach().seek(0)
    prefix = slugify(league.name) or "league"
    return FileResponse(file, as_attachment=True, filename=f"{prefix}-{name}")
