"""The real settings, on a throwaway data folder. ELO_TEST_ON=postgresql selects PostgreSQL."""

import atexit
import os
import shutil
import tempfile

os.environ["ELO_DATA_DIR"] = tempfile.mkdtemp(prefix="elo-tests-")
atexit.register(shutil.rmtree, os.environ["ELO_DATA_DIR"], ignore_errors=True)
_on_postgres = os.environ.get("ELO_TEST_ON") == "postgresql"
os.environ["DATABASE_URL"] = os.environ["ELO_TEST_DATABASE_URL"] if _on_postgres else ""
os.environ["ELO_URL"] = ""
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright keeps an event loop running

from elo_site.settings import *  # noqa: E402, F403
from elo_site.settings import DATA_DIR, DATABASES  # noqa: E402

if not _on_postgres:
    # A file, not memory, so that locking works as it does in use.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
DATABASES["default"]["CONN_MAX_AGE"] = 0
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
