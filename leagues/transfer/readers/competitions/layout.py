"""A competition as league.json has it. What can be derived, such as its places, is left out."""

import datetime as dt
import hashlib
import json
from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from leagues.competitions.formats.base import MAX_ENTRANTS
from leagues.competitions.formats.club_night import MOST_GAMES
from leagues.competitions.rules.boxes import Absence
from leagues.competitions.rules.values import Origin, Pairing, RequestedBye, Round, Source, Stage
from leagues.core.names import MAX_NAME
from leagues.transfer.readers.league_parts import Name, Part, Small, Text
from ratings.systems.base import MAX_SIDE_SIZE

MAX_FIXTURES = 5000  # more than any format draws
MAX_ROUND = MOST_GAMES + MAX_ENTRANTS  # of an evening, where each game may be one

# Far enough below what the database holds to leave room for late entries and later rounds.
Number = Annotated[int, Field(ge=1, le=20_000)]
RoundNumber = Annotated[int, Field(ge=1, le=MAX_ROUND)]
Code = Annotated[str, Field(pattern="^[A-Za-z0-9_-]{1,50}$")]
Points = int | float


class ExportedOptions(Part):
    """A draft has only those that were chosen, so these defaults are never stored."""

    model_config = ConfigDict(extra="forbid")

    points: tuple[Points, Points, Points] = (0, 0, 0)
    tiebreaks: list[Code] = Field(default=[], fail_fast=True)
    cycles: int = 0
    third_place: bool = False
    second_final: bool = False
    groups: int = 0
    qualifiers: int = 0
    rounds: int = 0
    colours: Code | None = None
    tables: int = 0
    score_points: list[tuple[int, int, Points, Points]] = Field(default=[], fail_fast=True)
    walkover_points: tuple[Points, Points] | None = None
    box_size: int = 0
    promoted: int = 0
    relegated: int = 0
    matches_to_go_up: int = 0
    matches_to_stay_in: int = 0
    match_points: int = 0
    team_size: int = 0
    by_rounds: bool = False


class ExportedEntrant(Part):
    number: Number
    name: Annotated[Text, Field(max_length=MAX_NAME)] = ""
    players: list[Name] = Field(min_length=1, max_length=MAX_SIDE_SIZE, fail_fast=True)
    replaced: list[Name] = Field(default=[], fail_fast=True)
    has_withdrawn: bool = False
    byes: dict[RoundNumber, RequestedBye] = {}
    missed_turns: Annotated[int, Field(ge=0, le=MAX_ROUND)] = 0
    box: Number | None = None
    absence: Absence | Literal[""] = ""


class ExportedFixture(Part):
    number: Number
    stage: Stage
    round: RoundNumber
    group: Small = 0
    sources: tuple[tuple[Origin, Small, Small], tuple[Origin, Small, Small]]
    partners: list[Number] = Field(default=[], max_length=2, fail_fast=True)
    own_table: Small = 0
    match: Annotated[int, Field(ge=1)] | None = None  # its position in the file's matches, from 1
    played_by: tuple[Small | None, Small | None] | None = None
    defaulted: list[Number] = Field(default=[], max_length=2, fail_fast=True)
    is_postponed: bool = False

    @property
    def pairing(self) -> Pairing:
        first, second = (Source(*source) for source in self.sources)
        round_ = Round(self.stage, self.round)
        partners = tuple(self.partners)
        return Pairing(self.number, round_, (first, second), self.group, partners, self.own_table)


class ExportedCompetition(Part):
    name: Name
    format: Code
    settings: ExportedOptions
    game: Name | None = None
    is_rated: bool = True
    started_on: dt.date | None  # None for a draft
    is_cut_short: bool = False
    deadlines: dict[Code, dt.date] = {}
    decisions: list[list[Number]] = Field(default=[], fail_fast=True)
    kept: list[Code] = Field(default=[], fail_fast=True)
    previous: Number | None = None  # the cycle before, by its position in the file, from 1
    entrants: list[ExportedEntrant] = Field(max_length=MAX_ENTRANTS, fail_fast=True)  # by seed
    fixtures: list[ExportedFixture] = Field(max_length=MAX_FIXTURES, fail_fast=True)

    @property
    def chosen_settings(self) -> dict[str, object]:
        return self.settings.model_dump(mode="json", exclude_unset=True)

    @property
    def player_names(self) -> list[str]:
        names = []
        for entrant in self.entrants:
            names += entrant.players + entrant.replaced
        return names

    @property
    def match_positions(self) -> list[int]:
        return [fixture.match for fixture in self.fixtures if fixture.match]

    def fingerprint(self) -> str:
        """The same in two leagues, wherever its matches stand among their others."""
        values = self.model_dump(mode="json")
        values["previous"] = bool(values["previous"])
        for fixture in values["fixtures"]:
            fixture["match"] = bool(fixture["match"])
        return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()
