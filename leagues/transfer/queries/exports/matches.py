"""matches.csv: a row for each player in each match, which holds any shape and any name."""

import datetime as dt
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from leagues.core.results import Ref, contradicts
from leagues.models import League
from leagues.transfer.queries.exports.named_log import named_log


class ParticipantRow(NamedTuple):
    """Its fields are the file's columns, by which `readers.tables` knows it as our own.

    Other programs read them by position, so a new one goes last.
    """

    match: int
    date: dt.date
    time: dt.time | None
    game: Ref | None
    side: int
    player: Ref
    place: int
    score: float | None
    sets: str
    weight: float
    at_home: str
    lowest_wins: str
    note: str
    ending: str
    overrules_scores: str


def match_rows(league: League) -> Iterator[Sequence[Any]]:
    yield ParticipantRow._fields
    lowest_wins_by_game = dict(league.boards.values_list("id", "lowest_wins"))
    for number, (match, result) in enumerate(named_log(league), start=1):
        lowest_wins = league.lowest_wins
        if match.game_id:
            lowest_wins = lowest_wins_by_game[match.game_id]
        if contradicts(result, lowest_wins):  # it was kept from before the direction changed
            lowest_wins = not lowest_wins
        for index, side in enumerate(result.sides):
            score = _without_point_zero(side.score)
            for player in side.players:
                yield ParticipantRow(
                    match=number,
                    date=result.date,
                    time=result.time,
                    game=result.game,
                    side=index + 1,
                    player=player,
                    place=side.place,
                    score=score,
                    sets=match.sets,
                    weight=result.weight,
                    at_home="yes" if index == result.home else "",
                    lowest_wins="yes" if lowest_wins else "",
                    note=result.note,
                    ending=result.ending.value,
                    overrules_scores="yes" if result.overrules_scores else "",
                )


def _without_point_zero(score: float | None) -> float | None:
    if score is not None and score % 1 == 0:
        return int(score)
    return score
