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
from leagues.transfer.readers.limits import MAX_UNPACKED, check_size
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
        source = Path(folder, "workbook")
        answer = Path(folder, "rows")
        source.write_bytes(data)
        if not _run_capped([sys.executable, "-P", "-m", __name__, str(source), str(answer)]):
            raise UnreadableFile(BROKEN)
        reply = json.loads(answer.read_bytes())
    if isinstance(reply, str):
        raise UnreadableFile(reply)
    return [from_rows(name, rows) for name, rows in reply.items()]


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
                used = sum(process.memory_info().rss for process in family)
                if used > MAX_MEMORY or time.monotonic() > deadline:
                    for process in family:
                        process.kill()
            time.sleep(0.01)
    return child.returncode == 0


def _rows_by_sheet(file: Path) -> dict[str, list[list[str]]]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(file.read_bytes()))
    rows_by_sheet = {}
    cell_count = 0
    for metadata in book.sheets_metadata:
        if metadata.typ != SheetTypeEnum.WorkSheet or metadata.visible != SheetVisibleEnum.Visible:
            continue
        sheet = book.get_sheet_by_name(metadata.name)
        last_row, last_column = sheet.end or (0, 0)
        height = last_row + 1
        width = last_column + 1
        cell_count += height * width
        check_size(height, width, cell_count)
        rows = []
        for row in sheet.to_python(skip_empty_area=False, preserve_errors=True):
            rows.append([_as_text(cell) for cell in row])
        rows_by_sheet[metadata.name] = rows
    return rows_by_sheet


def _as_text(cell: Any) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, dt.date | dt.time):
        return cell.isoformat()
    if isinstance(cell, dt.timedelta):  # what a spreadsheet makes of a score such as 25:23
        minutes, seconds = divmod(round(cell.total_seconds()), 60)
        return f"{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"
    if isinstance(cell, CellError):
        return cell.value
    return str(cell)


def _write_reply(source: Path, answer: Path) -> None:
    """The child process's work. Its reply is the rows by sheet, or the text of a refusal."""
    try:
        reply: Any = _rows_by_sheet(source)
    except Refusal as refusal:
        reply = str(refusal)
    with answer.open("w") as out:
        json.dump(reply, out)


if __name__ == "__main__":
    _write_reply(source=Path(sys.argv[1]), answer=Path(sys.argv[2]))
