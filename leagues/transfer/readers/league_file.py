"""The format of a whole-league export. Every earlier version of it must still be read."""

import datetime as dt
from base64 import b64decode
from typing import Annotated, Literal, Self
from zoneinfo import available_timezones

from pydantic import (
    AfterValidator,
    Field,
    ValidationInfo,
    field_serializer,
    field_validator,
    model_validator,
)

from leagues.core.colours import COLOUR_PATTERN
from leagues.core.contacts import CONTACT_PATTERN, MAX_CONTACT
from leagues.core.dates import FIRST_YEAR, LAST_YEAR
from leagues.core.endings import Ending
from leagues.core.errors import Refusal
from leagues.core.names import MAX_ABOUT, MAX_NAME
from leagues.core.sports import OTHER, SPORTS
from leagues.core.tags import SEPARATOR, read_tags
from leagues.core.trust import WAITING, Review
from leagues.transfer.readers.league_parts import Name, Part, Small, Text
from ratings.systems import SYSTEMS
from ratings.systems.base import INITIAL

FORMAT = "elo-leagues"
VERSION = 7
FIRST_WITH_COMPETITIONS = 4
# An older file says nothing of these, and so leaves a league's own as they are.
LATER_SETTINGS = {"sport", "fewest_matches", "top_shown", "shortens_names", "trust", "closed"}


def _known_sport(key: str) -> str:
    if key not in SPORTS:
        raise ValueError(f"the sport “{key[:50]}” is not one of {', '.join(SPORTS)}")
    return key


Rating = Annotated[float, Field(ge=INITIAL.minimum, le=INITIAL.maximum)]
SportKey = Annotated[str, AfterValidator(_known_sport)]


class ExportedSettings(Part):
    time_zone: str
    system: str
    parameters: dict[str, dict[str, float]]
    starting_rating: Rating
    lowest_wins: bool
    inactive_after: Small
    margin_in_doubt: bool = True  # a version 1 file does not say whether its margin was meant
    sport: SportKey = OTHER.key
    fewest_matches: Small = 0
    top_shown: Small = 0
    shortens_names: bool = False
    closed: bool = False
    trust: Literal["at_once", "opponent", "organiser"] = "at_once"

    @field_validator("time_zone", "system")
    @classmethod
    def _is_known(cls, value: str, info: ValidationInfo) -> str:
        known = SYSTEMS if info.field_name == "system" else available_timezones()
        if value not in known:
            raise ValueError("not known here")
        return value

    @field_validator("parameters")
    @classmethod
    def _are_in_range(cls, value: dict[str, dict[str, float]]) -> dict[str, dict[str, float]]:
        for key, params in value.items():
            if key not in SYSTEMS:
                raise ValueError("a rating system is not known here")
            SYSTEMS[key](params)
        return value

    @model_validator(mode="after")
    def _doubt_only_a_margin_that_is_on(self) -> Self:
        self.margin_in_doubt &= bool(self.parameters.get("elo", {}).get("margin"))
        return self


class ExportedLook(Part):
    colour: str = Field(pattern=COLOUR_PATTERN)
    about: str = Field(max_length=MAX_ABOUT, pattern=r"^[^\x00]*$")
    logo: bytes  # in base 64, and empty if there is none

    @field_validator("logo")
    @classmethod
    def _is_a_picture(cls, encoded: bytes) -> bytes:
        if not encoded:
            return b""
        from leagues.core.pictures import as_logo  # it loads Pillow, which few imports need

        try:
            return as_logo(b64decode(encoded))
        except Refusal as refusal:
            raise ValueError(str(refusal).removesuffix(".")) from refusal


class ExportedPlayer(Part):
    name: Name
    starting_rating: Rating | None
    is_guest: bool
    archived: bool
    anonymised: bool
    status_changes: dict[Literal["is_guest", "archived"], list[dt.date]] = {}
    birth_year: Annotated[int, Field(ge=FIRST_YEAR, le=LAST_YEAR)] | None
    earlier_games: Small
    reached_2400: bool
    public_name: Annotated[Text, Field(max_length=MAX_NAME)] = ""
    tags: list[str] = Field(default=[], fail_fast=True)
    federation_id: Annotated[Text, Field(max_length=11)] = ""
    contact: Annotated[Text, Field(max_length=MAX_CONTACT, pattern=f"^$|{CONTACT_PATTERN}")] = ""
    aliases: list[Text] = Field(fail_fast=True)

    @field_validator("tags")
    @classmethod
    def _keep_the_rules_for_tags(cls, tags: list[str]) -> list[str]:
        try:
            return read_tags(SEPARATOR.join(tags))
        except Refusal as refusal:
            raise ValueError(str(refusal).removesuffix(".")) from refusal

    @field_serializer("tags")
    def _tags_as_stored(self, tags: list[str]) -> str:
        return SEPARATOR.join(tags)

    @field_serializer("status_changes")
    def _as_stored(self, changes: dict[str, list[dt.date]]) -> dict[str, list[str]]:
        stored = {}
        for flag, days in changes.items():
            stored[flag] = sorted({day.isoformat() for day in days})
        return stored


class ExportedBoard(Part):
    kind: Literal["singles", "doubles", "game"]
    name: Name
    lowest_wins: bool
    sport: str = ""

    @field_validator("sport")
    @classmethod
    def _is_known_if_given(cls, key: str) -> str:
        return key and _known_sport(key)


class ExportedSeason(Part):
    name: Name
    start: dt.date
    pull: int = Field(ge=0, le=100)
    inactive_after: Small | None = None
    fewest_matches: Small | None = None


class ExportedSide(Part):
    players: list[Name] = Field(fail_fast=True)
    place: Small
    score: float | None


class ExportedMatch(Part):
    date: dt.date
    sides: list[ExportedSide] = Field(fail_fast=True)
    time: dt.time | None = None
    game: Name | None = None
    weight: float = 1
    home: int | None = None
    sets: str = ""
    note: Text = ""
    ending: Ending = Ending.PLAYED
    overrules_scores: bool = False
    void: bool = False
    review: Review = Review.NONE
    source: str = Field(default="", pattern="^[0-9a-z]{0,48}$")

    @model_validator(mode="after")
    def _is_void_as_its_review_says(self) -> Self:
        if self.review in WAITING and not self.void:
            raise ValueError("a match that waits must be void")
        if self.review == Review.FLAGGED and self.void:
            raise ValueError("a flagged match cannot be void")
        return self


class ExportedLeague(Part):
    """All but the matches and competitions, which are checked one at a time to spare memory."""

    name: str
    settings: ExportedSettings
    look: ExportedLook | None = None
    players: list[ExportedPlayer] = Field(fail_fast=True)
    boards: list[ExportedBoard] = Field(fail_fast=True)
    seasons: list[ExportedSeason] = Field(fail_fast=True)
