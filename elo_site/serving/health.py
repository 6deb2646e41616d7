"""The health check."""

import logging
import os
import tempfile

from django.conf import settings
from django.db import Error, connection, transaction
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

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
