"""What is sent, and what is not."""

import datetime as dt
import io

import pytest
import standardwebhooks
from django.db import transaction

from leagues.matches.services.corrections import correct_match, set_void
from leagues.matches.services.reviews import decide_results
from leagues.models import Delivery
from leagues.players.services.identity import anonymise_player
from leagues.players.services.roster import edit_player
from leagues.seasons.services import save_season
from leagues.settings.services.leagues import change_settings, delete_league
from leagues.sharing.services.sharing import set_visibility
from leagues.transfer.queries.exports.catalogue import EXPORTS
from leagues.transfer.queries.import_plan import read_file_for
from leagues.transfer.readers.choices import ImportChoices
from leagues.transfer.services.imports import import_file
from leagues.webhooks.services.managing import change_webhook
from leagues.webhooks.services.outbox import queue_news_of_the_calendar
from tests.helpers import day, play, player, result
from tests.leagues.api.calling import Script
from tests.leagues.api.test_competitions import play_out
from tests.own_links import answer, send, trust

EVERYONE = [["Ana"], ["Ben"], ["Cat"], ["Dev"]]


def test_a_result_comes_signed_with_its_rating_changes(league, hook, deliver, receiver):
    webhook = hook("results")
    play(league, "Ana", "Ben", scores=[11, 7], note="Private words")
    assert deliver() == ["Ana beat Ben 11–7\nAna 1516 (+16.0), Ben 1484 (−16.0)"]
    [(path, headers, body)] = receiver.received
    message = standardwebhooks.Webhook(webhook.secret).verify(body, headers)
    assert (path, message["type"], b"Private" in body) == ("/hook/S3CRET", "matches.counted", False)
    assert [each["after"] for each in message["data"]["matches"][0]["changes"]] == [1516, 1484]
    assert deliver() == []


def test_a_change_that_is_rolled_back_sends_nothing(league, actor, hook, deliver):
    hook()
    with transaction.atomic():
        play(league, "Ana", "Ben")
        assert Delivery.objects.count() == 2
        transaction.set_rollback(True)
    assert deliver() == []
    play(league, "Ana", "Ben")
    assert "Ana is the new leader, on 1516." in deliver()


def test_a_result_that_waits_is_news_once_it_counts(league, actor, hook, deliver):
    hook("results", "corrections")
    trust(league, "opponent")
    first, rejected, *others = (send(league, "Ana", "Ana", "Ben") for _ in range(4))
    decide_results(league, actor, {rejected.pk: 1}, accepted=False)
    assert deliver() == []
    answer(league, "Ben", first, "confirm")
    decide_results(league, actor, {match.pk: 1 for match in others}, accepted=True)
    assert [text.count("Ana beat Ben") for text in deliver()] == [1, 2]


def test_corrections_and_leaders(league, actor, hook, deliver):
    match = play(league, "Ana", "Ben")
    hook("corrections", "leader")
    later = play(league, "Ana", "Cat")
    correct_match(league, actor, later.pk, 1, result("Ana", "Cat", note="Only a note"))
    assert deliver() == []
    set_void(league, actor, [later.pk], True)
    correct_match(league, actor, match.pk, 1, result("Ben", "Ana"))
    play(league, "Cat", "Dev")
    assert deliver() == [
        "Match voided: Ana beat Cat, 10 Mar 2025.",
        "Match corrected. Before: Ana beat Ben, 10 Mar 2025. Now: Ben beat Ana, 10 Mar 2025.",
        "Ben is the new leader, on 1516.",
        "Ben and Cat share the lead, on 1516.",
    ]


def test_an_import_is_one_message(league, actor, hook, deliver):
    hook()
    rows = b"Date,Winner,Loser\n" + b"2025-03-01,Ana,Ben\n2025-03-02,Ana,Cat\n" * 50
    import_file(league, actor, read_file_for(league, io.BytesIO(rows), ImportChoices()))
    assert deliver() == ["Imported 100 matches."]
    play(league, "Ana", "Dev")
    assert len(deliver()) == 1  # and Ana is no new leader


def test_a_cups_rounds_and_champion_are_each_told_once(league, hook, deliver):
    hook("rounds", "champions")
    script = Script(league)
    cup = play_out(
        script, script.post("competitions", name="Cup", format="knockout", entrants=EVERYONE)
    )
    assert deliver() == [
        "Cup, Semi-final\nAna v Dev\nBen v Cat",
        "Cup, Final\nAna v Ben",
        "Ana won Cup.",
    ]
    final = f"matches/{cup['fixtures'][-1]['match']}"
    script.patch(final, version=1, scores=[15, 13])
    assert deliver() == []
    script.patch(final, version=2, scores=[13, 15])
    assert deliver() == ["Ben won Cup."]


@pytest.mark.parametrize(("format_key", "count"), [("swiss", 3), ("round_robin", 4), ("boxes", 2)])
def test_other_formats_rounds(league, hook, deliver, format_key, count):
    hook("rounds", "champions")
    script = Script(league)
    settings = {"rounds": 2} if format_key == "swiss" else {}
    body = {"name": "Open", "format": format_key, "entrants": EVERYONE, "settings": settings}
    play_out(script, script.post("competitions", **body))
    told = deliver()
    assert (len(told), told[-1]) == (count, "Ana won Open.")


def test_the_digest_comes_once_on_monday_and_not_for_an_empty_week(
    league, actor, hook, deliver, clock
):
    change_settings(league, actor, time_zone="Asia/Tokyo", top_shown=2)
    play(league, "Cat", "Dev", on=-20)
    hook("digest")
    play(league, "Ana", "Cat")

    def at(*time):
        clock.move_to(dt.datetime(2025, 3, *time, tzinfo=dt.UTC))
        queue_news_of_the_calendar()
        return deliver()

    assert at(16, 23, 59) == []
    assert at(19, 12) == [
        "1 match in the week to 16 Mar 2025.\n1. Ana 1517\n2. Cat 1499\nClimbers: Ana +16.7"
    ]
    assert at(19, 13) == at(24, 1) == []


def test_the_digests_climbers_are_those_of_its_own_week(league, hook, deliver, clock):
    play(league, "Cat", "Dev", on=-1)  # the Sunday before
    play(league, "Ana", "Ben")
    hook("digest")
    clock.move_to(dt.datetime(2025, 3, 17, 12, tzinfo=dt.UTC))
    queue_news_of_the_calendar()
    [digest] = deliver()
    assert digest.endswith("\nClimbers: Ana +16.0")


def test_a_seasons_champion_is_told_when_it_ends(league, actor, hook, deliver, clock):
    play(league, "Ana", "Ben", on=-30)
    hook("champions")
    save_season(league, actor, None, "Spring", day(-20), pull=0, earlier="Winter")
    save_season(league, actor, None, "Summer", day(2), pull=100)
    play(league, "Cat", "Ana")
    queue_news_of_the_calendar()
    assert deliver() == []
    clock.shift(dt.timedelta(days=2))
    queue_news_of_the_calendar()
    queue_news_of_the_calendar()
    assert deliver() == ["Cat won Spring."]


def test_a_first_season_tells_who_won_the_matches_before_it(league, actor, hook, deliver):
    play(league, "Ana", "Ben", on=-30)
    hook("champions", "leader")
    save_season(league, actor, None, "Spring", day(0), pull=0, earlier="Winter")
    play(league, "Ana", "Cat")
    assert deliver() == ["Ana won Winter."]


def test_a_swiss_round_says_who_has_the_bye(league, hook, deliver):
    hook("rounds")
    script = Script(league)
    swiss = script.post(
        "competitions", name="Open", format="swiss", entrants=EVERYONE[:3], settings={"rounds": 2}
    )
    script.post(f"competitions/{swiss['id']}/rounds")
    assert deliver() == ["Open, Round 1\nAna v Ben\nCat has the bye"]


def test_names_are_the_public_ones_at_the_time_of_sending(league, actor, hook, deliver, receiver):
    hook()
    edit_player(league, actor, player(league, "Ana").pk, name="Ana Qwertz")
    match = play(league, "Ana Qwertz", "Ben")
    set_void(league, actor, [match.pk], True)
    change_settings(league, actor, shortens_names=True)
    anonymise_player(league, actor, player(league, "Ben").pk)
    assert deliver()[0].startswith("Ana Q. beat Former player 1")
    stored = str(list(Delivery.objects.values())).encode()
    for text in stored, *(each.body for each in receiver.received):
        assert b"Qwertz" not in text
        assert b"Ben" not in text


def test_an_unlisted_address_is_sent_only_if_ticked(league, actor, hook, deliver, receiver):
    def link():
        match = play(league, "Ana", "Ben")
        deliver()
        url = receiver.received[0].json["data"]["url"]
        assert (league.secret.encode() in receiver.received[0].body) == (league.secret in str(url))
        return url and url.removesuffix(f"/matches/{match.pk}/").partition("/l/")[2]

    webhook = hook("results")
    assert link() is None
    set_visibility(league, actor, "listed", "tuesday")
    assert link() == "tuesday"
    set_visibility(league, actor, "unlisted", "tuesday")
    assert link() is None
    change_webhook(webhook, actor, ["results"], sends_address=True)
    assert link() == league.secret


def test_its_address_is_in_no_export_page_or_event(league, actor, hook, olga):
    webhook = hook()
    play(league, "Ana", "Ben")
    urls = [league.url("export", name) for name in EXPORTS]
    urls += [league.url("webhooks"), league.url("webhook", webhook.pk), league.url("audit")]
    assert not any(b"S3CRET" in olga.open(url).body for url in urls)
    assert "S3CRET" not in str(list(league.audit.values()))
    delete_league(league, actor)
    assert not Delivery.objects.exists()


@pytest.mark.parametrize("service", ["slack", "discord", "teams"])
def test_a_chat_gets_its_own_format_one_a_second(league, hook, deliver, receiver, clock, service):
    hook(service=service)
    play(league, "Ana", "Ben")
    deliver()
    [(path, headers, body)] = receiver.received
    assert b"Ana beat Ben" in body
    assert {"slack": b'"blocks"', "discord": b'"content"', "teams": b"AdaptiveCard"}[
        service
    ] in body
    assert (
        path.endswith("?wait=true")
        == headers["User-Agent"].startswith("DiscordBot")
        == (service == "discord")
    )
    clock.shift(dt.timedelta(seconds=1))
    deliver()
    assert b"new leader" in receiver.received[0].body
