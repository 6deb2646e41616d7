import logging
import re

_SECRET_PATH = re.compile(r"/(l|link|embed)/[^/\s]+(/score/[^/\s]+)?")


class RedactingFormatter(logging.Formatter):
    """Keeps secret addresses and one-time links out of the log: whoever has one is let in."""

    def format(self, record: logging.LogRecord) -> str:
        return _SECRET_PATH.sub(r"/\1/***", super().format(record))


def without_refusals_tracebacks(record: logging.LogRecord) -> bool:
    """A request that is turned away is no crash, and should not look like one."""
    if getattr(record, "status_code", 500) < 500:
        record.exc_info = None
    return True
