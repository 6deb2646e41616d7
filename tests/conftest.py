import datetime as dt
import gc
import os
from pathlib import Path

import pytest
import time_machine
from django.contrib.auth.models import Permission
from django.test import Client
from hypothesis import HealthCheck, settings

from elo_site.pages.static_files import StaticFiles
from leagues.core.change import Actor
from leagues.players.services.roster import add_players
from leagues.settings.services.leagues import create_league
from leagues.sharing.services.sharing import set_scorekeeper_link
from tests.browsing import Browser
from tests.gate import Gate

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

NO_REFERENCE_DATA = "the reference data is absent (set ELO_REFERENCE_DATA)"
STARTS_A_PROCESS = {"install", "live_server", "new_context", "webkit"}


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if os.environ.get("CI") and report.skipped and NO_REFERENCE_DATA not in str(report.longrepr):
        report.outcome = "failed"
        report.longrepr = f"In CI only absent reference data may cause a skip: {report.longrepr}"
    return report


@pytest.hookimpl(tryfirst=True)  # before `-m` chooses
def pytest_collection_modifyitems(items):
    for item in items:
        if STARTS_A_PROCESS.intersection(item.fixturenames):
            item.add_marker("slow")


def pytest_collection_finish():
    """As the program does once it has started."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session", autouse=True)
def static_files_are_listed_once():
    """Every test client would list and hash them again: an eighth of a page test's time."""
    files = StaticFiles().files
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(StaticFiles, "add_files_from_finders", lambda self: self.files.update(files))
        yield


@pytest.fixture(scope="session")
def reference():
    default = Path(__file__).parents[2] / "shared" / "data"
    folder = Path(os.environ.get("ELO_REFERENCE_DATA", default))
    if not folder.is_dir():
        pytest.skip(NO_REFERENCE_DATA)
    return folder


@pytest.fixture(scope="session")
def gate(live_server):
    server = live_server.thread.httpd
    gate = Gate(server.get_app().application)  # without the handler that takes static files
    server.set_app(gate)
    return gate


@pytest.fixture(autouse=True)
def requests_end_with_their_test(request):
    if "live_server" not in request.fixturenames:
        yield
        return
    request.getfixturevalue("transactional_db")  # set up first, so that it is emptied last
    with request.getfixturevalue("gate").opened():
        yield


@pytest.fixture
def organiser(django_user_model):
    user = django_user_model.objects.create_user("olga", password="table-tennis-9")
    user.user_permissions.add(Permission.objects.get(codename="add_league"))
    return user


@pytest.fixture
def actor(organiser):
    return Actor(organiser)


@pytest.fixture
def league(actor):
    league = create_league(actor, name="Tuesday Club")
    add_players(league, actor, [{"name": name} for name in ("Ana", "Ben", "Cat", "Dev")])
    return league


@pytest.fixture
def signed_in(organiser):
    client = Client()
    client.force_login(organiser)
    return client


@pytest.fixture
def phone(league, actor):
    """Makes clients that have scanned the scorekeeper poster."""
    set_scorekeeper_link(league, actor, True)
    league.refresh_from_db()

    def phone():
        client = Client()
        client.get(league.url("scorekeeper", league.scorekeeper_token), follow=True)
        return client

    return phone


@pytest.fixture
def viewer(db):
    return Browser()


@pytest.fixture
def olga(organiser):
    """The organiser's browser."""
    return Browser(organiser)


@pytest.fixture
def owner(admin_user):
    return Browser(admin_user)


@pytest.fixture
def scan_poster(league, actor):
    """Opens the scorekeeper link on another phone each time, and gives the page it leads to."""
    set_scorekeeper_link(league, actor, True)
    league.refresh_from_db()
    link = league.url("scorekeeper", league.scorekeeper_token)
    return lambda: Browser().open(link)


@pytest.fixture
def clock():
    """Stands at eight in the evening of the tests' usual day, until it is moved."""
    with time_machine.travel(dt.datetime(2025, 3, 10, 20, tzinfo=dt.UTC)) as traveller:
        yield traveller
