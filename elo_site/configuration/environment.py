"""Read the few settings that an installation can have."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

from elo_site.configuration import data_folder

USUAL_PORTS = {"http": 80, "https": 443}


def secret_key(folder: Path) -> str:
    key = os.environ.get("ELO_SECRET_KEY")
    if not key:
        return data_folder.stored_secret_key(folder)
    if len(key) < 50:
        raise ImproperlyConfigured("ELO_SECRET_KEY must have at least 50 random characters.")
    return key


def public_url() -> SplitResult | None:
    text = os.environ.get("ELO_URL", "").strip()
    if not text:
        return None
    with suppress(ValueError):
        url = urlsplit(text.lower().rstrip("/"))
        if url.scheme in USUAL_PORTS and url.hostname and not url.path and url.port != 0:
            # Browsers leave the usual port out of the origin that they send.
            netloc = url.netloc.removesuffix(f":{USUAL_PORTS[url.scheme]}")
            return url._replace(netloc=netloc)
    raise ImproperlyConfigured("ELO_URL must look like https://elo.example.org, with no path.")


def database(folder: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL")
    if url:
        return _postgresql_database(url)
    data_folder.refuse_if_postgresql(folder)
    file = folder / data_folder.SQLITE_FILE
    file.touch(mode=0o600)
    return sqlite_database(file)


def _postgresql_database(url: str) -> dict[str, Any]:
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("DATABASE_URL must start with postgresql://, or be unset.")
    try:
        parsed = dj_database_url.parse(url, conn_max_age=600, conn_health_checks=True)
    except ValueError as error:
        raise ImproperlyConfigured(f"DATABASE_URL cannot be read. {error}") from error
    options = {"connect_timeout": 5, **parsed.get("OPTIONS", {})}
    return {**parsed, "OPTIONS": options}


def sqlite_database(file: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": file,
        "CONN_MAX_AGE": 600,
        "OPTIONS": {
            # A transaction that reads first and asks for the lock later fails instead of waiting.
            "transaction_mode": "IMMEDIATE",
            "timeout": 120,
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON;"
                "PRAGMA journal_size_limit=33554432"
            ),
        },
    }
