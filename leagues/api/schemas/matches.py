import datetime as dt
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from leagues.api.schemas.common import AsRead, Date, Id, Name, NameOrId, Paging
from leagues.core.results import MAX_NOTE, MAX_SETS
from ratings.api.schemas import OnePerTeam, Strict
from ratings.systems.base import MAX_SCORE, MAX_SIDE_SIZE, MAX_SIDES, MAX_WEIGHT, MIN_WEIGHT

Team = Annotated[list[NameOrId], Field(min_length=1, max_length=MAX_SIDE_SIZE, fail_fast=True)]
Teams = Annotated[list[Team], Field(min_length=1, max_length=MAX_SIDES, fail_fast=True)]
Score = Annotated[float, Field(ge=-MAX_SCORE, le=MAX_SCORE)]
Scores = Annotated[list[Score | None], Field(max_length=MAX_SIDES, fail_fast=True)]
OneSet = Annotated[list[Annotated[int, Field(ge=0, le=9999)]], Field(min_length=2, max_length=2)]
Sets = Annotated[list[OneSet], Field(max_length=MAX_SETS)] | Annotated[str, Field(max_length=200)]
Time = Annotated[str, Field(pattern=r"^([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9])?$")]
EndingCode = Literal[
    "played", "retired", "walkover", "no_result", "friendly", "all_won", "all_lost"
]


class MatchDetails(Strict):
    winner: int | None = Field(default=None, description="The winning team’s index.")
    ranks: OnePerTeam | None = Field(default=None, description="Lower is better; equal is a draw.")
    scores: Scores | None = None
    sets: Sets | None = Field(default=None, description="First team first.")
    weight: float = Field(default=1, ge=MIN_WEIGHT, le=MAX_WEIGHT)
    home: int | None = Field(default=None, description="The home team’s index.")
    date: Date | None = Field(default=None, description="Today in the league, if not given.")
    time: Time | None = None
    game: NameOrId | None = None
    note: str | None = Field(default=None, max_length=MAX_NOTE)
    ending: EndingCode = "played"
    overrules_scores: bool = Field(default=False, description="The ranks go against the scores.")


class NewMatch(MatchDetails):
    teams: Teams
    fixture: Id | None = Field(default=None, description="The fixture whose result it is.")

    model_config = ConfigDict(
        json_schema_extra={"example": {"teams": [["Ana"], ["Ben"]], "scores": [11, 7]}}
    )


class Versioned(Strict):
    version: Id = Field(description="The match’s, as you last read it.")


class Correction(MatchDetails, Versioned):
    """Only the fields that are given change."""

    teams: Teams | None = None
    id: AsRead = None
    status: AsRead = None
    summary: AsRead = None
    changes: AsRead = None
    team_ids: AsRead = None
    fixture: AsRead = None


class MatchFilter(Paging):
    player: Name | None = Field(default=None, description="A name, or else an id.")
    board: Name | None = Field(default=None, description="A name, or else an id.")
    since: Date | None = None
    until: Date | None = None
    all: bool = Field(default=False, description="With those that are void or wait.")


class RatingChange(BaseModel):
    id: int
    name: str
    before: float
    after: float
    change: float


class Match(BaseModel):
    id: int
    version: int
    status: Literal["counts", "flagged", "waiting", "disputed", "rejected", "void"]
    summary: str
    teams: list[list[str]]
    team_ids: list[list[int]]
    winner: int | None
    ranks: list[int]
    scores: list[float | None] | None
    sets: list[list[int]]
    weight: float
    home: int | None
    date: dt.date
    time: str | None
    game: str | None
    note: str
    ending: EndingCode
    overrules_scores: bool
    fixture: int | None
    changes: list[RatingChange]
