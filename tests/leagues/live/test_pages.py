"""On now, the TV view, and the way round a league."""

import datetime as dt

import pytest

from leagues.boards.services.boards import save_game
from leagues.club.services import change_look
from leagues.competitions.services.entrants import NewEntrant
from leagues.competitions.services.evenings import start_evening
from leagues.competitions.services.setting_up import create_competition, start_competition
from leagues.core.addresses import qr_code
from leagues.matches.services.corrections import set_void
from leagues.players.services.roster import edit_player
from leagues.seasons.services import save_season
from leagues.settings.services.leagues import create_league
from tests.helpers import DAY, entry, force, play, player
from tests.leagues.standings.test_displays import refreshed
from tests.own_links import phone_of, send, trust
from tests.reading import ranks

pytestmark = pytest.mark.usefixtures("clock")


@pytest.fixture
def cup(league, actor):
    entrants = [NewEntrant((each.pk,)) for each in league.players.order_by("name")]
    cup = create_competition(league, actor, "Cup", "knockout", entrants, by_rating=False)
    start_competition(cup, actor)
    return cup


def tabs(page):
    return [text for text, _ in page.links("header nav")]


def test_a_fixture_is_logged_from_on_now(league, cup, scan_poster):
    now = scan_poster().follow("On now")
    assert now.texts(".fixtures bdi") == ["Ana", "Dev", "Ben", "Cat"]
    now.browser.open(now.links(".fixtures")[1][1]).press("Save", {"winner": "1"})
    assert now.reload().texts(".fixtures bdi") == ["Ben", "Cat"]
    assert "1 result in, and 2 to play." in now.reload().text
    assert now.reload().texts(".matches .won bdi") == ["Dev"]


@pytest.mark.parametrize(
    ("format_key", "options", "summary"),
    [
        ("swiss", {"rounds": 3}, "Swiss: no results yet, and 3 rounds still to pair."),
        ("double_elimination", {}, "Double elimination: no results yet, and 6 to play."),
    ],
)
def test_on_now_counts_what_is_sure_to_come(league, actor, viewer, format_key, options, summary):
    entrants = [NewEntrant((each.pk,)) for each in league.players.all()]
    competition = create_competition(league, actor, "Open", format_key, entrants, **options)
    start_competition(competition, actor)
    assert viewer.open(league.url("on_now")).texts(".now .help") == [summary]


def test_on_now_says_how_many_competitions_it_leaves_out(league, actor, viewer):
    entrants = [NewEntrant((each.pk,)) for each in league.players.all()]
    for number in range(7):
        assert "more competition" not in viewer.open(league.url("on_now")).text
        cup = create_competition(league, actor, f"Cup {number}", "knockout", entrants)
        start_competition(cup, actor)
    now = viewer.open(league.url("on_now"))
    assert "Cup 0" not in now.text
    assert "Cup 0" in now.follow("1 more competition is under way").text


def test_on_now_shows_the_evening_and_no_draft(league, actor, viewer):
    everyone = list(league.players.values_list("id", flat=True))
    create_competition(league, actor, "Secret", "knockout", [NewEntrant((pk,)) for pk in everyone])
    assert "No club night or competition" in viewer.open(league.url("on_now")).text
    start_evening(league, actor, everyone, tables=1)
    now = viewer.open(league.url("on_now"))
    assert len(now.texts("#playing .match-side")) == 2
    assert now.follow("Tonight").heading == "Tonight"
    assert "Secret" not in now.text


def test_on_now_is_sent_again_only_when_something_has_happened(league, viewer):
    address = viewer.open(league.url("on_now")).html.select_one("#live")["hx-get"]
    assert viewer.client.get(address, headers={"HX-Request": "true"}).status_code == 204
    play(league, "Ana", "Ben")
    assert b"+16.0" in viewer.client.get(address, headers={"HX-Request": "true"}).content


def test_on_now_drops_an_evening_that_has_lapsed(league, actor, viewer, clock):
    clock.move_to(dt.datetime(2025, 3, 10, 9, tzinfo=dt.UTC))
    start_evening(league, actor, list(league.players.values_list("id", flat=True)))
    address = viewer.open(league.url("on_now")).html.select_one("#live")["hx-get"]
    clock.shift(dt.timedelta(hours=9))
    assert b"No club night" in viewer.client.get(address, headers={"HX-Request": "true"}).content


def test_on_now_lists_a_players_own_box_matches(league, actor):
    entrants = [NewEntrant((each.pk,)) for each in league.players.all()]
    start_competition(create_competition(league, actor, "Boxes", "boxes", entrants), actor)
    fixtures = phone_of(league, "Ana").follow("On now").texts(".fixtures li")
    assert ["Ana" in fixture for fixture in fixtures] == [True] * 3


def test_a_games_tv_has_only_that_games_fixtures(league, actor, cup, viewer):
    save_game(league, actor, None, "Darts", False)
    start_evening(league, actor, list(league.players.values_list("id", flat=True)))
    assert viewer.open(league.url("wall")).texts("#to-play small") == [
        "Table 1 · Tonight",
        "Table 2 · Tonight",
    ]
    assert viewer.open(league.url("wall"), board=league.boards.last().pk).texts("#to-play") == []


def test_the_tv_shows_results_who_is_to_play_and_then_the_bracket(league, actor, cup, viewer):
    play(league, "Ana", "Ben", scores=[3, 1])
    set_void(league, actor, [play(league, "Cat", "Dev").pk], True)
    tv = viewer.open(league.url("wall"))
    assert tv.texts("#latest li") == ["Ana +16.0 3 Ben −16.0 1"]
    assert tv.texts("#to-play li") == ["Cup Ana Dev", "Cup Ben Cat"]
    assert "? Provisional:" in tv.text
    bracket = refreshed(tv)
    assert (bracket.heading, len(bracket.texts(".bracket-card"))) == ("Cup", 3)
    assert refreshed(bracket).heading == "Tuesday Club"


def test_the_tv_shows_a_cups_champion_until_six_more_results_are_in(
    league, cup, viewer, scan_poster
):
    phone = scan_poster()
    for _ in range(3):
        now = phone.follow("On now")
        now.browser.open(now.links(".fixtures")[1][1]).press("Save", {"winner": "0"})
    for _ in range(5):
        play(league, "Cat", "Dev")
    bracket = refreshed(viewer.open(league.url("wall")))
    assert (bracket.heading, bracket.texts(".wall-champion")) == ("Cup", ["Won by Ana"])
    play(league, "Cat", "Dev")
    assert refreshed(viewer.open(league.url("wall"))).heading == "Tuesday Club"


def test_the_tv_drops_a_cup_that_was_ended_with_no_champion(league, cup, viewer, olga):
    now = olga.open(league.url("on_now"))
    olga.open(now.links(".fixtures")[1][1]).press("Save", {"winner": "0"})
    assert refreshed(viewer.open(league.url("wall"))).heading == "Cup"
    olga.open(cup.get_absolute_url()).follow("Organise").press("End it as it stands")
    assert refreshed(viewer.open(league.url("wall"))).heading == "Tuesday Club"


def test_an_empty_tv_says_how_to_fill_it(league, viewer):
    assert viewer.open(league.url("wall")).texts(".empty-state") == [
        "Nobody is ranked here yet. Log matches from a phone, and the table will show here."
    ]


def test_in_a_long_table_the_tv_keeps_coming_back_to_the_top_and_the_bracket(league, cup, viewer):
    play(league, *(f"Runner {number}" for number in range(1, 56)))
    tv = viewer.open(league.url("wall"))
    seen = []
    for _ in range(12):
        seen.append(ranks(tv, "table")[0][0] if tv.texts("#wall table") else tv.heading)
        tv = refreshed(tv)
    assert seen == ["1", "11", "21", "Cup", "1", "31", "41", "Cup", "1", "51", "Cup", "1"]


def test_the_tv_names_the_game_and_the_places(league, actor, viewer):
    save_game(league, actor, None, "Catan", False)
    play(league, "Ana", "Ben", "Cat", "Dev", "Eli", "Fay", game=league.boards.last().pk)
    [result] = viewer.open(league.url("wall")).texts("#latest li")
    assert result.startswith("Catan (the first 5 of 6) 1. Ana +16.0 won 2. Ben +9.6")


def test_the_tv_names_one_of_a_large_team_and_counts_the_rest(league, viewer):
    play(league, "Ana+Ben+Cat+Dev", "Eli+Fay+Gus")
    [result] = viewer.open(league.url("wall")).texts("#latest li")
    assert result == "Ana and 3 more +14.0 won Eli & Fay & Gus −18.7"


def test_nothing_for_organisers_is_on_the_tv_or_in_an_embed(league, olga):
    trust(league, "organiser")
    send(league, "Ana", "Ana", "Ben")
    asking = [
        name
        for name in ("matches", "wall", "tonight_wall", "embed")
        if "your decision" in olga.open(league.url(name)).text
    ]
    assert asking == ["matches"]


def test_the_owner_is_told_how_to_restore_this_very_site(league, owner, olga, settings):
    command = f"ELO_DATA_DIR={settings.DATA_DIR} elo-leagues restore FILE --overwrite"
    assert owner.open("/").texts("pre") == [command]
    assert str(settings.DATA_DIR) not in olga.open("/").text


def test_the_tv_has_public_names_even_for_an_organiser(league, actor, cup, olga):
    edit_player(league, actor, player(league, "Ana").pk, public_name="Tiger")
    play(league, "Ana", "Ben")
    tv = olga.open(league.url("wall"))
    for screen in tv, refreshed(tv):
        assert "Tiger" in screen.text
        assert "Ana" not in screen.text


def test_the_tv_has_a_qr_code_only_if_it_is_wanted_and_would_work(league, actor, olga, settings):
    def codes():
        return [image["src"] for image in olga.open(league.url("wall")).html.select(".wall-qr img")]

    assert codes() == []
    change_look(league, actor, has_qr_on_tv=True)
    assert codes() == [qr_code(f"http://testserver{league.get_absolute_url()}")]
    settings.PUBLIC_URL = "http://127.0.0.1:8000"
    assert codes() == []
    look = olga.open(league.url("look"))
    assert "The TV view cannot show its QR code. Phones cannot open this address" in look.text
    settings.PUBLIC_URL = ""
    force(league, closed=True)
    assert codes() == []


def test_each_role_has_its_own_tabs(league, viewer, olga):
    usual = ["Leaderboard", "Matches", "On now"]
    assert tabs(viewer.open(league.get_absolute_url())) == usual
    assert tabs(olga.open(league.get_absolute_url())) == [*usual, "Manage"]
    assert phone_of(league, "Ana").follow("On now").follow("My page").heading == "Ana"
    pinned = viewer.open(league.url("player", player(league, "Ben").pk)).press("This is me")
    assert pinned.follow("My page").heading == "Ben"


def test_the_tools_are_on_the_home_page_and_not_in_a_league(league, viewer):
    tools = {"Calculator", "Converter", "API"}
    assert tools <= dict(viewer.open("/").links()).keys()
    assert not tools & dict(viewer.open(league.get_absolute_url()).links()).keys()


def test_manage_folds_away_what_a_league_does_not_use(league, actor, olga):
    def shown():
        return olga.open(league.get_absolute_url()).follow("Manage").texts("nav > div strong")

    assert len(shown()) == 6
    save_season(league, actor, None, "Spring", DAY, 0)
    phone_of(league, "Ana")
    assert shown()[6:] == ["Seasons", "Own links"]


def test_a_new_organiser_is_led_through_three_steps(actor, olga, viewer):
    league = create_league(actor, name="New")
    page = olga.open(league.get_absolute_url())
    assert page.texts("main h2") == ["Bring in your players", "Play", "Tell the club"]
    assert viewer.open(page.url).heading == "No matches yet"
    page.follow("Add players").press("Add", {"Add players": "Ana\nBen"})
    assert "The league has 2 players." in page.reload().text
    page.follow("Log the first match").press("Save", entry())
    assert page.reload().follow("share the league").heading == "Sharing"
