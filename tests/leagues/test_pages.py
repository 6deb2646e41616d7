import html
import re

import pytest

from leagues.services.leagues import change_settings, create_league
from tests.helpers import play, player, text


def test_equal_ratings_share_a_rank(league, client):
    play(league, "Ana", "Ben")
    play(league, "Cat", "Dev")
    page = client.get(league.get_absolute_url())
    assert [(row.rank, row.name) for row in page.context["page"]] == [
        (1, "Ana"),
        (1, "Cat"),
        (3, "Ben"),
        (3, "Dev"),
    ]


def test_a_row_shows_the_week_the_record_and_the_last_five(league, client):
    play(league, "Ana", "Ben", on=0)
    for _ in range(3):
        play(league, "Ana", "Cat", places=[1, 1], on=1)
    play(league, "Cat", "Ana", on=6)
    play(league, "Ana", "Dev", on=7)
    row = client.get(league.get_absolute_url()).context["table"].row(player(league, "Ana").pk)
    assert (row.wins, row.draws, row.losses, row.provisional) == (2, 3, 1, True)
    assert row.record.last_five == ["draw", "draw", "draw", "loss", "win"]
    assert row.movement == pytest.approx(row.rating - 1516)


def test_search_and_paging_keep_true_ranks(league, client):
    play(league, *(f"Runner {number}" for number in range(1, 61)))
    second = client.get(league.get_absolute_url(), {"page": 2}).context["page"]
    found = client.get(league.get_absolute_url(), {"q": "ner 57"}).context["page"]
    assert [row.rank for row in second] == list(range(51, 61))
    assert [(row.rank, row.name) for row in found] == [(57, "Runner 57")]


def test_the_match_list_pages_through_every_match_once(league, client):
    played = [play(league, "Ana", "Ben", on=number % 3).pk for number in range(25)]
    first = client.get(league.url("matches")).context["page"]
    second = client.get(league.url("matches"), {"before": first.older}).context["page"]
    listed = [line.match.pk for line in first.lines + second.lines]
    assert listed[::-1] == played[0::3] + played[1::3] + played[2::3]
    assert second.older is None


def test_a_players_page_has_a_chart_a_peak_and_a_record(league, client):
    play(league, "Ana", "Ben")
    play(league, "Ben", "Ana", on=1)
    page = client.get(league.url("player", player(league, "Ana").pk))
    assert "Rank 2 of 2 Peak 1516 W–D–L 1–0–1" in text(page)
    labels = page.context["chart"].lines[0].labels
    assert labels == "Start: 1500|10 Mar 2025: 1516|11 Mar 2025: 1499"


@pytest.mark.parametrize("sides", [("Ben", "Ana"), ("Ben+Cat", "Ana"), ("Ben", "Ana+Dev")])
def test_a_matchs_calculator_link_gives_the_same_change(league, client, actor, sides):
    change_settings(league, actor, parameters={"elo": {"home_advantage": 50}})
    play(league, "Ana", "Ben")
    page = client.get(league.url("match", play(league, *sides, weight=2, home=1).pk))
    change = re.search(r"= (\+\d+\.\d)\.", text(page))[1]
    link = html.unescape(re.search(r'href="(/calculator/\?[^"]+)', page.content.decode())[1])
    assert f" {change} " in text(page)
    assert f"A wins {change}" in text(client.get(link))


def test_a_match_is_explained_with_its_numbers(league, client):
    play(league, "Ana", "Ben")
    page = text(client.get(league.url("match", play(league, "Ben", "Ana").pk)))
    assert "A rating of 1484.0 against 1516.0 is expected to score 0.454." in page
    assert "A win scores 1. K 32 × (1 − 0.454) = +17.5." in page


def test_ids_are_looked_up_within_the_league(league, client, actor):
    match, other = play(league, "Ana", "Ben"), create_league(actor, name="Other")
    assert client.get(league.url("match", match.pk)).status_code == 200
    assert client.get(other.url("match", match.pk)).status_code == 404
    assert client.get(other.url("player", player(league, "Ana").pk)).status_code == 404


@pytest.mark.parametrize(
    "query", ["page=x", "before=" + "9" * 30, "on=9999-12-31", "on=x", "before=²"]
)
@pytest.mark.parametrize("page", ["leaderboard", "matches"])
def test_a_mangled_address_still_shows_the_page(league, client, page, query):
    play(league, "Ana", "Ben")
    assert "Ana" in text(client.get(f"{league.url(page)}?{query}"))
