"""What the form says of the result that it has just saved."""

from django.db import connection

from leagues.core.change import COMMAND
from leagues.players.services.roster import edit_player
from leagues.settings.services.leagues import change_settings
from tests.helpers import entry, player
from tests.own_links import phone_of, trust


def test_a_shortened_name_is_not_given_a_second_full_stop(league, actor):
    edit_player(league, actor, player(league, "Ben").pk, public_name="Ben O.")
    trust(league, "opponent")
    form = phone_of(league, "Ana").browser.open(league.url("log"))
    saved = form.press("Save", entry("Ana", "Ben O."))
    assert "Ana beat Ben O. It waits for an opponent." in saved.text


def test_it_gives_the_ratings_of_a_system_that_was_chosen_while_it_waited(league, olga):
    form = olga.open(league.url("log")).form("Save and add another")
    form.fill(entry())
    pending = [lambda: change_settings(league, COMMAND, system="openskill")]

    def switch_before_the_change_opens(execute, sql, *details):
        if sql.startswith("SAVEPOINT") and pending:
            pending.pop()()
        return execute(sql, *details)

    with connection.execute_wrapper(switch_before_the_change_opens):
        reply = olga.client.post(form.action, dict(form.data()), headers={"HX-Request": "true"})
    assert "+3.44" in reply.text
