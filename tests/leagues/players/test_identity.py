import pytest
from django.apps import apps

from leagues.matches.services.corrections import correct_match
from leagues.players.name_eraser import NameEraser
from leagues.players.services.identity import merge_players
from leagues.players.services.roster import edit_player
from tests.helpers import entry, play, player, ratings, result, standings


def merge_by_name(league, actor, duplicate, kept):
    merge_players(league, actor, player(league, duplicate).pk, player(league, kept).pk)


def test_a_merge_is_suggested_previewed_made_and_undone(league, olga):
    play(league, "Ana", "Ben")
    play(league, "Anna", "Cat")
    play(league, "Benn", "Ben")
    before = ratings(league)
    suggested = olga.open(league.url("roster")).follow("Merge duplicates")
    assert suggested.texts("main .list li") == ["Ana and Anna Preview"]
    preview = suggested.follow("Ana and Anna").follow("Keep Ana instead.")
    assert "Ana 1516 → 1531" in preview.text
    preview.press("Merge them")
    assert (ratings(league)["Ana"], "Anna" in ratings(league)) == (1531.2637, False)
    undoing = olga.open(league.url("undo", league.audit.latest("id").pk))
    undoing.press("Undo it")
    assert ratings(league) == before
    assert "undone already" in undoing.press("Undo it").text


def test_a_form_opened_before_a_merge_cannot_save_over_it(league, olga, actor):
    page = olga.open(league.url("correct", play(league, "Anna", "Ben").pk))
    merge_by_name(league, actor, "Anna", "Ana")
    saving = page.press("Preview the change", {"winner": "1"}).press("Save the correction")
    assert "Someone else changed this match" in saving.text
    assert ratings(league) == {"Ana": 1516, "Ben": 1484}


def test_a_merged_name_leads_to_the_kept_player(league, olga, actor):
    merge_by_name(league, actor, "Cat", "Dev")
    merge_by_name(league, actor, "Dev", "Ana")
    assert olga.open(league.url("log")).press("Save", entry("Cat", "Ben")).heading == "Ana beat Ben"


def test_two_who_met_cannot_be_merged(league, olga):
    preview = olga.open(league.url("merge")).press(
        "Preview the merge", {"Move the matches of": "Ana", "To": "Ben"}
    )
    play(league, "Ana", "Ben", scores=[11, 7])
    assert "Ana beat Ben 11–7 on 2025-03-10" in preview.press("Merge them").text
    assert len(ratings(league)) == 2


def test_a_rename_records_before_and_after(league, olga):
    page = olga.open(league.url("edit_player", player(league, "Ben").pk))
    page.reload().press("Save", {"Name": "Benno"})
    page.reload().press("Save", {"Name": "Ben Okoro"})
    history = page.follow("History").text
    assert "Before: name: Ben After: name: Benno" in history
    assert "Before: name: Benno After: name: Ben Okoro" in history


def test_anonymising_leaves_no_name_in_any_table(league, olga, owner, actor):
    noted = play(league, "Zebedee One", "Ben", note="zebedee was late")
    correct_match(
        league, actor, noted.pk, 1, result("Zebedee One", "Ben", note="Zebedee One, hurt")
    )
    correction = league.audit.latest("id")
    play(league, "Zebedee Two", "Cat")
    play(league, "Ana", "Dev", note="Umpired by ZEBEDEE TWO")
    pk = player(league, "Zebedee One").pk
    merge_by_name(league, actor, "Zebedee Two", "Zebedee One")
    owner.open(f"/admin/leagues/player/{pk}/change/").press("Save", {"Name": "Zebedee Three"})

    asked = olga.open(league.url("edit_player", pk)).follow("Anonymise")
    assert "Umpired by ZEBEDEE TWO Umpired by Former player 1" in asked.text
    asked.press("Anonymise for good")
    everything = [list(model.objects.values()) for model in apps.get_models()]
    assert "zebedee" not in str(everything).lower()
    assert ratings(league)["Former player 1"] == 1531.2637

    olga.open(league.url("undo", correction.pk)).press("Undo it")
    assert "Former player 1 was late" in olga.open(league.url("match", noted.pk)).text


def test_an_open_form_cannot_write_an_erased_name_back(league, olga):
    page = olga.open(league.url("correct", play(league, "Ana", "Ben", note="Cat umpired").pk))
    preview = page.press("Preview the change", {"winner": "1"})
    olga.open(league.url("anonymise", player(league, "Cat").pk)).press("Anonymise for good")
    preview.press("Save the correction")
    assert league.matches.get().note == "Former player 1 umpired"


@pytest.mark.parametrize(
    ("name", "note", "is_their_match", "expected"),
    [
        ("Zoë Weiß", "zoe WEISS’s bat", False, "X’s bat"),
        ("Zoë Weiß", "Weiß, Zoë", False, "X, X"),
        ("Will Young", "Will will play, Youngs too", False, "X will play, Youngs too"),
        ("Sam Young", "Sam was late", False, "Sam was late"),
        ("Sam Young", "sam was late for Sam Lo", True, "X was late for Sam Lo"),
        ("Ana", "Ana Silva lent ana a banana", False, "Ana Silva lent X a banana"),
        ("山田 太郎", "山田太郎が遅刻", False, "Xが遅刻"),
        ("Jo de Wit", "de luxe, says Jo de Wit", True, "de luxe, says X"),
    ],
)
def test_a_name_is_erased_however_it_is_typed(name, note, is_their_match, expected):
    eraser = NameEraser([name], ["Sam Lo", "Ana Silva"], "X")
    assert eraser.erase(note, is_their_match) == expected


def test_guests_and_leavers_count_but_are_not_ranked(league, actor, viewer):
    play(league, "Ana", "Ben")
    play(league, "Cat", "Dev")
    edit_player(league, actor, player(league, "Ana").pk, is_guest=True)
    edit_player(league, actor, player(league, "Cat").pk, archived=True)
    page = viewer.open(league.get_absolute_url())
    assert page.texts("#table .tag") == ["guest", "left"]
    assert standings(page) == {
        "Ben": ("1", 1484),
        "Dev": ("1", 1484),
        "Ana": ("–", 1516),
        "Cat": ("–", 1516),
    }


def test_inactivity_is_measured_from_the_latest_match(league, viewer):
    play(league, "Ana", "Ben")
    play(league, "Cat", "Dev", on=180)
    page = viewer.open(league.get_absolute_url())
    assert standings(page)["Ana"] == ("1", 1516)
    play(league, "Cat", "Dev", on=181)
    assert standings(page.reload())["Ana"] == ("–", 1516)
    assert page.reload().texts("#table .tag") == ["inactive", "inactive"]


def test_a_player_can_take_the_name_of_their_own_duplicate(league, olga, actor):
    play(league, "Ana Silva", "Ben")
    merge_by_name(league, actor, "Ana Silva", "Ana")
    page = olga.open(league.url("edit_player", player(league, "Ana").pk))
    page.press("Save", {"Name": "Ana Silva"})
    assert ratings(league) == {"Ana Silva": 1516, "Ben": 1484}


def test_ordinary_words_in_a_name_can_be_spared(league, olga):
    match = play(league, "Will Long", "Ben", note="Long rally. Will Long will rest, says Will")
    asked = olga.open(league.url("anonymise", player(league, "Will Long").pk))
    assert [box["value"] for box in asked.html.select("[name=spared]")] == ["long", "will"]
    asked.press("Anonymise for good", {"spared": "long"})
    match.refresh_from_db()
    assert match.note == "Long rally. Former player 1 rest, says Former player 1"
