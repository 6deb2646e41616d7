"""Keep an uploaded file until it is confirmed."""

import datetime as dt
import io
from typing import BinaryIO

from django.utils import timezone

from leagues.core.errors import Refusal
from leagues.core.names import tidy
from leagues.models import League, Upload
from leagues.transfer.readers.limits import MAX_FILE

KEPT_FOR = dt.timedelta(days=1)
KEPT_UPLOADS = 3


def keep_upload(league: League, name: str, data: bytes, encoding: str = "") -> Upload:
    if len(data) > MAX_FILE:
        raise Refusal(
            f"The file is larger than {MAX_FILE // 2**20} MiB. Split it.",
            "file",
            code="file_too_large",
        )
    newest_first = league.uploads.order_by("-id").values_list("id", flat=True)
    still_kept = list(newest_first[: KEPT_UPLOADS - 1])
    league.uploads.exclude(pk__in=still_kept).delete()
    return league.uploads.create(name=tidy(name)[:200], data=data, encoding=encoding)


def find_upload(league: League, pk: int) -> Upload | None:
    return league.uploads.filter(pk=pk, created_at__gte=timezone.now() - KEPT_FOR).first()


def delete_old_uploads() -> None:
    Upload.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()


def open_upload(upload: Upload) -> BinaryIO:
    return io.BytesIO(upload.data)
