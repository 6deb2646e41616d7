"""Work per page must not grow with the league, and a league has a size limit."""

import io

import pytest
from django.test import Client

from leagues.core.errors import Refusal
from leagues.models.league import MAX_MATCHES, MAX_PLAYERS
from leagues.players.services.roster import add_players
from leagues.settings.services.demo import create_demo
from leagues.transfer.queries.import_plan import read_file_for
from leagues.transfer.readers.choices import ImportChoices
from tests.helpers import DAY, entry, force, play

QUERIES = {"leaderboard": 20, "player": 20, "match": 14, "matches": 8, "versus": 24, "tonight": 14}
QUERIES |= {"wall": 18, "on_now": 18, "embed": 14, "printout": 8}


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
