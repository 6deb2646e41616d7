from django.urls import path

from leagues.seasons import views

urlpatterns = [
    path("seasons/", views.seasons, name="seasons"),
    path("seasons/manage/", views.manage, name="manage_seasons"),
    path("seasons/<id:pk>/", views.manage, name="edit_season"),
    path("seasons/<id:pk>/remove/", views.remove, name="remove_season"),
]
