"""Compare stored ratings with a replay of the log, and rebuild them."""

from collections.abc import Iterator

from leagues.competitions.queries.loading import CompetitionState
from leagues.competitions.services.summary import is_up_to_date
from leagues.core import log
from leagues.core.change import Actor, changing
from leagues.core.events import Event
from leagues.models import League
from ratings.database import snapshot
from ratings.engine import delete_history


def find_faults(league: League) -> Iterator[str]:
    """Every way in which what is stored differs from a replay of the log."""
    with snapshot():
        league.refresh_from_db()
        if league.match_count != league.matches.counting().count():
            yield "the count of matches is wrong"
        for board in league.boards.all():
            difference = log.rater(league, board).first_difference(log.items(board))
            if difference:
                yield f"{board.name}: {difference}"
        for competition in league.competitions.started():
            if not is_up_to_date(CompetitionState(competition)):
                yield f"{competition.name}: its places are wrong"


def repair_ratings(league: League, actor: Actor) -> None:
    with changing(league, actor, even_archived=True) as change:
        change.league.match_count = league.matches.counting().count()
        for board in change.boards:
            delete_history(board.pk)
        change.touch_all()
        change.emit(Event.RATINGS_REBUILT, is_correction=True)
