"""Stored history gains the running totals of places that a new replay would give it."""

from typing import Any

from django.db import migrations

PLACE_BASE = 128
PLACES_LIMIT = PLACE_BASE**5
READ = "SELECT moment, place FROM ratings_history WHERE board = %s AND player = %s ORDER BY moment"
WRITE = """
    UPDATE ratings_history SET place_total = %s, recent_places = %s
    WHERE board = %s AND moment = %s AND player = %s
"""


def fill_in_places(apps: Any, schema_editor: Any) -> None:
    with schema_editor.connection.cursor() as cursor:
        cursor.execute("SELECT board, player FROM ratings_standing")
        for board, player in cursor.fetchall():
            cursor.execute(READ, [board, player])
            total = recent = 0
            updates = []
            for moment, place in cursor.fetchall():
                if place:  # a season's start has none
                    total += place
                    recent = (recent * PLACE_BASE + place) % PLACES_LIMIT
                updates.append((total, recent, board, moment, player))
            cursor.executemany(WRITE, updates)


class Migration(migrations.Migration):
    dependencies = [("ratings", "0002_places_in_history")]

    operations = [migrations.RunPython(fill_in_places, migrations.RunPython.noop)]
