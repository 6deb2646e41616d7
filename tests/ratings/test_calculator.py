import pytest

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
    "query", ["a=", "a=abc", "a=inf", "b=nan", "b=1e99", "k=0", "k=-3", "a=1,500"]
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
    shown = {
        scale.name: value for each in page.context["groups"] for scale, value, _ in each["boxes"]
    }
    assert {name: shown[name] for name in expected} == expected
    assert ("Enter a number" in text(page)) == ("" in expected.values())
