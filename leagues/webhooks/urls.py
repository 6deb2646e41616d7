from django.urls import path

from leagues.webhooks import views

urlpatterns = [
    path("webhooks/", views.webhooks, name="webhooks"),
    path("webhooks/<id:pk>/", views.webhook, name="webhook"),
    path("webhooks/<id:pk>/<slug:action>/", views.act, name="webhook_action"),
]
