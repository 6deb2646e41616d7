import pytest

from tests.leagues.api.calling import Script


@pytest.fixture
def script(league):
    return Script(league)


@pytest.fixture
def reader(league):
    return Script(league, "read")
