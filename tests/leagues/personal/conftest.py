import pytest

from tests.own_links import phone_of


@pytest.fixture(autouse=True)
def _on_the_usual_day(clock):
    pass


@pytest.fixture
def ana(league):
    return phone_of(league, "Ana")


@pytest.fixture
def ben(league):
    return phone_of(league, "Ben")


@pytest.fixture
def cat(league):
    return phone_of(league, "Cat")


@pytest.fixture
def links(league, olga):
    """The organiser's page of links."""
    return olga.open(league.url("manage")).follow("Own links")
