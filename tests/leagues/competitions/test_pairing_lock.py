"""Pairing a Swiss can take seconds, in which others must be able to write."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from leagues.competitions.services.entrants import set_withdrawn
from leagues.competitions.services.rounds import pair_round
from leagues.competitions.services.setting_up import delete_competition
from leagues.core.change import COMMAND
from leagues.core.errors import Refusal
from leagues.models import Fixture
from tests.helpers import play
from tests.leagues.competitions.running import Running

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def swiss():
    """With its first round played."""
    swiss = Running("swiss", 8, rounds=3)
    swiss.pair()
    swiss.favourites_win()
    return swiss


@pytest.fixture
def pair_while(swiss, monkeypatch):
    """Pairs the second round. As gacrux sets to work, another connection makes a change."""
    from gacrux.pairingdutch import pairing_dutch

    compute_pairing = pairing_dutch.compute_pairing

    def pair_while(change):
        def on_its_own_connection():
            try:
                change()
            finally:
                connection.close()

        def interrupted(*arguments):
            monkeypatch.setattr(pairing_dutch, "compute_pairing", compute_pairing)
            assert not connection.in_atomic_block
            with ThreadPoolExecutor() as pool:
                pool.submit(on_its_own_connection).result()
            return compute_pairing(*arguments)

        monkeypatch.setattr(pairing_dutch, "compute_pairing", interrupted)
        pair_round(swiss.competition, COMMAND, 2)

    return pair_while


def second_round():
    return Fixture.objects.filter(round=2)


def test_a_match_can_be_logged_while_a_round_is_paired(swiss, pair_while):
    pair_while(lambda: play(swiss.league, "Ana", "Ben"))
    assert swiss.league.matches.count() == 5
    assert second_round().count() == 4


def test_pairing_is_refused_if_a_result_changed_meanwhile(swiss, pair_while):
    fixture = swiss.progress.fixtures[1]
    upset = swiss.result(fixture.loser, fixture.winner)
    with pytest.raises(Refusal, match="Something changed"):
        pair_while(lambda: swiss.correct(swiss.state.rows[1].match_id, upset))
    assert not second_round().exists()
    assert len(swiss.pair()) == 4


def test_pairing_is_refused_if_someone_withdrew_meanwhile(swiss, pair_while):
    with pytest.raises(Refusal, match="Something changed"):
        pair_while(lambda: swiss.do(set_withdrawn, 3, True))
    assert not second_round().exists()


def test_two_organisers_pair_a_round_once(swiss, pair_while):
    with pytest.raises(Refusal, match="not the next one"):
        pair_while(swiss.pair)
    assert second_round().count() == 4


def test_a_deleted_competition_cannot_be_paired(swiss):
    delete_competition(swiss.competition, COMMAND)
    with pytest.raises(Refusal, match="has been deleted"):
        pair_round(swiss.competition, COMMAND, 2)
