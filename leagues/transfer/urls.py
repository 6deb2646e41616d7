from django.urls import path

from leagues.transfer.views import exports, preview, upload

urlpatterns = [
    path("import/", upload.upload, name="import"),
    path("import/<id:pk>/", preview.preview, name="import_preview"),
    path("export/<str:name>", exports.export, name="export"),
    path(
        "competitions/<id:pk>/export/<str:name>",
        exports.export_competition,
        name="export_competition",
    ),
]
