from django.urls import path

from leagues.players.views import head_to_head, identity, profile, roster

urlpatterns = [
    path("players/<id:pk>/", profile.player, name="player"),
    path("players/<id:pk>/me/", profile.this_is_me, name="this_is_me"),
    path("versus/", head_to_head.versus, name="versus"),
    path("players/", roster.roster, name="roster"),
    path("players/<id:pk>/edit/", roster.edit, name="edit_player"),
    path("players/<id:pk>/remove/", roster.remove, name="remove_player"),
    path("players/<id:pk>/anonymise/", identity.anonymise, name="anonymise"),
    path("players/merge/", identity.merge, name="merge"),
]
