from django.urls import path

from leagues.settings.views import comparison, settings

urlpatterns = [
    path("manage/", settings.manage, name="manage"),
    path("settings/", settings.settings, name="settings"),
    path("settings/compare/", comparison.compare, name="compare"),
    path("settings/margin/", settings.margin, name="margin"),
    path("delete/", settings.delete, name="delete_league"),
]

site_urlpatterns = [
    path("new/", settings.create, name="create_league"),
    path("new/demo/", settings.demo, name="create_demo"),
]
