"""A bracket as columns of fixtures, which CSS joins up."""

import datetime as dt
from itertools import zip_longest
from typing import NamedTuple

from leagues.competitions.queries.display.fixtures import FixtureDisplay, deadline_of, short_date
from leagues.competitions.queries.display.labels import Labels
from leagues.competitions.rules.values import Round, Stage

TITLES = {Stage.MAIN: "Winners", Stage.LOSERS: "Losers", Stage.FINAL: "Final"}


class Column(NamedTuple):
    round: Round
    title: str
    fixtures: list[FixtureDisplay]
    joins: str  # how it leads into the next: "pairs", "straight", or for the last not at all

    @property
    def deadline(self) -> dt.date | None:
        return deadline_of(self.fixtures[0].labels, self.round)

    @property
    def deadline_text(self) -> str:
        return short_date(self.fixtures[0].labels, self.deadline)


class BracketPart(NamedTuple):
    title: str
    columns: list[Column]


def display_bracket(labels: Labels, most_in_a_column: int | None = None) -> list[BracketPart]:
    """It leaves out the rounds with more fixtures than asked, and those with nothing but byes."""
    rounds = labels.progress.rounds
    is_double = any(each.stage == Stage.FINAL for each in rounds)
    parts = []
    for stage in (Stage.MAIN, Stage.THIRD, Stage.LOSERS, Stage.FINAL):
        its_rounds = [each for each in rounds if each.stage == stage]
        columns = _columns(labels, its_rounds, most_in_a_column)
        if columns:
            title = TITLES[stage] if is_double else ""
            parts.append(BracketPart(title, columns))
    return parts


def _columns(labels: Labels, rounds: list[Round], most_in_a_column: int | None) -> list[Column]:
    """From the first round that is worth showing."""
    columns: list[Column] = []
    for round_, following in zip_longest(rounds, rounds[1:]):
        fixtures = [FixtureDisplay(labels, each) for each in labels.progress.rounds[round_]]
        is_too_long = most_in_a_column is not None and len(fixtures) > most_in_a_column
        if not columns and (is_too_long or all(each.is_bye for each in fixtures)):
            continue
        joins = _joins(labels, round_, following)
        columns.append(Column(round_, labels.rounds[round_], fixtures, joins))
    return columns


def _joins(labels: Labels, round_: Round, following: Round | None) -> str:
    if following is None:
        return ""
    rounds = labels.progress.rounds
    return "straight" if len(rounds[following]) == len(rounds[round_]) else "pairs"
