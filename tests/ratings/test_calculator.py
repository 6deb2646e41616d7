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
