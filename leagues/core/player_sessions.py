"""Which player a device is signed in as. It keeps the hash of a link for each league."""

from django.http import HttpRequest

from leagues.core.roster import kept_player
from leagues.models import League, PlayerLink

SESSION_KEY = "player links"


def sign_in_player(request: HttpRequest, link: PlayerLink) -> None:
    request.session.cycle_key()
    hashes = _hashes(request) | {str(link.player.league_id): link.code_hash}
    request.session[SESSION_KEY] = hashes


def sign_out_player(request: HttpRequest, league: League) -> None:
    hashes = _hashes(request)
    hashes.pop(str(league.pk), None)
    request.session[SESSION_KEY] = hashes


def player_signed_in(request: HttpRequest, league: League) -> int | None:
    """Checked on every request, so that revoking a link also shuts out the phones that used it."""
    code_hash = _hashes(request).get(str(league.pk))
    if not code_hash:
        return None
    holder = league.players.filter(link__code_hash=code_hash).first()
    if holder is None:
        return None
    player = kept_player(holder)  # a duplicate's link is that of whoever was kept
    return None if player.archived else player.pk


def leagues_signed_in_to(request: HttpRequest) -> list[League]:
    leagues = League.objects.filter(pk__in=list(_hashes(request))).order_by("name")
    return [league for league in leagues if player_signed_in(request, league)]


def _hashes(request: HttpRequest) -> dict[str, str]:
    return dict(request.session.get(SESSION_KEY, {}))
