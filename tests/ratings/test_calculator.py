import pytest
from bs4 import BeautifulSoup

from tests.helpers import text

pytestmark = pytest.mark.django_db


def test_the_table_gives_each_result_to_one_decimal(client):
    page = text(client.get("/calculator/?a=1500&b=1700&k=32"))
    assert "24.0% A’s chance" in page
    assert "A wins +24.3 1524.3 −24.3 1675.7" in page
    assert "Draw +8.3 1508.3 −8.3 1691.7" in page
    assert "B wins −7.7 1492.3 +7.7 1707.7" in page
    assert "A wins: 1500 + 32 × (1 − 0.240) = 1524.3" in page


def test_a_decimal_comma_is_read(client):
    assert "A wins +16.0 1516.5" in text(client.get("/calculator/?a=1500,5&b=1500.5"))


@pytest.mark.parametrize(
    "query", ["a=", "a=abc", "a=inf", "b=nan", "b=1e99", "k=0", "k=-3", "a=1,50,0"]
)
def test_bad_input_gets_a_message_and_no_table(client, query):
    page = text(client.get(f"/calculator/?{query}"))
    assert "Enter a number from" in page
    assert "A’s new rating" not in page


def test_each_player_can_have_their_own_k(client):
    assert "A wins +24.3 1524.3 −7.6 1692.4" in text(client.get("/calculator/?k=32&kb=10"))


def test_fide_mode_uses_the_table_and_the_400_rule(client):
    page = text(client.get("/calculator/?a=2650&b=2150&k=10&fide=on"))
    assert "A wins +0.4 2650.4 −0.8 2149.2" in page


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("gap=400", {"score": "90.91", "odds": "10"}),
        ("score=25", {"gap": "-190.8", "odds": "0.3333"}),
        ("odds=100", {"gap": "800", "score": "99.01"}),
        ("elo=1673.7178", {"mu": "1"}),
        ("mu=-2", {"elo": "1152.6"}),
        ("ecf=200", {"rating": "2200"}),
        ("rating=1450", {"ecf": "100"}),
        ("fide=2000", {"uscf": "2060.4"}),
        ("fide=2500", {"uscf": "2570"}),
        ("uscf=2060.4", {"fide": "2000"}),
        ("uscf=2570", {"fide": "2500"}),
        ("score=100", {"gap": "", "odds": ""}),
        ("odds=nan", {"gap": ""}),
    ],
)
def test_the_converter_runs_in_every_direction(client, typed, expected):
    page = client.get(f"/converter/?{typed}")
    shown = {box.scale.name: box.value for each in page.context["groups"] for box in each.boxes}
    assert {name: shown[name] for name in expected} == expected
    assert ("Enter a number" in text(page)) == ("" in expected.values())


def converted(client, **typed):
    """What each of the converter's boxes shows, and the page's text."""
    response = client.get("/converter/", typed)
    inputs = BeautifulSoup(response.content, "html5lib").select("main input")
    return {box["name"]: box["value"] for box in inputs}, text(response)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        *[(typed, "1500") for typed in ("1,500", "1.500", "1 500", "1'500", "1’500", " +1500 ")],
        *[(f"1{space}500", "1500") for space in "\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}"],
        *[(typed, "1500.5") for typed in ("1.500,5", "1,500.5", "1 500,5", "1500,5", "1500,500")],
        *[(typed, "1500") for typed in ("1500.", "1500,", "1.5e3")],
        ("−1,200", "-1200"),
        ("987,654", "987.654"),
        ("12.345", "12.345"),
    ],
)
def test_a_rating_is_read_as_people_write_it(client, typed, read):
    assert f"A wins: {read} + 32 ×" in text(client.get("/calculator/", {"a": typed}))


@pytest.mark.parametrize(
    ("typed", "read"), [("0,125", "0.125"), ("5.333", "5.333"), ("32,000", "32"), (",5", "0.5")]
)
def test_k_is_read_by_what_it_can_be(client, typed, read):
    assert f"A wins: 1500 + {read} ×" in text(client.get("/calculator/", {"k": typed}))


def test_the_calculator_says_how_it_read_a_number_with_two_meanings(client):
    page = text(client.get("/calculator/?a=1.500&k=1.500&kb=5.333"))
    assert "Player A’s rating: Read as 1500. K: Read as 1.5." in page
    assert page.count("Read as") == 2
    assert "Read as" not in text(client.get("/calculator/"))


@pytest.mark.parametrize(
    ("box", "typed", "message"),
    [
        ("k", "1,500", "K: The comma in 1,500 could mean 1500 or 1.5."),
        ("a", "12,345", "The comma in 12,345 could mean 12345 or 12.345."),
        ("k", "32%", "K: This box does not take a percentage."),
        ("k", "1/2", "K: This box does not take odds or a fraction."),
        *[("a", typed, "Enter a number from") for typed in ("15 00", "1.500.5", "1 500 5", "-")],
        *[("a", typed, "Enter a number from") for typed in ("1500½", "40²", "1e999", "9" * 5000)],
    ],
    ids=lambda value: value[:20],
)
def test_the_calculator_refuses_what_it_would_have_to_guess(client, box, typed, message):
    page = text(client.get("/calculator/", {box: typed}))
    assert message in page
    assert "A’s new rating" not in page


@pytest.mark.parametrize(
    ("box", "typed", "neighbour", "shown"),
    [
        *[("score", typed, "odds", "3") for typed in ("75%", "75 %", "75,0%", "75,000")],
        *[("odds", typed, "score", "75") for typed in ("3:1", "3/1", "3 to 1", "3-1", "1,5 : 0,5")],
        ("odds", "1:3", "score", "25"),
        ("odds", "0,125", "score", "11.11"),
        ("odds", "1.500", "score", "60"),
        ("odds", "1 000 to 1", "gap", "1200"),
        ("gap", "+200", "score", "75.97"),
        ("gap", "-1,200", "odds", "0.001"),
        ("mu", "1,000", "elo", "1673.7"),
        ("fide", "2.500", "uscf", "2570"),
    ],
)
def test_the_converter_reads_numbers_as_people_write_them(client, box, typed, neighbour, shown):
    boxes, _ = converted(client, **{box: typed})
    assert (boxes[box], boxes[neighbour]) == (typed, shown)


@pytest.mark.parametrize(
    ("box", "typed", "message"),
    [
        ("odds", "1,500", "The comma in 1,500 could mean 1500 or 1.5."),
        ("odds", "1,500:1", "The comma in 1,500 could mean 1500 or 1.5."),
        ("odds", "3:0", "Both sides of the odds must be above 0."),
        ("odds", "+200", "Odds have no sign here"),
        ("odds", "75%", "This box does not take a percentage."),
        ("odds", "3:", "Enter a number from"),
        ("odds", "3:2:1", "Enter a number from"),
        ("odds", "1e999:1e999", "Enter a number from"),
        ("score", "3:1", "This box does not take odds or a fraction."),
    ],
)
def test_the_converter_names_the_cause_and_shows_no_number(client, box, typed, message):
    boxes, page = converted(client, **{box: typed})
    assert message in page
    assert boxes["gap"] == ""


def test_a_share_typed_as_a_percentage_is_pointed_out(client):
    boxes, page = converted(client, score="0.75")
    assert boxes["odds"] == "0.0076"
    assert "Read as 0.75%. For 0.75 of the points, type 75%." in page
    assert "Read as" not in converted(client, score="0.75%")[1]


def test_fide_mode_shows_expected_scores_and_never_chances(client):
    response = client.get("/calculator/?a=2700&b=2100&k=10&fide=on")
    page = text(response)
    assert "0.98 A’s expected score 0.08 B’s expected score These add up to 1.06, not 1" in page
    assert "A wins: 2700 + 10 × (1 − 0.98) = 2700.2" in page
    assert "400 0.92 0.92 0.08 600 0.92 0.98 0.08" in page
    bars = BeautifulSoup(response.content, "html5lib").select("progress")
    assert [bar["value"] for bar in bars] == ["0.98", "0.08"]
    assert "chance" not in response.content.decode().lower()


def test_fide_scores_that_add_up_to_one_need_no_remark(client):
    page = text(client.get("/calculator/?a=1500&b=1700&fide=on"))
    assert "0.24 A’s expected score 0.76 B’s expected score Result" in page


@pytest.mark.parametrize(
    ("query", "at_600_ahead", "marker_from_top"),
    [("a=2700&b=2100", "+600: 0.98", "2.0%"), ("a=2600&b=2000", "+600: 0.92", "8.0%")],
)
def test_the_fide_chart_draws_the_table_for_a(client, query, at_600_ahead, marker_from_top):
    response = client.get(f"/calculator/?{query}&fide=on")
    chart = BeautifulSoup(response.content, "html5lib").select_one(".chart")
    assert at_600_ahead in chart.polyline["data-labels"].split("|")
    assert chart.select_one(".marker")["cy"] == marker_from_top
    assert [tick.text for tick in chart.select(".y")] == ["0.0", "0.2", "0.4", "0.6", "0.8", "1.0"]


def test_fide_mode_keeps_its_words_beside_an_error(client):
    page = text(client.get("/calculator/?a=lots&fide=on"))
    assert "Enter a number from" in page
    assert "A’s expected score by rating lead" in page


@pytest.mark.parametrize("site", ["http://testserver", "http://[broken"])
def test_the_converter_keeps_the_other_groups_whatever_the_page_is_called(client, site):
    headers = {"HX-Current-URL": f"{site}/converter/?gap=100&fide=2000#top"}
    response = client.get("/converter/", {"odds": "3"}, headers=headers)
    assert response["HX-Replace-Url"] == "/converter/?odds=3&fide=2000"
