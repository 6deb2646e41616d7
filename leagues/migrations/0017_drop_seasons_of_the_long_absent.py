"""A season's start is no longer stored for a player who has been away for eight seasons."""

from typing import Any

from django.db import migrations

FOLLOWED_FOR = 8
POSITIONS_IN_A_DAY = 10_000_000
DROP = "DELETE FROM ratings_history WHERE board = %s AND moment = %s AND last_played < %s"
POINT_AGAIN = """
    UPDATE ratings_standing SET moment = (
        SELECT MAX(moment) FROM ratings_history history
        WHERE history.board = ratings_standing.board AND history.player = ratings_standing.player
    ) WHERE board = %s
"""


def drop_them(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection
    seasons = apps.get_model("leagues", "Season").objects.using(database.alias).order_by("start")
    boards = apps.get_model("leagues", "Board").objects.using(database.alias)
    with database.cursor() as cursor:
        for board in list(boards):
            days = [season.start.toordinal() for season in seasons.filter(league=board.league_id)]
            for away_since, day in zip(days, days[FOLLOWED_FOR:], strict=False):
                cursor.execute(DROP, [board.pk, day * POSITIONS_IN_A_DAY, away_since])
            cursor.execute(POINT_AGAIN, [board.pk])


class Migration(migrations.Migration):
    dependencies = [("leagues", "0016_stamps_on_players"), ("ratings", "0004_stamps_on_standings")]

    operations = [migrations.RunPython(drop_them, migrations.RunPython.noop)]
