import pytest

from leagues.queries import log
from leagues.queries.table import table
from leagues.services.leagues import change_settings
from leagues.services.players import remove_player
from leagues.services.seasons import save_season
from tests.helpers import day, league_form, play, player, ratings, singles, text


def correct(client, match, **fields):
    match.refresh_from_db()
    data = singles(version=match.version, save="") | fields
    return client.post(match.league.url("correct", match.pk), data)


def undo(client, league, entry=None):
    return client.post(league.url("undo", (entry or league.audit.latest("id")).pk))


def standing(league):
    return {row.name: (row.rating, row.rank) for row in table(league, log.overall(league)).rows}


@pytest.mark.parametrize(
    "change", [{"winner": "1"}, {"date": day(9)}, {"p1_0": "Zed", "new": "Zed"}, {"after": 2}]
)
def test_the_preview_writes_nothing_and_is_what_saving_gives(league, signed_in, actor, change):
    old, second = play(league, "Ana", "Ben"), play(league, "Cat", "Ana")
    play(league, "Dev", "Cat", on=3)
    save_season(league, actor, None, "Spring", day(2), 25)
    change, before = change | ({"after": second.pk} if "after" in change else {}), standing(league)
    page = signed_in.post(league.url("correct", old.pk), singles(version=1, **change))
    promised = {s.name: s.now and (s.now.rating, s.now.rank) for s in page.context["shifts"]}
    assert promised
    assert standing(league) == before
    correct(signed_in, old, **change)
    after = standing(league)
    assert {name: after.get(name) for name in promised} == promised
    for name in after.keys() - promised.keys():
        assert after[name] == pytest.approx(before[name], abs=0.05)


def test_the_second_of_two_editors_is_told_and_overwrites_nothing(league, signed_in):
    match = play(league, "Ana", "Ben")
    correct(signed_in, match, winner="1")
    page = text(correct(signed_in, match, winner="draw", version=1))
    assert "Someone else changed this match" in page
    assert "It now reads “Ben beat Ana”" in page
    assert signed_in.post(league.url("void", match.pk), {"version": 1}).status_code == 409
    assert ratings(league) == {"Ben": 1516, "Ana": 1484}


def test_voiding_is_previewed_and_can_be_restored(league, signed_in):
    play(league, "Ana", "Ben")
    url = league.url("void", play(league, "Ben", "Ana").pk)
    assert "Ana 1499 → 1516 +17.5 2 → 1" in text(signed_in.get(url))
    signed_in.post(url, {"version": 1})
    assert ratings(league) == {"Ana": 1516, "Ben": 1484}
    signed_in.post(url, {"version": 2})
    assert ratings(league)["Ana"] == 1498.5305


def test_a_change_is_undone_only_while_the_match_is_otherwise_unchanged(league, signed_in):
    match = play(league, "Ana", "Ben")
    correct(signed_in, match, winner="1")
    first = league.audit.latest("id")
    correct(signed_in, match, winner="1", weight=2)
    second = league.audit.latest("id")
    assert "changed since" in text(undo(signed_in, league, first))
    assert "1532 → 1516" in text(signed_in.get(league.url("undo", second.pk)))
    undo(signed_in, league, second)
    undo(signed_in, league, first)
    assert ratings(league) == {"Ana": 1516, "Ben": 1484}


def test_the_trail_has_who_before_and_after_and_viewers_see_less(league, signed_in, client):
    match = play(league, "Ana", "Ben", note="private word")
    play(league, "Cat", "Dev")
    correct(signed_in, match, winner="1")
    signed_in.post(league.url("settings"), league_form(elo_k=20))
    trail, public = (
        text(signed_in.get(league.url("audit"))),
        text(client.get(league.url("corrections"))),
    )
    assert "Before: Ana beat Ben, 10 Mar 2025, “private word” After: Ben beat Ana" in trail
    assert "olga in the app" in trail
    assert "Before: Ana beat Ben, 10 Mar 2025 After: Ben beat Ana" in public
    assert "Before: Elo k: 32 After: Elo k: 20" in public
    assert not any(word in public for word in ("olga", "private word", "Cat beat Dev"))


def test_a_back_dated_match_is_a_correction(league, client):
    play(league, "Ana", "Ben")
    play(league, "Cat", "Ana", on=-1)
    assert "Match logged: Cat beat Ana, 9 Mar 2025" in text(client.get(league.url("corrections")))


def test_an_undo_that_needs_a_removed_player_says_so(league, signed_in, actor):
    correct(signed_in, play(league, "Ana", "Benn"))
    url = league.url("undo", league.audit.latest("id").pk)
    remove_player(league, actor, player(league, "Benn").pk)
    assert "merged or removed since" in text(signed_in.get(url))


def test_doubles_cannot_even_be_previewed_back_into_a_fide_league(league, signed_in, actor):
    url = league.url("void", play(league, "Ana+Ben", "Cat+Dev").pk)
    signed_in.post(url, {"version": 1})
    change_settings(league, actor, system="fide")
    assert "FIDE rates only one player" in text(signed_in.get(url))


def test_a_match_from_before_the_scoring_direction_changed_can_be_re_dated(
    league, signed_in, actor
):
    match = play(league, "Ana", "Ben", scores=[11, 7])
    change_settings(league, actor, lowest_wins=True)
    correct(signed_in, match, score0=11, score1=7, date=day(-3))
    assert (league.matches.get().date, ratings(league)["Ana"]) == (day(-3), 1516)
