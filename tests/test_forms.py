"""Every form in the app and on the admin site, sent back exactly as it was drawn.

An edit form must change nothing, and a create form must give the documented defaults. A form that
is not listed here fails, and so does a template whose form is never met.
"""

import datetime as dt
from collections import defaultdict
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.db import transaction
from django.test.signals import template_rendered

from leagues.audit.wording import TITLES
from leagues.core.addresses import Network, record_listening
from leagues.models import AuditEntry, League
from leagues.players.services.roster import edit_player
from leagues.settings.services.leagues import change_settings, create_league
from leagues.sharing.services import links
from leagues.sharing.services.organisers import invite_organiser
from leagues.sharing.services.sharing import set_archived, set_embed_address
from leagues.transfer.services.uploads import keep_upload
from leagues.webhooks.services.managing import add_webhook
from ratings.systems import SYSTEMS
from tests.browsing import Browser, words
from tests.crawling import crawl, kind_of
from tests.full_competitions import add_competitions
from tests.full_league import LOOKALIKE, build_full_league
from tests.helpers import entry, force, play, player, ratings
from tests.leagues.api.calling import Script
from tests.leagues.club.pictures import give_a_look
from tests.own_links import add_results_in_review, phone_of

UNCHANGED = "accepted, and nothing is changed"
REFUSED = "refused, and nothing is changed"
NEW_LINK = GONE_LINK = "leagues.OneTimeLink"
PREVIEW, CORRECT = "Preview the change", "Save the correction"
SHAPES = ["Singles", "Doubles", "Teams", "Free-for-all", "Add a row", "Add team-mates"]
SHAPES += ["Larger teams", "Wrong way round? Swap the players"]
SHAPES += ["Two players", "Co-op", "Add a player"]
ADMIN_SAVES = ["Save", "Save and continue editing", "Save and add another"]

# By the name of the address that a form goes to, and then by button: what sending it may do.
# Where it changes a league, that is the audit entry that it makes.
FORMS = {
    # Editing
    "settings": {"Save settings": UNCHANGED},
    "look": {"Save": UNCHANGED},
    "edit_player": {"Save": UNCHANGED},
    "edit_game": {"Save the game": UNCHANGED},
    "edit_season": {"Save the season": UNCHANGED},
    "boards": {"Save": UNCHANGED},
    "edit_field": dict.fromkeys(["See the draw", "Everyone", "Juniors", "Nobody"], UNCHANGED),
    "competition_options": {"Save the options": UNCHANGED},
    "entrant": {"Save": UNCHANGED, "Bring them in": REFUSED},
    "box_points": {"Save the points": UNCHANGED},
    "mixer_people": {"Save": UNCHANGED},
    "tonight_people": {"Save": UNCHANGED, "Start the evening": REFUSED},
    "sharing": {"Save": UNCHANGED},
    "player_links": {"Save": UNCHANGED, None: UNCHANGED},
    "my_page": {"Save": UNCHANGED},
    "webhook": {"Save": UNCHANGED},
    "correct": dict.fromkeys([PREVIEW, CORRECT, *SHAPES], UNCHANGED),
    "admin:leagues_league_change": dict.fromkeys(ADMIN_SAVES, UNCHANGED),
    "admin:leagues_player_change": dict.fromkeys(ADMIN_SAVES, UNCHANGED),
    "admin:leagues_match_change": dict.fromkeys(["Save", *SHAPES], UNCHANGED),
    "admin:leagues_competition_change": dict.fromkeys(ADMIN_SAVES, UNCHANGED),
    "admin:auth_user_change": dict.fromkeys(ADMIN_SAVES, UNCHANGED),
    # Creating, which needs something typed. The defaults are tested below.
    "create_league": {"Create the league": REFUSED},
    "roster": {"Add": REFUSED, None: UNCHANGED},
    "add_game": {"Save the game": REFUSED},
    "manage_seasons": {"Save the season": REFUSED},
    "new_competition": {"See the draw": REFUSED}
    | dict.fromkeys(["Everyone", "Juniors", "Nobody"], UNCHANGED),
    "run_competition": {"Enter them": REFUSED},
    "change_places": {"Swap them": REFUSED},
    "swap_pairing": {"Swap": REFUSED},
    "import": {"Preview": REFUSED},
    "tokens": {"Create the token": REFUSED},
    "webhooks": {"Add the webhook": REFUSED},
    "log": dict.fromkeys(["Save", "Save and add another"], (REFUSED, UNCHANGED, "match logged"))
    | dict.fromkeys(SHAPES, UNCHANGED),
    "admin:leagues_match_add": {"Save": REFUSED} | dict.fromkeys(SHAPES, UNCHANGED),
    "admin:auth_user_add": dict.fromkeys(ADMIN_SAVES, REFUSED),
    # Accounts
    "sign_in": {"Sign in": REFUSED},
    "admin:login": {"Log in": REFUSED},
    "sign_out": {"Sign out admin": UNCHANGED},
    "admin:logout": {"Log out": UNCHANGED},
    "password": {"Change it": REFUSED},
    "admin:password_change": {"Change my password": REFUSED},
    "admin:auth_user_password_change": {
        "Change password": REFUSED,
        "Enable password-based authentication": REFUSED,
        "Disable password-based authentication": REFUSED,
    },
    "admin:auth_user_delete": {"Yes, I’m sure": ("auth.User", "leagues.League_organisers")},
    "link": {"Create the account": REFUSED, "Set the password": REFUSED},
    "people": dict.fromkeys(
        [
            "Invite someone",
            *(f"Password reset link for {name}" for name in ("admin", "ivo", "olga")),
        ],
        NEW_LINK,
    ),
    "player_sign_in": {"Open my page": REFUSED},
    "player_sign_out": {"Not you? Sign this device out": UNCHANGED},
    "choose_address": {"Use this address": UNCHANGED},
    "cancel_link": {"Cancel": GONE_LINK},
    # A button that says what it does
    "create_demo": {"Try a demo league": "league created"},
    "void": {
        "Void it": "match voided",
        "Restore it": "match restored",
        "Reject it": "result rejected",
    },
    "undo": {
        "Undo it": (
            *("match corrected", "match voided", "match restored"),
            *("merge undone", "import undone"),
        )
    },
    "undo_entry": {"Undo": "match voided"},
    "answer": {
        "Confirm it": "result confirmed",
        "Dispute it": "result disputed",
        "Flag it": "result flagged",
        "Withdraw it": "result withdrawn",
    },
    "to_check": dict.fromkeys(["Accept", "Correct", "Reject"], (UNCHANGED, "result accepted")),
    "sweep": {"Show from then": UNCHANGED, "Void them all": "one sender’s entries voided"},
    "new_link": dict.fromkeys(["Make a link", "Replace", "Revoke"], "access changed"),
    "link_cards": {"Make cards": "access changed"},
    "revoke_token": {"Revoke write bot": "access changed"},
    "webhook_action": {"Send a test": "leagues.Webhook", "Remove this webhook": "webhooks changed"},
    "merge": {"Merge them": "players merged", "Preview the merge": REFUSED},
    "anonymise": {"Anonymise for good": "player anonymised"},
    "remove_player": {"Remove this player, who has no matches": "player removed"},
    "remove_season": {"Remove the season": "seasons changed"},
    "turn": dict.fromkeys(["Turn it round", "Turn them round"], "results turned round"),
    "margin": dict.fromkeys(["Use plain Elo", "Keep the margin"], "settings changed"),
    "compare": {"Use": UNCHANGED, "Rate them again": "settings changed"},
    "sharing_action": dict.fromkeys(
        [
            *("Create a scorekeeper link", "Revoke the link", "Replace", "Archive", "Reopen"),
            *("Create the code to embed", "Revoke the code"),
        ],
        "access changed",
    ),
    "competition_action": {
        **dict.fromkeys(["Save the order", "Set"], UNCHANGED),
        **dict.fromkeys(["By rating", "Draw at random"], "competition changed"),
        **dict.fromkeys(["Create the code to embed", "Revoke the code"], "competition changed"),
        **dict.fromkeys(["Start it", "Start it and pair round 1"], "competition started"),
        "Draft the next cycle": "competition created",
        "Take back my moves": "competition changed",
        "Finish here": "competition ended early",
        "End it as it stands": "competition ended early",
        "Resume it": "competition resumed",
        "Pair round 1": "round paired",
        "Take back the latest round": "round taken back",
        "Put them in this order": "tie decided",
        "Withdraw them": "entrant withdrawn",
        "Bring them back": "entrant returned",
        "Postpone it": "fixture postponed",
        "It is back on": "fixture back on",
        "Count it": "fixture played",
        **dict.fromkeys(["Do not count this match", "Reopen those fixtures"], "fixture reopened"),
        "Keep the bracket as played": "bracket kept as played",
    },
    "place_in_boxes": {"Save the moves": UNCHANGED, "Start it": "competition changed"},
    "evening_action": {"Call it off": "game called off", "End the evening": "evening ended"},
    "delete_competition": {"Delete the competition": "competition deleted"},
    "organisers": {"Invite an organiser": "access changed"},
    "cancel_invitation": {"Cancel": "access changed"},
    "remove_organiser": dict.fromkeys(["Remove ivo", "Remove olga"], "access changed"),
    "delete_league": {"Delete for good": REFUSED},
    "import_preview": {
        "Import 1 match": "matches imported",
        "Update the preview": UNCHANGED,
        "Use these columns": UNCHANGED,
    },
    # Looking
    "this_is_me": {"This is me": UNCHANGED},
    "leaderboard": {"Show": UNCHANGED, None: UNCHANGED},
    "matches": {"Go": UNCHANGED},
    "audit": {"Filter": UNCHANGED},
    "versus": {"Compare": UNCHANGED},
    "tonight": {"Make the round": REFUSED},
    "calculator": {"Calculate": UNCHANGED},
    "converter": {None: UNCHANGED},
    "admin:auth_user_changelist": {"Search": UNCHANGED, "Go": UNCHANGED},
    "admin:leagues_league_changelist": {"Search": UNCHANGED, None: UNCHANGED},
    "admin:leagues_player_changelist": {"Search": UNCHANGED, None: UNCHANGED},
    "admin:leagues_competition_changelist": {"Search": UNCHANGED},
    "admin:leagues_match_changelist": {"Search": UNCHANGED, "Go": UNCHANGED},
}
EDITS = ("Save", "Save the game", "Save the season", "Save the options", "See the draw", CORRECT)
SENT_ELSEWHERE = {"backup"}  # it reads the database's file, so test_backups.py sends it to a server
SIDE_EFFECTS = {"sessions.Session", "admin.LogEntry"}


def stored():
    return {
        model._meta.label: list(model._base_manager.order_by("pk").values())
        for model in apps.get_models(include_auto_created=True)
        if model._meta.label not in SIDE_EFFECTS and model._meta.app_label != "ratings"
    }


def label_of(form, button):
    label = form.labels(button)[-1]
    if kind_of(form.page.path) == "player_links":  # where a button says whom it is for
        return words(button).partition(" for ")[0]
    return "Use" if label.startswith("Use ") and kind_of(form.page.path) == "compare" else label


def buttons_on(pages):
    """Each form's buttons, or None for one that only Enter sends, by address and label."""
    found = defaultdict(list)
    for page in pages:
        for form in page.forms:
            kind = kind_of(urlsplit(form.action).path)
            by_enter = [None] if form.controls("input:not([type=hidden])") else []
            for button in form.buttons() or by_enter:
                found[kind, button and label_of(form, button)].append((form, button))
    return found


def outcome_of(form, button, before):
    """What sending a form does. It is all taken back afterwards."""
    cookies = form.page.browser.client.cookies
    kept = dict(cookies.items())
    with transaction.atomic():
        newest = AuditEntry.objects.latest("id").pk
        page = form.send(button) if button else form.press()
        after = stored()
        recorded = AuditEntry.objects.filter(id__gt=newest).order_by("id")
        events = list(recorded.values_list("event", flat=True))
        transaction.set_rollback(True)
    cookies.clear()
    cookies.update(kept)
    if page.status != 200:
        return f"status {page.status}"
    if events:
        return TITLES[events[0]].lower()
    if changed := [name for name in after if after[name] != before[name]]:
        return changed[0]
    return REFUSED if page.html.select(".errorlist, .errornote, form .error") else UNCHANGED


def pages_from(browser, *first_pages):
    crawled = crawl(browser, first_pages, variant_of=lambda page: None)
    return list({page.url: page for page in [*first_pages, *(c.target for c in crawled)]}.values())


@pytest.fixture
def full(actor):
    """With values that a form could round, drop or turn on."""
    league = build_full_league(actor)
    odd = {"weight": 1 / 3, "time": dt.time(19, 30, 15), "home": 1, "note": "“Close” & <late>"}
    play(league, "Ana", "Cat", scores=[0.1 + 0.2, 0], **odd)
    play(league, "Ana+Ben+Cat", "Dev+Eli", places=[1, 1])
    play(league, "Ana", "Ben+Eli", "Dev", places=[2, 1, 2], scores=[5, 7, 5])
    edit_player(
        league, actor, player(league, "Dev").pk, starting_rating=1234.56789, birth_year=2010
    )
    parameters = {"elo": {"k": 20.5}, "glicko2": {"tau": 1 / 3}, "fide": {"k": 10}}
    change_settings(league, actor, parameters=parameters, time_zone="Asia/Kolkata")
    give_a_look(league, actor)
    return league


@pytest.fixture
def templates_drawn():
    names = set()

    def note(template, **details):
        names.add(template.name)

    template_rendered.connect(note)
    yield names
    template_rendered.disconnect(note)


def pages_that_only_a_state_shows(league, actor, owner):
    """Those of a second league, and of someone who has no account yet."""
    other = create_league(actor, name="Other", parameters={"elo": {"margin": 1}})
    for number in range(60):
        play(other, f"P{number % 3}", f"Q{number % 17}", scores=[11, 7], on=number)
    change_settings(other, actor, lowest_wins=True)
    force(other, margin_in_doubt=True)
    ivo = User.objects.create_user("ivo")
    other.organisers.add(ivo)
    set_embed_address(other, actor, True)
    invite_organiser(other, actor)
    upload = keep_upload(league, "log.csv", b"Date,Winner,Loser\n2025-04-01,Ana,Ben")
    add_results_in_review(other, player(other, "P0").pk, player(other, "Q0").pk)
    webhook = add_webhook(other, actor, "https://chat.invalid/hook", ["digest"])  # never sent to
    Script(other)
    waiting = other.matches.latest("id").pk
    stranger = Browser()
    [switch, *_] = [form for form in owner.open(other.url("compare")).forms[1:] if form.buttons()]
    return [
        phone_of(other, "Q0"),
        switch.press(),
        stranger.open("/player/"),
        *(owner.open(other.url(name)) for name in ("to_check", "player_links", "tokens")),
        owner.open(other.url("webhook", webhook.pk)),
        *(owner.open(other.url(name, waiting)) for name in ("match", "void")),
        owner.open(other.url("sweep", f"player-{player(other, 'P0').pk}")),
        *(owner.open(other.url(name)) for name in ("margin", "turn", "compare", "sharing")),
        *(owner.open(other.url(name)) for name in ("organisers", "roster")),
        owner.open("/people/"),
        owner.open("/address/"),
        owner.open(f"/admin/auth/user/{ivo.pk}/delete/"),
        owner.open(league.url("import_preview", upload.pk)),
        owner.open(league.url("edit_player", player(league, LOOKALIKE).pk)),
        stranger.open(links.issue(links.Kind.FOUNDER)),
        stranger.open(links.issue(links.Kind.RESET, user=actor.user)),
        stranger.open("/sign-in/"),
        stranger.open("/admin/"),
    ]


def test_every_form_sent_as_drawn_does_only_what_it_says(
    full, actor, owner, templates_drawn, settings, tmp_path
):
    settings.DATA_DIR = tmp_path
    record_listening("http://127.0.0.1:8000", [Network("http://testserver", "wlan0")])
    pages = [owner.open(full.url("log")).press("Save and add another", entry())]
    add_competitions(full, actor)
    pages += pages_from(owner, owner.open(full.get_absolute_url()))
    pages += pages_that_only_a_state_shows(full, actor, owner)
    pages += [page.press(PREVIEW) for page in pages if kind_of(page.path) == "correct"]
    before, faults = stored(), []
    for (kind, label), forms in buttons_on(pages).items():
        if kind in SENT_ELSEWHERE:
            continue
        allowed = FORMS.get(kind, {}).get(label, ())
        allowed = [allowed] if isinstance(allowed, str) else allowed
        # Every record's edit form is sent. For the rest, one form of a kind tells as much.
        is_edit = label in EDITS
        for form, button in forms if is_edit else forms[:1]:
            if (outcome := outcome_of(form, button, before)) not in allowed:
                faults.append(f"{label!r} on {form.page.url} ({kind}): {outcome}, not {allowed}")
    assert not faults, "\n".join(faults)

    folder = Path(settings.TEMPLATES[0]["DIRS"][0])
    with_forms = {
        file.relative_to(folder).as_posix()
        for file in folder.rglob("*.html")
        if "<form" in file.read_text()
    }
    # That one only repeats another form, and `test_crowds` sends it.
    assert with_forms - templates_drawn == {"elo_site/busy.html"}


def test_an_archived_league_offers_nothing_that_it_would_refuse(full, actor, olga):
    add_competitions(full, actor)
    set_archived(full, actor, True)
    pages = pages_from(olga, olga.open(full.get_absolute_url()), olga.open(full.url("log")))
    assert {page.status for page in pages} == {200}
    offered = buttons_on(page for page in pages if page.path.startswith("/l/"))
    writing = {kind for (kind, _), [(form, _), *_] in offered.items() if form.is_post}
    assert writing == {"anonymise", "delete_league", "organisers", "sharing", "sharing_action"} | {
        "sign_out",
        "this_is_me",
        "new_link",
        "link_cards",
        "tokens",
        "webhooks",
    }


@pytest.mark.parametrize("system", SYSTEMS)
def test_settings_saved_untouched_change_nothing_under_any_system(league, actor, olga, system):
    play(league, "Ana", "Ben", scores=[11, 7])
    change_settings(league, actor, system=system)
    edit_player(league, actor, player(league, "Ana").pk, earlier_games=12, reached_2400=True)
    before, rated = stored(), ratings(league)
    olga.open(league.url("settings")).press("Save settings")
    olga.open(league.url("roster")).follow("Ana").press("Save")
    assert (stored(), ratings(league)) == (before, rated)


def test_a_league_gets_the_documented_defaults(olga):
    olga.open("/new/").press("Create the league", {"Name": "Club"})
    league = League.objects.get()
    assert (league.system, league.time_zone, league.visibility) == ("elo", "UTC", "unlisted")
    assert (league.lowest_wins, league.inactive_after, league.scorekeeper_token) == (False, 180, "")
    assert league.rating_system.params == {
        "initial": 1500,
        "k": 32,
        "newcomer_games": 0,
        "newcomer_k": 64,
        "home_advantage": 0,
        "margin": 0,
    }


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_chosen_system_gets_its_own_defaults(olga, system):
    olga.open("/new/").press("Create the league", {"Name": "Club", "system": system})
    assert League.objects.get().rating_system.params == SYSTEMS[system]().params


@pytest.mark.parametrize("url", ["log", "/admin/leagues/match/add/?league={}"])
def test_a_match_gets_the_documented_defaults(clock, league, owner, url):
    owner.open(league.url(url) if url == "log" else url.format(league.pk)).press("Save", entry())
    match = league.matches.get()
    assert (match.date, match.time, match.weight) == (dt.date(2025, 3, 10), None, 1)
    assert (match.home, match.game, match.sets, match.note) == (None, None, "", "")


def test_a_player_a_game_and_a_season_get_the_documented_defaults(clock, league, olga):
    olga.open(league.url("roster")).press("Add", {"Add players": "Eli"})
    olga.open(league.url("add_game")).press("Save the game", {"name": "Darts"})
    olga.open(league.url("manage_seasons")).press("Save the season", {"name": "Spring"})
    eli, season = player(league, "Eli"), league.seasons.get()
    assert (eli.starting_rating, eli.is_guest, eli.archived) == (None, False, False)
    assert league.boards.get(name="Darts").lowest_wins is False
    assert (season.start, season.pull) == (dt.date(2025, 3, 10), 0)
