from django.urls import path

from leagues.audit.views import sweeps, trail

urlpatterns = [
    path("corrections/", trail.corrections, name="corrections"),
    path("audit/", trail.trail, name="audit"),
    path("audit/<id:pk>/undo/", trail.undo, name="undo"),
    path("audit/void/<slug:who>/", sweeps.sweep, name="sweep"),
]
