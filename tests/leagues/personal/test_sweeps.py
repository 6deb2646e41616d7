"""Voiding all that one player or phone has sent."""

import datetime as dt

import pytest

from leagues.matches.services.corrections import set_void
from leagues.matches.services.reviews import confirm_unchallenged
from leagues.players.services.identity import merge_players
from leagues.players.services.roster import add_players
from leagues.settings.services.leagues import change_settings
from tests.helpers import entry, play, player, ratings
from tests.own_links import send, trust

AN_HOUR = dt.timedelta(hours=1)
HONEST = {"Ana": 1484, "Ben": 1516, "Cat": 1516, "Dev": 1484}


@pytest.fixture
def faked(league, actor, clock):
    """Ana has sent one true result, and an hour later five false ones."""
    change_settings(league, actor, time_zone="Asia/Kolkata")
    send(league, "Ana", "Ben", "Ana")
    clock.shift(AN_HOUR)
    send(league, "Cat", "Cat", "Dev")
    for _ in range(5):
        send(league, "Ana", "Ana", "Cat")
    return ratings(league)


def sweep_page(league, olga, sender="Ana"):
    return olga.open(league.url("audit")).follow(sender).follow("Void what they sent")


def from_the_first_fake(league, olga):
    return sweep_page(league, olga).follow("From here", ".list li:nth-child(5)")


def undo_it(league, olga):
    its_line = "#matches li:-soup-contains('entries voided')"
    return olga.open(league.url("audit")).follow("Undo", its_line)


def test_a_players_fakes_go_in_one_step_and_come_back(league, faked, olga, ana, viewer):
    assert sweep_page(league, olga).texts("h2")[0] == "6 results"
    preview = from_the_first_fake(league, olga)
    assert preview.form("Show from then").value("Sent since") == "2025-03-11T02:30:00"
    assert {row["Player"]: row["Rating"][-4:] for row in preview.rows()}["Ana"] == "1484"
    assert ratings(league) == faked

    done = preview.press("Void them all", {"Also revoke the link of Ana": True})
    assert "Voided 5 results" in done.text
    assert ratings(league) == HONEST
    assert ana.reload().heading == "Your own page"
    public = viewer.open(league.url("corrections"))
    assert ("matches: 5" in public.text, "Ana" in public.text) == (True, False)
    history = olga.open(league.url("match", league.matches.latest("id").pk)).follow("History")
    assert "One sender’s entries voided: Ana" in history.text

    undoing = undo_it(league, olga)
    assert "This changes" in undoing.text
    undoing.press("Undo it")
    assert ratings(league) == faked


def test_only_what_the_preview_showed_is_voided(league, faked, olga):
    preview = from_the_first_fake(league, olga)
    send(league, "Ana", "Ana", "Dev")
    rest = preview.press("Void them all")
    assert "sent more than that preview showed" in rest.text
    rest.press("Void it")
    assert ratings(league) == HONEST


def test_a_time_that_was_changed_is_previewed_first(league, faked, olga):
    page = sweep_page(league, olga).press("Void them all", {"Sent since": "2025-03-11T02:00"})
    assert ("nothing is voided yet" in page.text, ratings(league)) == (True, faked)
    page.press("Void them all")
    assert ratings(league) == HONEST


def test_undoing_does_not_count_a_match_that_was_entered_again(league, faked, olga):
    from_the_first_fake(league, olga).press("Void them all")
    send(league, "Cat", "Cat", "Ana")
    before = ratings(league)
    queue = undo_it(league, olga).press("Undo it").follow("5 results need your decision")
    assert queue.text.count("the same players have another result within a week") == 5
    assert ratings(league) == before


def test_undoing_spares_what_was_decided_since_but_not_a_merge(league, actor, faked, olga):
    from_the_first_fake(league, olga).press("Void them all")
    last = league.matches.latest("id").pk
    set_void(league, actor, [last], False)
    set_void(league, actor, [last], True)
    [anna] = add_players(league, actor, [{"name": "Anna"}])
    merge_players(league, actor, player(league, "Ana").pk, anna.pk)
    undo_it(league, olga).press("Undo it")
    assert list(league.matches.filter(void=True).values_list("id", flat=True)) == [last]
    assert len(ratings(league)) == 4


def test_one_phones_entries_go_and_anothers_stay(league, scan_poster, olga):
    play(league, "Ben", "Ana")
    scan_poster().press("Save", entry("Cat", "Dev"))
    scan_poster().press("Save", entry("Ana", "Cat")).press("Save", entry("Ana", "Dev"))
    phone = f"phone {league.matches.latest('id').device_id[:4]}"
    assert f"{phone} with the scorekeeper link" in olga.open(league.url("audit")).text
    sweep_page(league, olga, phone).press("Void them all")
    assert ratings(league) == HONEST

    everyone = olga.open(league.url("audit")).press("Filter", {"Who": "Scorekeepers"})
    everyone.follow("Void what they sent").press("Void it")
    assert set(ratings(league)) == {"Ana", "Ben"}


def test_waiting_ones_go_too_and_come_back_to_the_organisers(league, olga, clock):
    trust(league, "opponent")
    send(league, "Ana", "Ana", "Ben")
    sweep_page(league, olga).press("Void it")
    clock.shift(72 * AN_HOUR)
    assert confirm_unchallenged() == 0
    assert "1 result needs your decision" in undo_it(league, olga).press("Undo it").text
    assert (confirm_unchallenged(), ratings(league)) == (0, {})


@pytest.mark.parametrize("typed", ["", "soon", "0025-03-10T20:00", "9999-12-31T23:59"])
def test_a_time_that_cannot_be_read_offers_nothing_to_void(league, faked, olga, typed):
    page = sweep_page(league, olga).press("Show from then", {"Sent since": typed})
    assert page.form("Show from then").error("Sent since")
    assert "Void them all" not in page.text
