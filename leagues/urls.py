from django.urls import include, path, register_converter
from django.urls.converters import IntConverter

from leagues.views import (
    boards,
    comparison,
    corrections,
    direction,
    displays,
    entry,
    imports,
    leaderboard,
    matches,
    picker,
    player,
    roster,
    seasons,
    settings,
    sharing,
    tonight,
)


class IdConverter(IntConverter):
    regex = "[0-9]{1,15}"  # longer would overflow a database's integer


register_converter(IdConverter, "id")

league_pages = [
    path("", leaderboard.leaderboard, name="leaderboard"),
    path("players/<id:pk>/", player.player, name="player"),
    path("players/<id:pk>/me/", player.this_is_me, name="this_is_me"),
    path("versus/", player.versus, name="versus"),
    path("tonight/", tonight.tonight, name="tonight"),
    path("wall/", displays.wall, name="wall"),
    path("embed/", displays.embed, name="embed"),
    path("print/", displays.printout, name="printout"),
    path("matches/", matches.match_list, name="matches"),
    path("matches/<id:pk>/", matches.match, name="match"),
    path("corrections/", corrections.corrections, name="corrections"),
    path("seasons/", seasons.seasons, name="seasons"),
    path("export/<str:name>", imports.export, name="export"),
    # Scorekeepers
    path("score/<slug:token>/", sharing.scorekeeper, name="scorekeeper"),
    path("log/", entry.log, name="log"),
    path("log/players/", picker.search, name="search"),
    path("log/stakes/", picker.stakes, name="stakes"),
    path("log/<id:pk>/undo/", entry.undo_entry, name="undo_entry"),
    # Organisers
    path("players/", roster.roster, name="roster"),
    path("players/<id:pk>/edit/", roster.edit, name="edit_player"),
    path("players/<id:pk>/remove/", roster.remove, name="remove_player"),
    path("players/<id:pk>/anonymise/", roster.anonymise, name="anonymise"),
    path("players/merge/", roster.merge, name="merge"),
    path("matches/<id:pk>/correct/", corrections.edit, name="correct"),
    path("matches/<id:pk>/void/", corrections.void, name="void"),
    path("audit/", corrections.trail, name="audit"),
    path("audit/<id:pk>/undo/", corrections.undo, name="undo"),
    path("seasons/manage/", seasons.manage, name="manage_seasons"),
    path("seasons/<id:pk>/", seasons.manage, name="edit_season"),
    path("seasons/<id:pk>/remove/", seasons.remove, name="remove_season"),
    path("boards/", boards.boards, name="boards"),
    path("boards/new/", boards.game, name="add_game"),
    path("boards/<id:pk>/", boards.game, name="edit_game"),
    path("boards/<id:pk>/turn/", direction.turn, name="turn_game"),
    path("sharing/", sharing.sharing, name="sharing"),
    path("sharing/<slug:action>/", sharing.act, name="sharing_action"),
    path("poster/<slug:kind>/", sharing.poster, name="poster"),
    path("organisers/", sharing.organisers, name="organisers"),
    path("organisers/<id:pk>/remove/", sharing.remove_organiser, name="remove_organiser"),
    path("invitations/<id:pk>/cancel/", sharing.cancel_invitation, name="cancel_invitation"),
    path("import/", imports.upload, name="import"),
    path("import/<id:pk>/", imports.preview, name="import_preview"),
    path("settings/", settings.settings, name="settings"),
    path("settings/compare/", comparison.compare, name="compare"),
    path("settings/margin/", settings.margin, name="margin"),
    path("settings/turn/", direction.turn, name="turn"),
    path("delete/", settings.delete, name="delete_league"),
]

urlpatterns = [
    path("new/", settings.create, name="create_league"),
    path("new/demo/", settings.demo, name="create_demo"),
    path("embed/<slug:token>/", displays.embedded_table, name="embedded_table"),
    path("l/<slug:address>/", include(league_pages)),
]
