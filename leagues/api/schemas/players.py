import datetime as dt
from typing import Annotated

from pydantic import BaseModel, Field

from leagues.api.schemas.common import AsRead, Date, Name, Page, Paging
from leagues.core.names import MAX_NAME
from leagues.core.tags import MAX_TAG, MAX_TAGS
from ratings.api.schemas import Strict
from ratings.systems.base import INITIAL


class PlayerDetails(Strict):
    public_name: str | None = Field(default=None, max_length=MAX_NAME)
    starting_rating: float | None = Field(default=None, ge=INITIAL.minimum, le=INITIAL.maximum)
    tags: list[Annotated[str, Field(max_length=MAX_TAG)]] = Field(default=[], max_length=MAX_TAGS)
    is_guest: bool = False
    archived: bool = Field(default=False, description="They have left.")


class NewPlayer(PlayerDetails):
    name: Name


class PlayerChange(PlayerDetails):
    """Only the fields that are given change."""

    name: Name | None = None
    id: AsRead = None
    shown_as: AsRead = None
    rating: AsRead = None
    history: AsRead = None


class Player(BaseModel):
    id: int
    name: str
    public_name: str | None = Field(description="If one has been chosen.")
    shown_as: str = Field(description="What viewers see.")
    starting_rating: float | None
    tags: list[str]
    is_guest: bool
    archived: bool


class Step(BaseModel):
    date: dt.date
    match: int | None = Field(description="Null at the start of a season.")
    before: float
    after: float
    change: float


class HistoryFilter(Paging):
    board: Name | None = Field(default=None, description="A name, or else an id.")


class PlayerWithHistory(Player):
    rating: float | None = Field(description="Null until they have a rated match.")
    history: Page[Step]


class StandingsFilter(HistoryFilter):
    season: Name | None = Field(default=None, description="A name, or else an id.")
    on: Date | None = None
    tag: Name | None = None


class Standing(BaseModel):
    rank: int | None
    id: int
    name: str
    rating: float
    provisional: bool
    games: int
    wins: int
    draws: int
    losses: int
    last_played: dt.date
    unranked_because: str | None


class Standings(Page[Standing]):
    league: str
    board: str
    season: str | None
