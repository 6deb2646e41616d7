"""The fields that are read. The app publishes no schema, so these are as real exports have them."""

import datetime as dt

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from leagues.transfer.readers.league_parts import Text


class Part(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True)


class Game(Part):
    id: int
    name: Text = ""
    cooperative: bool = False
    highest_wins: bool = True
    no_points: bool = False

    @property
    def lowest_wins(self) -> bool:
        return not self.highest_wins and not self.no_points


class Player(Part):
    id: int
    uuid: Text = ""
    name: Text = ""
    is_anonymous: bool = False  # one such player stands for every stranger


class Collection(Part):
    """What plays refer to."""

    games: list[Game] = Field(fail_fast=True)
    players: list[Player] = Field(fail_fast=True)


class Seat(Part):
    player_ref_id: int
    winner: bool = False
    rank: int | None = None  # 0 if the play has none
    score: str | None = None  # as it was typed, such as 71+20-8
    team: str | None = None  # which may be left over in a play without teams


class Play(Part):
    game_ref_id: int
    play_date: dt.datetime  # in older plays, the time is the same all day
    entry_date: str | None = None
    ignored: bool = False
    uses_teams: bool = False
    player_scores: list[Seat] = Field(default=[], fail_fast=True)
