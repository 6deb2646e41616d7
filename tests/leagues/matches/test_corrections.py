import pytest

from leagues.core import log
from leagues.matches.services.corrections import correct_match, set_void
from leagues.players.services.roster import edit_player, remove_player
from leagues.seasons.services import save_season
from leagues.settings.services.leagues import change_settings
from tests.helpers import day, play, player, ratings, result, run, standings

PREVIEW, SAVE = "Preview the change", "Save the correction"


def correction(browser, match):
    return browser.open(match.league.url("match", match.pk)).follow("Correct")


def correct(browser, match, **fields):
    return correction(browser, match).press(PREVIEW, fields).press(SAVE)


def undo_links(browser, league):
    """Newest first."""
    return [url for text, url in browser.open(league.url("audit")).links() if text == "Undo"]


def undo(browser, league, entry):
    url = league.url("undo", entry.pk)
    assert url in undo_links(browser, league)
    return browser.open(url).press("Undo it")


@pytest.mark.parametrize("change", ["winner", "date", "player", "order"])
def test_the_preview_writes_nothing_and_is_what_saving_gives(league, olga, actor, change):
    old = play(league, "Ana", "Ben")
    play(league, "Cat", "Ana")
    play(league, "Dev", "Cat", on=3)
    save_season(league, actor, None, "Spring", day(2), 25)
    fields = {
        "winner": {"winner": "1"},
        "date": {"Date": day(9)},
        "player": {"Player 2": "Dev"},
        "order": {"Order within its day": "After Cat beat Ana"},
    }
    before = ratings(league)
    preview = correction(olga, old).press(PREVIEW, fields[change])
    promised = {row["Player"]: row for row in preview.rows(".rating-changes table")}
    assert promised
    assert ratings(league) == before

    shown = standings(preview.press(SAVE).follow("Leaderboard"))
    for name, row in promised.items():
        rank, rating = shown.get(name, ("–", "–"))
        assert (row["Rank"].split()[-1], row["Rating"].split()[-1]) == (rank, str(rating))
    for name in shown.keys() - promised.keys():
        assert ratings(league)[name] == pytest.approx(before[name], abs=0.05)


def test_the_preview_shows_the_match_before_and_after(league, olga):
    match = play(league, "Ana", "Ben", scores=[11, 7])
    preview = correction(olga, match).press(PREVIEW, {"Date": day(-2), "Note": "Final"})
    assert preview.texts(".preview dd") == [
        "Ana beat Ben 11–7, 10 Mar 2025",
        "Ana beat Ben 11–7, 8 Mar 2025, “Final”",
    ]


def test_a_field_changed_after_the_preview_is_previewed_and_not_saved(league, olga):
    preview = correction(olga, play(league, "Ana", "Ben")).press(PREVIEW, {"winner": "1"})
    again = preview.press(SAVE, {"Player 2": "Cat"})
    assert "nothing is saved yet" in again.text
    assert "After Cat beat Ana" in again.text
    assert ratings(league) == {"Ana": 1516, "Ben": 1484}
    assert again.press(SAVE).heading == "Cat beat Ana"


def test_a_half_typed_date_does_not_move_a_match_to_today(league, olga, owner):
    """A browser sends an unfinished date as empty."""
    match = play(league, "Ana", "Ben")
    in_the_app = correction(olga, match).press(PREVIEW, {"Date": ""})
    on_admin = owner.open(f"/admin/leagues/match/{match.pk}/change/").press("Save", {"Date": ""})
    assert "Give the whole date" in in_the_app.form(PREVIEW).error("Date")
    assert "Give the whole date" in on_admin.form("Save").error("Date")
    assert league.matches.get().date == day(0)


def test_the_second_of_two_editors_is_told_and_overwrites_nothing(league, olga):
    match = play(league, "Ana", "Ben")
    slower = correction(olga, match).press(PREVIEW, {"winner": "draw"})
    voiding = olga.open(league.url("void", match.pk))
    correct(olga, match, winner="1")
    told = slower.press(SAVE).text
    assert "Someone else changed this match" in told
    assert "It now reads “Ben beat Ana”" in told
    assert voiding.press("Void it").status == 409
    assert ratings(league) == {"Ben": 1516, "Ana": 1484}


def test_voiding_is_previewed_and_can_be_restored(league, olga):
    play(league, "Ana", "Ben")
    asked = olga.open(league.url("match", play(league, "Ben", "Ana").pk)).follow("Void")
    assert "Ana 1499 → 1516 +17.5 2 → 1" in asked.text
    voided = asked.press("Void it")
    assert ratings(league) == {"Ana": 1516, "Ben": 1484}
    voided.follow("Restore").press("Restore it")
    assert ratings(league)["Ana"] == 1498.5305


def test_a_change_is_undone_only_while_the_match_is_otherwise_unchanged(league, olga):
    match = play(league, "Ana", "Ben")
    correct(olga, match, winner="1")
    first = league.audit.latest("id")
    opened_early = olga.open(league.url("undo", first.pk))
    correct(olga, match, weight=2)
    second = league.audit.latest("id")
    assert undo_links(olga, league) == [league.url("undo", second.pk)]
    assert "changed since" in opened_early.press("Undo it").text
    assert "1532 → 1516" in olga.open(league.url("undo", second.pk)).text
    undo(olga, league, second)
    undo(olga, league, first)
    assert ratings(league) == {"Ana": 1516, "Ben": 1484}


def test_an_undone_entry_says_so_and_offers_no_undo(league, olga):
    correct(olga, play(league, "Ana", "Ben"), winner="1")
    entry = league.audit.latest("id")
    trail = undo(olga, league, entry)
    assert trail.texts(".list .tag") == ["undone"]
    assert league.url("undo", entry.pk) not in undo_links(olga, league)
    assert "undone already" in olga.open(league.url("undo", entry.pk)).text


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0), (1, 0, 2), (2, 0, 1)])
def test_matches_re_dated_to_one_day_go_back_in_any_order(league, olga, order):
    played = [play(league, *pair) for pair in (("Ana", "Ben"), ("Ben", "Cat"), ("Cat", "Ana"))]
    play(league, "Dev", "Ana")
    before, entries = ratings(league), []
    for match in played:
        correct(olga, match, Date=day(5))
        entries.append(league.audit.latest("id"))
    for index in order:
        undo(olga, league, entries[index])
    assert list(league.matches.order_by("moment"))[:3] == played
    assert ratings(league) == before


def test_a_move_within_the_day_waits_for_a_later_move_to_be_undone(league, olga):
    played = [play(league, *pair) for pair in (("Ana", "Ben"), ("Ben", "Cat"), ("Cat", "Ana"))]
    entries = []
    for place in "First", "After Ana beat Ben":
        correct(olga, played[2], after=place)
        entries.append(league.audit.latest("id"))
    assert league.url("undo", entries[0].pk) not in undo_links(olga, league)
    for entry in reversed(entries):
        undo(olga, league, entry)
    assert list(league.matches.order_by("moment")) == played


def test_the_trail_has_who_before_and_after_and_viewers_see_less(league, olga, viewer):
    match = play(league, "Ana", "Ben", note="private word")
    play(league, "Cat", "Dev")
    correct(olga, match, winner="1", note="")
    olga.open(league.url("settings")).press("Save settings", {"elo_k": 20})
    trail, public = olga.open(league.url("audit")).text, viewer.open(league.url("corrections")).text
    assert "Before: Ana beat Ben, 10 Mar 2025, “private word” After: Ben beat Ana" in trail
    assert "olga in the app" in trail
    assert "Before: Ana beat Ben, 10 Mar 2025 After: Ben beat Ana" in public
    assert "Before: Elo k: 32 After: Elo k: 20" in public
    assert not any(word in public for word in ("olga", "private word", "Cat beat Dev"))


def test_a_back_dated_match_is_a_correction(league, viewer):
    play(league, "Ana", "Ben")
    play(league, "Cat", "Ana", on=-1)
    assert "Match logged: Cat beat Ana, 9 Mar 2025" in viewer.open(league.url("corrections")).text


def test_an_undone_import_leaves_no_link_to_its_matches(league, olga, viewer, actor, tmp_path):
    (tmp_path / "log.csv").write_text("Date,Winner,Loser\n2025-03-10,Ana,Ben\n")
    run("import_matches", league.name, tmp_path / "log.csv")
    imported = league.audit.latest("id")
    correct_match(league, actor, league.matches.get().pk, 1, result("Ben", "Ana"))
    undo(olga, league, imported)
    public = viewer.open(league.url("corrections"))
    assert "After: Ben beat Ana" in public.text
    assert public.links("main") == undo_links(olga, league) == []


def test_an_undo_that_needs_a_removed_player_says_so(league, olga, actor):
    correct(olga, play(league, "Ana", "Benn"), p1_0="Ben")
    url = league.url("undo", league.audit.latest("id").pk)
    remove_player(league, actor, player(league, "Benn").pk)
    assert "merged or removed since" in olga.open(url).text


def test_doubles_cannot_even_be_previewed_back_into_a_fide_league(league, olga, actor):
    url = league.url("void", play(league, "Ana+Ben", "Cat+Dev").pk)
    olga.open(url).press("Void it")
    change_settings(league, actor, system="fide")
    assert "FIDE rates only one player" in olga.open(url).text


def test_a_match_from_before_the_scoring_direction_changed_can_be_re_dated(league, olga, actor):
    match = play(league, "Ana", "Ben", scores=[11, 7])
    change_settings(league, actor, lowest_wins=True)
    correct(olga, match, Date=day(-3))
    assert log.result_of(league.matches.get()).date == day(-3)
    assert ratings(league)["Ana"] == 1516


@pytest.mark.parametrize(
    ("logged", "typed", "after"),
    [
        ({"scores": [11, 7]}, {"score1": 13}, "Ben beat Ana 13–11"),
        ({"scores": [2, 2], "places": [1, 1]}, {"score0": 3}, "Ana beat Ben 3–2"),
        ({"sets": ((11, 7),)}, {"sets": "11-7 5-11 6-11"}, "Ben beat Ana 7–11 11–5 11–6"),
    ],
)
def test_the_winner_follows_corrected_scores(league, olga, logged, typed, after):
    assert correct(olga, play(league, "Ana", "Ben", **logged), **typed).heading == after


def test_a_winner_chosen_against_the_scores_is_still_refused(league, olga):
    page = correction(olga, play(league, "Ana", "Ben", scores=[11, 7]))
    assert "contradicts the scores" in page.press(PREVIEW, {"winner": "1"}).text


def test_a_void_neighbour_is_marked_in_the_order_of_the_day(league, olga, actor):
    match, slip = play(league, "Ana", "Ben"), play(league, "Cat", "Dev")
    set_void(league, actor, [slip.pk], void=True)
    play(league, "Cat", "Dev")
    offered = correction(olga, match).texts("[name=after] option")
    assert offered[2:] == ["After Cat beat Dev (void)", "After Cat beat Dev"]


def test_the_scores_and_places_of_many_sides_have_headings(league, olga):
    match = play(league, "Ana", "Ben", "Cat", scores=[9, 7, 5])
    assert correction(olga, match).texts(".number-headings span") == ["Score", "Place"]


def test_a_listed_correction_keeps_its_score_on_one_line(league, actor, viewer):
    edit_player(league, actor, player(league, "Ana").pk, name="<i>Ana</i>")
    match = play(league, "<i>Ana</i>", "Ben", scores=[11, 7])
    set_void(league, actor, [match.pk], True)
    page = viewer.open(league.url("corrections"))
    assert "<i>Ana</i> beat Ben 11–7, 10 Mar 2025" in page.text
    assert page.texts("#matches .nowrap") == ["11–7,"]
