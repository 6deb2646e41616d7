"""Players with links of their own, on their phones or straight at the services."""

from django.urls import reverse

from leagues.core.change import COMMAND, Actor
from leagues.core.results import Result, Side
from leagues.core.trust import Trust
from leagues.matches.queries.reviews import Answer
from leagues.matches.services.entries import log_match
from leagues.matches.services.reviews import Objection, answer_result, set_trust
from leagues.models import Via
from leagues.personal.services import issue_links
from tests.browsing import Browser
from tests.helpers import player, result


def new_code(league, name):
    [code] = issue_links(league, COMMAND, [player(league, name).pk]).values()
    return code


def open_link(link, browser=None):
    """As the page's script does, it hands the page its own link."""
    page = (browser or Browser()).open(reverse("player_sign_in"))
    return page.press("Open my page", {"Your link": link})


def phone_of(league, name):
    """My page, on a phone that has just opened their link."""
    return open_link(new_code(league, name))


def as_player(player_id, device_id=None):
    return Actor(None, Via.PLAYER, device_id or f"{player_id:04x}", player_id)


def trust(league, setting):
    set_trust(league, COMMAND, Trust(setting))
    league.refresh_from_db()


def send(league, sender, *sides, **details):
    ids = dict(league.players.values_list("name", "id"))
    sent = result(*sides, **details).with_players(ids.get)
    return log_match(league, as_player(ids[sender]), sent, is_rematch=True)


def answer(league, name, match, answer, reason=""):
    match.refresh_from_db()
    actor = as_player(player(league, name).pk)
    return answer_result(league, actor, match.pk, match.version, Answer(answer), Objection(reason))


def add_results_in_review(league, one, other, reason="It was 3–2 to me"):
    """Between two players, given by id: one flagged, one disputed, and one from each that waits."""

    def sent_by(sender, opponent):
        sides = (Side((sender,), 1), Side((opponent,), 2))
        return log_match(league, as_player(sender), Result(league.today(), sides), is_rematch=True)

    for setting, objection in (Trust.AT_ONCE, Answer.FLAG), (Trust.OPPONENT, Answer.DISPUTE):
        trust(league, setting)
        match = sent_by(one, other)
        answer_result(league, as_player(other), match.pk, 1, objection, Objection(reason))
        if setting == Trust.AT_ONCE:
            sent_by(one, other)
    sent_by(one, other)
    sent_by(other, one)
    league.refresh_from_db()
