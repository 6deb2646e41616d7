"""Every page is accessible, fits its screen and covers no control, empty or full of odd names."""

import pytest
from django.urls import reverse

from leagues.boards.services.boards import save_game
from leagues.competitions.services.setting_up import change_options
from leagues.players.services.roster import edit_player
from leagues.seasons.services import save_season
from leagues.settings.services.demo import create_demo
from leagues.settings.services.leagues import change_settings, create_league
from leagues.sharing.services.organisers import invite_organiser
from leagues.sharing.services.sharing import set_embed_address
from leagues.transfer.services.uploads import keep_upload
from leagues.webhooks.services.managing import add_webhook
from tests.browser.conftest import LAYOUT_FAULTS, check, sign_in
from tests.full_competitions import add_competitions
from tests.helpers import DAY, play
from tests.leagues.api.calling import Script
from tests.leagues.club.pictures import give_a_look
from tests.own_links import add_results_in_review
from tests.test_access import LEAGUE_PAGES, OF_A_COMPETITION, ONLY_A_PLAYER

LONG = "Wolfeschlegelsteinhausenbergerdorff" * 2 + " von Hohenzollern-Sigmaringen"
AWKWARD = [LONG, "عبد الرحمن بن خلدون", "山田 太郎 🏓", "דוד בן־גוריון"]
NOT_PAGES = {"this_is_me", "search", "stakes", "undo_entry", "remove_player", "export"}
NOT_PAGES |= {"sharing_action", "remove_organiser", "cancel_invitation", "add_game_to_entry"}
NOT_PAGES |= {"competition_action", "swap_pairing", "export_competition"}
NOT_PAGES |= {"evening_action", "change_places", "place_in_boxes"}
NOT_PAGES |= {"revoke_token", "webhook_action", "logo", "icon", "manifest"}
NOT_PAGES |= {"link_cards", "new_link", "revoke_link", *LEAGUE_PAGES[ONLY_A_PLAYER]}
OF_ONE_FORMAT = {"box_tables", "box_points", "mixer_people"}
# Each of these has several states, listed below.
IN_COMPETITIONS = {*OF_A_COMPETITION, *OF_ONE_FORMAT, "fixture", "entrant"}
QUESTIONS = {"margin", "turn", "turn_game"}  # pages that need a league with something to ask
SITE = ["/", "/new/", "/people/", "/password/", "/sign-in/", "/calculator/", "/converter/", "/api/"]
WINDOWS = [(320, 568), (390, 664), (1280, 800)]  # the smallest phone, a usual one and a laptop


def empty_pages(league):
    names = ["leaderboard", "matches", "corrections", "seasons", "versus", "tonight", "wall", "log"]
    names += ["embed", "printout", "roster", "merge", "audit", "boards", "sharing", "compare"]
    names += ["competitions", "new_competition", "high_scores", "to_check", "player_links"]
    names += ["on_now", "manage", "look", "about"]
    return [*map(league.url, names), league.url("player", league.players.first().pk), *SITE]


def question_pages(actor):
    league = create_league(actor, name="Golf Society")
    save_game(league, actor, None, LONG, False)
    game = league.boards.last().pk
    play(league, LONG, AWKWARD[1], scores=[80, 72])
    play(league, LONG, AWKWARD[1], scores=[80, 72], game=game)
    save_game(league, actor, game, LONG, True)
    margin_on = {"elo": {"margin": 1}}
    change_settings(league, actor, lowest_wins=True, parameters=margin_on, margin_in_doubt=True)
    league.refresh_from_db()
    assert league.has_margin_question
    return [league.url("margin"), league.url("turn"), league.url("turn_game", game)]


def competition_pages(league, actor):
    made = add_competitions(league, actor)
    for competition in made.values():
        change_options(competition, actor, name=LONG)
    made["Cup"].refresh_from_db()
    pages = {
        "Cup": ["competition", "delete_competition", "competition_wall"],
        "Championship": ["competition", "rounds", "crosstable", "chances", "competition_printout"],
        "Open": ["competition", "crosstable", "competition_options"],
        "Plate": ["competition"],
        "Shield": ["competition", "run_competition"],
        "Draft": ["draft", "edit_field"],
        "Boxes": ["competition", "box_tables", "box_points"],
        "Next cycle": ["draft"],
        "Americano": ["competition", "mixer_people"],
    }
    assert {page for names in pages.values() for page in names} == {
        *OF_A_COMPETITION,
        *OF_ONE_FORMAT,
    }
    return [
        *(made[name].url(page) for name, names in pages.items() for page in names),
        *(made["Open"].url(page, 1) for page in ("fixture", "entrant")),
        made["Tonight"].url("fixture", 2),
        league.url("tonight"),
        reverse("embedded_competition", args=[made["Cup"].embed_token]),
    ]


def full_pages(actor):
    league = create_demo(actor)
    change_settings(league, actor, name=LONG, system="openskill")
    give_a_look(league, actor, about=f"{LONG}\n\n{AWKWARD[1]} https://example.org/{LONG}")
    players = list(league.players.order_by("id"))
    for player, name in zip(players, AWKWARD, strict=False):
        edit_player(league, actor, player.pk, name=name)
    save_game(league, actor, None, LONG, False)
    save_season(league, actor, None, LONG, league.matches.first().date, 30)
    game = league.boards.last().pk
    match = play(
        league, *AWKWARD, scores=[9, 7, 5, 3], note=LONG, game=game, on=(league.today() - DAY).days
    )
    entry = league.audit.latest("id")
    file = f"A,B,Winner\n{LONG}x,{AWKWARD[1]},{LONG}x\nAna,Ben,{LONG}".encode()
    arguments = {
        **dict.fromkeys(["match", "correct", "void"], match.pk),
        **dict.fromkeys(["player", "edit_player", "anonymise"], players[0].pk),
        "undo": entry.pk,
        **dict.fromkeys(["edit_season", "remove_season"], league.seasons.get().pk),
        "edit_game": game,
        "poster": "leaderboard",
        "webhook": add_webhook(league, actor, f"https://{'long' * 15}.invalid/", ["results"]).pk,
        "sweep": f"player-{players[0].pk}",
        "import_preview": keep_upload(league, f"{LONG}.csv", file).pk,
    }
    queries = {
        "versus": f"?a={players[0].pk}&b={players[1].pk}",
        "tonight": "?kind=doubles" + "".join(f"&here={player.pk}" for player in players[:5]),
        "log": f"?saved={match.pk}",
        "merge": f"?duplicate={players[12].pk}&kept={players[13].pk}",
    }
    Script(league, name=LONG)
    invite_organiser(league, actor, LONG)
    set_embed_address(league, actor, True)
    league.refresh_from_db()
    urls = [reverse("embedded_table", args=[league.embed_token]), *question_pages(actor)]
    urls += competition_pages(league, actor)
    add_results_in_review(league, players[0].pk, players[1].pk, LONG)
    for names in LEAGUE_PAGES.values():
        for name in names:
            if name not in NOT_PAGES | QUESTIONS | IN_COMPETITIONS:
                path = league.url(name, arguments[name]) if name in arguments else league.url(name)
                urls.append(path + queries.get(name, ""))
    return urls


def layout_faults(page):
    """Covered controls and sideways scrolling, in a window of each size."""
    own_size = page.viewport_size
    faults = []
    for width, height in WINDOWS:
        page.set_viewport_size({"width": width, "height": height})
        faults += [f"{page.url} at {width} px: {fault}" for fault in page.evaluate(LAYOUT_FAULTS)]
    page.set_viewport_size(own_size)
    return faults


@pytest.mark.parametrize(
    ("screen", "scheme", "state"), [("phone", "dark", "full"), ("laptop", "light", "empty")]
)
def test_every_page(open_page, live_server, admin_client, league, actor, screen, scheme, state):
    urls = full_pages(actor) if state == "full" else empty_pages(league)
    page = open_page(screen, color_scheme=scheme)
    sign_in(page, live_server, admin_client)
    faults = []
    for url in urls:
        assert page.goto(live_server.url + url).status == 200, url
        try:
            check(page)
        except AssertionError as fault:
            faults.append(str(fault))
        faults += layout_faults(page)
    assert not faults, "\n".join(faults)


def test_the_layout_check_finds_an_overlay_and_a_wide_page(open_page):
    page = open_page("laptop")
    page.set_content("""<!doctype html>
        <body style="margin: 0; width: 350px">
        <button>Save</button>
        <p style="position: fixed; inset: 0; margin: 0">Overlay</p>
    """)
    covered = "A tap on <button> “Save” lands on <p> “Overlay”."
    assert layout_faults(page) == [
        "about:blank at 320 px: The page scrolls sideways: it is 350 px wide in 320.",
        *(f"about:blank at {width} px: {covered}" for width, _ in WINDOWS),
    ]
