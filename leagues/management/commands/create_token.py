from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from leagues.api.services import create_token
from leagues.core.change import COMMAND
from leagues.core.errors import Refusal
from leagues.management.finding import existing_league
from leagues.models import Token


class Command(BaseCommand):
    help = "Create a token for a league's API, and print it as the last line."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("league", help="its name or address")
        parser.add_argument("--scope", choices=Token.Scope.values, default=Token.Scope.READ.value)
        parser.add_argument("--name", help="what the audit trail calls it")

    def handle(self, *args: Any, scope: str, name: str | None, **options: Any) -> None:
        league = existing_league(options["league"])
        name = name or f"Token {league.tokens.count() + 1}"
        try:
            token, code = create_token(league, COMMAND, name, scope)
        except Refusal as refusal:
            raise CommandError(refusal) from refusal
        self.stdout.write(f"“{token.name}” can {scope} {league.name}. It is not shown again:")
        self.stdout.write(code)
