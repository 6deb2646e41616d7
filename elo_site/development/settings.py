"""The real settings, with debug pages. `elo_site.wsgi`, and so `serve`, refuses them."""

from elo_site.settings import *  # noqa: F403

DEBUG = True
LOGGING = {}  # Django's own, which lists each request
