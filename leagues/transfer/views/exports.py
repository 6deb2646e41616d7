"""Download a league, or one of its competitions."""

import io
import tempfile
from collections.abc import Callable
from functools import partial

from django.http import FileResponse, Http404, HttpRequest
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from leagues.competitions.views.pages import get_page_or_404
from leagues.core.access import Right, get_visit_or_403
from leagues.transfer.queries.exports.catalogue import EXPORTS, write_export
from leagues.transfer.queries.exports.one_competition.catalogue import COMPETITION_EXPORTS
from leagues.transfer.spreadsheet import Writable


@require_safe
def export(request: HttpRequest, address: str, name: str) -> FileResponse:
    if name not in EXPORTS:
        raise Http404
    needs = Right.READ if EXPORTS[name].public else Right.MANAGE
    league = get_visit_or_403(request, address, needs).league
    prefix = slugify(league.name) or "league"
    return _download(f"{prefix}-{name}", partial(write_export, league, name))


@require_safe
def export_competition(request: HttpRequest, address: str, pk: int, name: str) -> FileResponse:
    wanted = COMPETITION_EXPORTS.get(name)
    if wanted is None:
        raise Http404
    needs = Right.READ if wanted.public else Right.MANAGE
    state = get_page_or_404(get_visit_or_403(request, address, needs), pk).state
    if not wanted.applies_to(state):
        raise Http404
    prefix = slugify(state.competition.name) or "competition"
    return _download(f"{prefix}-{name}", partial(wanted.write, state))


def _download(file_name: str, write: Callable[[Writable], None]) -> FileResponse:
    encoding = "utf-8"
    if file_name.endswith(".csv"):
        encoding = "utf-8-sig"  # Excel needs the BOM
    # Written whole before it is sent, so that it comes from one snapshot.
    file = tempfile.TemporaryFile()  # noqa: SIM115  (the response closes it)
    text = io.TextIOWrapper(file, encoding, newline="")
    write(text)
    text.detach().seek(0)
    return FileResponse(file, as_attachment=True, filename=file_name)
