from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ratings", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="history",
            name="place_total",
            field=models.IntegerField(default=0),
        ),
        migrations.AddField(
            model_name="history",
            name="recent_places",
            field=models.BigIntegerField(default=0),
        ),
    ]
