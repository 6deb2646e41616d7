"""Tags, public names and established ratings from a list of players."""

import pytest

from leagues.players.services.identity import anonymise_player
from leagues.players.services.roster import add_players, edit_player
from leagues.settings.services.leagues import change_settings
from leagues.transfer.queries.import_plan import plan_for
from leagues.transfer.queries.import_preview import projected_outcome
from tests.helpers import play, player, ratings
from tests.leagues.transfer.test_importing_again import parsed_for
from tests.leagues.transfer.test_into_a_league import import_buttons, undo_import
from tests.leagues.transfer.test_layouts import read
from tests.leagues.transfer.test_preview import preview_of, roles_shown

ROSTER = "Name,Class,Public name\nAna Silva,5b,Ace\nBen Okoro,6A,Blitz\nCat Young,5B,Comet\n"


def labels(league):
    labelled = league.players.exclude(tags="", public_name="")
    return {each.name: (each.tags, each.public_name) for each in labelled}


@pytest.mark.parametrize(
    ("text", "tags", "public_name"),
    [
        ('Name,Tags // Ana,"Juniors; Girls, juniors" // Ben,', "Juniors, Girls", None),
        ("Name,Rating,Team // Ana,1600,Sales // Ben,1500,Sales", "Sales", None),
        ("Name,Class,Age group // Ana,5B,U12 // Ben,5B,U10", "5B, U12", None),
        ("Name,Class,Group // Ana,5,A // Ben,6,B", "Class 5, Group A", None),
        ("Name,Team/Department // Ana,Sales // Ben,Legal", "Sales", None),
        ("Pupil,Class // Ana,5B // Ben,5B", "5B", None),
        ("Name;Klasse // Ana;5b // Ben;6a", "5b", None),
        ("Public name,Name // Ace,Ana // ,Ben", None, "Ace"),
        ("First name,Display name // Ana,Ace // Ben,Blitz", None, "Ace"),
        ("Display name,Rating // Ana,1600 // Ben,1500", None, None),
        ("Team,Rating // Ana,1600 // Ben,1500", None, None),
        ("Name,Rating,Team captain // Ana,1600,Cat // Ben,1500,Dev", None, None),
    ],
)
def test_a_column_gives_tags_or_public_names_only_under_a_plain_title(text, tags, public_name):
    parsed = read(text)
    assert (parsed.error, parsed.bad_rows, list(parsed.roster)) == (None, {}, ["Ana", "Ben"])
    ana = parsed.roster["Ana"]
    assert (ana.get("tags"), ana.get("public_name")) == (tags, public_name)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Cat," + "x" * 41 + ",", "A tag has at most 40 characters."),
        ("Cat,," + "x" * 101, "A public name has at most 100 characters."),
        ("Cat,5B,ace", "Another player has that public name, or is called so."),
        ("Cat,5B,Ben", "Another player has that public name, or is called so."),
        ("Cat,5B,Dev", "Another player has that public name, or is called so."),
        ("Cat,5B,Dash", "Another player has that public name, or is called so."),
    ],
)
def test_a_tag_or_public_name_that_the_form_would_refuse_is_a_bad_row(row, cause, league, actor):
    edit_player(league, actor, player(league, "Dev").pk, public_name="Dash")
    rows = ["Ana,5B,Ace", "Ben,6A,Ben", "Dev,6A,Dash", row]
    assert parsed_for(league, rows, "Name,Tags,Public name").bad_rows == {cause: [5]}


def test_new_and_old_players_get_their_labels_and_undoing_takes_them_back(league, actor, olga):
    members = [
        {"name": "Ana Silva", "tags": "Juniors"},
        {"name": "Ben Okoro", "tags": "5B", "public_name": "Bolt"},
    ]
    add_players(league, actor, members)
    at_first = labels(league)
    preview = preview_of(ROSTER, league, olga)
    assert roles_shown(preview) == ["Player", "Tags", "Public name"]
    assert "Cat Young no rating · public name Comet · tagged 5B" in preview.text
    assert "New tags for 2 players already here." in preview.text
    assert "Public names for 1 player already here." in preview.text
    assert (
        "The file has another public name for 1 player. The league’s own is kept." in preview.text
    )
    assert (
        "Added tags to 2 players. Added 1 public name." in preview.press("Import the players").text
    )
    assert labels(league) == {
        "Ana Silva": ("5B, Juniors", "Ace"),
        "Ben Okoro": ("5B, 6A", "Bolt"),
        "Cat Young": ("5B", "Comet"),
    }
    assert import_buttons(preview_of(ROSTER, league, olga)) == []

    undo_import(league, olga)
    assert labels(league) == at_first
    events = str(list(league.audit.values_list("before", "after")))
    assert [word for word in ("Ana", "Cat", "Ace", "Blitz", "Comet") if word in events] == []


def test_undoing_spares_what_was_changed_since(league, actor, olga):
    add_players(league, actor, [{"name": name} for name in ("Ana Silva", "Ben Okoro", "Cat Young")])
    preview_of(ROSTER, league, olga).press("Import the details")
    edit_player(
        league, actor, player(league, "Ana Silva").pk, public_name="Arrow", tags="5b, Girls"
    )
    undo_import(league, olga)
    assert labels(league) == {"Ana Silva": ("Girls", "Arrow")}


def test_an_anonymised_player_is_given_no_label(league, actor, olga):
    play(league, "Ana", "Ben")
    anonymise_player(league, actor, player(league, "Ana").pk)
    preview = preview_of("Name,Class,Public name\nFormer player 1,5B,Ace\n", league, olga)
    assert "There is nothing to import." in preview.text


def test_a_member_with_a_rating_is_no_newcomer_under_fide(league, actor, olga):
    change_settings(league, actor, system="fide")
    league.refresh_from_db()
    play(league, "Ana", "Ben")
    at_first = ratings(league)
    add_players(league, actor, [{"name": "Eli", "earlier_games": 5}])
    rows = ["Ana,1500", "Fay,1700", "Dev,", "Eli,1600"]
    previewed = projected_outcome(plan_for(league, parsed_for(league, rows, "Name,Rating")))
    preview_of("\n".join(["Name,Rating", *rows]), league, olga).press("Import the players")
    earlier_games = dict(league.players.values_list("name", "earlier_games"))
    assert earlier_games == {"Ana": 30, "Ben": 0, "Cat": 0, "Dev": 0, "Eli": 5, "Fay": 30}
    assert ratings(league) == {row.name: row.rating for row in previewed.table.rows} != at_first

    undo_import(league, olga)
    assert (player(league, "Ana").earlier_games, player(league, "Eli").earlier_games) == (0, 5)
    assert ratings(league) == at_first


@pytest.mark.parametrize(
    ("heading", "cell", "tags"),
    [
        ("Form", "5B", "5B"),
        ("Year", "7", "Year 7"),
        ("Reg Group", "Oak", "Oak"),
        ("Form", "WLW", ""),
    ],
)
def test_a_schools_headings_give_tags(league, olga, heading, cell, tags):
    file = f"Name,{heading}\nEli Fox,{cell}\nFay Gold,{cell}\n".encode()
    preview_of(file, league, olga).press("Import the players")
    assert player(league, "Eli Fox").tags == tags


def test_a_name_with_the_surname_first_is_the_leagues_own_player(league, actor, olga):
    add_players(league, actor, [{"name": "Anna van Berg"}, {"name": "Ivanov, Boris"}])
    file = b'[White "van Berg, Anna"]\n[Black "Boris Ivanov"]\n[Result "1-0"]\n\n1-0\n'
    preview_of(file, league, olga).press("Import 1 match")
    assert ratings(league) == {"Anna van Berg": 1516, "Ivanov, Boris": 1484}
