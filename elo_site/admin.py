"""Django looks for an app's admin pages here."""

from elo_site.accounts import admin  # noqa: F401
