from django.urls import path

from leagues.live import views

urlpatterns = [
    path("now/", views.on_now, name="on_now"),
    path("wall/", views.wall, name="wall"),
]
