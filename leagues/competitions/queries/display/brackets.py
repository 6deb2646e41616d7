"""A bracket as columns of fixtures, which CSS joins up."""

import datetime as dt
from typing import NamedTuple

from leagues.competitions.queries.display.fixtures import FixtureDisplay, deadline_of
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
        columns: list[Column] = []
        for index, round_ in enumerate(its_rounds):
            fixtures = [FixtureDisplay(labels, fixture) for fixture in rounds[round_]]
            is_too_long = most_in_a_column is not None and len(fixtures) > most_in_a_column
            if not columns and (is_too_long or all(each.is_bye for each in fixtures)):
                continue
            joins = ""
            for following in its_rounds[index + 1 : index + 2]:
                joins = "straight" if len(rounds[following]) == len(fixtures) else "pairs"
            columns.append(Column(round_, labels.rounds[round_], fixtures, joins))
        if columns:
            parts.append(BracketPart(TITLES[stage] if is_double else "", columns))
    return parts
