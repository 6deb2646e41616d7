"""Work per page must not grow with the league, and a league has a size limit."""

import io
import random

import pytest
from django.db import connection
from django.test import Client

from leagues.core.change import changing
from leagues.core.errors import Refusal
from leagues.core.results import Result, Side
from leagues.matches.services.writing import append_matches
from leagues.models.league import MAX_MATCHES, MAX_PLAYERS
from leagues.players.services.roster import add_players
from leagues.settings.services.demo import create_demo
from leagues.transfer.queries.import_plan import read_file_for
from leagues.transfer.readers.choices import ImportChoices
from ratings.database import fetch_all
from tests.helpers import DAY, day, entry, force, play
from tests.own_links import phone_of, trust

QUERIES = {"leaderboard": 20, "player": 20, "match": 14, "matches": 8, "versus": 24, "tonight": 14}
QUERIES |= {"wall": 18, "on_now": 18, "embed": 14, "printout": 8}
LONG_LOG = 10_000  # matches
MATCHES_READ = """
    SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_xact_user_tables
    WHERE relname = 'leagues_match'
"""


@pytest.fixture
def demo(actor):
    return create_demo(actor)


@pytest.mark.parametrize("page", QUERIES)
def test_a_page_takes_few_queries_and_is_light(demo, client, django_assert_max_num_queries, page):
    ids = {"player": [demo.players.first().pk], "match": [demo.matches.last().pk]}
    everyone = list(demo.players.values_list("id", flat=True))
    query = {"a": everyone[0], "b": everyone[1], "here": everyone, "kind": "doubles", "at": 10**13}
    Client().get(demo.url(page, *ids.get(page, [])), query)
    # So this is the first view after a change.
    play(demo, "Mei Tanaka", "Priya Nair", on=(demo.today() - DAY).days)
    with django_assert_max_num_queries(QUERIES[page]):
        response = client.get(demo.url(page, *ids.get(page, [])), query)
    assert (response.status_code, len(response.content) < 100_000) == (200, True)


def test_logging_a_match_takes_few_queries(demo, olga, django_assert_max_num_queries):
    form = olga.open(demo.url("log")).press("Singles", {"p0_0": "Mei Tanaka"}).form("Save")
    form.fill(entry("Mei Tanaka", "Priya Nair"))
    with django_assert_max_num_queries(40):
        olga.client.post(form.action, dict(form.data()))
    assert demo.matches.filter(date=demo.today()).count() == 1


def rows_read_by(job):
    """SQLite counts only its steps, of which passing over a row takes at least three."""
    if connection.vendor == "postgresql":
        [(before,)] = fetch_all(MATCHES_READ, [])
        job()
        [(after,)] = fetch_all(MATCHES_READ, [])
        return after - before
    hundreds_of_steps = []
    connection.connection.set_progress_handler(lambda: hundreds_of_steps.append(1), 100)
    try:
        job()
    finally:
        connection.connection.set_progress_handler(None, 0)
    return 100 * len(hundreds_of_steps) // 3


def test_nothing_that_is_done_daily_reads_the_whole_log(league, actor, olga):
    add_players(league, actor, [{"name": f"Player {number}"} for number in range(200)])
    ids = list(league.players.values_list("id", flat=True))
    chance = random.Random(0)
    results = []
    for number in range(LONG_LOG):
        winner, loser = chance.sample(ids, 2)
        results.append(Result(day(-number // 10), (Side((winner,), 1), Side((loser,), 2))))
    with changing(league, actor) as change:
        append_matches(change, results)
    trust(league, "opponent")
    ana, ben = ids[:2]
    match = league.matches.get(moment=league.matches.oldest_first()[LONG_LOG // 2].moment).pk
    phone = phone_of(league, "Ana")

    def page(name, *arguments, **query):
        return lambda: olga.open(league.url(name, *arguments), **query)

    jobs = {name: page(name) for name in ("leaderboard", "matches", "log", "to_check", "wall")}
    jobs |= {name: page(name, match) for name in ("match", "correct")}
    jobs["player"] = page("player", ana)
    jobs["a player's matches"] = page("matches", player=ana)
    jobs["head to head"] = page("versus", a=ana, b=ben)
    jobs["my page"] = lambda: phone.follow("My page")
    jobs["a player logs"] = lambda: phone.browser.open(league.url("log")).press("Save", entry())
    rows = {name: rows_read_by(job) for name, job in jobs.items()}
    assert league.matches.waiting().count() == 1
    assert {name: count for name, count in rows.items() if count >= LONG_LOG} == {}
    assert rows_read_by(lambda: list(league.matches.filter(note="x"))) >= LONG_LOG


def test_a_file_with_more_matches_than_a_league_holds_is_refused(league):
    file = b"Winner,Loser\n" + b"Ana,Ben\n" * (MAX_MATCHES + 1)
    assert "a league holds 500,000" in str(
        read_file_for(league, io.BytesIO(file), ImportChoices()).error
    )


def test_a_full_league_refuses_more(league, actor, olga):
    force(league, match_count=MAX_MATCHES)
    assert "at most 500,000 matches" in olga.open(league.url("log")).press("Save", entry()).text
    with pytest.raises(Refusal, match="at most 5,000 players"):
        add_players(league, actor, [{"name": f"P{n}"} for n in range(MAX_PLAYERS - 3)])
    assert (league.matches.count(), league.players.count()) == (0, 4)
