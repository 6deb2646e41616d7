"""Compare stored ratings with a replay of the log, and rebuild them."""

from collections.abc import Iterator

from leagues.core import log
from leagues.core.change import Actor, changing
from leagues.models import Action, League
from ratings.database import snapshot
from ratings.history.write import delete_history, first_difference


def find_faults(league: League) -> Iterator[str]:
    """Every way in which what is stored differs from a replay of the log."""
    with snapshot():
        league.refresh_from_db()
        if league.match_count != league.matches.filter(void=False).count():
            yield "the count of matches is wrong"
        for board in league.boards.all():
            if difference := first_difference(log.rated(league, board), log.events(board)):
                yield f"{board.name}: {difference}"


def repair_ratings(league: League, actor: Actor) -> None:
    with changing(league, actor, even_archived=True) as change:
        change.league.match_count = league.matches.filter(void=False).count()
        for board in change.boards:
            delete_history(board.pk)
        change.touch_all()
        change.record(Action.REPAIRED, is_correction=True)
