"""What the league API's requests and replies share."""

import datetime as dt
from typing import Annotated, Any, Generic, TypeVar

from pydantic import AfterValidator, BaseModel, Field

from leagues.api.limits import LARGEST_PAGE, USUAL_PAGE
from leagues.core.dates import is_plausible_year
from leagues.core.names import MAX_NAME

Item = TypeVar("Item")


def _a_real_date(text: str) -> str:
    if not is_plausible_year(dt.date.fromisoformat(text).year):
        raise ValueError("write the year in full")
    return text


Id = Annotated[int, Field(ge=1, le=10**15)]
Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME)]
NameOrId = Name | Id
Date = Annotated[
    str,
    Field(pattern=r"^[0-9]{4}-[0-9]{2}-[0-9]{2}$", json_schema_extra={"format": "date"}),
    AfterValidator(_a_real_date),
]


AsRead = Annotated[
    Any, Field(description="So that what was read can be sent back. It sets nothing.")
]


class Paging(BaseModel):
    cursor: str | None = Field(
        default=None, pattern="^[0-9]{1,18}$", description="The `next` of the page before."
    )
    limit: int = Field(default=USUAL_PAGE, ge=1, le=LARGEST_PAGE)

    @property
    def position(self) -> int:
        return int(self.cursor or 0)


class Page(BaseModel, Generic[Item]):
    items: list[Item]
    next: str | None = Field(description="The next page’s `cursor`, or null on the last.")


class Fault(BaseModel):
    message: str
    code: str
    suggestions: list[str] = Field(default=[], description="For a name that is not known.")


class ErrorReply(BaseModel):
    error: Fault
