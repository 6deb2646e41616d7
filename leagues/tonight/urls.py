from django.urls import path

from leagues.tonight.views import following, running

urlpatterns = [
    path("tonight/", following.tonight, name="tonight"),
    path("tonight/wall/", following.wall, name="tonight_wall"),
    path("tonight/earlier/", following.earlier, name="earlier_evenings"),
    path("tonight/people/", running.people, name="tonight_people"),
    path("tonight/<id:pk>/<slug:action>/", running.act, name="evening_action"),
]
