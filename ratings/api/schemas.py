"""The API's requests and replies. Plain pydantic models: ninja's own are slower to validate."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, model_validator

from ratings.api.limits import MAX_MATCHES, MAX_PLAYERS
from ratings.systems import SYSTEMS
from ratings.systems.base import (
    MAX_RATING,
    MAX_SCORE,
    MAX_SIDE_SIZE,
    MAX_SIDES,
    MAX_WEIGHT,
    MIN_WEIGHT,
)

MAX_FIELDS = 20

PlayerId = Annotated[str, Field(min_length=1, max_length=100)]
Team = Annotated[list[PlayerId], Field(min_length=1, max_length=MAX_SIDE_SIZE, fail_fast=True)]
Teams = Annotated[
    list[Team],
    Field(min_length=2, max_length=MAX_SIDES, fail_fast=True, description="Lists of players’ ids."),
]
Numbers = Annotated[dict[str, float], Field(max_length=MAX_FIELDS, fail_fast=True)]
OnePerTeam = Annotated[
    list[Annotated[float, Field(ge=-MAX_SCORE, le=MAX_SCORE)]],
    Field(max_length=MAX_SIDES, fail_fast=True),
]


class Strict(BaseModel):
    # An unknown field is refused: a misspelt `winner` would otherwise mean that team 0 won.
    model_config = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _refuse_quickly(cls, data: Any) -> Any:
        if isinstance(data, dict) and len(data) > MAX_FIELDS:
            raise ValueError("too many fields")
        return data


class PlayerState(Strict):
    mu: float = Field(ge=-MAX_RATING, le=MAX_RATING, description="Skill, in the system’s units.")
    sigma: float | None = Field(
        default=None, ge=0, le=1e6, description="Uncertainty; 0 for Elo and FIDE."
    )
    games: int = Field(default=0, ge=0, le=10**9)
    extra: Numbers = Field(
        default={}, description="The record, and whatever else the system keeps."
    )


class Match(Strict):
    teams: Teams
    winner: int | None = Field(
        default=None,
        description="The winning team’s index. With no winner, ranks or scores, team 0 won.",
    )
    ranks: OnePerTeam | None = Field(
        default=None, description="A place for each team. Lower is better, and [0, 0] is a draw."
    )
    scores: OnePerTeam | None = Field(
        default=None, description="A score for each team, higher better."
    )
    weight: float = Field(default=1, ge=MIN_WEIGHT, le=MAX_WEIGHT)
    timestamp: str | float | None = Field(
        default=None,
        description="ISO 8601 or Unix seconds. Only the date counts, and not for the order.",
    )
    home: int | None = Field(default=None, description="The home team’s index.")


class Setting(Strict):
    algorithm: str = Field(default="openskill", json_schema_extra={"enum": [*SYSTEMS]})
    params: Numbers = Field(default={}, description="As `GET /algorithms` lists them.")
    players: dict[PlayerId, PlayerState] = Field(
        default={},
        max_length=MAX_PLAYERS,
        fail_fast=True,
        description="Earlier states, as `/rate` gave them.",
    )


class RateRequest(Setting):
    matches: list[Match] = Field(max_length=MAX_MATCHES, fail_fast=True)

    model_config = ConfigDict(
        json_schema_extra={
            "example": {
                "algorithm": "elo",
                "params": {"k": 32},
                "matches": [
                    {"teams": [["ana"], ["ben"]], "winner": 0},
                    {"teams": [["ben"], ["cat"]], "ranks": [0, 0]},
                ],
            }
        }
    )


class PredictRequest(Setting):
    teams: Teams
    home: int | None = Field(default=None, description="The home team’s index.")

    model_config = ConfigDict(
        json_schema_extra={
            "example": {
                "algorithm": "elo",
                "players": {"ana": {"mu": 1700}},
                "teams": [["ana"], ["ben"]],
            }
        }
    )


class RatedState(BaseModel):
    mu: float
    sigma: float
    games: int
    extra: dict[str, int | float]


class Standing(BaseModel):
    rank: int
    id: str
    rating: float
    games: int
    wins: int
    draws: int
    losses: int


class RateReply(BaseModel):
    algorithm: str
    params: dict[str, float]
    players: dict[str, RatedState] = Field(description="Send these back to continue the log.")
    leaderboard: list[Standing]


class PredictReply(BaseModel):
    probabilities: list[float] = Field(description="Each team’s chance; a draw counts as half.")
    quality: float = Field(description="1 for an even match, 0 for a foregone one.")


class ParameterListing(BaseModel):
    name: str
    description: str
    default: float
    minimum: float
    maximum: float
    whole: bool


class Algorithm(BaseModel):
    name: str
    title: str
    description: str
    params: list[ParameterListing]
    extra: list[ParameterListing] = Field(description="What a player’s `extra` may hold.")


class AlgorithmsReply(BaseModel):
    algorithms: list[Algorithm]


class ErrorMessage(BaseModel):
    message: str


class ErrorReply(BaseModel):
    error: ErrorMessage


def first_fault(errors: list[Any], skip: int = 0) -> str:
    """Pydantic's first complaint, under a path such as `matches[3].weight`."""
    error = errors[0]
    path = ""
    for step in error["loc"][skip:]:
        if isinstance(step, int):
            path += f"[{step}]"
        else:
            path += f".{step[:100]}"
    path = path.replace("timestamp.str", "timestamp").lstrip(".")
    return f"{path or 'body'}: {error['msg']}"
