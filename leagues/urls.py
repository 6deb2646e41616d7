"""Each feature's `urlpatterns` lie under a league's address. Its `site_urlpatterns` do not."""

from django.urls import include, path

from leagues.settings import urls as settings_urls
from leagues.standings import urls as standings_urls

league_pages = [
    path("", include("leagues.standings.urls")),
    path("", include("leagues.players.urls")),
    path("", include("leagues.matches.urls")),
    path("", include("leagues.boards.urls")),
    path("", include("leagues.seasons.urls")),
    path("", include("leagues.settings.urls")),
    path("", include("leagues.sharing.urls")),
    path("", include("leagues.tonight.urls")),
    path("", include("leagues.transfer.urls")),
    path("", include("leagues.audit.urls")),
]

urlpatterns = [
    *settings_urls.site_urlpatterns,
    *standings_urls.site_urlpatterns,
    path("l/<slug:address>/", include(league_pages)),
]
