"""Files that await confirmation during an upgrade can still be imported after it."""

import zlib
from typing import Any

from django.db import migrations

PART_SIZE = 2**20


def cut_into_parts(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    uploads = apps.get_model("leagues", "Upload").objects.using(database)
    parts = apps.get_model("leagues", "UploadPart").objects.using(database)
    for upload_id in list(uploads.values_list("id", flat=True)):
        data = uploads.get(pk=upload_id).data
        for start in range(0, len(data), PART_SIZE):
            compressed = zlib.compress(data[start : start + PART_SIZE], level=1)
            parts.create(upload_id=upload_id, data=compressed)


def delete_uploads(apps: Any, schema_editor: Any) -> None:
    apps.get_model("leagues", "Upload").objects.using(schema_editor.connection.alias).delete()


class Migration(migrations.Migration):
    dependencies = [("leagues", "0006_upload_parts")]

    operations = [migrations.RunPython(cut_into_parts, delete_uploads)]
