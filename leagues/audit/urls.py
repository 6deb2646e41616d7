from django.urls import path

from leagues.audit import views

urlpatterns = [
    path("corrections/", views.corrections, name="corrections"),
    path("audit/", views.trail, name="audit"),
    path("audit/<id:pk>/undo/", views.undo, name="undo"),
]
