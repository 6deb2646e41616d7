"""The WSGI application, for `serve` or for another server. See docs/hosting.md."""

import os

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.wsgi import get_wsgi_application

from elo_site.configuration import data_folder

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "elo_site.settings")

# Look before the settings are loaded, since they create whatever is missing.
if not os.environ.get("DATABASE_URL"):
    folder = data_folder.locate()
    data_folder.refuse_if_postgresql(folder)
    data_folder.refuse_if_database_is_missing(folder)

if settings.DEBUG:
    raise ImproperlyConfigured(
        "Debug pages show secrets, so only `make dev` serves them. Unset DJANGO_SETTINGS_MODULE."
    )

application = get_wsgi_application()
