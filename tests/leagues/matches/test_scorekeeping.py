"""One result is stored once, and the phone that sent it knows."""

import datetime as dt

import pytest
from django.db import transaction
from django.db.models.signals import post_save

from leagues.core.events import Event
from leagues.matches.services.corrections import correct_match, set_void
from leagues.models import AuditEntry, Match, Via
from tests.helpers import day, entry, play, ratings, result, singles, text

SAVED = "Saved. Ana 1516 +16.0 Ben 1484 −16.0"


def names(league):
    return sorted(league.players.values_list("name", flat=True))


def resume(form):
    """As the page's script does after a reload, with a form that got no reply."""
    form.element.append(form.page.html.new_tag("input", attrs={"name": "resume"}))
    return form.press()


def test_a_form_sent_twice_saves_once(league, scan_poster):
    form = scan_poster().form("Save").fill(entry())
    assert SAVED in form.press("Save").text
    assert SAVED in form.press("Save").text
    assert league.matches.count() == 1


def test_a_form_sent_again_after_midnight_saves_once(clock, league, scan_poster):
    clock.shift(dt.timedelta(hours=3, minutes=59))
    form = scan_poster().form("Save").fill(entry())
    form.press("Save")
    clock.shift(dt.timedelta(minutes=2))
    assert SAVED in form.press("Save").text
    assert league.matches.get().date == day(0)


@pytest.mark.django_db(transaction=True)
def test_a_match_that_goes_before_the_reply_is_drawn_is_reported(league, actor, phone):
    def void_once_committed(instance, created, **_):
        if created:
            transaction.on_commit(lambda: set_void(league, actor, [instance.pk], True))

    post_save.connect(void_once_committed, Match)
    try:
        reply = phone().post(league.url("log"), singles(), headers={"HX-Request": "true"})
    finally:
        post_save.disconnect(void_once_committed, Match)
    assert "Saved. But it no longer counts" in text(reply)


def test_a_second_tap_on_save_still_shows_the_result(league, scan_poster):
    page = scan_poster().press("Save", entry()).press("Save")
    assert SAVED in page.text
    assert page.texts(".errorlist") == []


def test_a_blank_form_with_nothing_just_saved_is_an_error(scan_poster):
    assert "Name a player" in scan_poster().press("Save").text


def test_a_reload_after_a_rematch_finds_a_blank_form(league, scan_poster):
    rematch = scan_poster().press("Save", entry()).follow("Ben won").press("Save")
    assert rematch.reload().form("Save").value("Player 1") == ""
    assert "Saved. Ben 1501 +17.5" in rematch.reload().text


@pytest.fixture
def edited_after_a_lost_reply(scan_poster):
    form = scan_poster().form("Save").fill(entry())
    form.press("Save")
    return form.fill({"winner": "1"}).press("Save")


def test_an_edit_after_a_lost_reply_shows_what_was_saved(league, edited_after_a_lost_reply):
    assert "This form has already saved Ana beat Ben" in edited_after_a_lost_reply.text
    assert "This form has already saved" in edited_after_a_lost_reply.press("Save").text
    assert ratings(league) == {"Ana": 1516, "Ben": 1484}


def test_what_was_saved_can_be_replaced_and_then_still_undone(league, edited_after_a_lost_reply):
    for _ in range(2):  # this reply can be lost too
        replaced = edited_after_a_lost_reply.press("Replace it with this")
    assert (league.matches.count(), ratings(league)) == (1, {"Ben": 1516, "Ana": 1484})
    replaced.press("Undo")
    assert ratings(league) == {}


def test_both_results_can_be_kept(league, edited_after_a_lost_reply):
    for _ in range(2):
        edited_after_a_lost_reply.press("Save this as another match")
    assert (league.matches.count(), ratings(league)["Ben"]) == (2, 1501.4695)


def test_a_scorekeeper_cannot_replace_an_entry_late(clock, league, edited_after_a_lost_reply):
    clock.shift(dt.timedelta(minutes=6))
    assert "too late" in edited_after_a_lost_reply.press("Replace it with this").text
    assert "Only an organiser can correct" in edited_after_a_lost_reply.press("Save").text
    assert ratings(league) == {"Ana": 1516, "Ben": 1484}


def test_resuming_saves_nothing_and_says_whether_the_result_arrived(league, scan_poster):
    unsent = resume(scan_poster().form("Save").fill(entry()))
    assert "This result has not been saved yet" in unsent.text
    assert not league.matches.exists()
    unsent.press("Save")
    assert SAVED in resume(unsent.form("Save")).text
    assert league.matches.count() == 1


def test_the_same_result_from_another_phone_is_queried(league, scan_poster):
    scan_poster().press("Save", entry())
    asked = scan_poster().press("Save", entry("Ben", "Ana", winner="1", score0=3, score1=11))
    assert "Is this a rematch?" in asked.text
    assert league.matches.count() == 1
    asked.press("Yes, save it too")
    assert league.matches.count() == 2


@pytest.mark.parametrize("differs", ["phone", "winner", "score", "time"])
def test_what_is_plainly_another_match_is_not(clock, league, scan_poster, differs):
    first = scan_poster().press("Save", entry(score0=11, score1=3))
    clock.shift(dt.timedelta(minutes=6 if differs == "time" else 0))
    fields = {"winner": {"winner": "1"}, "score": {"score0": 11, "score1": 9}}.get(differs, {})
    (first if differs == "phone" else scan_poster()).press("Save", entry(**fields))
    assert league.matches.count() == 2


def test_undo_is_offered_for_five_minutes_wherever_the_phone_goes(clock, league, scan_poster):
    saved = scan_poster().press("Save", entry())
    clock.shift(dt.timedelta(minutes=4))
    back = saved.follow("Matches").follow("Log a match")
    assert back.form("Undo")
    assert back.follow("Saved.").form("Undo")
    assert back.press("Doubles").form("Undo")
    assert "Undo" not in scan_poster().text
    clock.shift(dt.timedelta(minutes=2))
    assert "Undo" not in back.reload().text
    assert "too late" in back.press("Undo").text
    assert league.matches.get().void is False


def test_only_ones_own_latest_entry_can_be_undone(league, scan_poster):
    older = scan_poster().press("Save", entry())
    latest = older.press("Save", entry("Cat", "Dev"))
    assert older.press("Undo").status == 409
    stranger = scan_poster().form("Save")
    stranger.element["action"] = latest.form("Undo").action
    assert stranger.press("Save").status == 409
    for _ in range(2):  # a double tap
        assert "That entry is undone" in latest.press("Undo").text
    assert older.press("Undo").status == 409
    assert ratings(league) == {"Ana": 1516, "Ben": 1484}


def test_an_entry_that_an_organiser_has_corrected_cannot_be_undone(league, scan_poster, actor):
    saved = scan_poster().press("Save", entry())
    correct_match(league, actor, league.matches.get().pk, 1, result("Ben", "Ana"))
    assert saved.press("Undo").status == 409


def with_newcomer(page, name):
    return page.press("Save", entry("Ana", name)).form("Save").fill({"new": True})


def test_undoing_takes_a_mistyped_newcomer_off_the_roster(league, scan_poster, olga, viewer):
    undone = with_newcomer(scan_poster(), "Bne").press("Save").press("Undo")
    assert "It had added Bne, now removed from the roster." in undone.text
    assert (names(league), ratings(league)) == (["Ana", "Ben", "Cat", "Dev"], {})
    for page in olga.open(league.url("audit")), viewer.open(league.url("corrections")):
        assert "Match voided: Ana beat a removed player" in page.text
        assert "/matches/" not in str(page.links("main"))


def test_undoing_spares_a_newcomer_who_has_played_again(league, scan_poster):
    saved = with_newcomer(scan_poster(), "Zed").press("Save")
    play(league, "Zed", "Cat")
    saved.press("Undo")
    assert ratings(league) == {"Zed": 1516, "Cat": 1484}


def test_replacing_takes_a_mistyped_newcomer_off_the_roster(league, scan_poster):
    form = with_newcomer(scan_poster(), "Bne")
    form.press("Save")
    form.fill({"Player 2": "Ben"}).press("Save").press("Replace it with this")
    assert names(league) == ["Ana", "Ben", "Cat", "Dev"]


def earlier_entries(league, count):
    entry = {"league": league, "via": Via.SCOREKEEPER, "event": Event.PLAYER_ADDED}
    AuditEntry.objects.bulk_create(AuditEntry(**entry) for _ in range(count))


@pytest.mark.parametrize(
    ("most", "spread", "wait", "message"),
    [
        (60, dt.timedelta(), dt.timedelta(minutes=1, seconds=5), "60 entries a minute"),
        (2000, dt.timedelta(hours=23), dt.timedelta(hours=1, minutes=1), "2,000 entries a day"),
    ],
)
def test_entries_are_rate_limited_but_an_organisers_are_not(
    clock, league, scan_poster, olga, most, spread, wait, message
):
    earlier_entries(league, most - 1)
    clock.shift(spread)
    refused = scan_poster().press("Save", entry()).press("Save", entry("Ben", "Cat"))
    assert message in refused.text
    olga.open(league.url("log")).press("Save", entry("Cat", "Dev"))
    assert league.matches.count() == 2
    clock.shift(wait)
    refused.press("Save")
    assert league.matches.count() == 3


def test_a_refused_result_does_not_stand_under_the_word_saved(scan_poster):
    refused = scan_poster().press("Save", entry()).press("Save", entry("Cat", "Cat"))
    assert "Last entry: Ana 1516" in refused.text
    assert "Saved" not in refused.text
