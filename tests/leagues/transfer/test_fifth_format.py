"""Box leagues, mixers and evenings move with their league, in league.json."""

import json

import pytest

from leagues.models import League
from tests.elo_site.server import FIXTURES
from tests.helpers import run
from tests.leagues.transfer.competitions import as_shown, hold_boxes_and_mixers
from tests.leagues.transfer.test_fourth_format import exported
from tests.leagues.transfer.test_layouts import read

FIFTH_EXPORT = FIXTURES / "league-5.json"
FIRST_CYCLE, SECOND_CYCLE, DRAFT, AMERICANO, EVENING = range(5)


def test_a_new_league_gets_the_same_boxes_tables_and_evenings(league, tmp_path):
    hold_boxes_and_mixers(league)
    text = exported(league)
    (tmp_path / "league.json").write_text(text)
    run("import_matches", "Copy", tmp_path / "league.json")
    copy = League.objects.latest("id")
    assert as_shown(copy) == as_shown(league)
    assert json.loads(exported(copy))["competitions"] == json.loads(text)["competitions"]
    assert "Nothing has changed." in run("import_matches", "Copy", tmp_path / "league.json")
    run("verify_ratings")


@pytest.mark.parametrize(
    ("path", "value", "said"),
    [
        ((SECOND_CYCLE, "previous"), 3, "The cycle before it is missing"),
        ((DRAFT, "previous"), 1, "has another after it"),
        ((AMERICANO, "previous"), 2, "Its format has no boxes"),
        ((FIRST_CYCLE, "entrants", 0, "box"), None, "Entrant 1 is in no box"),
        ((FIRST_CYCLE, "entrants", 0, "box"), 2, "not those of its boxes"),
        ((FIRST_CYCLE, "entrants", 0, "absence"), "ill", "damaged at entrants[0].absence"),
        ((FIRST_CYCLE, "settings", "score_points"), [[1, 3, 5, 2]], "not a winner’s score"),
        ((FIRST_CYCLE, "fixtures", 0, "partners"), [5, 6], "sides that its format cannot have"),
        ((AMERICANO, "fixtures", 0, "partners"), [1], "sides that its format cannot have"),
        ((AMERICANO, "fixtures", 0, "partners"), [1, 9], "entrant 9, who does not exist"),
        ((AMERICANO, "fixtures", 0, "partners"), [1, 1], "same entrant on both sides"),
        ((AMERICANO, "settings", "match_points"), 0, "played to between 2 and 100"),
        ((EVENING, "started_on"), None, "An evening cannot be a draft"),
        ((EVENING, "fixtures", 0, "sources", 0), ["entrant", 0, 0], "its format cannot have"),
    ],
)
def test_a_damaged_competition_refuses_the_file(path, value, said):
    stored = json.loads(FIFTH_EXPORT.read_text())
    *steps, last = ["competitions", *path]
    part = stored
    for step in steps:
        part = part[step]
    part[last] = value
    assert said in str(read(json.dumps(stored)).error)
