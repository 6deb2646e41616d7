"""Download a league."""

import io
import tempfile

from django.http import FileResponse, Http404, HttpRequest
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from leagues.core.access import Right, get_visit_or_403
from leagues.transfer.queries.exports import EXPORTS, write_export


@require_safe
def export(request: HttpRequest, address: str, name: str) -> FileResponse:
    if name not in EXPORTS:
        raise Http404
    league = get_visit_or_403(
        request, address, Right.READ if EXPORTS[name].public else Right.MANAGE
    ).league
    # Written whole before it is sent, so that it comes from one snapshot. Excel needs the BOM.
    file = tempfile.TemporaryFile()  # noqa: SIM115  (the response closes it)
    text = io.TextIOWrapper(file, "utf-8-sig" if name.endswith(".csv") else "utf-8", newline="")
    write_export(league, name, text)
    text.detach().seek(0)
    return FileResponse(
        file, as_attachment=True, filename=f"{slugify(league.name) or 'league'}-{name}"
    )
