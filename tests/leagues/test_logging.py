import datetime as dt
from zoneinfo import ZoneInfo

import pytest

from leagues.names import close_names
from leagues.queries import log
from leagues.results import Refusal, read_sets
from leagues.services.leagues import change_settings
from leagues.wording import sentence
from tests.helpers import DAY, play, ratings, result, singles, text


def test_saving_shows_the_rating_changes(league, signed_in):
    page = signed_in.post(league.url("log"), singles(score0=11, score1=7), follow=True)
    assert "Ana beat Ben 11–7" in text(page)
    assert "1500.0 → 1516.0 +16.0" in text(page)


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"winner": "draw"}, {"Ana": 1500, "Ben": 1500}),
        ({"winner": "", "score0": 3, "score1": 11}, {"Ben": 1516, "Ana": 1484}),
        ({"winner": "1", "score0": 2, "score1": 2}, {"Ben": 1516, "Ana": 1484}),
        ({"winner": "", "sets": "11-7 9-11 11-5"}, {"Ana": 1516, "Ben": 1484}),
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
        ({"p1_0": "Zed", "new": "Zed"}, {"Ana": 1516, "Zed": 1484}),
    ],
)
def test_every_shape_is_rated(league, signed_in, fields, expected):
    signed_in.post(league.url("log"), singles(**fields))
    assert ratings(league) == expected


@pytest.mark.parametrize(
    ("fields", "field", "message"),
    [
        ({"p1_0": "ana"}, "p1_0", "in this match twice"),
        ({"p1_0": ""}, "p1_0", "Name a player"),
        ({"p1_0": "Benn"}, "p1_0", "Did you mean Ben?"),
        ({"date": "2999-01-01"}, "date", "in the future"),
        ({"date": "0025-01-01"}, "date", "year in full"),
        ({"score0": 3, "score1": 11}, "winner", "contradicts the scores"),
        ({"winner": "draw", "score0": 11, "score1": 3}, "winner", "contradicts the scores"),
        ({"score0": 3}, "winner", "both scores"),
        ({"score0": "nan", "score1": 1}, "score0", "Enter a number"),
        ({"winner": ""}, "winner", "Say who won"),
        ({"sets": "7-11 9-11"}, "sets", "contradicts the sets"),
        ({"sets": "eleven"}, "sets", "Write sets like"),
        ({"weight": 9}, "weight", "less than or equal to 3"),
        (
            {"p2_0": "Cat", "score0": 9, "score1": 9, "score2": 7, "place2": 1},
            "winner",
            "contradicts",
        ),
        ({"p2_0": "Cat", "place0": 1}, "winner", "every side a place"),
    ],
)
def test_a_refusal_stands_beside_its_field_and_keeps_what_was_typed(
    league, signed_in, fields, field, message
):
    response = signed_in.post(league.url("log"), singles(note="typed with care", **fields))
    assert message in response.context["form"].errors[field][0]
    assert message in text(response)
    assert 'value="typed with care"' in response.content.decode()
    assert not league.matches.exists()


def test_a_form_sent_twice_saves_once(league, signed_in):
    first, second = (signed_in.post(league.url("log"), singles(key="k")) for _ in range(2))
    assert first.url == second.url
    assert league.matches.count() == 1


def test_a_used_form_with_another_result_is_not_swallowed(league, signed_in):
    signed_in.post(league.url("log"), singles(key="k"))
    response = signed_in.post(league.url("log"), singles("Cat", "Dev", key="k"))
    assert "saved a match already" in text(response)
    signed_in.post(
        league.url("log"), singles("Cat", "Dev", key=response.context["form"]["key"].value())
    )
    assert league.matches.count() == 2


def test_add_another_keeps_the_date_and_clears_the_names(league, signed_in):
    response = signed_in.post(league.url("log"), singles(another=""), follow=True)
    assert response.context["form"]["date"].value() == DAY.isoformat()
    assert response.context["form"]["p0_0"].value() == ""
    assert "Ana 1516 +16.0" in text(response)


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_the_date_defaults_to_today_in_the_leagues_zone(league, signed_in, actor, zone):
    change_settings(league, actor, time_zone=zone)
    signed_in.post(league.url("log"), singles(date=""))
    assert league.matches.get().date == dt.datetime.now(ZoneInfo(zone)).date()


def test_changing_shape_keeps_the_names_and_saves_nothing(league, signed_in):
    form = signed_in.post(league.url("log"), singles(reshape="doubles")).context["form"]
    assert form.lineup == [["Ana", ""], ["Ben", ""]]
    assert not league.matches.exists()


def test_stakes_are_those_of_the_matchs_own_date(league, signed_in):
    play(league, "Ana", "Ben", on=5)
    early = signed_in.post(league.url("stakes"), singles(winner=""))
    late = signed_in.post(league.url("stakes"), singles(date=""))
    assert "Ana 50% +16.0 0.0 −16.0" in text(early)
    assert "Ana 55% +14.5 −1.5 −17.5 Ben 45% +17.5 +1.5 −14.5" in text(late)


def test_search_ignores_accents_and_offers_recent_players_first(league, signed_in):
    play(league, "Dev", "Zoë")
    assert text(signed_in.get(league.url("search"))) == "Dev Zoë Ana Ben Cat"
    found = text(signed_in.get(league.url("search"), {"q": "ZOE"}))
    assert found == "Zoë Add ZOE as a new player Careful: that is close to Zoë."


def test_the_lowest_score_can_win(league, signed_in, actor):
    change_settings(league, actor, lowest_wins=True)
    signed_in.post(league.url("log"), singles(winner="", score0=72, score1=68))
    assert [side.place for side in log.result_of(league.matches.get()).sides] == [2, 1]


@pytest.mark.parametrize("typed", ["7-6 3-6", "7:6, 3:6", "7–6(5) 3 - 6", "(7-6; 3-6)", "7-6/3-6"])
def test_sets_are_read_as_people_type_them(typed):
    assert read_sets(typed) == ((7, 6), (3, 6))


@pytest.mark.parametrize("typed", ["11-", "11-7 9", "2026-03-04", "11-711119-3"])
def test_garbled_sets_are_refused(typed):
    with pytest.raises(Refusal):
        read_sets(typed)


def test_the_form_opens_in_the_leagues_usual_shape(league, signed_in):
    play(league, "Ana", "Ben", "Cat", "Dev", "Eli")
    assert signed_in.get(league.url("log")).context["form"].lineup == [[""]] * 6
    play(league, "Ana+Ben", "Cat+Dev")
    assert signed_in.get(league.url("log")).context["form"].shape == "singles"


def test_a_result_that_the_scores_settle_is_said_before_saving(league, signed_in):
    page = signed_in.post(league.url("stakes"), singles(winner="", sets="11-7 9-11 8-11"))
    assert "Ben beat Ana 7–11 11–9 11–8" in text(page)


def test_swapping_the_players_turns_the_result_round_but_not_the_ground(league, signed_in):
    form = signed_in.post(league.url("log"), singles(reshape="swap", home=0, sets="11-7")).context[
        "form"
    ]
    assert (form.lineup, form["home"].value(), form["sets"].value()) == (
        [["Ben"], ["Ana"]],
        1,
        "11-7",
    )


def test_close_names_are_slips_and_short_forms_but_not_relatives():
    assert close_names("Jon Young", ["John Young", "Amy Young", "J. Young", "Jon"], most=9) == [
        "Jon",
        "John Young",
        "J. Young",
    ]
    assert close_names("Young, Sam", ["Young, Amy"]) == []


def test_a_right_to_left_name_is_kept_from_the_score():
    assert sentence(result("Ana", "דוד", scores=[11, 7])) == "Ana beat \u2068דוד\u2069 11–7"
