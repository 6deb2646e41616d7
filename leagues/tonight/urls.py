from django.urls import path

from leagues.tonight import views

urlpatterns = [
    path("tonight/", views.tonight, name="tonight"),
]
