"""Why a file, or one of its rows, gives no match."""

from collections.abc import Mapping

from leagues.core.errors import Refusal
from leagues.transfer.readers.choices import ANSWERS

# Common reasons for leaving a row out, as the preview words them.
UNPLAYED = "unplayed fixtures"
BYE = "byes"
FORFEIT = "forfeits"

NO_WAY_TO_TELL = "There is no way to tell who won: no scores, result or winner was found."
WHICH_SEPARATOR = "What separates the cells of a row?"
RETIREMENT_WITHOUT_WINNER = (
    "Someone retired, and the row does not say who won. A partial score cannot tell: "
    "add a Winner column, or write who retired, as in “6-4 2-1 Ben retired”."
)


class UnreadableFile(Refusal):
    def __init__(self, message: str) -> None:
        super().__init__(message, code="unreadable_file")


class Question(Refusal):
    """The file can be read in more than one way. `option` names the choice that settles it."""

    def __init__(self, text: str, option: str, answers: Mapping[str, str] | None = None) -> None:
        super().__init__(text, code="ambiguous_file")
        self.option = option
        self.answers = answers or ANSWERS.get(option, {})


class BadRow(Exception):
    """A row that cannot be read. The message says why."""


class LeftOut(Exception):
    """A row that is in order, but is no match to rate."""
