from django.urls import path

from leagues.matches.views import browsing, corrections, entry, picker, reviews

urlpatterns = [
    path("matches/", browsing.match_list, name="matches"),
    path("matches/<id:pk>/", browsing.match_detail, name="match"),
    path("matches/<id:pk>/correct/", corrections.correct, name="correct"),
    path("matches/<id:pk>/void/", corrections.void, name="void"),
    path("matches/<id:pk>/answer/", reviews.answer, name="answer"),
    path("to-check/", reviews.to_check, name="to_check"),
    path("log/<id:pk>/undo/", entry.undo_entry, name="undo_entry"),
    path("log/players/", picker.search, name="search"),
    path("log/stakes/", picker.stakes, name="stakes"),
]
