from django.urls import path

from leagues.boards.views import boards, direction

urlpatterns = [
    path("boards/", boards.boards, name="boards"),
    path("boards/new/", boards.edit_game, name="add_game"),
    path("log/new-game/", boards.add_game_to_entry, name="add_game_to_entry"),
    path("boards/<id:pk>/", boards.edit_game, name="edit_game"),
    path("boards/<id:pk>/turn/", direction.turn, name="turn_game"),
    path("settings/turn/", direction.turn, name="turn"),
]
