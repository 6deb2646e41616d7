"""How large a file may be."""

from leagues.transfer.readers.errors import UnreadableFile

MAX_FILE = 64 * 2**20  # our own exports are read as streams, and can be of any size
MAX_UPLOAD = 512 * 2**20  # one of those exports, when it is sent through the page
MAX_UNPACKED = 256 * 2**20
MAX_ROWS = 1_000_000
MAX_COLUMNS = 250
MAX_CELLS = 12_000_000
MAX_GAMES = 500  # as many as a league holds
MAX_COMPETITIONS = 1000  # likewise
MAX_EVENINGS = 10_000  # likewise


def check_file_size(size: int) -> None:
    if size > MAX_FILE:
        raise UnreadableFile(f"The file is larger than {MAX_FILE // 2**20} MiB. Split it.")


def check_size(rows: int, columns: int = 1, cells: int = 0) -> None:
    for count, most, what in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (cells, MAX_CELLS, "cells"),
    ):
        if count > most:
            raise UnreadableFile(
                f"The file has more than {most:,} {what}. Remove some, or split it."
            )
