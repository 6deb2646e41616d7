from django.core.management import CommandError

from leagues.core.names import name_key
from leagues.models import League


def find_league(wanted: str) -> League | None:
    """By address, which may be a whole URL, or else by name."""
    address = wanted.partition("/l/")[2].split("/")[0] or wanted
    leagues = list(League.objects.all())
    found = [league for league in leagues if address in (league.secret, league.slug)] or [
        league for league in leagues if name_key(league.name) == name_key(wanted)
    ]
    if len(found) > 1:
        addresses = ", ".join(league.address for league in found)
        raise CommandError(f"Several leagues are called {wanted}. Give an address: {addresses}.")
    if not found and "/l/" in wanted:
        raise CommandError("No league has that address.")
    return found[0] if found else None


def existing_league(wanted: str) -> League:
    if league := find_league(wanted):
        return league
    names = ", ".join(League.objects.values_list("name", flat=True)) or "none yet"
    raise CommandError(f"There is no league called {wanted}. The leagues are: {names}.")
