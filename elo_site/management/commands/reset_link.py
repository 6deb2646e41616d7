from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import User
from django.core.management import BaseCommand, CommandError

from leagues.core.addresses import site_url
from leagues.sharing.services import links


class Command(BaseCommand):
    help = "Print a one-time link with which a user can set a new password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        user = User.objects.filter(username=username).first()
        if user is None:
            names = ", ".join(User.objects.values_list("username", flat=True)) or "none yet"
            raise CommandError(f"There is no user called {username}. The users are: {names}.")
        path = links.issue(links.Kind.RESET, user=user)
        self.stdout.write(site_url() + path)
