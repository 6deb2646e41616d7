"""What a match is played for, such as a fixture. Matches only pass that on.

The page for logging saves through a `Saver`, which `leagues/urls.py` gives it.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from leagues.core.change import Actor
from leagues.core.errors import Refusal
from leagues.core.results import Result
from leagues.models import League, Match

NO_OCCASION = "none"  # it has been said to be an ordinary match


class Entry(NamedTuple):
    result: Result
    key: str = ""
    is_rematch: bool = False
    occasion: str = ""  # which only the saver can read
    same_as: int | None = None  # a match that is in already, and is to be for the occasion
    same_as_version: int | None = None  # as its sender was shown it
    other_than: int | None = None  # the occasion's match, which this is said not to be


class Logged(NamedTuple):
    match: Match
    next_page: str = ""  # if not the match's own


class WhichOccasion(Refusal):
    """It can always be saved as an ordinary match instead."""

    def __init__(self, message: str, choices: Mapping[str, str]) -> None:
        super().__init__(message, code="which_occasion")
        self.choices = choices  # titles, by occasion


Saver = Callable[[League, Actor, Entry], Logged]
