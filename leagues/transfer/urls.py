from django.urls import path

from leagues.transfer.views import exports, imports

urlpatterns = [
    path("import/", imports.upload, name="import"),
    path("import/<id:pk>/", imports.preview, name="import_preview"),
    path("export/<str:name>", exports.export, name="export"),
]
