"""Each feature's `urlpatterns` lie under a league's address. Its `site_urlpatterns` do not."""

from django.urls import URLPattern, URLResolver, include, path

from leagues.api import urls as api_urls
from leagues.club import urls as club_urls
from leagues.competitions import urls as competitions_urls
from leagues.competitions.services.logging import log_entry
from leagues.matches.views import entry
from leagues.personal import urls as personal_urls
from leagues.settings import urls as settings_urls
from leagues.standings import urls as standings_urls

league_pages: list[URLPattern | URLResolver] = [
    path("", include("leagues.standings.urls")),
    path("", include("leagues.club.urls")),
    path("", include("leagues.players.urls")),
    path("", include("leagues.matches.urls")),
    # Matches know nothing of competitions, so the page is told here what saves its results.
    path("log/", entry.log, {"saver": log_entry}, name="log"),
    path("", include("leagues.boards.urls")),
    path("", include("leagues.seasons.urls")),
    path("", include("leagues.competitions.urls")),
    path("", include("leagues.settings.urls")),
    path("", include("leagues.sharing.urls")),
    path("", include("leagues.personal.urls")),
    path("", include("leagues.tonight.urls")),
    path("", include("leagues.live.urls")),
    path("", include("leagues.transfer.urls")),
    path("", include("leagues.audit.urls")),
    path("", include("leagues.api.urls")),
    path("", include("leagues.webhooks.urls")),
]

urlpatterns = [
    *api_urls.site_urlpatterns,
    *club_urls.site_urlpatterns,
    *competitions_urls.site_urlpatterns,
    *personal_urls.site_urlpatterns,
    *settings_urls.site_urlpatterns,
    *standings_urls.site_urlpatterns,
    path("l/<slug:address>/", include(league_pages)),
]
