"""Results that wait, the choice of trust and players' contacts move with their league."""

import io
import json

import pytest

from leagues.matches.services.reviews import confirm_unchallenged
from leagues.models import League
from leagues.players.services.roster import edit_player
from leagues.transfer.queries.import_plan import read_file_for
from leagues.transfer.readers.choices import ImportChoices
from leagues.transfer.services.imports import import_file
from tests.elo_site.server import FIXTURES
from tests.helpers import DAY, player, ratings, run
from tests.leagues.transfer.test_fourth_format import exported
from tests.own_links import add_results_in_review, answer, new_code, send, trust

SIXTH_EXPORT = FIXTURES / "league-6.json"
pytestmark = pytest.mark.usefixtures("clock")


def take(league, actor, text):
    parsed = read_file_for(league, io.BytesIO(text.encode()), ImportChoices())
    return import_file(league, actor, parsed)


def test_a_new_league_has_them_waiting_for_its_organisers(league, actor, tmp_path):
    add_results_in_review(league, player(league, "Ana").pk, player(league, "Ben").pk)
    edit_player(league, actor, player(league, "Ana").pk, contact="ana@example.org")
    new_code(league, "Ana")
    text = exported(league)
    assert player(league, "Ana").link.code_hash not in text
    (tmp_path / "league.json").write_text(text)
    run("import_matches", "Copy", tmp_path / "league.json")
    copy = League.objects.latest("id")
    reviews = list(copy.matches.oldest_first().values_list("review", flat=True))
    assert reviews == ["flagged", "", "disputed", "for_organiser", "for_organiser"]
    assert (copy.trust, player(copy, "Ana").contact) == ("opponent", "ana@example.org")
    assert ratings(copy) == ratings(league)
    for each in league, copy:
        assert "Nothing has changed." in run(
            "import_matches", each.address, tmp_path / "league.json"
        )
    assert confirm_unchallenged() == 0


def test_a_sheets_row_for_a_waiting_result_is_not_a_second_match(league, actor):
    trust(league, "opponent")
    match = send(league, "Ana", "Ana", "Ben")
    take(league, actor, f"Date,Winner,Loser\n{DAY},Ana,Ben\n{DAY},Cat,Dev\n")
    answer(league, "Ben", match, "confirm")
    assert ratings(league) == {"Ana": 1516, "Ben": 1484, "Cat": 1516, "Dev": 1484}


def test_a_row_that_corrects_a_waiting_result_accepts_it(league, actor):
    trust(league, "organiser")
    send(league, "Ana", "Ana", "Ben")
    take(league, actor, f"Date,Winner,Loser,Score\n{DAY},Ana,Ben,11-7\n{DAY},Cat,Dev,11-2\n")
    assert (league.matches.count(), league.matches.for_organisers().count()) == (2, 0)
    assert ratings(league)["Ana"] == 1516


def test_an_import_never_makes_a_league_more_trusting(league, actor):
    trust(league, "organiser")
    assert not take(league, actor, SIXTH_EXPORT.read_text()).is_blocked
    league.refresh_from_db()
    assert league.trust == "organiser"


@pytest.mark.parametrize(
    ("values", "said"),
    [
        ({"review": "disputed", "void": False}, "waits must be void"),
        ({"review": "flagged", "void": True}, "cannot be void"),
        ({"review": "maybe"}, "review"),
    ],
)
def test_a_match_whose_review_makes_no_sense_is_refused(league, actor, values, said):
    stored = json.loads(SIXTH_EXPORT.read_text())
    stored["matches"][0] |= values
    plan = take(league, actor, json.dumps(stored))
    assert said in " ".join(plan.bad_rows)
    assert not league.matches.exists()
