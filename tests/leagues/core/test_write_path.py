import threading

import pytest
from django.db import connection

from leagues.core.change import changing
from leagues.core.errors import Refusal
from leagues.matches.services.corrections import set_void
from leagues.matches.services.entries import log_match
from leagues.matches.services.states import mark_void
from leagues.models import Match, Participant, Player
from leagues.models.guard import OutsideChange
from leagues.players.services.roster import add_players
from leagues.settings.services.leagues import create_league
from ratings.models import History
from tests.helpers import play, player, ratings, result


@pytest.mark.parametrize(
    "write",
    [
        lambda match: match.save(),
        lambda match: match.delete(),
        lambda match: Match.objects.update(void=True),
        lambda match: match.participants.update(place=1),
        lambda match: Participant.objects.all().delete(),
        lambda match: Match.objects.bulk_create([match]),
        lambda match: Player.objects.update(starting_rating=1),
    ],
)
def test_writing_outside_a_change_raises(league, write):
    match = play(league, "Ana", "Ben")
    with pytest.raises(OutsideChange):
        write(match)


def test_a_failed_change_leaves_nothing_behind(league, actor):
    match = play(league, "Ana", "Ben")
    entries = league.audit.count()

    def void_and_fail():
        with changing(league, actor) as change:
            mark_void(change, match, True)
            raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        void_and_fail()
    assert ratings(league) == {"Ana": 1516, "Ben": 1484}
    assert league.audit.count() == entries


def test_logging_the_latest_match_leaves_earlier_history_untouched(league):
    play(league, "Ana", "Ben")
    History.objects.update(chance=0.123)
    play(league, "Ana", "Cat")
    assert History.objects.filter(chance=0.123).count() == 2


def test_a_player_of_another_league_is_refused(league, actor):
    other = create_league(actor, name="Other")
    [stranger] = add_players(other, actor, [{"name": "Zed"}])
    ids = {"Ana": player(league, "Ana").pk, "Zed": stranger.pk}
    with pytest.raises(Refusal, match="merged or removed"):
        log_match(league, actor, result("Ana", "Zed").with_players(ids.get))


def test_the_audit_trail_holds_ids_and_no_names(league):
    play(league, "Ana", "Newcomer")
    trail = str(list(league.audit.values()))
    assert str([player(league, "Newcomer").pk]) in trail
    assert "Newcomer" not in trail
    assert "Ana" not in trail


@pytest.mark.django_db(transaction=True)
def test_writers_at_once_lose_nothing_and_double_nothing(league, actor):
    def scorekeeper(number):
        for game in range(6):
            own = result("Ana", "Ben", on=-game * number)
            log_match(league, actor, own, f"{number}-{game}")
            log_match(league, actor, result("Cat", "Dev"), f"shared-{game}")
        connection.close()

    threads = [threading.Thread(target=scorekeeper, args=[number]) for number in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert league.matches.count() == 4 * 6 + 6
    assert sum(ratings(league, digits=9).values()) == pytest.approx(4 * 1500)


@pytest.mark.django_db(transaction=True)
def test_a_page_reads_one_snapshot_while_a_correction_commits(league, actor, client):
    match = play(league, "Ana", "Ben")
    interrupted = []

    def void_the_match():
        set_void(league, actor, [match.pk], True)
        connection.close()

    def after_the_standings_are_read(execute, sql, *rest):
        found = execute(sql, *rest)
        if "ratings_standing" in sql and not interrupted:
            interrupted.append(threading.Thread(target=void_the_match))
            interrupted[0].start()
            interrupted[0].join()
        return found

    with connection.execute_wrapper(after_the_standings_are_read):
        page = client.get(league.get_absolute_url())
    assert [row.rating for row in page.context["page"]] == [1516, 1484]
    assert [line.match for line in page.context["news"].results] == [match]
    assert ratings(league) == {}
