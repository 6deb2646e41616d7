"""Fixtures, for lists and brackets."""

import datetime as dt
import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from urllib.parse import urlencode

from leagues.competitions.queries.display.labels import Labels
from leagues.competitions.rules.fixtures import FixtureState, Status
from leagues.competitions.rules.values import NOBODY, WHOLE_COMPETITION, RequestedBye, Round, Stage
from leagues.core.endings import Ending
from leagues.core.match_display import MatchDisplay
from leagues.core.wording import day_in_words
from leagues.matches.forms import lineup
from leagues.models import Competition, Fixture


class FixtureSide(NamedTuple):
    name: str
    is_known: bool
    won: bool
    mark: str


@dataclass
class FixtureDisplay:
    labels: Labels
    fixture: FixtureState

    @property
    def number(self) -> int:
        return self.fixture.number

    @property
    def match_number(self) -> int | None:
        return self.labels.match_numbers.get(self.number)

    @property
    def competition(self) -> Competition:
        return self.labels.state.competition

    @property
    def url(self) -> str:
        return f"{self.labels.fixtures_url}{self.number}/"

    @property
    def stage(self) -> str:
        return self.labels.stage(self.fixture)

    @property
    def whereabouts(self) -> str:
        """Such as "Round 2, Court 1"."""
        if self.labels.state.kind.is_evening and not self.labels.state.settings.by_rounds:
            return self.table or "Next on"
        return ", ".join(filter(None, [self.stage, self.table]))

    @property
    def meeting(self) -> str:
        return self.labels.meeting(self.fixture)

    @property
    def is_ready(self) -> bool:
        return self.fixture.is_ready and not self.labels.state.competition.is_draft

    @property
    def needs_a_score(self) -> bool:
        return self.is_ready and bool(self.labels.state.settings.score_points)

    @property
    def is_reported(self) -> bool:
        return self.fixture.facts.is_reported

    @property
    def players(self) -> list[int]:
        return self.labels.state.players_of(self.fixture.everyone)

    @property
    def is_bye(self) -> bool:
        return self.fixture.status == Status.BYE

    @cached_property
    def row(self) -> Fixture | None:
        """A draft's fixtures are not stored."""
        if self.labels.state.competition.is_draft:
            return None
        return self.labels.state.rows[self.number]

    @cached_property
    def match(self) -> MatchDisplay | None:
        """Without its players' names."""
        if self.fixture.status != Status.PLAYED:
            return None
        state = self.labels.state
        return MatchDisplay(state.results[self.number], {}, {}, sport=state.sport)

    @property
    def sides(self) -> list[FixtureSide]:
        """Whoever had White is listed first, however the game was paired."""
        return self.sides_as_paired[::-1] if self._has_colours_reversed else self.sides_as_paired

    @cached_property
    def sides_as_paired(self) -> list[FixtureSide]:
        outcome = self.fixture.outcome
        marks = ["", ""]
        if self.match and outcome:
            marks = [side.mark for side in self.match.sides_as_logged]
            if outcome.is_reversed:
                marks.reverse()
        sides = []
        for side, entrant in enumerate(self.fixture.sides):
            won = outcome is not None and outcome.winner == side
            mark = marks[side] or ("won" if won else "")
            name = self.labels.side(self.fixture, side)
            sides.append(FixtureSide(name, is_known=bool(entrant), won=won, mark=mark))
        return sides

    @property
    def _has_colours_reversed(self) -> bool:
        outcome = self.fixture.outcome
        return self.labels.state.sport.is_chess and outcome is not None and outcome.is_reversed

    @property
    def group(self) -> str:
        return self.labels.group(self.fixture.group)

    @property
    def result(self) -> str:
        """In one cell, such as "3–1" or "+ −". Empty until there is one."""
        outcome = self.fixture.outcome
        if outcome is None:
            return ""
        if outcome.is_forfeit:
            return " ".join("+" if side.won else "−" for side in self.sides)
        if any(outcome.scores) or self.labels.state.sport.is_chess:
            return "–".join(side.mark for side in self.sides)
        if outcome.is_draw:
            return "draw"
        return "L–W" if outcome.winner else "W–L"

    @property
    def note(self) -> str:
        """Anything unusual about it, in a few words."""
        fixture, state = self.fixture, self.labels.state
        if self.number in self.labels.kept_as_played:
            return self.labels.kept_as_played[self.number]
        if self.is_reported and self.row and self.row.match:
            return f"result {self.row.match.state}"
        if fixture.status == Status.CONCEDED:
            return f"{state.sport.walkover_word}: withdrawn"
        if fixture.status == Status.DROPPED:
            return "not played" if fixture.entrants else "not needed"
        return self._note_on_result() or self._note_on_pairing()

    def _note_on_result(self) -> str:
        ending = self.match.result.ending if self.match else Ending.PLAYED
        if ending == Ending.NO_RESULT:
            return "double default"
        if self.match and ending not in (Ending.PLAYED, Ending.FRIENDLY):
            return self.match.ending
        return "colours reversed" if self._has_colours_reversed else ""

    def _note_on_pairing(self) -> str:
        fixture = self.fixture
        if not fixture.is_open:
            return ""
        if fixture.facts.is_postponed:
            return "called off" if self.labels.state.kind.is_evening else "postponed"
        if fixture.may_not_be_needed:
            return "if needed"
        if self.leavers:
            return f"{' and '.join(self.leavers)} left"
        if frozenset(fixture.sides) in self.labels.met_in_a_swiss:
            return "rematch"
        return ""

    @property
    def leavers(self) -> list[str]:
        """Those in a mixer's game who have gone since it was paired."""
        if not self.labels.state.kind.mixes:
            return []
        gone = self.labels.progress.withdrawn
        return [self.labels.entrants[number] for number in self.fixture.everyone if number in gone]

    @property
    def table(self) -> str:
        """Such as "Court 2". Without a number of tables, a Swiss numbers them down its round."""
        state = self.labels.state
        number = self.row.table if self.row else None
        is_at_a_table = not self.is_bye and not self.fixture.facts.is_postponed
        if state.kind.mixes and is_at_a_table:
            number = self.fixture.facts.pairing.table
        elif state.kind.is_swiss and not state.settings.tables and is_at_a_table:
            first_of_round = self.labels.progress.rounds[self.fixture.round][0]
            number = self.number - first_of_round.number + 1
        return f"{state.sport.table_word} {number}" if number else ""

    @property
    def deadline(self) -> dt.date | None:
        return deadline_of(self.labels, self.fixture.round) if self.fixture.is_to_play else None

    @property
    def deadline_text(self) -> str:
        return short_date(self.labels, self.deadline)

    @property
    def is_overdue(self) -> bool:
        return self.deadline is not None and self.deadline < self.labels.state.league.today()

    @property
    def log_query(self) -> str:
        """Opens the match form for it."""
        return self.log_query_from(0)

    def log_query_from(self, first_side: int) -> str:
        """With that side's players in the form's first row."""
        assert self.row is not None
        state = self.labels.state
        competition = state.competition
        sides = state.players_in(self.fixture)
        query = lineup.as_query([sides[first_side], sides[1 - first_side]])
        if state.settings.match_points:
            query.append(("total", str(state.settings.match_points)))
        query.append(("occasion", str(self.row.pk)))
        if competition.game_id:
            query.append(("game", str(competition.game_id)))
        if not competition.is_rated:
            query.append(("ending", Ending.FRIENDLY))
        return urlencode(query)


def display_fixtures(labels: Labels, fixtures: Iterable[FixtureState]) -> list[FixtureDisplay]:
    """A bracket's byes are no fixtures to a reader. A Swiss's are."""
    displays = []
    for fixture in fixtures:
        if NOBODY not in fixture.sides or labels.state.kind.is_swiss:
            displays.append(FixtureDisplay(labels, fixture))
    return displays


def in_table_order(fixtures: list[FixtureDisplay]) -> list[FixtureDisplay]:
    """Those that have been given no table follow, in the order that they had."""

    def table_number(fixture: FixtureDisplay) -> float:
        return fixture.row.table if fixture.row and fixture.row.table else math.inf

    return sorted(fixtures, key=table_number)


def short_date(labels: Labels, day: dt.date | None) -> str:
    """Such as "10 Mar", with the year if it is not this one."""
    if day is None:
        return ""
    return day_in_words(day).removesuffix(f" {labels.state.league.today().year}")


def deadline_of(labels: Labels, round_: Round) -> dt.date | None:
    deadlines = labels.state.competition.deadlines
    stored = deadlines.get(round_.code) or deadlines.get(WHOLE_COMPETITION)
    return dt.date.fromisoformat(stored) if stored else None


def not_playing(labels: Labels, round_: Round) -> list[str]:
    if round_.stage != Stage.TABLE or labels.state.kind.has_boxes:
        return []
    resting = []
    for number in labels.progress.sitting_out(round_):
        bye = labels.state.teams[number].entrant.byes.get(str(round_.number))
        note = " (no points)" if labels.state.kind.is_swiss else ""
        if bye == RequestedBye.HALF:
            note = " (a bye worth a draw)"
        resting.append(labels.entrants[number] + note)
    return resting
