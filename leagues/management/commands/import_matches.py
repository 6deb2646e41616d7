import datetime as dt
from argparse import ArgumentParser, ArgumentTypeError
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

from django.core.management import BaseCommand, CommandError
from django.db import transaction
from tqdm import tqdm

from leagues.core.change import COMMAND
from leagues.core.errors import Refusal
from leagues.core.names import tidy
from leagues.management.finding import find_league
from leagues.models import League
from leagues.transfer.console.imports import (
    blocked_lines,
    closing_lines,
    dry_run_lines,
    option_for,
    summary_lines,
)
from leagues.transfer.queries.import_plan import ImportPlan, plan_for, read_file_for
from leagues.transfer.readers.choices import ANSWERS, ImportChoices
from leagues.transfer.readers.parse_result import ParseResult
from leagues.transfer.services.imports import create_league_for_import, import_file
from ratings.database import snapshot

FEWEST_FOR_A_PROGRESS_BAR = 2000


def spelling_and_name(text: str) -> tuple[str, str]:
    spelling, _, name = text.rpartition("=")
    if not tidy(spelling) or not tidy(name):
        raise ArgumentTypeError("write it as SPELLING=NAME")
    return tidy(spelling), tidy(name)


def match_and_answer(text: str) -> tuple[int, str]:
    number, _, answer = text.partition("=")
    if answer not in ANSWERS["changed"]:
        raise ArgumentTypeError("write it as NUMBER=correct, NUMBER=keep or NUMBER=add")
    return int(number), answer


def column_roles(text: str) -> list[str]:
    return [role.strip() for role in text.split(",")]


class Command(BaseCommand):
    help = "Import results or a roster from CSV, XLSX, XLS, ODS, PGN, TRF or JSON."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("league", help="a name or address; a new name creates a league")
        add("file", type=Path)
        add("--dry-run", action="store_true", help="show what would happen, and write nothing")
        add("--skip-bad-rows", action="store_true", help="import the rest without them")
        add(
            "--use-ratings",
            action="store_true",
            help="start players who have none at the file's ratings",
        )
        add("--void-missing", action="store_true", help="void matches whose rows have gone")
        add(
            "--void-match",
            dest="void_matches",
            type=int,
            action="append",
            default=[],
            metavar="NUMBER",
            help="as --void-missing, for one match",
        )
        add("--reorder", action="store_true", help="put each day's matches in the file's order")
        add(
            "--only-matches",
            action="store_true",
            help="of a league.json, leave out its settings, boards, seasons and competitions",
        )
        add(
            "--changed-match",
            type=match_and_answer,
            action="append",
            default=[],
            metavar="NUMBER=ANSWER",
            help="as --changed, for one match",
        )
        add(
            "--player", type=spelling_and_name, action="append", default=[], metavar="SPELLING=NAME"
        )
        add("--columns", type=column_roles, default=(), metavar="ROLE,ROLE,...")
        add("--sheet", default="", help="a workbook's sheet")
        add("--encoding", default="", help="such as utf-8 or cp1252")
        add("--year", type=int, help="the first year, for dates that have none")
        add("--date", type=dt.date.fromisoformat, help="for undated rows; today by default")
        add(
            "--keep-row",
            dest="keep_rows",
            type=int,
            action="append",
            default=[],
            metavar="NUMBER",
            help="read a row that would be left out",
        )
        for name, answers in ANSWERS.items():
            add(option_for(name), choices=answers, default="")

    def handle(self, *args: Any, league: str, file: Path, dry_run: bool, **options: Any) -> None:
        options["players"] = dict(options["player"])
        options["doubtful"] = ""
        options["changed_matches"] = dict(options["changed_match"])
        chosen = {field.name: options[field.name] for field in fields(ImportChoices)}
        try:
            with file.open("rb") as opened:
                plan = self._run_by_name(league, opened, ImportChoices(**chosen), dry_run)
        except (OSError, Refusal) as error:
            raise CommandError(error) from error
        if dry_run:
            self.stdout.write("This was a dry run: nothing was written.")
        else:
            self.stdout.write("\n".join(closing_lines(plan)))

    def _run_by_name(
        self, name: str, file: BinaryIO, choices: ImportChoices, dry_run: bool
    ) -> ImportPlan:
        league = find_league(name)
        if league:
            return self._run(league, file, choices, dry_run)
        with transaction.atomic():  # a new league stays only if its import does
            plan = self._run(create_league_for_import(name), file, choices, dry_run)
            transaction.set_rollback(dry_run)
        return plan

    def _run(
        self, league: League, file: BinaryIO, choices: ImportChoices, dry_run: bool
    ) -> ImportPlan:
        parsed = read_file_for(league, file, choices)
        if dry_run:
            with snapshot():
                plan = plan_for(league, parsed)
        else:
            plan = self._import_with_progress(league, parsed, Path(file.name).name)
        if plan.is_blocked:
            raise CommandError("\n".join(blocked_lines(plan)))
        self.stdout.write("\n".join(summary_lines(plan)))
        if dry_run:
            self.stdout.write("\n".join(dry_run_lines(plan)))
        return plan

    def _import_with_progress(
        self, league: League, parsed: ParseResult, file_name: str
    ) -> ImportPlan:
        storable_name = tidy(file_name.encode(errors="replace").decode())
        total = len(parsed.matches)
        progress_bar = partial(
            tqdm,
            desc="Rating",
            total=total,
            unit=" matches",
            file=self.stderr._out,
            disable=total < FEWEST_FOR_A_PROGRESS_BAR,
        )
        return import_file(league, COMMAND, parsed, watch=progress_bar, file_name=storable_name)
