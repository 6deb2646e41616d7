import datetime as dt

import pytest

from leagues.boards.services.boards import save_game
from leagues.core import log
from leagues.core.errors import Refusal
from leagues.core.names import close_names
from leagues.core.results import read_sets
from leagues.core.wording import sentence
from leagues.settings.services.leagues import change_settings
from tests.helpers import DAY, day, entry, play, player, ratings, result


@pytest.fixture
def blank(league, olga):
    return olga.open(league.get_absolute_url()).follow("Log a match")


def filled(page, fields):
    """The form in the shape that the fields need, with the fields typed in."""
    if "p2_0" in fields:
        return page.press("Free-for-all").form("Save").fill({"p0_0": "Ana", "p1_0": "Ben"} | fields)
    if "p0_1" in fields:
        page = page.press("Doubles")
    typed = {"p0_0": "Ana", "p1_0": "Ben", "winner": "0"} | fields
    return page.form("Save").fill(
        {name: value for name, value in typed.items() if value is not None}
    )


def stakes(form):
    """What the form's script asks for, as it is filled in."""
    form.element["action"] = form.element.select_one("#stakes")["hx-post"]
    return form.press().text


def test_saving_shows_the_rating_changes(blank):
    page = blank.press("Save", entry(score0=11, score1=7))
    assert page.heading == "Ana beat Ben 11–7"
    assert "1500.0 → 1516.0 +16.0" in page.text


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"winner": "draw"}, {"Ana": 1500, "Ben": 1500}),
        ({"winner": None, "score0": 3, "score1": 11}, {"Ben": 1516, "Ana": 1484}),
        ({"winner": "1", "score0": 2, "score1": 2}, {"Ben": 1516, "Ana": 1484}),
        ({"winner": None, "sets": "11-7 9-11 11-5"}, {"Ana": 1516, "Ben": 1484}),
        ({"weight": 2, "p0_0": " aNA "}, {"Ana": 1532, "Ben": 1468}),
        ({"p0_1": "Cat", "p1_1": "Dev"}, {"Ana": 1516, "Cat": 1516, "Ben": 1484, "Dev": 1484}),
        ({"p0_1": "Cat", "p1_1": ""}, {"Ana": 1512, "Cat": 1512, "Ben": 1476}),
        (
            {"p2_0": "Cat", "p3_0": "", "place0": 2, "place1": 1, "place2": 1},
            {"Ana": 1484, "Ben": 1508, "Cat": 1508},
        ),
        (
            {"p2_0": "Cat", "score0": 5, "score1": 9, "score2": 7},
            {"Ana": 1484, "Ben": 1516, "Cat": 1500},
        ),
        (
            {"p2_0": "Cat", "score0": 9, "score1": 9, "score2": 7, "place1": 1},
            {"Ana": 1500, "Ben": 1516, "Cat": 1484},
        ),
    ],
)
def test_every_shape_is_rated(league, blank, fields, expected):
    filled(blank, fields).press("Save")
    assert ratings(league) == expected


def test_a_newcomer_is_added_once_that_is_confirmed(league, blank):
    asked = blank.press("Save", entry("Ana", "Zed"))
    assert "Nobody here is called Zed." in asked.text
    asked.press("Save", {"Add Zed as a new player": True})
    assert ratings(league) == {"Ana": 1516, "Zed": 1484}


@pytest.mark.parametrize(
    ("fields", "field", "message"),
    [
        ({"p1_0": "ana"}, "p1_0", "in this match twice"),
        ({"p1_0": ""}, "p1_0", "Name a player"),
        ({"p1_0": "\u3164"}, "p1_0", "Name a player"),
        ({"p1_0": "Benn"}, "p1_0", "Did you mean Ben?"),
        ({"date": "2999-01-01"}, "date", "in the future"),
        ({"date": "0025-01-01"}, "date", "year in full"),
        ({"date": ""}, "date", "Give the whole date"),
        ({"score0": 3, "score1": 11}, "winner", "contradicts the scores"),
        ({"winner": "draw", "score0": 11, "score1": 3}, "winner", "contradicts the scores"),
        ({"score0": 3}, "winner", "both scores"),
        ({"score0": "nan", "score1": 1}, "score0", "Enter a number"),
        ({"winner": None}, "winner", "Say who won"),
        ({"sets": "7-11 9-11"}, "sets", "contradicts the sets"),
        ({"sets": "eleven"}, "sets", "Write sets like"),
        ({"weight": 9}, "weight", "less than or equal to 3"),
        (
            {"p2_0": "Cat", "score0": 9, "score1": 9, "score2": 7, "place2": 1},
            "p3_0",
            "contradicts",
        ),
        ({"p2_0": "Cat", "place0": 1}, "p3_0", "every side a place"),
    ],
)
def test_a_refusal_stands_beside_its_field_and_keeps_what_was_typed(
    league, blank, fields, field, message
):
    refused = filled(blank, fields | {"Note": "typed with care"}).press("Save").form("Save")
    assert message in refused.error(field)
    assert refused.value("Note") == "typed with care"
    assert not league.matches.exists()


def test_add_another_keeps_the_date_and_clears_the_names(blank):
    page = blank.press("Save and add another", entry(date=DAY))
    assert page.form("Save").value("Date") == DAY.isoformat()
    assert page.form("Save").value("Player 1") == ""
    assert "Ana 1516 +16.0" in page.text


@pytest.mark.parametrize(("zone", "today"), [("Pacific/Kiritimati", 1), ("Pacific/Pago_Pago", 0)])
def test_the_date_defaults_to_today_in_the_leagues_zone(clock, league, olga, actor, zone, today):
    change_settings(league, actor, time_zone=zone)
    olga.open(league.url("log")).press("Save", entry())
    assert league.matches.get().date == day(today)


def test_a_form_left_open_past_midnight_files_under_the_new_day(clock, league, blank):
    clock.shift(dt.timedelta(hours=5))
    following = blank.press("Save and add another", entry())
    clock.shift(dt.timedelta(days=7))
    following.press("Save and add another", entry("Cat", "Dev"))
    assert [match.date for match in league.matches.order_by("id")] == [day(1), day(8)]


def test_a_rematch_after_midnight_is_filed_under_the_new_day(clock, league, blank):
    clock.shift(dt.timedelta(hours=3, minutes=58))
    saved = blank.press("Save and add another", entry())
    clock.shift(dt.timedelta(minutes=20))
    saved.follow("Ben won").press("Save")
    assert [match.date for match in league.matches.order_by("id")] == [day(0), day(1)]


def test_a_chosen_date_is_kept_past_midnight(clock, league, blank):
    clock.shift(dt.timedelta(hours=5))
    blank.press("Save and add another", entry(date=day(-3))).press("Save", entry())
    assert [match.date for match in league.matches.all()] == [day(-3), day(-3)]


@pytest.mark.parametrize("way", ["rematch", "next form", "head to head", "board", "after undoing"])
def test_the_game_is_kept_on_every_way_to_the_form(league, olga, actor, way):
    save_game(league, actor, None, "Darts", False)
    darts = league.boards.get(name="Darts").pk
    saved = olga.open(league.url("log")).press("Save and add another", entry(game="Darts"))
    pair = {"a": player(league, "Ana").pk, "b": player(league, "Ben").pk}
    ways = {
        "rematch": lambda: saved.follow("Ben won"),
        "next form": lambda: saved,
        "head to head": lambda: olga.open(league.url("versus"), board=darts, **pair).follow(
            "Log it"
        ),
        "board": lambda: olga.open(league.get_absolute_url()).follow("Darts").follow("Log a match"),
        "after undoing": lambda: saved.press("Undo"),
    }
    ways[way]().press("Save", entry("Ben", "Ana"))
    assert [match.game_id for match in league.matches.all()] == [darts, darts]


def test_a_rematch_has_the_same_players_and_the_winner_that_was_tapped(blank):
    saved = blank.press("Save and add another", entry())
    assert saved.follow("Ben won").press("Save").heading == "Ben beat Ana"


def test_changing_shape_keeps_the_names_and_saves_nothing(league, blank):
    form = blank.press("Doubles", entry()).form("Save")
    assert [form.value(seat) for seat in ("p0_0", "p0_1", "p1_0", "p1_1")] == ["Ana", "", "Ben", ""]
    assert not league.matches.exists()


def test_stakes_are_those_of_the_matchs_own_date(league, blank):
    play(league, "Ana", "Ben", on=5)
    late = stakes(filled(blank, {}))
    early = stakes(filled(blank, {"date": DAY}))
    assert "Ana 50% +16.0 0.0 −16.0" in early
    assert "Ana 55% +14.5 −1.5 −17.5 Ben 45% +17.5 +1.5 −14.5" in late
    assert "The score changes these" not in late


def test_with_the_margin_on_a_promised_gain_says_that_the_score_changes_it(league, olga, actor):
    change_settings(league, actor, parameters={"elo": {"margin": 1}})
    form = filled(olga.open(league.url("log")), {})
    assert "+16.0 0.0 −16.0 The score changes these. They hold for a result with no" in stakes(form)
    scored = stakes(form.fill({"score0": 11, "score1": 7}))
    assert "Ana 50% +25.8" in scored  # 16 × ln 5
    assert "They hold for the score typed" in scored
    pair = {"a": player(league, "Ana").pk, "b": player(league, "Ben").pk}
    assert "The score changes these" in olga.open(league.url("versus"), **pair).text


def test_search_ignores_accents_and_offers_recent_players_first(league, olga):
    play(league, "Dev", "Zoë")
    assert olga.open(league.url("search")).text == "Dev Zoë Ana Ben Cat"
    found = olga.open(league.url("search"), q="ZOE").text
    assert found == "Zoë Add ZOE as a new player Careful: that is close to Zoë."


def test_a_slip_is_pointed_out_once_the_names_found_fit(league, olga):
    play(league, "John", *(f"Jonas {letter}" for letter in "ABCDEF"))
    assert "close to John" in olga.open(league.url("search"), q="Jon").text
    play(league, "John", "Jonas G")
    assert "John" not in olga.open(league.url("search"), q="Jon").text


def test_the_lowest_score_can_win(league, blank, actor):
    change_settings(league, actor, lowest_wins=True)
    filled(blank, {"winner": None, "score0": 72, "score1": 68}).press("Save")
    assert log.result_of(league.matches.get()).places == [2, 1]


@pytest.mark.parametrize("typed", ["7-6 3-6", "7:6, 3:6", "7–6(5) 3 - 6", "(7-6; 3-6)", "7-6/3-6"])
def test_sets_are_read_as_people_type_them(typed):
    assert read_sets(typed) == ((7, 6), (3, 6))


@pytest.mark.parametrize("typed", ["11-", "11-7 9", "2026-03-04", "11-711119-3"])
def test_garbled_sets_are_refused(typed):
    with pytest.raises(Refusal):
        read_sets(typed)


def test_the_form_opens_in_the_leagues_usual_shape(league, olga):
    play(league, "Ana", "Ben", "Cat", "Dev", "Eli")
    assert len(olga.open(league.url("log")).html.select(".seat")) == 6
    play(league, "Ana+Ben", "Cat+Dev")
    assert olga.open(league.url("log")).texts("[aria-pressed=true]") == ["Singles"]


def test_a_result_that_the_scores_settle_is_said_before_saving(blank):
    form = filled(blank, {"winner": None, "sets": "11-7 9-11 8-11"})
    assert "Ben beat Ana 7–11 11–9 11–8" in stakes(form)


def test_swapping_the_players_turns_the_result_round_but_not_the_ground(league, olga):
    match = play(league, "Ana", "Ben", home=0, sets=((11, 7),))
    swapped = olga.open(league.url("correct", match.pk)).press("Wrong way round? Swap the players")
    preview = swapped.press("Preview the change")
    assert "After Ben beat Ana 11–7, 10 Mar 2025, Ana at home" in preview.text


def test_close_names_are_slips_and_short_forms_but_not_relatives():
    assert close_names("Jon Young", ["John Young", "Amy Young", "J. Young", "Jon"], most=9) == [
        "Jon",
        "John Young",
        "J. Young",
    ]
    assert close_names("Young, Sam", ["Young, Amy"]) == []


def test_a_right_to_left_name_is_kept_from_the_score():
    assert sentence(result("Ana", "דוד", scores=[11, 7])) == "Ana beat \u2068דוד\u2069 11–7"


def test_fides_expected_scores_are_not_called_chances(league, olga, actor):
    change_settings(league, actor, system="fide")
    assert "At stake Expected Win" in stakes(filled(olga.open(league.url("log")), {}))
