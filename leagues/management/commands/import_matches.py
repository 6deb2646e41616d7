import datetime as dt
import shlex
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import transaction
from tqdm import tqdm

from leagues.core.change import Actor
from leagues.core.errors import Refusal
from leagues.core.names import MAX_NAME, tidy
from leagues.core.wording import counted, numbered
from leagues.management.finding import find_league
from leagues.models import League, Via
from leagues.settings.services.leagues import create_league
from leagues.sharing.services import links
from leagues.transfer.queries.import_plan import ImportPlan, plan_for, read_for
from leagues.transfer.readers.reading import ANSWERS, MAX_FILE, ImportChoices, Question
from leagues.transfer.services.imports import import_file
from ratings.database import snapshot

SHOWN = 20


def spelling(text: str) -> tuple[str, str]:
    written, _, name = map(tidy, text.rpartition("="))
    if not (written and name):
        raise ArgumentTypeError("write it as SPELLING=NAME")
    return written, name


class Command(BaseCommand):
    help = "Import results or a roster from CSV, XLSX, XLS, ODS, PGN, TRF or JSON."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("league", help="a name or address; a new name creates a league")
        add("file", type=Path)
        add("--dry-run", action="store_true", help="show what would happen, and write nothing")
        add("--skip-bad-rows", action="store_true", help="import the rest without them")
        add("--use-ratings", action="store_true", help="start new players at the file's ratings")
        add("--player", type=spelling, action="append", default=[], metavar="SPELLING=NAME")
        add(
            "--columns",
            type=lambda text: [*map(str.strip, text.split(","))],
            default=(),
            metavar="ROLE,ROLE,...",
        )
        add("--sheet", default="", help="a workbook's sheet")
        add("--encoding", default="", help="such as utf-8 or cp1252")
        add("--year", type=int, help="the first year, for dates that have none")
        add("--date", type=dt.date.fromisoformat, help="for undated rows; today by default")
        for name, answers in ANSWERS.items():
            add(f"--{name.replace('_', '-')}", choices=answers, default="")

    def handle(self, *args: Any, **options: Any) -> None:
        options["players"] = dict(options["player"])
        choices = ImportChoices(
            **{field.name: options[field.name] for field in fields(ImportChoices)}
        )
        try:
            with options["file"].open("rb") as file:
                data = file.read(MAX_FILE + 1)
            if league := find_league(options["league"]):
                plan = self._run(league, data, choices, options["dry_run"])
            else:
                with transaction.atomic():  # a new league stays only if its import does
                    league = self._create(tidy(options["league"]))
                    plan = self._run(league, data, choices, options["dry_run"])
                    transaction.set_rollback(options["dry_run"])
        except (OSError, Refusal) as error:
            raise CommandError(error) from error
        if options["dry_run"]:
            self.stdout.write("This was a dry run: nothing was written.")
        else:
            self.stdout.write(f"Imported {counted(len(plan.entries), 'match')} into {league.name}.")
            self.stdout.write(league.get_absolute_url())

    def _create(self, name: str) -> League:
        if not 0 < len(name) <= MAX_NAME:
            raise CommandError(f"A league's name has from 1 to {MAX_NAME} characters.")
        return create_league(Actor(links.owner(), Via.COMMAND), name=name)

    def _run(
        self, league: League, data: bytes, choices: ImportChoices, dry_run: bool
    ) -> ImportPlan:
        reading = read_for(league, data, choices)
        if dry_run:
            with snapshot():
                plan = plan_for(league, reading)
        else:
            total = len(reading.entries)
            bar = partial(
                tqdm,
                desc="Rating",
                total=total,
                unit=" matches",
                file=self.stderr._out,
                disable=total < 2000,
            )
            plan = import_file(league, Actor(None, Via.COMMAND), reading, watch=bar)
        if plan.is_blocked:
            raise CommandError("\n".join(["Nothing was imported.", *_obstacles(plan)]))
        self.stdout.write("\n".join(_summary(plan)))
        if dry_run:
            self.stdout.write("\n".join(_preview(plan)))
        return plan


def _bad_rows(plan: ImportPlan) -> Iterator[str]:
    for cause, rows in list(plan.bad.items())[:SHOWN]:
        yield f"  {numbered(plan.reading.unit, rows).capitalize()}: {cause}"
    if len(plan.bad) > SHOWN:
        yield f"  and {len(plan.bad) - SHOWN:,} more causes"


def _obstacles(plan: ImportPlan) -> Iterator[str]:
    question, reading = plan.obstacle, plan.reading
    if question is None:
        yield f"{plan.bad_count:,} cannot be read:"
        yield from _bad_rows(plan)
        for winner in sorted(reading.unknown_winners)[:SHOWN]:
            yield f"Say who {winner} is with --player {shlex.quote(f'{winner}=NAME')}."
        yield "Mend the file, or leave these out with --skip-bad-rows."
        return
    yield str(question)
    if not isinstance(question, Question):
        return
    option = f"--{question.option.replace('_', '-')}"
    if question.option == "columns":
        yield from (f"  {c.title}: {', '.join(c.examples)[:60]}" for c in reading.columns)
        yield f"Give each column's role with {option}, and - to ignore one. The guess so far:"
        yield f"  {option}={','.join(column.role for column in reading.columns)}"
    else:
        yield f"Settle it with {option}{':' if question.answers else '.'}"
        yield from (
            f"  {option} {shlex.quote(key)}  ({said})" for key, said in question.answers.items()
        )


def _summary(plan: ImportPlan) -> Iterator[str]:
    reading = plan.reading
    how = filter(None, [reading.kind, reading.sheet, reading.encoding, reading.date_order])
    yield f"Read as {', '.join(how)}."
    if used := [f"{c.title} as {c.role}" for c in reading.columns if c.role != "-"]:
        yield f"Columns: {', '.join(used)}."
    yield from reading.notes
    yield (
        f"{counted(len(plan.entries), 'new match')} and {counted(len(plan.players), 'new player')}."
    )
    if plan.repeats:
        yield f"Skipped {counted(plan.repeats, 'match')} that the league already has."
    for why, rows in reading.left_out.items():
        yield f"Left out {len(rows):,} {why} ({numbered(reading.unit, rows)})."
    if plan.bad:
        yield f"Skipped {plan.bad_count:,} that cannot be read:"
        yield from _bad_rows(plan)
    if reading.offered and not reading.choices.use_ratings:
        yield "The file has ratings. With --use-ratings, new players start from them."


def _preview(plan: ImportPlan) -> Iterator[str]:
    yield from (f"  {result.date}  {sentence}" for result, sentence in plan.examples())
    if plan.players:
        yield f"New players: {'; '.join(sorted(plan.players)[:500])}"
    for name, other in list(plan.lookalikes().items())[:SHOWN]:
        yield (
            f"  {name} is close to {other}. If they are one player: --player "
            f"{shlex.quote(f'{name}={other}')}"
        )
    yield "The leaderboard would be:"
    for row in plan.table().rows[:SHOWN]:
        yield f"  {row.rank or '':>3}  {row.rating:8.2f}  {row.name}"
