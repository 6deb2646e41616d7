"""history.csv: every change of every rating on the overall board."""

from collections.abc import Iterator, Sequence
from typing import Any

from leagues.core import log, roster
from leagues.models import League
from ratings.engine import OUTCOME_NAMES

COLUMNS = ["date", "event", "player", "outcome", "before", "change", "rating", "mu", "sigma"]


def history_rows(league: League) -> Iterator[Sequence[Any]]:
    yield COLUMNS
    names = roster.names(league)
    match_number = 0
    previous_match = None
    for snapshot in log.history(league, league.overall_board()).whole():
        event = "new season"
        if snapshot.match:
            if snapshot.match != previous_match:
                match_number += 1
            event = f"match {match_number}"
        previous_match = snapshot.match
        yield (
            snapshot.date,
            event,
            names[snapshot.player],
            OUTCOME_NAMES.get(snapshot.outcome),
            snapshot.before,
            snapshot.change,
            snapshot.rating,
            snapshot.state.mu,
            snapshot.state.sigma,
        )
