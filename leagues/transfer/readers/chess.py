"""What the readers of PGN and of TRF share."""

import datetime as dt
import re
from typing import Any

from leagues.core.dates import is_plausible_year
from leagues.core.results import Result, Side
from leagues.transfer.readers.parse_result import ParseResult
from ratings.systems.base import INITIAL


def result_between(white: str, black: str, places: tuple[int, int], date: dt.date) -> Result:
    white_place, black_place = places
    return Result(date, (Side((white,), white_place), Side((black,), black_place)))


def offer_rating(parsed: ParseResult, name: str, rating: str, born: str = "") -> None:
    """Keep the first thing that the file says of a player, in case the organiser wants it."""
    details: dict[str, Any] = {}
    if re.fullmatch("[0-9]{3,4}", rating) and 0 < int(rating) <= INITIAL.maximum:
        details["starting_rating"] = float(rating)
    year = re.search("[0-9]{4}", born)
    if year and is_plausible_year(int(year.group())):
        details["birth_year"] = int(year.group())
    if details:
        parsed.offered_ratings.setdefault(name, details)
