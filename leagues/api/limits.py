"""How much a token may ask."""

import math
import os
import time
from pathlib import Path

from django.conf import settings
from filelock import FileLock

from leagues.models import Token

MAX_BODY = 2**20
TOO_LARGE = f"body: at most {MAX_BODY:,} bytes"
REQUESTS_A_MINUTE = 10_000
USUAL_PAGE = 100
LARGEST_PAGE = 500
COUNTS_FOLDER = "api-counts"


def seconds_to_wait(token: Token) -> int:
    """Count a request. The count is in a file, so that a reader never waits for the database."""
    minute, seconds = divmod(time.time(), 60)
    file = Path(settings.DATA_DIR, COUNTS_FOLDER, token.code_hash[:16])
    file.parent.mkdir(exist_ok=True)
    with FileLock(file.with_suffix(".lock")), file.open("a+b") as counter:
        # It holds the minute, and then a byte for each request in it.
        heading = f"{minute:.0f} ".encode()
        counter.seek(0)
        if counter.read(len(heading)) != heading:
            counter.truncate(0)
            counter.write(heading)
        request_count = counter.seek(0, os.SEEK_END) - len(heading)
        if request_count >= REQUESTS_A_MINUTE:
            return math.ceil(60 - seconds)
        counter.write(b".")
    return 0
