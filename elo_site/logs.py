import logging
import re

_SECRET_PATH = re.compile(r"/(l|link|embed)/[^/\s]+(/score/[^/\s]+)?")


class Discreet(logging.Formatter):
    """Keeps secret addresses and one-time links out of the log: whoever has one is let in."""

    def format(self, record: logging.LogRecord) -> str:
        return _SECRET_PATH.sub(r"/\1/***", super().format(record))
