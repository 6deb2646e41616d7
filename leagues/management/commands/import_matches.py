import csv
import datetime as dt
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import transaction
from tqdm import tqdm

from leagues.management.finding import find_league
from leagues.models import Action, Via
from leagues.names import name_key, tidy
from leagues.queries import roster
from leagues.results import Refusal, Result, Side, check, places_from_scores
from leagues.services import links
from leagues.services.change import Actor, changing
from leagues.services.leagues import create_league
from leagues.services.log import append
from leagues.services.players import create_players


class Command(BaseCommand):
    help = "Import a CSV whose first columns are a date, two names and two scores."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("league", help="a name or address; a new name creates a league")
        parser.add_argument("file", type=Path)

    @transaction.atomic
    def handle(self, *args: Any, **options: Any) -> None:
        actor = Actor(links.owner(), Via.COMMAND)
        league = find_league(options["league"]) or create_league(actor, name=options["league"])
        rows = list(csv.reader(options["file"].read_text("utf-8-sig").splitlines()))[1:]
        results, today = [], league.today()
        for number, row in enumerate(tqdm(rows, unit=" rows"), start=2):
            try:
                scores = float(row[3]), float(row[4])
                names = (tidy(row[1]),), (tidy(row[2]),)
                sides = map(Side, names, places_from_scores(scores, league.lowest_wins), scores)
                results.append(Result(dt.date.fromisoformat(row[0]), tuple(sides)))
                check(results[-1], today, league.lowest_wins)
            except (IndexError, ValueError, Refusal) as error:
                raise CommandError(f"Row {number}: {error}") from error
        with changing(league, actor) as change:
            known = roster.by_key(league)
            new = {name_key(p): p for r in results for p in r.players if name_key(p) not in known}
            added = create_players(change, [{"name": name} for name in new.values()])
            known |= {player.key: player.pk for player in added}
            append(change, [r.with_players(lambda name: known[name_key(name)]) for r in results])
            change.record(Action.IMPORTED, after={"matches": len(results)})
        self.stdout.write(f"Imported {len(results):,} matches.\n{league.get_absolute_url()}")
