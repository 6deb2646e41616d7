import datetime as dt
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from leagues.api.schemas.common import Date, Name, NameOrId
from leagues.api.schemas.matches import Team
from leagues.competitions.formats import FORMATS
from leagues.competitions.formats.base import MAX_ENTRANTS
from leagues.competitions.rules.settings import MAX_SCORE_ROWS, MAX_TIEBREAKS
from leagues.competitions.rules.tiebreaks import TIEBREAKS
from ratings.api.schemas import Strict

Count = Annotated[int, Field(ge=0, le=1000)]
Points = Annotated[float, Field(ge=0, le=1000)]
FormatKey = Literal[*FORMATS]  # type: ignore[valid-type]
TiebreakKey = Literal[*TIEBREAKS]  # type: ignore[valid-type]


class ScorePoints(Strict):
    won: Count
    lost: Count
    for_winner: Points
    for_loser: Points


class Settings(Strict):
    """Each format takes some of these. Whatever is not given suits the sport and the field."""

    points: Annotated[list[Points], Field(min_length=3, max_length=3)] | None = None
    tiebreaks: Annotated[list[TiebreakKey], Field(max_length=MAX_TIEBREAKS)] | None = None
    rounds: Count | None = None
    colours: Literal["white", "black"] | None = None
    tables: Count | None = None
    match_points: Count | None = None
    cycles: Count | None = None
    third_place: bool | None = None
    second_final: bool | None = None
    groups: Count | None = None
    qualifiers: Count | None = None
    box_size: Count | None = None
    promoted: Count | None = None
    relegated: Count | None = None
    matches_to_go_up: Count | None = None
    matches_to_stay_in: Count | None = None
    score_points: Annotated[list[ScorePoints], Field(max_length=MAX_SCORE_ROWS)] | None = None
    walkover_points: Annotated[list[Points], Field(min_length=2, max_length=2)] | None = None
    team_size: Count | None = None
    by_rounds: bool | None = None


class NewCompetition(Strict):
    name: Name
    format: FormatKey
    entrants: list[Team] = Field(max_length=MAX_ENTRANTS, fail_fast=True, description="By seed.")
    settings: Settings = Settings()
    game: NameOrId | None = None
    rated: bool = True
    deadline: Date | None = None

    model_config = ConfigDict(
        json_schema_extra={
            "example": {"name": "Cup", "format": "knockout", "entrants": [["Ana"], ["Ben"]]}
        }
    )


class NextRound(Strict):
    round: Count | None = Field(default=None, description="If given, no other is paired.")
    loosely: bool = Field(default=False, description="Set the rules aside, at a dead end.")


class Settling(Strict):
    key: Name
    answer: Literal["keep", "reopen"]


class Contradiction(BaseModel):
    key: str
    message: str


class Fixture(BaseModel):
    id: int
    round: int
    round_name: str
    stage: str
    group: int | None
    teams: list[list[str]] = Field(description="A side that is not known yet is empty.")
    winner: int | None
    match: int | None
    status: Literal["waiting", "ready", "played", "bye"]
    table: int | None


class TableRow(BaseModel):
    group: int | None
    rank: int
    entrant: list[str]
    points: float
    played: int
    wins: int
    draws: int
    losses: int
    tiebreaks: dict[str, float]


class Place(BaseModel):
    place: int
    entrant: list[str]


class CompetitionSummary(BaseModel):
    id: int
    name: str
    format: str
    started_on: dt.date
    finished: bool


class Competition(CompetitionSummary):
    game: str | None
    rated: bool
    settings: Settings
    entrants: list[list[str]]
    rounds_to_pair: int
    fixtures: list[Fixture]
    table: list[TableRow]
    contradictions: list[Contradiction] = Field(description="Results changed after play went on.")
    places: list[Place] = Field(description="Once it has finished.")
