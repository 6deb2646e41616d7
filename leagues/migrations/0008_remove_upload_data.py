from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("leagues", "0007_cut_uploads_into_parts")]

    operations = [
        # The default lets the column be put back.
        migrations.AlterField(
            model_name="upload", name="data", field=models.BinaryField(default=b"")
        ),
        migrations.RemoveField(model_name="upload", name="data"),
    ]
