"""Each figure here was worked out by hand. With K 1, chances stay close to the starting ones."""

import pytest

from leagues.boards.services.boards import save_game
from leagues.core import log
from leagues.matches.services.corrections import correct_match
from leagues.players.services.roster import edit_player
from leagues.settings.services.leagues import change_settings
from tests.browsing import Browser, words
from tests.helpers import play, player
from tests.reading import figures, listed_matches, ranks

PINNED = "[aria-label=You] table"


@pytest.fixture
def steady(league, actor):
    """Ana is 10 to 1 against Ben, and level with the others."""
    change_settings(league, actor, parameters={"elo": {"k": 1}})
    edit_player(league, actor, player(league, "Ben").pk, starting_rating=1100)
    return league


def page_of(browser, league, name):
    return browser.open(league.get_absolute_url()).follow(name, within="#table")


def under(page, heading, selector):
    """The words of each such element in the section with this heading."""
    [title] = [title for title in page.html.select("h2") if words(title) == heading]
    return [words(element) for element in title.find_parent("section").select(selector)]


def opponents(page):
    """Each row reads: the name, won–drawn–lost, the wins expected, and the difference."""
    return under(page, "Against each opponent", "tbody tr")


def compare(page, one, other):
    return page.press("Compare", {"One player": one, "The other": other})


def test_streaks(league, viewer):
    for places in [1, 2], [1, 2], [1, 2], [1, 1], [1, 2], [2, 1], [2, 1]:
        play(league, "Ana", "Ben", places=places)
    assert "W–D–L 4–1–2 Streak 2 lost Best streak 3 won" in page_of(viewer, league, "Ana").text
    assert "W–D–L 2–1–4 Streak 2 won Best streak 2 won" in page_of(viewer, league, "Ben").text


def test_the_record_against_each_opponent_shows_a_bogey(steady, viewer):
    for winner, loser in ("Ben", "Ana"), ("Ben", "Ana"), ("Ana", "Ben"), ("Cat", "Ana"):
        play(steady, winner, loser)
    play(steady, "Ana", "Cat", places=[1, 1])
    page = page_of(viewer, steady, "Ana")
    assert opponents(page) == ["Ben 1–0–2 2.7 −1.7", "Cat 0–1–1 1.0 −0.5"]
    assert "Bogey opponent: Ben." in page.text
    assert "Bogey" not in page_of(viewer, steady, "Ben").text


def test_a_free_for_all_counts_against_each_opponent_by_place(steady, viewer):
    play(steady, "Cat", "Ana", "Dev", "Ben", places=[1, 2, 2, 4])
    assert opponents(page_of(viewer, steady, "Ana")) == [
        "Ben 1–0–0 0.9 +0.1",
        "Cat 0–0–1 0.5 −0.5",
        "Dev 0–1–0 0.5 0.0",
    ]


def test_many_opponents_are_paged_without_leaving_their_table(league, viewer):
    runners = [f"Runner {number}" for number in range(11, 25)]
    play(league, "Ana", *runners)
    first = page_of(viewer, league, "Ana")
    second = first.follow("Next")
    assert opponents(first) + opponents(second) == [f"{name} 1–0–0 0.5 +0.5" for name in runners]
    assert second.url.endswith("#opponents")


def test_best_partners_and_best_wins_go_by_what_was_expected(steady, viewer):
    play(steady, "Ana+Cat", "Ben+Dev")  # 200 points ahead: 76%
    upset = play(steady, "Ana+Ben", "Cat+Dev")  # 24%
    play(steady, "Cat+Ben", "Ana+Dev")
    page = page_of(viewer, steady, "Ana")
    assert under(page, "Best partners", "tbody tr") == [
        "Ben 1–0–0 0.2 +0.8",
        "Cat 1–0–0 0.8 +0.2",
        "Dev 0–0–1 0.8 −0.8",
    ]
    assert under(page, "Best wins", "li") == ["Ana & Ben beat Cat & Dev 10 Mar 2025 24% chance"]
    assert page.follow("24% chance").path == steady.url("match", upset.pk)


def test_a_long_career_uses_its_recent_matches_unless_asked(league, viewer, monkeypatch):
    monkeypatch.setattr("leagues.players.queries.rivalries.RECENT_MATCHES", 2)
    for loser in "Ben", "Cat", "Dev":
        play(league, "Ana", loser)
    recent = page_of(viewer, league, "Ana")
    assert under(recent, "Against each opponent", "tbody th") == ["Cat", "Dev"]
    assert "From the last 2 matches" in recent.text
    whole = recent.follow("use all 3")
    assert under(whole, "Against each opponent", "tbody th") == ["Ben", "Cat", "Dev"]
    assert "From the last" not in whole.text


def test_a_player_is_offered_a_game_against_the_best_of_the_others(league, viewer):
    play(league, "Ana", "Ben", "Cat")
    assert "What would beating Ana earn?" in page_of(viewer, league, "Cat").text
    assert "What would beating Ben earn?" in page_of(viewer, league, "Ana").text


def test_head_to_head(league, viewer):
    singles = play(league, "Ana", "Ben")
    doubles = play(league, "Ana+Cat", "Ben+Dev", places=[1, 1], weight=0.1)
    play(league, "Ana+Ben", "Cat+Dev", weight=0.1)
    page = compare(viewer.open(league.get_absolute_url()).follow("Head to head"), "Ana", "Ben")
    assert "Ana 1 Drawn 1 Ben 0" in page.text
    assert "The ratings expected Ana to score 1.0 of 2, against the real 1.5." in page.text
    assert "As partners they have won 1 of 1" in page.text
    assert page.rows() == [
        {"At stake": "Ana", "Chance": "55%", "Win": "+14.5", "Draw": "−1.5", "Loss": "−17.5"},
        {"At stake": "Ben", "Chance": "45%", "Win": "+17.5", "Draw": "+1.5", "Loss": "−14.5"},
    ]
    meetings = [url for _, url in page.links(".matches")]
    assert meetings == [league.url("match", doubles.pk), league.url("match", singles.pk)]
    assert page.texts(".chart .key") == ["Ana", "Ben"]


def test_head_to_head_on_a_board_counts_only_that_board(league, actor, viewer):
    save_game(league, actor, None, "Darts", lowest_wins=False)
    play(league, "Ana", "Ben")
    play(league, "Ana", "Ben")
    play(league, "Ben", "Ana", game=league.boards.get(name="Darts").pk)
    on_darts = viewer.open(league.get_absolute_url()).follow("Darts")
    page = compare(on_darts.follow("Head to head"), "Ana", "Ben")
    assert figures(page) == {"Ana": "0", "Drawn": "0", "Ben": "1"}
    assert [row["Chance"] for row in page.rows()] == ["45%", "55%"]
    assert listed_matches(page) == ["Ben +16.0 won Ana −16.0"]
    assert figures(page.follow("Overall")) == {"Ana": "2", "Drawn": "0", "Ben": "1"}


def test_head_to_head_pages_through_the_meetings(league, viewer):
    for number in range(12):
        play(league, "Ana", "Ben", on=number)
    first = page_of(viewer, league, "Ana").follow("Ben", within="#opponents")
    assert len(listed_matches(first)) == 10
    assert first.follow("Older").texts(".day") == ["Tue 11 Mar 2025", "Mon 10 Mar 2025"]


def test_head_to_head_counts_what_partners_won_together(league, viewer):
    play(league, "Ana+Ben", "Cat+Dev")
    play(league, "Cat+Dev", "Ana+Ben")
    play(league, "Cat+Dev", "Ana+Ben")
    page = compare(viewer.open(league.get_absolute_url()).follow("Head to head"), "Ana", "Ben")
    assert "As partners they have won 1 of 3." in page.text


def test_head_to_head_begins_with_the_pinned_player(league, viewer):
    play(league, "Ana", "Ben")
    page = page_of(viewer, league, "Ben").press("This is me").follow("Head to head")
    compared = page.press("Compare", {"The other": "Ana"})
    assert "So far Ben 0 Drawn 0 Ana 1" in compared.text


def test_head_to_head_needs_two_players_but_no_meeting(league, viewer):
    play(league, "Ana", "Ben")
    page = viewer.open(league.get_absolute_url()).follow("Head to head")
    assert "Choose two different players" in compare(page, "Ana", "Ana").text
    assert "They have not played each other." in compare(page, "Ana", "Cat").text


def test_the_leagues_page_has_results_climbers_and_upsets(steady, viewer):
    play(steady, "Dev", "Cat", on=-30)
    play(steady, "Cat", "Dev")
    play(steady, "Ben", "Ana")
    page = viewer.open(steady.get_absolute_url())
    assert under(page, "Latest results", "a") == [
        "Ben +0.9 won Ana −0.9",
        "Cat +0.5 won Dev −0.5",
        "Dev +0.5 won Cat −0.5",
    ]
    assert under(page, "Climbers this week", "li") == ["Ben +0.9", "Cat +0.5"]
    assert under(page, "Recent upsets", "li") == ["Ben beat Ana 10 Mar 2025 9% chance"]


def test_this_is_me_pins_a_row_on_one_device(league, viewer):
    play(league, "Ana", "Ben")
    pinned = page_of(viewer, league, "Ben").press("This is me")
    assert ranks(pinned, PINNED) == [("2", "Ben")]
    assert Browser().open(league.get_absolute_url()).texts(PINNED) == []

    unpinned = pinned.follow("Ben", within=PINNED).press("Unpin me")
    assert unpinned.heading == "Leaderboard"
    assert unpinned.texts(PINNED) == []


def test_the_table_as_text(league, viewer):
    play(league, "Ana", "Ben")
    april = viewer.open(league.get_absolute_url()).press("Show", {"As of": "2025-04-01"})
    text = april.follow("Print or copy").html.textarea.text
    assert text == "Tuesday Club, 1 Apr 2025\n1. Ana 1516?\n2. Ben 1484?"


def test_two_very_long_careers_are_compared_lately_unless_asked(league, viewer, monkeypatch):
    monkeypatch.setattr("leagues.players.queries.careers.COMPARED_MATCHES", 2)
    play(league, "Ben", "Ana", on=21)  # 31 March
    play(league, "Ana", "Ben", on=25)
    play(league, "Ana", "Cat", on=60)
    play(league, "Ana", "Ben", on=61)
    picker = viewer.open(league.get_absolute_url()).follow("Head to head")
    lately = compare(picker, "Ana", "Ben")
    assert "Since April 2025" in lately.texts("h2")  # Ben's last two, which take in Ana's
    assert figures(lately) == {"Ana": "2", "Drawn": "0", "Ben": "0"}
    assert len(listed_matches(lately)) == 3
    whole = lately.follow("Count their whole careers")
    assert figures(whole) == {"Ana": "2", "Drawn": "0", "Ben": "1"}
    assert "So far" in whole.texts("h2")
    assert "So far" in compare(picker, "Ana", "Cat").texts("h2")


def test_a_name_stays_text_in_the_lists_of_head_to_head(league, viewer):
    play(league, "<b>Ana</b>", "Ben")
    page = viewer.open(league.get_absolute_url()).follow("Head to head")
    assert "<b>Ana</b>" in page.texts("select[name=a] option")


@pytest.mark.parametrize(
    ("days", "charted"),
    [
        ([0, 1, 2, 3, 4, 5, 6, 7, 40], [1, 8, 9]),  # by time: the last at days 0, 20 and 40
        ([0, 0, 0, 0, 0, 0, 0, 0, 0], [1, 5, 9]),
    ],
)
def test_a_very_long_career_is_charted_evenly_in_time(league, monkeypatch, days, charted):
    monkeypatch.setattr("ratings.history.read.LONG_CAREER", 5)
    for day in days:
        play(league, "Ana", "Ben", on=day)
    history = log.history(league, league.overall_board())
    last = history.latest()[player(league, "Ana").pk]
    assert [snapshot.state.games for snapshot in history.curve(last, 2)] == charted


def test_one_that_was_mostly_played_on_a_day_is_charted_by_matches(league, monkeypatch):
    monkeypatch.setattr("ratings.history.read.LONG_CAREER", 5)
    for day in [0] * 15 + [30]:
        play(league, "Ana", "Ben", on=day)
    history = log.history(league, league.overall_board())
    last = history.latest()[player(league, "Ana").pk]
    charted = [snapshot.state.games for snapshot in history.curve(last, 8)]
    assert charted == [1, 2, 4, 6, 8, 10, 12, 14, 16]


def test_a_players_page_follows_a_correction_that_leaves_their_rating_as_it_was(
    league, actor, viewer
):
    match = play(league, "Ana", "Ben")
    assert opponents(page_of(viewer, league, "Ana")) == ["Ben 1–0–0 0.5 +0.5"]
    ben, cat = player(league, "Ben").pk, player(league, "Cat").pk
    result = log.result_of(match).with_players(lambda each: cat if each == ben else each)
    correct_match(league, actor, match.pk, match.version, result)
    assert opponents(page_of(viewer, league, "Ana")) == ["Cat 1–0–0 0.5 +0.5"]
