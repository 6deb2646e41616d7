from django.urls import path, re_path

from leagues.club import views

urlpatterns = [
    path("about/", views.about, name="about"),
    path("look/", views.look, name="look"),
    path("logo.png", views.logo, name="logo"),
    path("icon-<id:size>.png", views.icon, name="icon"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
]

site_urlpatterns = [
    re_path(r"^colours/(?P<code>[0-9a-f]{6})\.css$", views.stylesheet, name="colours"),
]
