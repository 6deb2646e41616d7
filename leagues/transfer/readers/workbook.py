"""Read XLSX, XLS and ODS in a process of its own.

The library lays a sheet out in full, so a tiny file with one far-off cell can ask for gigabytes,
and a broken one can abort the process. Neither may happen to the server.
"""

import datetime as dt
import io
import json
import subprocess
import sys
import tempfile
import time
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil
from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from leagues.core.errors import Refusal
from leagues.transfer.readers.errors import UnreadableFile
from leagues.transfer.readers.reading import MAX_UNPACKED, check_size
from leagues.transfer.readers.sheets import Sheet, from_rows

MAX_MEMORY = 768 * 2**20
MAX_SECONDS = 60
BROKEN = (
    "The workbook cannot be read. It may be damaged, protected by a password or not a spreadsheet, "
    "or have a stray cell far from the rest. Try saving the sheet as CSV."
)


def read(data: bytes) -> list[Sheet]:
    if data.startswith(b"PK"):
        _check_unpacked_size(data)
    with tempfile.TemporaryDirectory() as folder:
        source, answer = Path(folder, "workbook"), Path(folder, "rows")
        source.write_bytes(data)
        if not _run_capped([sys.executable, "-P", "-m", __name__, str(source), str(answer)]):
            raise UnreadableFile(BROKEN)
        found = json.loads(answer.read_bytes())
    if isinstance(found, str):
        raise UnreadableFile(found)
    return [from_rows(name, rows) for name, rows in found.items()]


def _check_unpacked_size(data: bytes) -> None:
    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise UnreadableFile(BROKEN) from error
    if sum(part.file_size for part in parts) > MAX_UNPACKED:
        raise UnreadableFile(
            f"Unpacked, the workbook is over {MAX_UNPACKED // 2**20} MiB. Save it as CSV."
        )


def _run_capped(command: list[str]) -> bool:
    deadline = time.monotonic() + MAX_SECONDS
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as child:
        while child.poll() is None:
            with suppress(psutil.NoSuchProcess):
                # On Windows, a virtual environment's Python starts the real one as its own child.
                family = [psutil.Process(child.pid), *psutil.Process(child.pid).children()]
                used = sum(each.memory_info().rss for each in family)
                if used > MAX_MEMORY or time.monotonic() > deadline:
                    for each in family:
                        each.kill()
            time.sleep(0.01)
    return child.returncode == 0


def _rows_by_sheet(file: Path) -> dict[str, list[list[str]]]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(file.read_bytes()))
    found, cells = {}, 0
    for each in book.sheets_metadata:
        if each.typ == SheetTypeEnum.WorkSheet and each.visible == SheetVisibleEnum.Visible:
            sheet = book.get_sheet_by_name(each.name)
            height, width = (last + 1 for last in sheet.end or (0, 0))
            check_size(height, width, cells := cells + height * width)
            rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            found[each.name] = [list(map(_as_text, row)) for row in rows]
    return found


def _as_text(cell: Any) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, dt.date | dt.time):
        return cell.isoformat()
    return cell.value if isinstance(cell, CellError) else str(cell)


if __name__ == "__main__":
    try:
        reply: Any = _rows_by_sheet(Path(sys.argv[1]))
    except Refusal as refusal:
        reply = str(refusal)
    with Path(sys.argv[2]).open("w") as out:
        json.dump(reply, out)
