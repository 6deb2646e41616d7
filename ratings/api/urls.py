"""The API is under its prefix, and again at the root, where clients of the hosted API look."""

from django.urls import URLPattern, URLResolver, path

from ratings.api.views import api

ALSO_AT_THE_ROOT = ("rate", "predict", "algorithms")

api_patterns, app_name_of_api, namespace = api.urls
urlpatterns: list[URLPattern | URLResolver] = [
    path("api/public/v1/", (api_patterns, app_name_of_api, namespace)),
]
for pattern in api_patterns:
    if isinstance(pattern, URLPattern) and pattern.name in ALSO_AT_THE_ROOT:
        urlpatterns.append(path(str(pattern.pattern), pattern.callback))
