import datetime as dt

import pytest
from django.utils import timezone

from leagues.services import scorekeeping
from tests.helpers import play, ratings, singles, text


@pytest.fixture
def minutes_pass(monkeypatch):
    def pass_time(minutes):
        later = timezone.now() + dt.timedelta(minutes=minutes)
        monkeypatch.setattr(timezone, "now", lambda: later)

    return pass_time


def test_the_same_result_from_another_phone_is_queried(league, phone):
    first, second = phone(), phone()
    first.post(league.url("log"), singles())
    asked = second.post(league.url("log"), singles("Ben", "Ana", winner="1", score0=3, score1=11))
    assert "Is this a rematch?" in text(asked)
    assert league.matches.count() == 1
    second.post(league.url("log"), singles(is_rematch=""))
    assert league.matches.count() == 2


@pytest.mark.parametrize("differs", ["phone", "winner", "score", "time"])
def test_what_is_plainly_another_match_is_not(league, phone, minutes_pass, differs):
    first = phone()
    first.post(league.url("log"), singles(score0=11, score1=3))
    minutes_pass(6 if differs == "time" else 0)
    fields = {"winner": {"winner": "1"}, "score": {"score0": 11, "score1": 9}}.get(differs, {})
    (first if differs == "phone" else phone()).post(league.url("log"), singles(**fields))
    assert league.matches.count() == 2


def test_only_ones_own_latest_entry_can_be_undone_and_only_briefly(league, phone, minutes_pass):
    mine = phone()
    mine.post(league.url("log"), singles())
    mine.post(league.url("log"), singles("Cat", "Dev"))
    older, latest = (league.url("undo_entry", match.pk) for match in league.matches.order_by("id"))
    assert [mine.post(older).status_code, phone().post(latest).status_code] == [409, 409]
    mine.post(latest)
    minutes_pass(6)
    assert "too late" in text(mine.post(older))
    assert ratings(league) == {"Ana": 1516, "Ben": 1484}


def test_entries_are_rate_limited_but_an_organisers_are_not(league, phone, signed_in, minutes_pass):
    keeper, most = phone(), scorekeeping.RATE_LIMITS["minute"][1]
    replies = [keeper.post(league.url("log"), singles()) for _ in range(most + 1)]
    assert "60 entries a minute" in text(replies[-1])
    signed_in.post(league.url("log"), singles("Cat", "Dev"))
    minutes_pass(2)
    keeper.post(league.url("log"), singles())
    assert league.matches.count() == most + 2


def test_revoking_shuts_out_a_phone_that_used_the_link(league, phone, signed_in):
    keeper = phone()
    signed_in.post(league.url("sharing_action", "revoke-link"))
    assert keeper.post(league.url("log"), singles()).status_code == 403
    assert not league.matches.exists()


def test_a_poster_on_loopback_says_what_to_do(league, phone, signed_in, settings):
    url = league.url("poster", "scorekeeper")
    assert "Phones cannot open this address" in text(
        signed_in.get(url, headers={"Host": "localhost"})
    )
    settings.LAN_URL = "http://192.168.1.20:8000"
    page = text(signed_in.get(url, headers={"Host": "localhost"}))
    assert "Phones cannot" not in page
    assert f"http://192.168.1.20:8000/l/{league.secret}/score/{league.scorekeeper_token}/" in page


def test_the_leaderboard_poster_does_not_let_anyone_keep_score(league, phone, signed_in):
    play(league, "Ana", "Ben")
    page = signed_in.get(league.url("poster", "leaderboard"))
    assert league.secret in page.context["url"]
    assert league.scorekeeper_token not in page.content.decode()
