"""What an attempt to send means, in plain words, and when to try again."""

import datetime as dt
from enum import Enum, auto
from http import HTTPStatus
from typing import NamedTuple

WAITS = (5, 30, 300, 1800, 3600)  # seconds after each failure in a row. The last is repeated
GIVE_UP_AFTER = dt.timedelta(hours=24)
CHAT_PAUSE = 1  # seconds between messages, which is as many as Slack takes


class Verdict(Enum):
    SENT = auto()
    TRY_AGAIN = auto()
    GIVE_UP = auto()  # on this message
    STOP = auto()  # sending anything there


class Outcome(NamedTuple):
    verdict: Verdict
    trouble: str = ""
    retry_after: float | None = None  # seconds, if the receiver said


def outcome_of(status: int, is_chat: bool, said: str, retry_after: float | None) -> Outcome:
    """`said` is the start of the reply."""
    details = f"({status}: {said})" if said else f"({status})"
    if 200 <= status < 300:
        return Outcome(Verdict.SENT)
    if 300 <= status < 400:
        trouble = f"It answered with a redirect ({status}), which is never followed."
        return Outcome(Verdict.GIVE_UP, f"{trouble} Add the address that it leads to instead.")
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        return Outcome(Verdict.TRY_AGAIN, "It asked for fewer messages (429).", retry_after)
    if status >= 500 or status == HTTPStatus.REQUEST_TIMEOUT:
        return Outcome(Verdict.TRY_AGAIN, f"It had a fault of its own {details}.", retry_after)
    # Discord bars senders who go on using an address that it has refused.
    is_refused = status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)
    if status == HTTPStatus.GONE or (is_chat and is_refused):
        return Outcome(Verdict.STOP, f"It says that this address no longer works {details}.")
    return Outcome(Verdict.GIVE_UP, f"It refused the message {details}.")


def wait_after(outcome: Outcome, failures: int) -> dt.timedelta:
    """`failures` are those in a row, with this one."""
    seconds = outcome.retry_after
    if seconds is None:
        seconds = WAITS[min(failures, len(WAITS)) - 1]
    return dt.timedelta(seconds=min(max(seconds, 1), GIVE_UP_AFTER.total_seconds()))
