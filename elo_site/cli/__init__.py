"""The `elo-leagues` console script."""

import io
import os
import sys

from elo_site.cli.stop_signals import on_stop_signal


class Stopped(KeyboardInterrupt):
    """Unwinds a command as Ctrl+C would, so that its transaction is rolled back."""

    def __init__(self, signal_number: int) -> None:
        self.exit_status = 128 + signal_number  # as a shell reports it


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "elo_site.settings")
    for stream in sys.stdout, sys.stderr:  # names must survive a pipe, whatever the locale
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        on_stop_signal(_stop)
        from elo_site.cli.running import run_command  # slow enough to be interrupted

        run_command(sys.argv)
    except Stopped as stopped:
        print("Stopped.", file=sys.stderr)
        sys.exit(stopped.exit_status)


def _stop(signal_number: int) -> None:
    on_stop_signal(lambda repeated: None)  # let the tidying up finish
    raise Stopped(signal_number)
