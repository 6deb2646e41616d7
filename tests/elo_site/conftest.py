from contextlib import ExitStack

import pytest
from django.db import connection

from tests.elo_site.server import POSTGRES, Installation, new_database


@pytest.fixture
def install(tmp_path):
    """Makes installations, by default on the kind of database that this run is testing."""
    with ExitStack() as stack:

        def install(name="data", on=connection.vendor, **settings):
            if on == "postgresql" and not POSTGRES:
                pytest.skip("PostgreSQL is not available (set ELO_TEST_DATABASE_URL)")
            if "DATABASE_URL" not in settings:
                settings["DATABASE_URL"] = stack.enter_context(new_database(on))
            site = Installation(tmp_path / name, **settings)
            stack.callback(site.kill)
            return site

        yield install
