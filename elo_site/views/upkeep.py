"""The health check, and the owner's backup."""

import logging
import os
import shutil
import tempfile
from pathlib import Path

from django.conf import settings
from django.db import Error, connection, transaction
from django.http import FileResponse, HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from elo_site.backups.writing import write_backup
from leagues.core.access import require_owner
from leagues.models import League

PROBE_BYTES = 256 * 1024  # about what saving a match writes


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        League.objects.exists()
        _probe_disk()
    except (Error, OSError) as error:
        logging.error("The health check failed: %s", error)
        return HttpResponse("The database cannot be read or written.\n", "text/plain", 503)
    return HttpResponse("ok\n", "text/plain")


def _probe_disk() -> None:
    """Write something that needs new space, without waiting for any league's lock."""
    if connection.vendor == "sqlite":
        with tempfile.TemporaryFile(dir=settings.DATA_DIR) as probe:
            probe.write(os.urandom(PROBE_BYTES))
            probe.flush()
        return
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("CREATE TEMPORARY TABLE probe ON COMMIT DROP AS SELECT 1")


@require_POST
def download_backup(request: HttpRequest) -> FileResponse:
    require_owner(request)
    sent = tempfile.TemporaryFile()  # noqa: SIM115  (the response closes it)
    with tempfile.TemporaryDirectory() as folder:
        write_backup(file := Path(folder, "backup"))
        with file.open("rb") as written:
            shutil.copyfileobj(written, sent)
    sent.seek(0)
    return FileResponse(
        sent, as_attachment=True, filename=f"elo-leagues-{timezone.now():%Y-%m-%d}.sqlite3"
    )
