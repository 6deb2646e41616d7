"""Every URL, as every role. A URL that is not listed here fails."""

import copy
import re

import pytest
from django.contrib.auth.models import User
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from leagues.api.services import revoke_token
from leagues.boards.services.boards import save_game
from leagues.competitions.services.entrants import NewEntrant
from leagues.competitions.services.evenings import start_evening
from leagues.competitions.services.setting_up import create_competition, start_competition
from leagues.core.change import Actor
from leagues.models import AuditEntry
from leagues.personal.services import revoke_link
from leagues.players.services.roster import add_players
from leagues.seasons.services import save_season
from leagues.settings.services.leagues import create_league
from leagues.sharing.services import links
from leagues.sharing.services.sharing import set_scorekeeper_link
from leagues.transfer.services.uploads import keep_upload
from leagues.webhooks.services.managing import add_webhook
from tests.helpers import DAY, force, league_form, play, player, singles
from tests.leagues.api.calling import Script
from tests.leagues.club.pictures import give_a_look
from tests.own_links import new_code

ANYONE, VIEWER, PLAYER, SCOREKEEPER, ORGANISER, OWNER = range(6)
ONLY_A_PLAYER = 99  # not even the owner has a page of their own without a link

LEAGUE_PAGES = {
    VIEWER: [
        "leaderboard",
        "player",
        "matches",
        "match",
        "corrections",
        "seasons",
        *("this_is_me", "versus", "tonight", "wall", "embed", "printout", "high_scores"),
        *("competitions", "competition", "rounds", "crosstable", "chances", "fixture"),
        *("competition_wall", "competition_printout", "export_competition"),
        *("box_tables", "tonight_wall", "earlier_evenings", "on_now"),
        *("about", "logo", "icon", "manifest"),
    ],
    PLAYER: ["log", "search", "stakes", "undo_entry"],
    ONLY_A_PLAYER: ["my_page", "answer", "player_sign_out"],
    SCOREKEEPER: ["tonight_people", "evening_action", "change_places"],
    ORGANISER: [
        *("roster", "edit_player", "remove_player", "anonymise", "merge", "correct", "void"),
        *("audit", "undo", "manage_seasons", "edit_season", "boards", "add_game", "edit_game"),
        *("sharing", "sharing_action", "poster", "organisers", "remove_organiser"),
        *("settings", "compare", "delete_league", "import", "import_preview", "export"),
        *("remove_season", "turn", "turn_game", "margin", "cancel_invitation"),
        *("add_game_to_entry", "new_competition", "draft", "edit_field", "competition_options"),
        *("delete_competition", "run_competition", "entrant", "competition_action"),
        *("swap_pairing", "mixer_people", "place_in_boxes", "box_points"),
        *("to_check", "sweep", "player_links", "link_cards", "new_link", "revoke_link"),
        *("tokens", "revoke_token", "webhooks", "webhook", "webhook_action", "manage", "look"),
    ],
}
OF_A_COMPETITION = [
    *("competition", "rounds", "crosstable", "chances", "competition_wall", "competition_printout"),
    *("draft", "edit_field", "competition_options", "delete_competition", "run_competition"),
]
SITE_PAGES = {
    ANYONE: [
        "home",
        "sign_in",
        "sign_out",
        "calculator",
        "converter",
        "healthz",
        "player_sign_in",
        "api_docs",
    ],
    OWNER: ["people", "backup"],
}
BY_TOKEN = ["link", "scorekeeper", "embedded_table", "embedded_competition", "colours"]
BY_ACCOUNT = ["cancel_link", "choose_address", "password", "create_league", "create_demo"]
API = ["rate", "predict", "algorithms", "openapi-json", "openapi-view", "api-root"]
LEAGUE_API = {
    "GET": ["standings", "list_players", "get_player", "list_matches", "get_match"],
    "POST": [
        "add_player",
        "log_match",
        "void",
        "restore",
        "start",
        "pair_next_round",
        "end",
    ],
    "PATCH": ["change_player", "correct"],
}
LEAGUE_API["POST"] += ["settle"]
LEAGUE_API["GET"] += ["list_competitions", "get_competition"]


def url_names(patterns):
    for each in patterns:
        if not isinstance(each, URLResolver):
            yield each.name or str(each.pattern)
        elif each.namespace != "admin":  # Django guards all of it in one place, tried below
            yield from url_names(each.url_patterns)


def test_every_url_is_accounted_for():
    known = [
        *LEAGUE_PAGES.values(),
        *SITE_PAGES.values(),
        BY_TOKEN,
        BY_ACCOUNT,
        API,
        *LEAGUE_API.values(),
    ]
    assert set(url_names(get_resolver().url_patterns)) == {name for each in known for name in each}


@pytest.fixture
def league_urls(league, actor):
    match = play(league, "Ana", "Ben")
    entry = league.audit.latest("id")
    give_a_look(league, actor)
    save_season(league, actor, None, "Spring", DAY, 0)
    save_game(league, actor, None, "Darts", False)
    entrants = [NewEntrant((player(league, name).pk,)) for name in ("Ana", "Ben", "Cat")]
    competition = create_competition(league, actor, "Championship", "round_robin", entrants)
    start_competition(competition, actor)
    boxes = create_competition(league, actor, "Boxes", "boxes", entrants)
    everyone = [NewEntrant((each.pk,)) for each in league.players.all()]
    americano = create_competition(league, actor, "Americano", "americano", everyone)
    start_competition(boxes, actor)
    start_competition(americano, actor)
    evening = start_evening(league, actor, [each.players[0] for each in entrants])
    webhook = add_webhook(league, actor, "https://chat.invalid/hook", ["digest"])  # never sent to
    arguments = {
        **dict.fromkeys(["box_tables", "place_in_boxes", "box_points"], (boxes.pk,)),
        "mixer_people": [americano.pk],
        "change_places": [evening.pk, 1],
        "evening_action": [evening.pk, "end"],
        **dict.fromkeys(OF_A_COMPETITION, (competition.pk,)),
        **dict.fromkeys(["fixture", "swap_pairing", "entrant"], (competition.pk, 1)),
        "export_competition": [competition.pk, "table.csv"],
        "competition_action": [competition.pk, "end"],
        **dict.fromkeys(["match", "undo_entry", "correct", "void", "answer"], (match.pk,)),
        **dict.fromkeys(
            ["player", "this_is_me", "edit_player", "anonymise"], (player(league, "Ana").pk,)
        ),
        "remove_player": [player(league, "Dev").pk],
        **dict.fromkeys(["new_link", "revoke_link"], (player(league, "Dev").pk,)),
        "sweep": ["scorekeeper"],
        "revoke_token": [Script(league, name="To revoke").token.pk],
        "webhook": [webhook.pk],
        "webhook_action": [webhook.pk, "test"],
        "undo": [entry.pk],
        **dict.fromkeys(["edit_season", "remove_season"], (league.seasons.get().pk,)),
        **dict.fromkeys(["edit_game", "turn_game"], (league.boards.get(name="Darts").pk,)),
        "cancel_invitation": [1],
        "sharing_action": ["new-address"],
        "poster": ["scorekeeper"],
        "icon": [192],
        "export": ["league.json"],
        "import_preview": [keep_upload(league, "file", b"winner,loser\nAna,Ben").pk],
        "remove_organiser": [actor.user.pk],
    }
    return {
        league.url(name, *arguments.get(name, [])): needs
        for needs, names in LEAGUE_PAGES.items()
        for name in names
    }


def signed_in_as(league, name):
    client = Client()
    reply = client.post(reverse("player_sign_in"), {"link": new_code(league, name)})
    assert reply["Location"] == league.url("my_page")
    return client


@pytest.fixture
def visitors(league, actor, phone, signed_in, admin_client):
    revoked = phone()
    set_scorekeeper_link(league, actor, True)
    league.refresh_from_db()
    rival, elsewhere = Client(), User.objects.create_user("rival")
    other = create_league(Actor(elsewhere), name="Other")
    set_scorekeeper_link(other, actor, True)
    other.refresh_from_db()
    rival.force_login(elsewhere)
    rival.get(other.url("scorekeeper", other.scorekeeper_token))
    add_players(other, actor, [{"name": "Ana"}])
    revoked_script = Script(league, name="Revoked")
    revoke_token(league, actor, revoked_script.token)
    revoked_player = signed_in_as(league, "Ben")
    revoke_link(league, actor, player(league, "Ben").pk)
    return {
        "read token": (Client(headers=Script(league, "read").headers), VIEWER),
        "write token": (Client(headers=Script(league).headers), VIEWER),
        "revoked token": (Client(headers=revoked_script.headers), VIEWER),
        "token of another league": (Client(headers=Script(other).headers), VIEWER),
        "player": (signed_in_as(league, "Ana"), PLAYER),
        "another player": (signed_in_as(league, "Cat"), PLAYER),
        "player of another league": (signed_in_as(other, "Ana"), VIEWER),
        "player with a revoked link": (revoked_player, VIEWER),
        "passer-by": (Client(), VIEWER),
        "revoked scorekeeper": (revoked, VIEWER),
        "organiser of another league": (rival, VIEWER),
        "scorekeeper": (phone(), SCOREKEEPER),
        "organiser": (signed_in, ORGANISER),
        "owner": (admin_client, OWNER),
    }


def is_turned_away(response):
    assert response.status_code not in (404, 500)
    to_sign_in = response.get("Location", "").startswith(("/sign-in/", "/admin/login/"))
    if response.resolver_match.url_name == "my_page":
        to_sign_in |= response.get("Location") == "/player/"
    return response.status_code == 403 or to_sign_in


@pytest.mark.parametrize("closed", [False, True])
def test_every_url_as_every_role(league, league_urls, visitors, closed):
    force(league, closed=closed)
    urls = league_urls | {reverse(n): needs for needs, names in SITE_PAGES.items() for n in names}
    urls |= {
        f"/admin/{path}": OWNER
        for path in ("", "leagues/match/", "leagues/match/add/", "auth/user/")
    }
    urls |= {reverse("cancel_link", args=[1]): OWNER}
    urls |= {"/api/public/v1/docs": ANYONE, "/algorithms": ANYONE}
    del urls[reverse("sign_out")]
    anything = league_form() | singles(players="Zed", version=1, save="")
    for who, (client, role) in visitors.items():
        role = ANYONE if closed and role == VIEWER else role
        for url, needs in urls.items():
            is_barred = role != PLAYER if needs == ONLY_A_PLAYER else role < needs
            cookies = copy.deepcopy(client.cookies)
            with transaction.atomic():
                entries = AuditEntry.objects.count()
                replies = [client.get(url), client.post(url, anything)]
                answered = [reply for reply in replies if reply.status_code != 405]
                assert {is_turned_away(reply) for reply in answered} == {is_barred}, (who, url)
                if is_barred or who == "another player":  # who is not in what is posted
                    assert AuditEntry.objects.count() == entries, (who, url)
                if is_barred:
                    assert not any(b"Tuesday" in reply.content for reply in replies), (who, url)
                transaction.set_rollback(True)
            client.cookies = cookies


@pytest.mark.parametrize("closed", [False, True])
def test_every_api_operation_as_every_role(league, league_urls, visitors, closed):
    force(league, closed=closed)
    ids = {
        "match_id": league.matches.get().pk,
        "player_id": player(league, "Ana").pk,
        "competition_id": league.competitions.first().pk,
    }
    paths = Client().get("/api/v1/league/openapi.json").json()["paths"]
    operations = [(method.upper(), path) for path in paths for method in paths[path]]
    assert len(operations) == sum(map(len, LEAGUE_API.values()))
    for who, (client, _) in visitors.items():
        for method, path in operations:
            with transaction.atomic():
                entries = league.audit.count()
                reply = client.generic(
                    method, path.format(**ids), b"" if "rounds" in path else b'{"version": 1}'
                )
                if who == "write token" or (who, method) == ("read token", "GET"):
                    assert reply.status_code in (200, 409, 422), (who, method, path)
                else:
                    expected = {"read token": {403}, "token of another league": {200, 404, 422}}
                    assert reply.status_code in expected.get(who, {401}), (who, method, path)
                    assert league.audit.count() == entries, (who, method, path)
                    assert not re.search(b"Tuesday|Ben|Champion", reply.content), (
                        who,
                        method,
                        path,
                    )
                transaction.set_rollback(True)


def test_only_those_invited_to_can_create_leagues(visitors):
    for url in reverse("create_league"), reverse("create_demo"):
        allowed = {
            who for who, (client, _) in visitors.items() if not is_turned_away(client.post(url))
        }
        assert allowed == {"organiser", "owner"}
    assert is_turned_away(visitors["scorekeeper"][0].get(reverse("password")))


def test_a_wrong_token_opens_nothing(league, client, phone):
    assert client.get(league.url("scorekeeper", "guess")).status_code == 404
    assert client.get(links.issue(links.Kind.FOUNDER)[:-2] + "-x/").status_code == 404
    assert is_turned_away(client.get(league.url("log")))


def test_a_league_with_no_scorekeeper_link_admits_no_scorekeeper(league, client):
    assert is_turned_away(client.post(league.url("log"), singles()))


def test_a_set_up_link_dies_once_there_is_an_owner(db, client):
    link = links.issue(links.Kind.OWNER)
    assert client.get(link).status_code == 200
    User.objects.create_superuser("made-by-a-command")
    assert client.get(link).status_code == 404
