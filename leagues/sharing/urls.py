from django.urls import path

from leagues.sharing.views import organisers, sharing

urlpatterns = [
    path("score/<slug:token>/", sharing.scorekeeper, name="scorekeeper"),
    path("sharing/", sharing.sharing, name="sharing"),
    path("sharing/<slug:action>/", sharing.act, name="sharing_action"),
    path("poster/<slug:kind>/", sharing.poster, name="poster"),
    path("organisers/", organisers.organisers, name="organisers"),
    path("organisers/<id:pk>/remove/", organisers.remove, name="remove_organiser"),
    path("invitations/<id:pk>/cancel/", organisers.cancel, name="cancel_invitation"),
]
