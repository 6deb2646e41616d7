"""The signals that ask a process to stop."""

import signal
from collections.abc import Callable


def on_stop_signal(handle: Callable[[int], None]) -> None:
    numbers = [signal.SIGINT, signal.SIGTERM]
    # Windows has no SIGHUP, and `nohup` asks for it to be ignored.
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        numbers.append(signal.SIGHUP)
    for number in numbers:
        signal.signal(number, lambda received, frame: handle(received))
