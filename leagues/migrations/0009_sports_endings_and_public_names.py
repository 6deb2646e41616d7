from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0008_remove_upload_data"),
    ]

    operations = [
        migrations.AddField(
            model_name="board",
            name="sport",
            field=models.CharField(blank=True, max_length=20),
        ),
        migrations.AddField(
            model_name="league",
            name="fewest_matches",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="league",
            name="shortens_names",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="league",
            name="sport",
            field=models.CharField(default="other", max_length=20),
        ),
        migrations.AddField(
            model_name="league",
            name="top_shown",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="match",
            name="ending",
            field=models.CharField(default="played", max_length=10),
        ),
        migrations.AddField(
            model_name="match",
            name="overrules_scores",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="player",
            name="public_name",
            field=models.CharField(blank=True, max_length=100),
        ),
        migrations.AddField(
            model_name="player",
            name="tags",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="season",
            name="fewest_matches",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("ending", "played"), _negated=True),
                fields=["league", "moment"],
                name="match_with_other_ending",
            ),
        ),
    ]
