"""Find the league that a command was given."""

from django.core.management import CommandError

from leagues.core.names import name_key
from leagues.models import League

BEFORE_ADDRESS = "/l/"  # in the URL of any of a league's pages


def find_league(wanted: str) -> League | None:
    """By address, which may be a whole URL, or else by name."""
    candidates = _with_address(_address_in(wanted)) or _with_name(wanted)
    if len(candidates) > 1:
        addresses = ", ".join(league.address for league in candidates)
        raise CommandError(f"Several leagues are called {wanted}. Give an address: {addresses}.")
    if candidates:
        return candidates[0]
    if BEFORE_ADDRESS in wanted:
        raise CommandError("No league has that address.")
    return None


def existing_league(wanted: str) -> League:
    league = find_league(wanted)
    if league is None:
        names = ", ".join(League.objects.values_list("name", flat=True)) or "none yet"
        raise CommandError(f"There is no league called {wanted}. The leagues are: {names}.")
    return league


def _address_in(text: str) -> str:
    _, _, rest_of_url = text.partition(BEFORE_ADDRESS)
    address, _, _ = rest_of_url.partition("/")
    return address or text


def _with_address(address: str) -> list[League]:
    return [league for league in League.objects.all() if address in (league.secret, league.slug)]


def _with_name(name: str) -> list[League]:
    return [league for league in League.objects.all() if name_key(league.name) == name_key(name)]
