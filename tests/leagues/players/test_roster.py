import pytest

from leagues.core.names import tidy
from leagues.models import League
from ratings.models import History
from tests.helpers import entry, play, player, ratings

CREATE = "Create the league"


def test_a_league_made_by_typing_its_name_is_rated_by_plain_elo(olga):
    league = olga.open("/").follow("Create a league").press(CREATE, {"Name": "Club"})
    roster = league.follow("Add players").press("Add", {"Add players": "Ana\nBen, 1620"})
    match = roster.follow("Log a match").press("Save", entry(score0=11, score1=7))
    assert "1500.0 → 1521.3 +21.3" in match.text
    match.follow("Manage").follow("Settings").press("Save settings")
    assert "1500.0 → 1521.3 +21.3" in match.reload().text


def test_a_new_league_is_unlisted_and_belongs_to_its_creator(olga, viewer, organiser):
    olga.open("/new/").press(CREATE, {"Name": "Chess", "Time zone": "Europe/Oslo", "elo_k": 24})
    league = organiser.leagues.get()
    assert (league.time_zone, league.rating_system.params["k"]) == ("Europe/Oslo", 24)
    assert "Chess" not in viewer.open("/").text
    assert b"noindex" in viewer.open(league.get_absolute_url()).body


@pytest.mark.parametrize(
    ("field", "typed", "message"),
    [
        ("name", " ", "required"),
        ("name", "\u200b\u3164", "required"),
        ("elo_k", 0, "greater than or equal to 1"),
        ("starting_rating", "inf", "Enter a number"),
    ],
)
def test_bad_settings_create_nothing(olga, field, typed, message):
    refused = olga.open("/new/").press(CREATE, {"name": "Club", field: typed})
    assert message in refused.form(CREATE).error(field)
    assert len(refused.texts(".errorlist")) == 1
    assert not League.objects.exists()


def test_a_time_zone_that_no_page_offers_is_refused(olga):
    page = olga.open("/new/")
    page.html.select_one("[name=time_zone] [selected]")["value"] = "../x"
    assert "valid choice" in page.press(CREATE, {"name": "Club"}).form(CREATE).error("time_zone")


def test_changing_k_or_the_start_rates_everything_again(league, olga):
    play(league, "Ana", "Ben")
    olga.open(league.url("settings")).press("Save settings", {"elo_k": 20, "starting_rating": 1000})
    assert ratings(league) == {"Ana": 1010, "Ben": 990}


def test_the_margin_can_be_turned_on_and_off(league, olga):
    play(league, "Ana", "Ben", scores=[11, 7])
    saved = olga.open(league.url("settings")).press("Save settings", {"elo_margin": True})
    assert ratings(league)["Ana"] == 1525.751  # 16 × ln 5
    assert "Did you mean to count" not in saved.text
    saved.press("Save settings", {"elo_margin": False})
    assert ratings(league)["Ana"] == 1516


@pytest.fixture
def add(league, olga):
    return lambda pasted: olga.open(league.url("roster")).press("Add", {"Add players": pasted})


def added(league):
    return dict(league.players.order_by("id")[4:].values_list("name", "starting_rating"))


@pytest.mark.parametrize(
    ("pasted", "expected"),
    [
        (
            "Eli\t1620\n\nFay Lo, 1400.5\n- Gus, 1700\nTable 2\nOak, Hal\nJo;900",
            {
                "Eli": 1620,
                "Fay Lo": 1400.5,
                "Gus": 1700,
                "Table 2": None,
                "Oak, Hal": None,
                "Jo": 900,
            },
        ),
        ("Schalke 1904", {"Schalke 1904": None}),
        ("Schalke 1904, 1650\nTSV 1860", {"Schalke 1904": 1650, "TSV 1860": None}),
        ("Sam (2)\nTeam: 7", {"Sam (2)": None, "Team: 7": None}),
        ("Rank\tName\tRating\n1\tEli\t1600\n2\tFay\t1400", {"Eli": 1600, "Fay": 1400}),
        ("1. Eli\n2. Fay\n3) Gus\n- Hal", dict.fromkeys(["Eli", "Fay", "Gus", "Hal"])),
        ("1. FC Köln", {"1. FC Köln": None}),
        ("1. FC Köln\n1. FC Union", {"1. FC Köln": None, "1. FC Union": None}),
        ("1. Eli\n2. 1. FC Köln\n3. Fay, 1400", {"Eli": None, "1. FC Köln": None, "Fay": 1400}),
    ],
)
def test_a_pasted_list_is_read_as_people_type_it(league, add, pasted, expected):
    add(pasted)
    assert added(league) == expected


def test_a_name_that_ends_in_a_number_is_pointed_out(add):
    assert "part of the name in “Gus 1700”" in add("Gus 1700").text


@pytest.mark.parametrize(
    ("pasted", "answer", "expected"),
    [
        ("Eli 1620\nFay 1400\nGus 900", "starting ratings", {"Eli": 1620, "Fay": 1400, "Gus": 900}),
        (
            "A 1904\nB 1860\nC 1899",
            "part of the names",
            dict.fromkeys(["A 1904", "B 1860", "C 1899"]),
        ),
        ("Ivy 1550\nJon 1480", "starting ratings", {"Ivy": 1550, "Jon": 1480}),
        ("Ida (1300)\nJo - 1450", "starting ratings", {"Ida": 1300, "Jo": 1450}),
        ("Tom (2009)", "part of the names", {"Tom (2009)": None}),
    ],
)
def test_numbers_that_could_be_ratings_are_asked_about(league, add, pasted, answer, expected):
    asked = add(pasted)
    assert "could be either" in asked.text
    assert added(league) == {}
    asked.press("Add", {answer: True})
    assert added(league) == expected


@pytest.mark.parametrize(
    ("pasted", "message"),
    [
        ("Eli\nＡＮＡ", "Line 2: There is already a player called"),
        ("Zoë  Weiß\nZoe\u0308 WEISS", "Line 2: There is already"),
        ("Ana\u200d", "There is already a player called Ana"),
        ("\u2800", "Type a name"),
        ("Kim, Lee, Max", "Put each on a line of its own"),
        ("Eli, 99999", "A rating is from 0 to 10,000"),
        ("Eli\t1,620", "thousands separator"),
        ("Kid One, 1200, 2015", "only a name and one rating"),
        ("x" * 101, "from 1 to 100 characters"),
    ],
)
def test_a_bad_list_adds_nobody_and_is_kept(league, add, pasted, message):
    refused = add(pasted).form("Add")
    assert message in refused.error("Add players")
    assert refused.value("Add players").splitlines() == pasted.splitlines()
    assert added(league) == {}


@pytest.mark.parametrize(
    "unseen", ["\u3164", "\u115f\u1160", "\u2800", "\u200d", "\ufe0f", "\u2063", "\U000e0041"]
)
def test_what_cannot_be_seen_is_no_part_of_a_name(unseen):
    assert [tidy(unseen), tidy(f"{unseen}An{unseen}a {unseen}")] == ["", "Ana"]


@pytest.mark.parametrize("name", ["👨\u200d👩\u200d👧", "❤\ufe0f", "1\ufe0f\u20e3", "علی\u200cرضا"])
def test_joiners_that_shape_a_name_are_kept(name):
    assert tidy(name) == name


def test_a_player_cannot_take_anothers_name(league, olga):
    refused = olga.open(league.url("roster")).follow("Ben").press("Save", {"Name": "ANA"})
    assert "already a player called" in refused.form("Save").error("Name")


def test_only_a_player_without_matches_can_be_removed(league, olga):
    remove = "Remove this player, who has no matches"
    ana, cat = (olga.open(league.url("edit_player", player(league, n).pk)) for n in ("Ana", "Cat"))
    play(league, "Ana", "Ben")
    assert "archive or merge them instead" in ana.press(remove).text
    assert cat.press(remove).texts("main .list bdi") == ["Ana", "Ben", "Dev"]


def test_the_demo_is_lifelike_and_goes_without_a_trace(olga):
    page = olga.open("/").press("Try a demo league")
    demo = League.objects.get()
    assert max(ratings(demo).values()) - min(ratings(demo).values()) > 250
    assert "Not ranked: 1 player" in page.text
    refused = page.follow("Remove it").press("Delete for good", {"name": "x"})
    assert "not this league’s name" in refused.text
    refused.press("Delete for good", {"name": demo.name})
    assert not League.objects.exists()
    assert not History.objects.exists()
