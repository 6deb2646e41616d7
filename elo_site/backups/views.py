import shutil
import tempfile
from pathlib import Path

from django.http import FileResponse, HttpRequest
from django.utils import timezone
from django.views.decorators.http import require_POST

from elo_site.backups.writing import write_backup
from leagues.core.access import require_owner


@require_POST
def download_backup(request: HttpRequest) -> FileResponse:
    require_owner(request)
    download = tempfile.TemporaryFile()  # noqa: SIM115  (the response closes it)
    with tempfile.TemporaryDirectory() as folder:
        backup = Path(folder, "backup")
        write_backup(backup)
        with backup.open("rb") as opened:
            shutil.copyfileobj(opened, download)
    download.seek(0)
    filename = f"elo-leagues-{timezone.now():%Y-%m-%d}.sqlite3"
    return FileResponse(download, as_attachment=True, filename=filename)
