"""Each figure here was worked out by hand. With K 1, chances stay close to the starting ones."""

import pytest

from leagues.services.leagues import change_settings
from leagues.services.players import edit_player
from tests.helpers import play, player, text


@pytest.fixture
def steady(league, actor):
    """Ana is 10 to 1 against Ben, and level with the others."""
    change_settings(league, actor, parameters={"elo": {"k": 1}})
    edit_player(league, actor, player(league, "Ben").pk, starting_rating=1100)
    return league


def page_of(client, league, name, **query):
    return client.get(league.url("player", player(league, name).pk), query)


def summary(others):
    return {name: (t.wins, t.draws, t.losses, round(t.expected, 1)) for name, t in others}


def test_streaks(league, client):
    for places in [1, 2], [1, 2], [1, 2], [1, 1], [1, 2], [2, 1], [2, 1]:
        play(league, "Ana", "Ben", places=places)
    assert "Streak 2 lost Best streak 3 won" in text(page_of(client, league, "Ana"))
    assert "Streak 2 won Best streak 2 won" in text(page_of(client, league, "Ben"))


def test_the_record_against_each_opponent_shows_a_bogey(steady, client):
    for winner, loser in ("Ben", "Ana"), ("Ben", "Ana"), ("Ana", "Ben"), ("Cat", "Ana"):
        play(steady, winner, loser)
    play(steady, "Ana", "Cat", places=[1, 1])
    found = page_of(client, steady, "Ana").context["rivalries"]
    assert summary(found.opponents) == {"Ben": (1, 0, 2, 2.7), "Cat": (0, 1, 1, 1.0)}
    assert found.bogey.name == "Ben"
    assert page_of(client, steady, "Ben").context["rivalries"].bogey is None


def test_a_free_for_all_counts_against_each_opponent_by_place(steady, client):
    play(steady, "Cat", "Ana", "Dev", "Ben", places=[1, 2, 2, 4])
    found = page_of(client, steady, "Ana").context["rivalries"]
    assert summary(found.opponents) == {
        "Ben": (1, 0, 0, 0.9),
        "Cat": (0, 0, 1, 0.5),
        "Dev": (0, 1, 0, 0.5),
    }


def test_best_partners_and_best_wins_go_by_what_was_expected(steady, client):
    play(steady, "Ana+Cat", "Ben+Dev")  # 200 points ahead: 76%
    upset = play(steady, "Ana+Ben", "Cat+Dev")  # 24%
    play(steady, "Cat+Ben", "Ana+Dev")
    found = page_of(client, steady, "Ana").context["rivalries"]
    assert list(summary(found.partners).items()) == [
        ("Ben", (1, 0, 0, 0.2)),
        ("Cat", (1, 0, 0, 0.8)),
        ("Dev", (0, 0, 1, 0.8)),
    ]
    assert [(round(chance, 2), line.match) for chance, line in found.best_wins] == [(0.24, upset)]


def test_a_long_career_uses_its_recent_matches_unless_asked(league, client, monkeypatch):
    monkeypatch.setattr("leagues.queries.highlights.RECENT_MATCHES", 2)
    for loser in "Ben", "Cat", "Dev":
        play(league, "Ana", loser)
    assert set(summary(page_of(client, league, "Ana").context["opponents"])) == {"Cat", "Dev"}
    assert len(page_of(client, league, "Ana", all=1).context["opponents"]) == 3


def test_head_to_head(league, client):
    met = [
        play(league, "Ana", "Ben"),
        play(league, "Ana+Cat", "Ben+Dev", places=[1, 1], weight=0.1),
    ]
    play(league, "Ana+Ben", "Cat+Dev", weight=0.1)
    page = client.get(
        league.url("versus"), {"a": player(league, "Ana").pk, "b": player(league, "Ben").pk}
    )
    assert "Ana 1 Drawn 1 Ben 0" in text(page)
    assert "As partners they have won 1 of 1" in text(page)
    assert "Ana 55% +14.5 −1.5 −17.5" in text(page)
    assert [line.match for line in page.context["page"].lines] == met[::-1]
    assert [line.name for line in page.context["chart"].lines] == ["Ana", "Ben"]


def test_the_leagues_page_has_results_climbers_and_upsets(steady, client):
    play(steady, "Dev", "Cat", on=-30)
    play(steady, "Cat", "Dev")
    play(steady, "Ben", "Ana")
    news = client.get(steady.get_absolute_url()).context["news"]
    assert [line.sentence for line in news.results] == [
        "Ben beat Ana",
        "Cat beat Dev",
        "Dev beat Cat",
    ]
    assert [(row.name, round(row.movement, 1)) for row in news.climbers] == [
        ("Ben", 0.9),
        ("Cat", 0.5),
    ]
    assert [(round(chance, 3), line.sentence) for chance, line in news.upsets] == [
        (0.091, "Ben beat Ana")
    ]


def test_this_is_me_pins_a_row_on_one_device(league, client, signed_in):
    play(league, "Ana", "Ben")
    url = league.url("this_is_me", player(league, "Ben").pk)
    assert client.post(url, follow=True).context["pinned"][0].name == "Ben"
    assert "pinned" not in signed_in.get(league.get_absolute_url()).context
    assert "pinned" not in client.post(url, follow=True).context


def test_only_the_embedded_view_may_be_framed(league, signed_in):
    play(league, "Ana", "Ben")
    embedded, usual = signed_in.get(league.url("embed")), signed_in.get(league.get_absolute_url())
    assert ("X-Frame-Options" in embedded, usual["X-Frame-Options"]) == (False, "DENY")
    assert "frame-ancestors *" in embedded["Content-Security-Policy"]
    assert "frame-ancestors 'none'" in usual["Content-Security-Policy"]
    assert b"<form" not in embedded.content
    assert "Embedding publishes the league’s address" in text(signed_in.get(league.url("sharing")))


def test_the_table_as_text(league, client):
    play(league, "Ana", "Ben")
    page = client.get(league.url("printout"), {"on": "2025-04-01"})
    assert page.context["text"] == "Tuesday Club, 1 Apr 2025\n1. Ana 1516?\n2. Ben 1484?"
