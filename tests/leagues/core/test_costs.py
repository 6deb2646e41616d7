"""Work that must not grow faster than its job, counted in rows and queries."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from leagues.core import log
from leagues.core.change import changing
from leagues.core.results import Result, Side
from leagues.matches.services.corrections import set_void
from leagues.matches.services.writing import append_matches
from leagues.players.services.roster import add_players
from ratings.history import rows
from ratings.history.latest import latest_rows
from tests.helpers import DAY, ratings


def race(players):
    return Result(DAY, tuple(Side((player,), place) for place, player in enumerate(players, 1)))


def test_a_table_of_races_reads_one_row_a_player(league, actor):
    ids = [each.pk for each in add_players(league, actor, [{"name": f"R{n}"} for n in range(20)])]
    with changing(league, actor) as change:
        append_matches(change, [race(ids[first:]) for first in range(15)])
    board, columns = league.overall_board(), rows.columns(league.rating_system)
    last_race = league.matches.newest_first().first()
    for before in None, last_race.moment:
        assert len(list(latest_rows(board.pk, columns, before, None))) == 20
    latest = log.history(league, board).latest(last_race.moment, [ids[0], ids[-1]])
    assert {player: each.played for player, each in latest.items()} == {ids[0]: 1, ids[-1]: 14}


def test_voiding_many_takes_no_query_for_each(league, actor):
    ids = list(league.players.values_list("id", flat=True))
    with changing(league, actor) as change:
        append_matches(change, [race(ids[:2])] * 301)
    first, *others = league.matches.oldest_first().values_list("id", flat=True)
    with CaptureQueriesContext(connection) as queries:
        set_void(league, actor, others, True)
    assert len(queries) < 40
    assert sorted(ratings(league).values()) == [1484, 1516]
    assert league.audit.filter(event="match.voided").exclude(match_id=first).count() == 300
