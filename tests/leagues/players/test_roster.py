import pytest

from leagues.core.names import tidy
from tests.helpers import play, player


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
        ("Player name\tElo rating\nEli\t1600", {"Eli": 1600}),
        ("First name\tLast name\tRating\nEli\tLo\t1600", {"Eli Lo": 1600}),
        ("Player 1\nPlayer 2", {"Player 1": None, "Player 2": None}),
        ("1. Eli\n2) Fay\n- Gus\n- Hal\n- Ida", dict.fromkeys(["Eli", "Fay", "Gus", "Hal", "Ida"])),
        ("Members\n\uf0b7\tEli\n·\tFay\n– Gus", dict.fromkeys(["Eli", "Fay", "Gus"])),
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
        ("Zoë  Weiß\nZoe\u0308 WEISS", "Line 2: Zoë WEISS is also on line 1"),
        ("Eli\nAna Silva\n\nana silva", "Line 4: ana silva is also on line 2. Remove one"),
        ("Ana\u200d", "There is already a player called Ana"),
        ("\u2800", "Type a name"),
        ("Kim, Lee, Max", "Put each on a line of its own"),
        ("Name,Born\nNed,1985", "Line 1: These headings name more than players and ratings"),
        ("Name\tPoints\nNed\t12", "Line 1: These headings name more than players and ratings"),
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
