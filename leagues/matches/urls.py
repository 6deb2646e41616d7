from django.urls import path

from leagues.matches.views import browsing, corrections, entry, picker

urlpatterns = [
    path("matches/", browsing.match_list, name="matches"),
    path("matches/<id:pk>/", browsing.match_detail, name="match"),
    path("matches/<id:pk>/correct/", corrections.correct, name="correct"),
    path("matches/<id:pk>/void/", corrections.void, name="void"),
    path("log/<id:pk>/undo/", entry.undo_entry, name="undo_entry"),
    path("log/players/", picker.search, name="search"),
    path("log/stakes/", picker.stakes, name="stakes"),
]
