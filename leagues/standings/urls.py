from django.urls import path

from leagues.standings.views import displays, leaderboard, scores

urlpatterns = [
    path("", leaderboard.leaderboard, name="leaderboard"),
    path("scores/", scores.high_scores, name="high_scores"),
    path("embed/", displays.embed, name="embed"),
    path("print/", displays.printout, name="printout"),
]

site_urlpatterns = [
    path("embed/<slug:token>/", displays.embedded_table, name="embedded_table"),
]
