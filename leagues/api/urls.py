from django.urls import path
from ninja import NinjaAPI

from leagues.api.callers import BearerToken
from leagues.api.errors import add_error_handlers
from leagues.api.views import competitions, matches, players, tokens

api = NinjaAPI(
    title="Elo Leagues league API",
    version="1",
    description="Read and write one league, with a token from its organiser. See /api/.",
    auth=BearerToken(),
    docs_url=None,
    urls_namespace="league_api",
)
add_error_handlers(api)
for module in players, matches, competitions:
    api.add_router("", module.router)

urlpatterns = [
    path("tokens/", tokens.tokens, name="tokens"),
    path("tokens/<id:pk>/revoke/", tokens.revoke, name="revoke_token"),
]

site_urlpatterns = [path("api/v1/league/", api.urls)]
