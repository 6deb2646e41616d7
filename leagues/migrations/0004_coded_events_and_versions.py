from django.db import migrations, models

import leagues.models.league


class Migration(migrations.Migration):
    dependencies = [("leagues", "0003_fill_in_from_the_audit_trail")]

    operations = [
        migrations.RenameField(model_name="match", old_name="entered_on", new_name="device_id"),
        migrations.RenameField(model_name="auditentry", old_name="action", new_name="event"),
        migrations.AlterField(
            model_name="auditentry", name="event", field=models.CharField(max_length=40)
        ),
        migrations.AddField(
            model_name="league",
            name="version",
            field=models.CharField(default=leagues.models.league.new_version, max_length=32),
        ),
    ]
