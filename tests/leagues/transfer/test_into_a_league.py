import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError

from leagues.boards.services.boards import save_game, set_shape_boards
from leagues.matches.services.corrections import correct_match, set_void
from leagues.models import League, Upload
from leagues.players.services.identity import anonymise_player, merge_players
from leagues.players.services.roster import edit_player
from leagues.seasons.services import save_season
from leagues.settings.services.leagues import change_settings
from tests.elo_site.test_backups import EXPORT
from tests.helpers import day, play, player, ratings, result, run
from tests.ratings.test_api import board, post
from tests.reading import ranks

DATED = "Date,Winner,Loser\n2025-03-10,Ana,Ben\n2025-03-10,Ana,Ben\n2025-03-11,Eli,Fay\n"
UNDATED = "Winner,Loser\nAna,Ben\nAna,Ben\nCat,Dev\n"


@pytest.fixture
def bring(tmp_path, league):
    def bring(content, *options, into=league.name):
        (tmp_path / "file").write_text(content, "utf-8")
        printed = run("import_matches", into, tmp_path / "file", *options)
        league.refresh_from_db()
        return printed

    return bring


def test_a_longer_file_adds_only_what_is_new_whatever_was_changed_since(league, actor, bring):
    bring(DATED)
    first, second, _ = league.matches.order_by("id")
    correct_match(league, actor, first.pk, 1, result("Ben", "Cat", on=-5))
    set_void(league, actor, [second.pk], True)
    edit_player(league, actor, player(league, "Ana").pk, name="Ana Silva")
    merge_players(league, actor, player(league, "Eli").pk, player(league, "Dev").pk)
    anonymise_player(league, actor, player(league, "Fay").pk)
    printed = bring(DATED + "2025-03-10,Ana,Ben\n2025-03-12,Eli,Ana\n")
    assert "2 new matches and 0 new players.\nSkipped 3 matches" in printed
    assert set(ratings(league)) == {"Ana Silva", "Ben", "Cat", "Dev", "Former player 1"}


def test_a_match_logged_by_hand_is_not_doubled(league, bring):
    play(league, "Ana", "Ben")
    assert "2 new matches" in bring(DATED)


def test_undated_rows_are_skipped_when_sure_and_asked_about_when_not(league, bring):
    bring(UNDATED)
    assert "1 new match " in bring(UNDATED + "Ana,Ben\n")
    assert "0 new matches" in bring(UNDATED + "Ana,Ben\n")
    another_night = "Winner,Loser\nCat,Dev\nBen,Cat\n"
    with pytest.raises(CommandError, match="--repeats skip"):
        bring(another_night)
    assert "2 new matches" in bring(another_night, "--repeats=add")


def test_a_spelling_is_mapped_in_winner_cells_too_and_remembered(league, bring):
    file = "Date,A,B,Winner\n2025-03-10,Ana,Ben,Anna\n2025-03-11,Anna,Cat,Anna\n"
    with pytest.raises(CommandError, match=r"(?s)Row 2: The winner “Anna”.*--player Anna=NAME"):
        bring(file)
    assert not league.matches.exists()
    bring(file, "--player=Anna=Ana")
    bring(file + "2025-03-12,Dev,Anna,Dev\n")
    assert (league.match_count, set(ratings(league))) == (3, {"Ana", "Ben", "Cat", "Dev"})


def test_a_dry_run_shows_what_importing_gives_and_writes_nothing(league, bring):
    printed = bring(DATED, "--dry-run", into="New")
    assert "2025-03-11  Eli beat Fay" in printed
    assert "1   1530.53  Ana" in printed
    assert League.objects.count() == 1
    bring(DATED)
    assert ratings(league)["Ana"] == 1530.5305


def test_a_roster_adds_players_and_fills_in_missing_starts(league, bring):
    play(league, "Ana", "Ben")
    bring("Name,Rating\nben,1700\nZed,1400\n")
    assert (ratings(league)["Ana"], player(league, "Zed").starting_rating) == (1524.3119, 1400)


def test_a_pgns_ratings_are_used_only_when_wanted(league, bring):
    game = '[Event "x"]\n[White "Eli"]\n[Black "Ben"]\n[WhiteElo "1700"]\n[BlackElo "2000"]\n[Result "0-1"]\n'
    assert "--use-ratings" in bring(game, into="Other")
    bring(game, "--use-ratings")
    assert ratings(league) == {"Eli": 1695.1687, "Ben": 2004.8313}


def test_a_files_ratings_serve_only_those_with_no_rating_or_match(league, actor, olga, bring):
    play(league, "Ana", "Dev")
    edit_player(league, actor, player(league, "Cat").pk, starting_rating=1400)
    game = '[Event "x"]\n[White "{}"]\n[Black "{}"]\n[WhiteElo "1700"]\n[BlackElo "2000"]\n[Result "0-1"]\n\n0-1\n\n'
    bring(game.format("Ana", "Ben") + game.format("Cat", "Ben"), "--use-ratings")
    starts = league.players.order_by("name").values_list("starting_rating", "earlier_games")
    assert list(starts.all()) == [(None, 0), (2000, 30), (1400, 30), (None, 0)]
    undo_import(league, olga)
    assert list(starts.all()) == [(None, 0), (None, 0), (1400, 30), (None, 0)]


def test_swapped_letters_are_suggested(league, bring):
    play(league, "Paul", "Ben")
    printed = bring("Winner,Loser\nPual,Ana\nSaul,Ana\n", "--dry-run")
    assert "Pual is close to Paul" in printed
    assert "Saul is close" not in printed


def test_a_mapped_spelling_that_is_a_player_leads_to_a_merge(league, olga, bring):
    play(league, "Anna", "Ben")
    sheet = "Date,Winner,Loser\n2025-04-01,Anna,Cat\n"
    assert "Anna and Ana stay two players. To merge them" in bring(
        sheet, "--player=Anna=Ana", "--dry-run"
    )
    preview = upload(olga, league, sheet.encode())
    mapped = update_the_preview(preview, {"Another spelling": "Anna", "Who it means": "Ana"})
    assert "Anna and Ana stay two players" in mapped.text
    mapped.press("Import 1 match").press("Merge them")
    assert set(ratings(league)) == {"Ana", "Ben", "Cat"}


def upload(browser, league, content):
    file = SimpleUploadedFile("file", content)
    return browser.open(league.url("import")).press("Preview", {"Choose a file": file})


def test_a_whole_league_is_offered_a_league_of_its_own(league, olga):
    play(league, "Ana", "Ben")
    preview = upload(olga, league, EXPORT.read_bytes())
    assert import_buttons(preview) == []
    preview.press("Create a new league from it")
    created = League.objects.latest("id")
    assert "settings, boards and seasons come with it" in run(
        "import_matches", "Dry", EXPORT, "--dry-run"
    )
    run("import_matches", "Copy", EXPORT)
    copy = League.objects.get(name="Copy")
    assert (ratings(created), created.seasons.count()) == (ratings(copy), copy.seasons.count())
    assert (created.organisers.get().username, league.matches.count()) == ("olga", 1)


def test_only_those_who_may_create_leagues_are_offered_one(league, organiser, olga):
    play(league, "Ana", "Ben")
    offer = upload(olga, league, EXPORT.read_bytes())
    organiser.user_permissions.clear()
    assert offer.press("Create a new league from it").status == 403
    assert "Your account cannot create leagues" in offer.reload().text
    matches_only = offer.reload().press("Take only the matches and players")
    matches_only.press(*import_buttons(matches_only))
    assert league.matches.count() > 1
    assert (League.objects.count(), league.seasons.count()) == (1, 0)


def test_the_command_stops_before_it_loses_a_whole_leagues_setup(league):
    play(league, "Ana", "Ben")
    with pytest.raises(
        CommandError, match=r"(?s)seasons can only go into a new one.*--only-matches"
    ):
        run("import_matches", league.name, EXPORT)
    run("import_matches", league.name, EXPORT, "--only-matches")
    assert league.matches.count() > 1


def test_a_leagues_own_export_has_nothing_to_import(rich, olga):
    preview = upload(olga, rich, download(olga, rich, "league.json").encode())
    assert "There is nothing to import." in preview.text
    assert import_buttons(preview) == []


def test_in_the_browser_from_a_question_to_an_undo(league, olga):
    play(league, "Cat", "Dev")
    before = ratings(league)
    file = SimpleUploadedFile(
        "old.csv", b"Date,A,B,Winner\n03/04/2025,Ana,Zed,Zedd\n03/05/2025,Ana,Ben,Nobody"
    )
    question = olga.open(league.url("import")).press("Preview", {"Choose a file": file})
    assert "can be read in more than one order" in question.text
    assert import_buttons(question) == []

    dated = question.press("Continue", {"3 April 2025": True})
    preview = update_the_preview(dated, {"Who Zedd means": "Zed"})
    assert "3 Apr 2025 Zed beat Ana" in preview.text
    assert "The winner “Nobody” is not one of the row’s players. Row 3" in preview.text
    assert "Say who is meant under “Other spellings of a name”, or mend the file" in preview.text
    assert import_buttons(preview) == []

    ready = update_the_preview(preview, {"Leave these out, and import the rest": True})
    assert import_buttons(ready) == ["Import 1 match"]
    assert ratings(league) == before

    imported = ready.press("Import 1 match")
    assert "Imported 1 match and 1 new player." in imported.text
    assert ranks(imported) == [("1", "Cat"), ("1", "Zed"), ("3", "Ana"), ("3", "Dev")]
    assert "That file has been imported already" in ready.press("Import 1 match").text
    assert (ratings(league)["Zed"], league.match_count, Upload.objects.count()) == (1516, 2, 0)

    undo = offer_to_undo_the_import(olga, league)
    assert "Undone. Every rating is up to date." in undo.press("Undo it").text
    assert (ratings(league), league.players.count()) == (before, 4)
    assert "undone already" in undo.press("Undo it").text


def import_buttons(page):
    return [label for label in page.texts("button") if label.startswith("Import")]


def update_the_preview(page, fields):
    """By the Enter key, since several buttons say “Update the preview”."""
    return page.form("Update the preview").fill(fields).press()


def offer_to_undo_the_import(browser, league):
    trail = browser.open(league.url("audit"))
    return trail.follow("Undo", within='li:-soup-contains("Matches imported")')


@pytest.fixture
def rich(league, actor):
    """A league with one of everything."""
    save_game(league, actor, None, "Golf", lowest_wins=True)
    set_shape_boards(league, actor, ["doubles"])
    change_settings(league, actor, parameters={"elo": {"home_advantage": 40, "margin": 1}})
    play(
        league,
        "=1*1",
        "A & B",
        scores=[2, 1],
        sets=((11, 7), (9, 11), (11, 5)),
        note='@home, "really"',
        home=1,
    )
    play(league, "VOID+7", "'=x+Ana", places=[1, 1], weight=2, on=1)
    play(
        league,
        "Cat",
        "-",
        "Ben",
        scores=[-3, 1.5, None],
        game=league.boards.get(name="Golf").pk,
        on=2,
    )
    set_void(league, actor, [play(league, "Dev", "Ana").pk], True)
    return league


def download(browser, league, name):
    """By its link, as an organiser would."""
    return browser.open(league.url("import")).follow(name).body.decode("utf-8-sig")


def test_the_csv_export_comes_back_unchanged_and_holds_no_formula(rich, bring):
    exported = run("export_matches", rich.name)
    assert ",'=1*1," in exported
    assert ",=" not in exported
    bring(exported, into="Copy")
    assert run("export_matches", "Copy") == exported
    assert "0 new matches" in bring(exported)


def test_a_whole_league_moves_to_identical_ratings(rich, actor, owner, bring):
    save_season(rich, actor, None, "Spring", day(2), 40)
    edit_player(
        rich, actor, player(rich, "Ana").pk, starting_rating=1650, name="Ana S", is_guest=True
    )
    change_settings(rich, actor, system="glicko2", time_zone="Asia/Tokyo", starting_rating=1200)
    exported = download(owner, rich, "league.json")
    bring(exported, into="Copy")
    copy = League.objects.get(name="Copy")
    for each in rich.boards.all():
        assert ratings(copy, copy.boards.get(name=each.name), digits=12) == ratings(
            rich, each, digits=12
        )
    assert (
        json.loads(download(owner, copy, "league.json"))["players"]
        == json.loads(exported)["players"]
    )
    assert (copy.time_zone, copy.matches.filter(void=True).count()) == ("Asia/Tokyo", 1)


def test_the_api_rates_the_exported_request_as_the_league_does(rich, actor, olga, client):
    edit_player(rich, actor, player(rich, "Ana").pk, starting_rating=1650)
    assert board(post(client, download(olga, rich, "request.json"))) == ratings(rich)


def test_standings_are_public_and_history_is_not(league, viewer, olga):
    play(league, "Ana", "Ben")
    as_json = viewer.open(league.url("export", "standings.json"))
    as_csv = viewer.open(league.url("export", "standings.csv"))
    assert json.loads(as_json.body)["standings"][0]["rating"] == 1516
    assert b"1,Ana,1516.0,1,1,0,0" in as_csv.body
    history = download(olga, league, "history.csv")
    assert "2025-03-10,match 1,Ben,loss,1500.0,-16.0,1484.0" in history
    for name in "history.csv", "matches.csv", "request.json":
        turned_away = viewer.open(league.url("export", name))
        assert (turned_away.path, turned_away.heading) == ("/sign-in/", "Sign in")


def undo_import(league, browser):
    undone = offer_to_undo_the_import(browser, league).press("Undo it")
    assert "Undone. Every rating is up to date." in undone.text
    league.refresh_from_db()


def test_a_match_logged_by_hand_is_still_known_once_corrected(league, actor, bring):
    match = play(league, "Eli", "Fay", on=1)
    bring(DATED)
    correct_match(league, actor, match.pk, 1, result("Fay", "Eli"))
    anonymise_player(league, actor, player(league, "Eli").pk)
    assert "0 new matches and 0 new players" in bring(DATED)


def test_undoing_forgets_a_wrong_spelling(league, olga, bring):
    bring(DATED, "--player=Eli=Cat")
    undo_import(league, olga)
    bring(DATED)
    assert set(ratings(league)) == {"Ana", "Ben", "Eli", "Fay"}


def test_undoing_spares_a_start_set_by_hand_and_a_chain_of_merges(league, actor, olga, bring):
    bring("Name,Rating\nAna,1600\nBen,1400\nCat S,\nCat Silva,\nZed,1\n", "--skip-bad-rows")
    edit_player(league, actor, player(league, "Ana").pk, starting_rating=1900)
    for duplicate, kept in ("Cat", "Cat S"), ("Cat S", "Cat Silva"):
        merge_players(league, actor, player(league, duplicate).pk, player(league, kept).pk)
    undo_import(league, olga)
    assert [player(league, name).starting_rating for name in ("Ana", "Ben")] == [1900, None]


def test_undoing_a_whole_league_takes_its_settings_and_seasons_too(owner):
    run("import_matches", "Copy", EXPORT)
    copy = League.objects.get()
    assert "The boards that it added go too: " in offer_to_undo_the_import(owner, copy).text
    undo_import(copy, owner)
    assert (copy.system, copy.time_zone, copy.boards.count()) == ("elo", "UTC", 1)
    assert (copy.seasons.count(), copy.players.count(), ratings(copy)) == (0, 0, {})


def test_the_preview_names_a_title_that_changes_hands(league, actor, olga, bring):
    play(league, "Ana", "Ben")
    save_season(league, actor, None, "Spring", day(5), 0, earlier="Winter")
    defeats = "Date,Winner,Loser\n" + f"{day(1)},Zed,Ana\n" * 2
    assert "The champion of Winter changes from Ana to Zed." in bring(defeats, "--dry-run")
    file = SimpleUploadedFile("log.csv", defeats.encode())
    preview = olga.open(league.url("import")).press("Preview", {"file": file})
    assert "The champion of Winter changes: Ana → Zed" in preview.text
    preview.press("Import 2 matches")
    assert "Zed champion" in olga.open(league.url("seasons")).text


def test_the_preview_refuses_seasons_for_a_league_that_has_its_own(league, actor, olga):
    save_season(league, actor, None, "Spring", day(5), 0)
    file = SimpleUploadedFile("league.json", EXPORT.read_bytes())
    preview = olga.open(league.url("import")).press("Preview", {"Choose a file": file})
    assert "This league has seasons of its own." in preview.text
    assert import_buttons(preview) == []


def test_the_command_mentions_a_likely_misspelling_once_it_has_imported(league, bring):
    printed = bring("Winner,Loser\nPaul,Ben\nPaul,Cat\nPual,Ben\n")
    assert "Pual is close to Paul. If they are one player: merge them at /" in printed
    assert printed.count("is close to") == 1


def test_a_plain_league_joins_another_unless_something_would_be_lost(league, actor, olga, bring):
    play(league, "Ana", "Ben")
    set_void(league, actor, [play(league, "Ben", "Cat").pk], True)
    edit_player(league, actor, player(league, "Ana").pk, starting_rating=1600)
    save_game(league, actor, None, "Golf", lowest_wins=True)
    exported = download(olga, league, "league.json")
    bring("Date,Winner,Loser,Game\n2025-01-01,Ana,Zed,Golf\n", into="Other")
    other = League.objects.get(name="Other")
    edit_player(other, actor, player(other, "Ana").pk, starting_rating=1700)
    with pytest.raises(CommandError, match="boards and starting ratings can only"):
        bring(exported, into="Other")
    printed = bring(exported, "--only-matches", into="Other")
    assert "1 new match and 3 new players.\nAlso 1 void match" in printed
