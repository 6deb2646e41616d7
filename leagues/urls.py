from django.urls import include, path, register_converter
from django.urls.converters import IntConverter

from leagues.views import entry, leaderboard, matches, player, roster, settings


class IdConverter(IntConverter):
    regex = "[0-9]{1,15}"  # longer would overflow a database's integer


register_converter(IdConverter, "id")

league_pages = [
    path("", leaderboard.leaderboard, name="leaderboard"),
    path("players/<id:pk>/", player.player, name="player"),
    path("matches/", matches.match_list, name="matches"),
    path("matches/<id:pk>/", matches.match, name="match"),
    # Scorekeepers
    path("log/", entry.log, name="log"),
    path("log/players/", entry.search, name="search"),
    path("log/stakes/", entry.stakes, name="stakes"),
    path("log/<id:pk>/undo/", entry.undo_entry, name="undo_entry"),
    # Organisers
    path("players/", roster.roster, name="roster"),
    path("players/<id:pk>/edit/", roster.edit, name="edit_player"),
    path("players/<id:pk>/remove/", roster.remove, name="remove_player"),
    path("settings/", settings.settings, name="settings"),
    path("delete/", settings.delete, name="delete_league"),
]

urlpatterns = [
    path("new/", settings.create, name="create_league"),
    path("new/demo/", settings.demo, name="create_demo"),
    path("l/<slug:address>/", include(league_pages)),
]
