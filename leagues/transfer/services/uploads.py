"""Keep an uploaded file until it is confirmed."""

import datetime as dt
import tempfile
import zlib
from typing import BinaryIO, cast

from django.core.files import File
from django.core.files.base import ContentFile
from django.db import transaction
from django.utils import timezone

from leagues.core.errors import Refusal
from leagues.core.names import tidy
from leagues.models import League, Upload
from leagues.transfer.readers.errors import UnreadableFile
from leagues.transfer.readers.files import check_size_for_its_format
from leagues.transfer.readers.limits import MAX_FILE, MAX_UPLOAD
from leagues.transfer.readers.text_file import as_unicode

KEPT_FOR = dt.timedelta(days=1)
KEPT_UPLOADS = 3
PART_SIZE = 2**20  # before it is compressed
TOO_LARGE = (
    f"A file can have {MAX_FILE // 2**20} MiB, or {MAX_UPLOAD // 2**20} MiB if it is a league’s "
    "own export. Split a larger file. The import_matches command reads an export of any size."
)


def keep_upload(league: League, name: str, data: bytes, encoding: str = "") -> Upload:
    return keep_file(league, ContentFile(data, name), encoding)


def keep_file(league: League, file: "File[bytes]", encoding: str = "") -> Upload:
    _check_size(file)
    with transaction.atomic():
        newest_first = league.uploads.order_by("-id").values_list("id", flat=True)
        still_kept = list(newest_first[: KEPT_UPLOADS - 1])
        league.uploads.exclude(pk__in=still_kept).delete()
        upload = league.uploads.create(name=tidy(file.name or "")[:200], encoding=encoding)
        file.seek(0)
        while part := file.read(PART_SIZE):
            upload.parts.create(data=zlib.compress(part, level=1))
    return upload


def _check_size(file: "File[bytes]") -> None:
    if file.size > MAX_UPLOAD:
        raise Refusal(TOO_LARGE, "file", code="file_too_large")
    try:
        check_size_for_its_format(as_unicode(cast(BinaryIO, file)))
    except UnreadableFile as error:
        raise Refusal(str(error), "file", code="file_too_large") from error


def find_upload(league: League, pk: int) -> Upload | None:
    return league.uploads.filter(pk=pk, created_at__gte=timezone.now() - KEPT_FOR).first()


def delete_old_uploads() -> None:
    Upload.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()


def open_upload(upload: Upload) -> BinaryIO:
    """A temporary copy, which goes when it is closed."""
    file = tempfile.TemporaryFile()  # noqa: SIM115
    # One query, so that an upload that is deleted meanwhile never comes back cut short.
    parts = upload.parts.order_by("id").values_list("data", flat=True)
    for part in parts.iterator(chunk_size=4):
        file.write(zlib.decompressobj().decompress(part, PART_SIZE))
    file.seek(0)
    return file
