"""A match has always known its phone. Now its first audit entry does too."""

from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery, Value
from django.db.models.functions import Coalesce


def copy_phones(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    entries = apps.get_model("leagues", "AuditEntry").objects.using(database)
    matches = apps.get_model("leagues", "Match").objects.using(database)
    its_phone = Subquery(matches.filter(pk=OuterRef("match_id")).values("device_id"))
    logged = entries.filter(via="scorekeeper", event="match.logged")
    logged.update(device_id=Coalesce(its_phone, Value("")))


class Migration(migrations.Migration):
    dependencies = [("leagues", "0012_players_own_results")]
    operations = [migrations.RunPython(copy_phones, migrations.RunPython.noop)]
