"""A lifelike table-tennis club to look around in."""

from django.db import transaction

from leagues.core.change import Actor, changing
from leagues.core.events import Event
from leagues.matches.services.writing import append_matches
from leagues.models import League
from leagues.players.services.roster import create_players
from leagues.settings.services.demo_club import MEMBERS, club_nights
from leagues.settings.services.demo_competitions import hold_competitions
from leagues.settings.services.leagues import create_league

FEWEST_MATCHES = 10  # more than the latest to join has played, to show a player waiting for a rank

ABOUT = """We play on Tuesdays from seven, in the hall by the river. Bats can be borrowed.

A match is the best of three games to 11, and the winner logs it. Ten matches earn you a rank."""


@transaction.atomic
def create_demo(actor: Actor, time_zone: str = "UTC") -> League:
    league = create_league(
        actor,
        name="Riverside Table Tennis",
        sport="table_tennis",
        fewest_matches=FEWEST_MATCHES,
        time_zone=time_zone,
        is_demo=True,
        colour="#0b7a5c",
        about=ABOUT,
    )
    with changing(league, actor) as change:
        details = [{"name": name, "tags": member.tags} for name, member in MEMBERS.items()]
        players = create_players(change, details)
        ids = {player.name: player.pk for player in players}
        results = [result.with_players(ids.__getitem__) for result in club_nights(league.today())]
        append_matches(change, results)
        change.emit(Event.DEMO_FILLED, after={"matches": len(results)})
    hold_competitions(league, actor)
    return league
