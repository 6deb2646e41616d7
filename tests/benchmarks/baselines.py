"""What a recomputation is measured against."""

import sqlite3
import time
from itertools import groupby

import psycopg


def elo(ratings, winners, losers):
    lead = (
        sum(ratings.get(p, 1500) for p in winners) - sum(ratings.get(p, 1500) for p in losers)
    ) / 2
    change = 32 * (1 - 1 / (1 + 10 ** (-lead / 400)))
    for player in winners:
        ratings[player] = ratings.get(player, 1500) + change
    for player in losers:
        ratings[player] = ratings.get(player, 1500) - change


def floor(site):
    """A bare Elo loop over a log in memory, then the same history rows through the raw driver."""
    if url := site.env["DATABASE_URL"]:
        database = psycopg.connect(url)
    else:
        database = sqlite3.connect(site.folder / "elo.sqlite3")
        database.executescript("PRAGMA synchronous=FULL; PRAGMA cache_size=-8000")
    every = [
        column[0]
        for column in database.execute("SELECT * FROM ratings_history LIMIT 1").description
    ]
    used = [f'"{name}"' for name in every if not name.startswith("extra")]
    columns = ", ".join(used)
    rows = database.execute(
        f"SELECT {columns} FROM ratings_history ORDER BY moment, side"
    ).fetchall()
    seats = database.execute(
        "SELECT match_id, player_id FROM leagues_participant ORDER BY match_id, place"
    )
    log = [
        [player for _, player in match]
        for _, match in groupby(seats.fetchall(), lambda seat: seat[0])
    ]

    began, ratings = time.perf_counter(), {}
    for players in log:
        elo(ratings, players[:2], players[2:])
    database.execute(f"DELETE FROM ratings_history WHERE board = {rows[0][0]}")
    if url:
        with database.cursor().copy(f"COPY ratings_history ({columns}) FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)
    else:
        marks = ", ".join("?" * len(used))
        database.executemany(f"INSERT INTO ratings_history ({columns}) VALUES ({marks})", rows)
    database.commit()
    seconds = time.perf_counter() - began
    database.close()
    return seconds


def usual_way():
    """An ORM loop that saves match by match, in one transaction. Run it in the site's shell."""
    from django.db import transaction

    from leagues.models import Match
    from ratings.models import History

    began, ratings = time.perf_counter(), {}
    with transaction.atomic():
        for match in Match.objects.order_by("moment"):
            players = [seat.player_id for seat in match.participants.order_by("place")]
            elo(ratings, players[:2], players[2:])
            for row in History.objects.filter(board=1, moment=match.moment):
                row.rating = ratings[row.player]
                row.save()
    print(time.perf_counter() - began)
