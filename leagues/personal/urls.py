from django.urls import path

from leagues.personal.views import links, my_page, signing_in

urlpatterns = [
    path("me/", my_page.my_page, name="my_page"),
    path("me/sign-out/", signing_in.sign_out, name="player_sign_out"),
    path("links/", links.player_links, name="player_links"),
    path("links/cards/", links.cards, name="link_cards"),
    path("links/<id:pk>/new/", links.new_link, name="new_link"),
    path("links/<id:pk>/revoke/", links.revoke, name="revoke_link"),
]

site_urlpatterns = [path("player/", signing_in.sign_in, name="player_sign_in")]
