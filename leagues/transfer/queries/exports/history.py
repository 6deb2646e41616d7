"""history.csv: every change of every rating on the overall board."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import Any

from leagues.core import log, roster
from leagues.models import League
from ratings.engine import OUTCOME_NAMES

COLUMNS = ["date", "event", "player", "outcome", "before", "change", "rating", "mu", "sigma"]


def history_rows(league: League) -> Iterator[Sequence[Any]]:
    """A match has the number that it has in matches.csv, which lists the unrated ones too."""
    yield COLUMNS
    names = roster.names(league)
    today = league.today()
    unrated_moments = sorted(league.matches.unrated().values_list("moment", flat=True))
    rated_count = 0
    previous_match = None
    for snapshot in log.rater(league, league.overall_board()).whole_history():
        event = "new season"
        if snapshot.match:
            if snapshot.match != previous_match:
                rated_count += 1
            unrated_count = bisect_left(unrated_moments, snapshot.moment)
            event = f"match {rated_count + unrated_count}"
        elif snapshot.date > today:  # a season that is prepared, and has not started
            continue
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
