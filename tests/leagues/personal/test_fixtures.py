"""A result that waits moves no table, and its fixture is not played again."""

import pytest

from leagues.competitions.services.entrants import NewEntrant
from leagues.competitions.services.evenings import start_evening
from leagues.competitions.services.rounds import pair_round, take_back_round
from leagues.competitions.services.setting_up import create_competition, start_competition
from leagues.core.errors import Refusal
from leagues.core.log import result_of
from tests.helpers import day, entry, play, ratings
from tests.leagues.competitions.following import open_form, podium, points, to_play
from tests.leagues.personal.test_trust import MINE_IS_RIGHT, decide, log, queue
from tests.own_links import trust


@pytest.fixture
def start(league, actor):
    trust(league, "opponent")

    def start(format_key, count=4, name="Cup", **options):
        entrants = [NewEntrant((each.pk,)) for each in league.players.order_by("name")[:count]]
        competition = create_competition(
            league, actor, name, format_key, entrants, by_rating=False, **options
        )
        start_competition(competition, actor)
        return competition

    return start


def log_fixture(page, winner="0", **fields):
    [meeting, *_] = to_play(page.reload())
    return open_form(page.reload(), meeting).press("Save", {"winner": winner} | fields)


def scores_of(competition):
    return [side.score for side in result_of(competition.fixtures.get().match).sides]


def test_a_final_has_no_champion_until_it_is_confirmed(league, start, ana, ben, viewer):
    url = start("knockout", 2).get_absolute_url()
    log_fixture(ana)
    assert "result waiting" in viewer.open(url).text
    assert (podium(viewer.open(url)), to_play(ben.reload())) == ([], [])
    ben.reload().press("Confirm it")
    assert "Ana" in podium(viewer.open(url))[0]
    assert ratings(league) == {"Ana": 1516, "Ben": 1484}


@pytest.mark.parametrize("through", ["the fixture", "the plain form"])
def test_the_same_result_from_the_opponent_confirms_it(league, start, ana, ben, viewer, through):
    url = start("round_robin", 2).get_absolute_url()
    opened_before = open_form(ben.reload(), "Ana v Ben")
    log_fixture(ana)
    assert set(points(viewer.open(url)).values()) == {"0"}
    if through == "the fixture":
        opened_before.press("Save", {"winner": "0"})
    else:
        log(ben, {"Player 2": "Ana", "winner": "1"})
    assert league.matches.count() == 1
    assert points(viewer.open(url))["Ana"] != "0"


def test_a_second_result_cannot_push_the_first_out(league, start, ana, ben, scan_poster):
    competition = start("round_robin", 2)
    keeper = open_form(scan_poster().browser.open(competition.get_absolute_url()), "Ana v Ben")
    bens = open_form(ben.reload(), "Ana v Ben")
    log_fixture(ana)
    assert "has been sent for it already" in keeper.press("Save", {"winner": "1"}).text
    asked = bens.press("Save", {"winner": "1"})
    first = league.matches.get()
    assert "A fixture has one result" in asked.text
    assert "Not saved yet" not in asked.press("Another match: save it too").text
    assert league.matches.count() == 2
    assert competition.fixtures.get().match == first


@pytest.mark.parametrize("setting", ["at_once", "opponent", "organiser"])
def test_a_rematch_that_both_log_is_saved_once(league, start, ana, ben, setting):
    competition = start("round_robin", 2)
    trust(league, setting)
    bens = open_form(ben.reload(), "Ana v Ben")
    log_fixture(ana)
    first = league.matches.get()
    log(ana, entry(winner="1"))
    page = bens.press("Save", {"winner": "1"}).press("Another match: save it too")
    if setting != "opponent":  # where it has confirmed Ana's entry
        assert "“Ben beat Ana” is in already" in page.text
        page.press("Same match: keep theirs")
    assert league.matches.count() == 2
    assert competition.fixtures.get().match == first


def test_another_match_can_be_the_fixtures_if_the_first_is_undone_meanwhile(
    league, start, ana, ben
):
    competition = start("round_robin", 2)
    bens = open_form(ben.reload(), "Ana v Ben")
    log_fixture(ana)
    asked = bens.press("Save", {"winner": "1"})
    ana.reload().follow("Log my match").press("Undo")
    asked.press("Another match: save it too").press("Yes: Cup, Round 1")
    assert competition.fixtures.get().match == league.matches.counting_or_waiting().get()


@pytest.mark.parametrize("answer", ["Same match: keep theirs", MINE_IS_RIGHT])
def test_an_entry_that_is_undone_meanwhile_cannot_be_answered(league, start, ana, ben, answer):
    competition = start("round_robin", 2)
    trust(league, "at_once")
    bens = open_form(ben.reload(), "Ana v Ben")
    log_fixture(ana)
    asked = bens.press("Save", {"winner": "1"})
    ana.reload().follow("Log my match").press("Undo")
    refused = asked.press(answer)
    assert "The first entry has been taken back" in refused.text
    refused.press("Save")
    assert competition.fixtures.get().match == league.matches.counting().get()


def test_a_rematch_that_was_taken_for_the_fixture_can_still_be_logged(league, start, ana, ben):
    start("round_robin", 2)
    log_fixture(ana)
    merged = log(ben, entry())
    assert "If yours was another match, log it below." in merged.text
    merged.press("Save", entry()).press("Another match: save it too")
    assert league.matches.count() == 2


@pytest.mark.parametrize("way", ["the same", "another winner", "as an ordinary match"])
def test_a_match_that_both_have_logged_cannot_be_undone(league, start, ana, ben, way):
    start("round_robin", 2)
    trust(league, "at_once")
    bens = open_form(ben.reload(), "Ana v Ben")
    log_fixture(ana)
    saved = ana.reload().follow("Log my match")
    if way == "the same":
        bens.press("Save", {"winner": "0"})
    elif way == "another winner":
        bens.press("Save", {"winner": "1"}).press("Same match: keep theirs")
    else:
        log(ben, entry()).press("Same match: keep theirs")
    assert "too late to undo that: another player in it" in saved.press("Undo").text
    assert league.matches.counting().count() == 1


def test_a_plain_save_does_not_answer_whether_it_counts_for_the_fixture(league, start, ana, ben):
    start("round_robin", 2)
    bens = open_form(ben.reload(), "Ana v Ben")
    log_fixture(ana)
    asked = bens.press("Save", {"winner": "1"})
    ana.reload().follow("Log my match").press("Undo")
    assert "Does this count for it?" in asked.press("Another match: save it too").press("Save").text


def test_another_match_is_asked_about_if_its_fixture_has_been_logged_since(league, start, ana, ben):
    competition = start("round_robin", 2)
    log(ana, entry(Date=day(-1))).press("No: an ordinary match")
    asked = log_fixture(ben)
    log_fixture(ana).press("Another match: save it too")
    refused = asked.press("Another match: save it too")
    assert "has been sent for it already" in refused.text
    assert league.matches.count() == 2
    first = competition.fixtures.get().match
    assert "Not saved yet" not in refused.press("Save it as an ordinary match").text
    assert league.matches.count() == 3
    assert competition.fixtures.get().match == first


def test_a_fixtures_result_that_counts_can_be_flagged_from_its_form(league, start, ana, ben):
    start("round_robin", 2)
    trust(league, "at_once")
    bens = open_form(ben.reload(), "Ana v Ben")
    log_fixture(ana)
    assert (
        "Passed to the organisers" in bens.press("Save", {"winner": "1"}).press(MINE_IS_RIGHT).text
    )
    assert league.matches.get().review == "flagged"


@pytest.mark.parametrize("setting", ["at_once", "opponent", "organiser"])
def test_an_ordinary_match_becomes_the_fixtures_if_the_opponent_says_so(
    league, start, ana, ben, setting
):
    competition = start("round_robin", 2)
    trust(league, setting)
    log(ana, entry(Date=day(-1))).press("No: an ordinary match")
    log_fixture(ben).press("Same match: count it for the fixture")
    assert competition.fixtures.get().match == league.matches.get()
    assert bool(ratings(league)) == (setting != "organiser")


@pytest.mark.parametrize("setting", ["opponent", "organiser"])
def test_a_winner_alone_cannot_make_an_earlier_win_the_final(league, start, ana, ben, setting):
    play(league, "Ana", "Ben", on=-3)
    cup = start("knockout", 2)
    trust(league, setting)
    asked = log_fixture(ana)
    assert "Ask your opponent to log it on the fixture too" in asked.text
    assert "count it for the fixture" not in asked.text
    assert "Only your opponent or an organiser" in asked.press("Same match: keep theirs").text
    assert cup.fixtures.get().match is None


def test_nor_a_loss_that_their_opponent_sent_as_an_ordinary_match(league, start, ana, ben):
    cup = start("knockout", 2)
    log(ben, {"Player 2": "Ana", "winner": "1"}).press("No: an ordinary match")
    log_fixture(ana)
    assert (cup.fixtures.get().match, ratings(league)) == (
        league.matches.for_organisers().get(),
        {},
    )


@pytest.mark.parametrize(
    ("setting", "button", "champion"),
    [
        ("at_once", MINE_IS_RIGHT, "Ben"),
        ("opponent", MINE_IS_RIGHT, "Ben"),
        ("at_once", "Same match: keep theirs", "Ana"),
        ("opponent", "Same match: confirm theirs", "Ana"),
    ],
)
def test_two_accounts_that_differ_end_as_the_fixtures_one_result(
    league, start, ana, ben, viewer, setting, button, champion
):
    url = start("knockout", 2).get_absolute_url()
    trust(league, setting)
    log(ana).press("No: an ordinary match")
    log_fixture(ben, winner="1").press(button)
    if button == MINE_IS_RIGHT:
        ana.reload().press("They are right: use theirs")
    assert champion in podium(viewer.open(url))[0]
    assert (league.matches.count(), ratings(league)[champion]) == (1, 1516)


@pytest.mark.parametrize("setting", ["at_once", "opponent", "organiser"])
def test_logging_ones_own_ordinary_match_again_for_its_fixture(league, start, ana, ben, setting):
    cup = start("knockout", 2)
    trust(league, setting)
    log(ben, {"Player 2": "Ana", "winner": "1"}).press("No: an ordinary match")
    if setting == "opponent":
        ana.reload().press("Confirm it")
    log_fixture(ben).press("Same match: count it for the fixture")
    assert cup.fixtures.get().match == league.matches.get()


@pytest.mark.parametrize("first", [{}, {"score0": 3, "score1": 0}])
@pytest.mark.parametrize("setting", ["opponent", "organiser"])
def test_ones_own_ordinary_entry_that_waits_is_replaced_by_the_fixtures(
    league, start, ana, ben, olga, setting, first
):
    cup = start("knockout", 2)
    trust(league, setting)
    log(ana, entry(Date=day(-1), **first)).press("No: an ordinary match")
    log_fixture(ana, score0=3, score1=2).press("Same match: replace it with this")
    assert ratings(league) == {}
    if setting == "opponent":
        ben.reload().press("Confirm it")
    else:
        decide(queue(league, olga), "Accept", 0)
    assert (scores_of(cup), ratings(league)["Ana"]) == ([3, 2], 1516)
    assert str(league.matches.counting_or_waiting().get().date) == str(day(-1))


def test_ones_own_ordinary_entry_that_counts_takes_the_fixtures_score(league, start, ana):
    cup = start("knockout", 2)
    trust(league, "at_once")
    log(ana).press("No: an ordinary match")
    log_fixture(ana, score0=3, score1=2).press("Same match: count it for the fixture")
    assert (scores_of(cup), ratings(league)["Ana"]) == ([3, 2], 1516)


def test_changing_ones_own_score_once_it_counts_needs_an_organiser(league, start, ana, olga):
    cup = start("knockout", 2)
    trust(league, "at_once")
    log(ana, entry(score0=3, score1=0)).press("No: an ordinary match")
    page = log_fixture(ana, score0=3, score1=2).press("Same match: ask to change it to this")
    assert "You have asked to change it to" in page.text
    assert scores_of(cup) == [3, 0]
    queue(league, olga).press("Use what Ana sent")
    assert (scores_of(cup), ratings(league)["Ana"]) == ([3, 2], 1516)


@pytest.mark.parametrize("setting", ["opponent", "organiser"])
def test_a_score_that_cannot_be_added_does_not_keep_a_match_from_its_fixture(
    league, start, ana, ben, olga, setting
):
    cup = start("knockout", 2)
    trust(league, setting)
    log(ana).press("No: an ordinary match")
    decide(olga.open(league.url("to_check")), "Accept", 0)
    log_fixture(ben, score0=3, score1=2).press("Same match: keep theirs")
    assert cup.fixtures.get().match == league.matches.get()


def test_an_organisers_ordinary_entry_with_another_score_is_asked_about(league, start, ben, olga):
    olga.open(league.url("log")).press("Save", entry(score0=3, score1=0))
    cup = start("knockout", 2)
    log_fixture(ben, score0=3, score1=2).press("Same match: keep theirs")
    assert (scores_of(cup), ratings(league)["Ana"]) == ([3, 0], 1516)


def test_an_entry_that_is_accepted_while_its_sender_is_asked_is_asked_about_afresh(
    league, start, ben, olga
):
    cup = start("knockout", 2)
    trust(league, "organiser")
    log(ben, {"Player 2": "Ana", "winner": "1"}).press("No: an ordinary match")
    asked = log_fixture(ben, score0=3, score1=1)
    decide(queue(league, olga), "Accept", 0)
    asked_again = asked.press("Same match: replace it with this")
    assert "Only an organiser can change its result now" in asked_again.text
    assert (cup.fixtures.get().match, league.matches.count()) == (None, 1)


def test_a_rejected_result_opens_its_fixture_again(league, start, ana, ben, olga, viewer):
    url = start("round_robin", 2).get_absolute_url()
    log_fixture(ana)
    ben.reload().press("Dispute it")
    decide(queue(league, olga), "Reject", 0)
    log_fixture(ben, winner="1")
    ana.reload().press("Confirm it")
    assert points(viewer.open(url))["Ana"] == "0"
    assert ratings(league) == {"Ana": 1484, "Ben": 1516}


def test_a_result_for_one_competition_does_not_confirm_anothers(league, start, ana, ben):
    start("round_robin", 2)
    start("knockout", 2, name="Plate")
    log(ana, entry()).press("Yes: Cup, Round 1")
    log_fixture(ben)
    assert (league.matches.count(), ratings(league)) == (2, {})


def test_a_swiss_neither_goes_on_nor_back(league, actor, start, ana):
    competition = start("swiss", rounds=2)
    pair_round(competition, actor, 1)
    log_fixture(ana)
    with pytest.raises(Refusal, match=r"needs 2 more results.*once it is confirmed"):
        pair_round(competition, actor, 2)
    with pytest.raises(Refusal, match="has a result already"):
        take_back_round(competition, actor, 1)


def test_a_round_whose_result_waits_is_not_offered_to_be_taken_back(actor, start, ana, olga):
    competition = start("swiss", rounds=2)
    pair_round(competition, actor, 1)
    organise = olga.open(competition.url("run_competition"))
    assert "Take back the latest round" in organise.text
    log_fixture(ana)
    assert "Take back the latest round" not in organise.reload().text


def test_the_next_cycles_draft_says_that_a_result_waits(start, ana, olga):
    boxes = olga.open(start("boxes").get_absolute_url())
    log_fixture(ana)
    assert boxes.reload().texts(".reported") == ["sent", "sent"]
    assert "the cycle before has 1" in boxes.press("Draft the next cycle").text


@pytest.mark.parametrize("by_rounds", [True, False])
def test_an_evening_goes_on_while_its_results_wait(league, actor, scan_poster, by_rounds):
    trust(league, "organiser")
    players = list(league.players.values_list("id", flat=True))
    start_evening(league, actor, players, tables=1, by_rounds=by_rounds)
    tonight = scan_poster().follow("On now").follow("Tonight")
    meetings = set()
    for _ in range(6):
        [meeting] = to_play(tonight.reload())
        meetings.add(frozenset(meeting.split(" v ")))
        log_fixture(tonight)
    assert len(meetings) == 6
    assert tonight.reload().texts("#results .tag") == ["waiting"] * 6
    assert ratings(league) == {}
