"""When a result counts, under each setting."""

import datetime as dt

import pytest

from leagues.core.errors import Refusal
from leagues.matches.services.reviews import confirm_unchallenged
from leagues.players.services.identity import anonymise_player, merge_players
from leagues.players.services.roster import add_players
from leagues.settings.services.leagues import change_settings
from leagues.sharing.services.sharing import set_archived
from tests.helpers import day, entry, play, player, ratings, run
from tests.own_links import answer, new_code, open_link, phone_of, send, trust

ANA_WON = {"Ana": 1516, "Ben": 1484}
BEN_WON = {"Ana": 1484, "Ben": 1516}
TWO_DAYS = dt.timedelta(hours=48)
MINE_IS_RIGHT = "Same match, and mine is right"
A_MINUTE = dt.timedelta(minutes=1)


def log(page, fields=None):
    return page.follow("Log my match", "header").press("Save", fields or entry())


def buttons(page):
    return page.reload().texts(".reviews button")


def queue(league, olga):
    return olga.open(league.get_absolute_url()).follow("your decision")


def decide(page, button, *rows):
    form = page.form(button)
    boxes = page.html.select("[name=result]")
    for row in rows:
        form.fill({"result": boxes[row]["value"]})
    return form.press(button)


@pytest.fixture
def by_opponent(links):
    assert "Saved: an opponent confirms" in links.press("Save", {"trust": "opponent"}).text


class TestAFormLeftOpenWhileThePhoneChangesHands:
    def test_a_result_is_not_sent_as_the_new_player_unasked(self, league, ana):
        form = ana.follow("Log my match", "header")
        open_link(new_code(league, "Ben"), ana.browser)
        refused = form.press("Save", entry())
        assert "signed in as Ben" in refused.text
        assert not league.matches.exists()
        refused.press("Save")
        assert ratings(league) == ANA_WON

    def test_the_next_player_is_not_told_that_the_last_ones_result_is_saved(self, league, ana):
        assert "Saved." in log(ana).text
        as_cat = open_link(new_code(league, "Cat"), ana.browser)
        assert "Saved." not in as_cat.follow("Log my match", "header").text

    def test_nor_is_an_answer(self, league, ana):
        send(league, "Ben", "Ben", "Ana")
        page = ana.reload()
        open_link(new_code(league, "Ben"), ana.browser)
        assert "signed in as another player" in page.press("Flag it").text
        assert league.matches.get().review == ""

    def test_nor_a_phone_number(self, league, ana):
        open_link(new_code(league, "Ben"), ana.browser)
        assert "signed in as another player" in ana.press("Save", {"contact": "07700 900123"}).text
        assert not league.players.exclude(contact="").exists()


class TestCountingAtOnce:
    def test_a_flagged_result_counts_until_an_organiser_decides(self, league, ana, ben, olga):
        log(ana)
        assert "your decision" not in olga.open(league.get_absolute_url()).text
        flagged = ben.reload().press("Flag it", {"What is wrong?": "We never <played>"})
        assert "Passed to the organisers" in flagged.text
        assert ratings(league) == ANA_WON
        assert "Results need your decision" in olga.open("/").text
        page = queue(league, olga)
        assert "Sent by Ana . Flagged by Ben: We never <played>" in page.text
        decide(page, "Reject", 0)
        assert ratings(league) == {}
        assert "An organiser rejected it" in ana.reload().text

    def test_it_can_be_flagged_for_a_week_and_by_its_players(self, league, ana, ben, cat, clock):
        log(ana)
        match = league.matches.get()
        assert not cat.browser.open(league.url("match", match.pk)).texts("main button")
        with pytest.raises(Refusal, match="by those who played it"):
            answer(league, "Cat", match, "flag")
        clock.shift(dt.timedelta(days=7) - A_MINUTE)
        still_open = ben.reload()
        clock.shift(2 * A_MINUTE)
        assert "for a week" in still_open.press("Flag it").text

    def test_an_accepted_result_cannot_be_flagged_again(self, league, ana, ben, olga):
        saved = log(ana)
        ben.reload().press("Flag it")
        assert "too late" in saved.press("Undo").text
        decide(queue(league, olga), "Accept", 0)
        assert buttons(ben) == []
        assert ratings(league) == ANA_WON

    def test_the_opponent_is_asked_before_logging_it_again(self, league, ana, ben, clock):
        log(ana)
        clock.shift(dt.timedelta(hours=14))
        asked = log(ben, {"Player 2": "Ana", "winner": "1"})
        assert "“Ana beat Ben” is in already, for Monday 10 March, from Ana" in asked.text
        assert league.matches.count() == 1
        asked.press("Another match: save it too")
        assert league.matches.count() == 2

    def test_a_reason_is_private_and_is_anonymised(self, league, actor, ana, ben, cat, viewer):
        log(ana)
        ben.reload().press("Flag it", {"What is wrong?": "Ana cheats"})
        url = league.url("match", league.matches.get().pk)
        assert "Ana cheats" in ana.browser.open(url).text
        for browser in cat.browser, viewer:
            assert "flagged" in browser.open(url).text
            assert "cheats" not in browser.open(url).text
            assert "cheats" not in browser.open(league.url("corrections")).text
        anonymise_player(league, actor, player(league, "Ana").pk)
        assert "Former player 1 cheats" in ben.reload().text
        anonymise_player(league, actor, player(league, "Ben").pk)
        assert "cheats" not in str(list(league.audit.values()))

    @pytest.mark.parametrize(
        ("days_later", "scores"), [(0, (3, 2)), (1, (3, 0)), (0, (2, 3)), (6, (2, 3)), (2, (1, 3))]
    )
    def test_any_second_account_is_asked_about(self, league, ana, ben, clock, days_later, scores):
        log(ana, entry(score0=3, score1=1))
        clock.shift(dt.timedelta(days=days_later))
        asked = log(ben, {"Player 2": "Ana", "score0": scores[0], "score1": scores[1]})
        assert ("is in already" in asked.text, league.matches.count()) == (True, 1)

    def test_so_is_one_that_was_entered_late(self, league, ana, ben):
        log(ana, entry(Date=day(-3)))
        asked = log(ben, entry("Ben", "Ana"))
        assert "no other was saved" in asked.press("Same match: keep theirs").text
        assert league.matches.count() == 1

    def test_a_series_is_asked_about_once_and_next_weeks_match_not_at_all(
        self, league, ana, ben, clock
    ):
        log(ana)
        form = log(ben, entry("Ben", "Ana")).press("Another match: save it too")
        form.press("Save", entry("Ben", "Ana"))
        clock.shift(dt.timedelta(weeks=1))
        log(ana)
        assert league.matches.count() == 4

    def test_the_second_account_can_add_the_score(self, league, actor, ana, ben):
        change_settings(league, actor, sport="table_tennis")
        log(ana)
        asked = log(ben, {"Player 2": "Ana", "sets": "7-11 11-9 5-11"})
        page = asked.press("Same match: add my score")
        assert "Your score is added" in page.text
        assert "Sent by you. Last changed by Ben." in ana.reload().text
        assert (league.matches.get().sets, ratings(league)) == ("11-7 9-11 11-5", ANA_WON)


@pytest.mark.parametrize("setting", ["at_once", "opponent", "organiser"])
@pytest.mark.parametrize("who", ["the sender", "an organiser"])
def test_the_other_sides_version_is_taken_with_one_tap(league, ana, ben, olga, setting, who):
    trust(league, setting)
    log(ana, entry(Date=day(-1), Note="Court 2"))
    log(ben, {"Player 2": "Ana", "score0": 11, "score1": 9}).press(MINE_IS_RIGHT)
    assert (buttons(ana)[0], buttons(ben)) == ("They are right: use theirs", [])
    assert ("Withdraw it" in buttons(ana)) == (setting != "at_once")
    if who == "an organiser":
        queue(league, olga).press("Use what Ben sent")
    else:
        ana.reload().press("They are right: use theirs")
    if (setting, who) == ("organiser", "the sender"):
        assert ratings(league) == {}
        decide(queue(league, olga), "Accept", 0)
    assert ratings(league) == BEN_WON
    assert (league.matches.get().date, league.matches.get().note) == (day(-1), "Court 2")
    assert "Ben beat Ana 11–9" in ana.reload().text


@pytest.mark.usefixtures("by_opponent")
class TestAnOpponentConfirms:
    def test_it_waits_and_is_marked_until_they_do(self, league, ana, ben, viewer):
        assert "It waits for an opponent" in log(ana).text
        assert ratings(league) == {}
        assert viewer.open(league.url("matches")).texts(".matches .tag") == ["waiting"]
        assert "or else on Wednesday at 20:00" in ben.reload().text
        assert "It counts now" in ben.reload().press("Confirm it").text
        assert ratings(league) == ANA_WON
        assert viewer.open(league.url("matches")).texts(".matches .tag") == []

    def test_a_late_confirmation_takes_its_place_by_when_it_was_played(self, league, ben, viewer):
        send(league, "Ana", "Ana", "Ben")
        play(league, "Cat", "Ana")
        ben.reload().press("Confirm it")
        # Ana is at 1516 when she loses, so Cat gains 32 / (1 + 10 ** (-16 / 400)).
        assert ratings(league, digits=2) == {"Cat": 1516.74, "Ana": 1499.26, "Ben": 1484}
        assert "Result confirmed: Ana beat Ben" in viewer.open(league.url("corrections")).text

    def test_nobody_confirms_their_own_or_a_team_mates_entry(self, league, actor, ana, ben, cat):
        add_players(league, actor, [{"name": "Eli"}])
        match = send(league, "Ana", "Ana+Ben", "Cat+Dev")
        assert buttons(ana) == ["Withdraw it"]
        assert buttons(ben) == ["Dispute it"]
        for name in "Ana", "Ben", "Eli":
            with pytest.raises(Refusal, match="Only someone on another side"):
                answer(league, name, match, "confirm")
        cat.reload().press("Confirm it")
        assert ratings(league)["Ben"] == 1516

    def test_a_team_mate_sending_it_too_does_not_confirm_it(self, league, ben):
        send(league, "Ana", "Ana+Ben", "Cat+Dev")
        form = ben.follow("Log my match", "header").press("Doubles")
        seats = {"p0_1": "Ana", "p1_0": "Cat", "p1_1": "Dev", "winner": "0"}
        assert "Is this the same match?" in form.press("Save", seats).text
        assert ratings(league) == {}

    def test_nor_does_the_sender_with_another_link_or_another_phone(self, league, actor, ana):
        log(ana)
        as_ben = open_link(new_code(league, "Ben"), ana.browser)
        assert "now signed in as them" in as_ben.text
        assert "confirmed only on another" in as_ben.text
        assert buttons(as_ben) == ["Dispute it"]
        assert buttons(phone_of(league, "Ana")) == ["Withdraw it"]
        merge_players(league, actor, player(league, "Ana").pk, player(league, "Cat").pk)
        assert buttons(phone_of(league, "Cat")) == ["Withdraw it"]

    def test_a_scorekeepers_entry_needs_the_loser_or_both_sides(
        self, league, scan_poster, ana, ben
    ):
        form = scan_poster().press("Save", entry())
        assert "when the other side has confirmed" in ana.reload().press("Confirm it").text
        assert (ratings(league), buttons(ana)) == ({}, ["Dispute it"])
        ben.reload().press("Confirm it")
        assert ratings(league) == ANA_WON
        form.press("Save", entry("Cat", "Dev"))
        phone_of(league, "Dev").press("Confirm it")
        assert ratings(league)["Cat"] == 1516

    def test_both_sides_sending_the_same_result_confirms_it(self, league, ana, ben):
        log(ana, entry(score0=11, score1=7))
        page = log(ben, {"Player 2": "Ana", "score0": 7, "score1": 11})
        assert "in already, and counts" in page.text
        assert (league.matches.count(), ratings(league)) == (1, ANA_WON)

    def test_the_score_that_only_the_second_gives_is_kept(self, league, ana, ben):
        log(ana)
        log(ben, {"Player 2": "Ana", "score0": 7, "score1": 11})
        assert (ana.reload().texts("#results strong"), ratings(league)) == (
            ["Ana beat Ben 11–7"],
            ANA_WON,
        )

    def test_an_objector_learns_that_it_was_withdrawn(self, league, ana, ben):
        log(ana)
        ben.reload().press("Dispute it")
        ana.reload().press("Withdraw it")
        assert "It was withdrawn. If you did play, log the right result." in ben.reload().text

    def test_sent_again_days_later_it_is_asked_about(self, league, ana, ben, clock):
        log(ana, entry(Date=day(-4)))
        clock.shift(10 * A_MINUTE)
        assert "from you, and is waiting" in log(ana).text
        log(ben, {"Player 2": "Ana", "winner": "1"}).press("Same match: confirm theirs")
        assert (league.matches.get().date, ratings(league)) == (day(-4), ANA_WON)

    def test_a_different_result_can_be_sent_as_a_dispute(self, league, ana, ben, olga):
        log(ana)
        asked = log(ben, {"Player 2": "Ana", "winner": "0"})
        assert "Disputed." in asked.press(MINE_IS_RIGHT).text
        assert "Disputed by Ben: Ben beat Ana" in queue(league, olga).text
        assert "They sent: Ben beat Ana" in olga.open(league.url("audit")).text
        assert (league.matches.count(), ratings(league)) == (1, {})

    def test_silence_confirms_it_after_48_hours_but_not_a_dispute(self, league, ben, clock):
        send(league, "Ana", "Ana", "Ben")
        answer(league, "Dev", send(league, "Cat", "Cat", "Dev"), "dispute")
        clock.shift(TWO_DAYS - A_MINUTE)
        assert run("confirm_results") == "Confirmed 0 results.\n"
        stale = ben.reload()
        clock.shift(2 * A_MINUTE)
        assert run("confirm_results") == "Confirmed 1 result.\n"
        assert ratings(league) == ANA_WON
        assert "It now counts" in stale.press("Dispute it").text
        assert buttons(ben) == ["Flag it"]

    def test_time_spent_archived_is_not_silence(self, league, actor, clock):
        send(league, "Ana", "Ana", "Ben")
        set_archived(league, actor, True)
        clock.shift(2 * TWO_DAYS)
        set_archived(league, actor, False)
        assert (confirm_unchallenged(), league.matches.for_organisers().count()) == (0, 1)

    def test_a_score_for_a_result_that_counts_is_only_proposed(self, league, ana, olga):
        play(league, "Ana", "Ben")
        asked = log(ana, entry(score0=11, score1=0))
        with pytest.raises(Refusal, match="Only an organiser can add a score"):
            answer(league, "Ana", league.matches.get(), "complete")
        assert asked.press("Same match: ask to add my score").texts("#results strong") == [
            "Ana beat Ben"
        ]
        queue(league, olga).press("Use what Ana sent")
        assert ana.reload().texts("#results strong") == ["Ana beat Ben 11–0"]

    def test_two_who_agree_on_a_change_still_need_any_approval(self, league, ana, ben):
        log(ana)
        ben.reload().press("Confirm it")
        trust(league, "organiser")
        log(ben, entry("Ben", "Ana")).press(MINE_IS_RIGHT)
        ana.reload().press("They are right: use theirs")
        assert (ratings(league), league.matches.for_organisers().count()) == ({}, 1)

    def test_silence_does_not_count_what_cannot_be_rated(self, league, actor, clock, olga):
        send(league, "Ana", "Ana+Ben", "Cat+Dev")
        send(league, "Ana", "Ana", "Ben")
        change_settings(league, actor, system="fide")
        clock.shift(TWO_DAYS + A_MINUTE)
        assert confirm_unchallenged() == 1
        assert queue(league, olga).texts(".reviews strong") == ["Ana & Ben beat Cat & Dev"]

    @pytest.mark.parametrize("button", ["Undo", "Withdraw it"])
    def test_the_sender_can_take_it_back(self, league, ana, ben, clock, button):
        saved = log(ana)
        stale = ben.reload()
        (saved if button == "Undo" else ana.reload()).press(button)
        assert "It is now void" in stale.press("Confirm it").text
        clock.shift(2 * TWO_DAYS)
        assert (confirm_unchallenged(), ratings(league)) == (0, {})

    def test_an_organisers_own_entry_counts_at_once_and_settles_its_twin(self, league, olga):
        send(league, "Ana", "Ana", "Ben")
        olga.open(league.url("log")).press("Save", entry())
        olga.open(league.url("log")).press("Save", entry("Cat", "Dev"))
        assert (league.matches.count(), len(ratings(league))) == (2, 4)

    def test_asking_to_approve_stops_the_clock(self, league, links, clock):
        send(league, "Ana", "Ana", "Ben")
        links.reload().press("Save", {"trust": "organiser"})
        clock.shift(2 * TWO_DAYS)
        assert confirm_unchallenged() == 0
        assert "1 result needs your decision" in links.reload().text


class TestAnOrganiserApproves:
    @pytest.fixture(autouse=True)
    def _three_wait(self, league):
        trust(league, "organiser")
        for winner, loser in ("Ana", "Ben"), ("Cat", "Dev"), ("Dev", "Ana"):
            send(league, winner, winner, loser)

    def test_an_opponent_cannot_confirm(self, league, ben, clock):
        assert buttons(ben) == ["Dispute it"]
        clock.shift(2 * TWO_DAYS)
        assert (confirm_unchallenged(), ratings(league)) == (0, {})

    def test_several_are_decided_at_once(self, league, olga):
        page = queue(league, olga)
        assert "Tick a result first" in page.press("Accept").text
        page = decide(page, "Accept", 0, 1)
        assert "Accepted 2 results" in page.text
        assert "Nothing needs you" in decide(page, "Reject", 0).text
        assert ratings(league) == ANA_WON | {"Cat": 1516, "Dev": 1484}

    def test_several_are_corrected_in_turn_which_accepts_them(self, league, olga):
        page = decide(queue(league, olga), "Correct", 0, 1)
        for sentence in "Ana beat Ben", "Cat beat Dev":
            assert sentence in page.text
            preview = page.press("Preview the change", {"winner": "1"})
            assert "– → 1516" in preview.text
            page = preview.press("Save the correction")
        assert page.texts(".reviews strong") == ["Dev beat Ana"]
        assert ratings(league) == BEN_WON | {"Cat": 1484, "Dev": 1516}

    def test_one_that_was_disputed_meanwhile_is_passed_over(self, league, olga, ben):
        page = queue(league, olga)
        ben.press("Dispute it")
        assert "Passed over 1 result" in decide(page, "Accept", 0, 1).text
        assert set(ratings(league)) == {"Cat", "Dev"}

    @pytest.mark.parametrize("button", ["Accept", "Reject"])
    def test_a_decision_can_be_undone(self, league, olga, button):
        decide(queue(league, olga), button, 0)
        olga.open(league.url("audit")).follow("Undo").press("Undo it")
        assert (len(queue(league, olga).texts(".reviews strong")), ratings(league)) == (3, {})

    def test_the_matchs_own_page_decides_too(self, league, olga):
        page = olga.open(league.url("match", league.matches.oldest_first().first().pk))
        rejected = page.follow("Reject").press("Reject it")
        assert "Passed over" in page.press("Accept").text
        rejected.follow("Restore").press("Restore it")
        assert ratings(league) == ANA_WON
        olga.open(league.url("audit")).follow("Undo", "#matches li:first-child").press("Undo it")
        assert ("An organiser rejected it" in page.reload().text, ratings(league)) == (True, {})
