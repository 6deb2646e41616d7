"""Which dates and years make sense."""

import datetime as dt

from leagues.core.errors import Refusal

# Outside these, a year is a slip of the hand.
FIRST_YEAR = 1400
LAST_YEAR = 2200


def is_plausible_year(year: int) -> bool:
    return FIRST_YEAR <= year <= LAST_YEAR


def check_past_date(day: dt.date, today: dt.date, field: str) -> None:
    """Today counts as past."""
    if day > today:
        raise Refusal("That date is in the future.", field, code="date_in_future")
    check_not_too_early(day, field)


def check_not_too_early(day: dt.date, field: str) -> None:
    if day.year < FIRST_YEAR:
        raise Refusal(
            "That date is too long ago. Write the year in full.", field, code="date_too_early"
        )
