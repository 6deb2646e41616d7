"""A page that is kept is never stale, and never reaches the wrong person."""

import datetime as dt
import gzip
import random
import re
from contextlib import ExitStack
from itertools import count
from unittest.mock import patch

import pytest
from django.db import transaction
from django.test import Client

from elo_site.pages import page_cache
from leagues.competitions.queries.loading import CompetitionState
from leagues.competitions.rules.fixtures import Status
from leagues.competitions.services.entrants import NewEntrant
from leagues.competitions.services.evenings import start_evening
from leagues.competitions.services.logging import log_fixture
from leagues.competitions.services.setting_up import create_competition, start_competition
from leagues.core.errors import Refusal
from leagues.core.results import Result, Side
from leagues.matches.services.corrections import set_void
from leagues.players.services.identity import anonymise_player, merge_players
from leagues.players.services.roster import add_players, edit_player
from leagues.seasons.services import save_season
from leagues.settings.services.leagues import change_settings
from ratings.memo import Memo
from tests.browsing import Browser
from tests.elo_site.server import Visitor
from tests.helpers import day, play, player
from tests.own_links import phone_of

REMEMBERED = [
    "leagues.competitions.queries.remembered._states",
    "leagues.core.remembered_roster._rosters",
    "leagues.players.queries.careers._careers",
    "leagues.players.queries.careers._curves",
    "leagues.players.queries.careers._shared_records",
    "leagues.standings.queries.movement._weeks",
    "leagues.standings.queries.table._rankings",
    "ratings.history.current._copies",
    "ratings.history.current._past_copies",
]
NEW_EACH_TIME = re.compile(rb'name="(csrfmiddlewaretoken|key)" value="[^"]*"')


def shown(response):
    return response.status_code, NEW_EACH_TIME.sub(b"", response.content)


def drawn_afresh(cookies, url, headers):
    """By a process that has seen nothing."""
    with ExitStack() as stack:
        for name in REMEMBERED:
            stack.enter_context(patch(name, Memo(10**6)))
        client = Client()
        client.cookies = cookies
        return client.get(url, headers=headers)


class Changes:
    """Made at the services, which tell the cache nothing, as in another process."""

    def __init__(self, league, actor, clock, seed):
        self.league, self.actor, self.clock = league, actor, clock
        self.random, self.numbers = random.Random(seed), count()
        self.backup = transaction.savepoint()

    def players(self, how_many):
        present = self.league.players.current().filter(archived=False)
        return self.random.sample(list(present), how_many)

    def log(self):
        days_since = (self.league.today() - day(0)).days
        names = [each.name for each in self.players(2)]
        play(self.league, *names, on=days_since - self.random.choice([0, 0, 3]))

    def play_a_fixture(self):
        cup = self.league.competitions.named().get()
        state = CompetitionState(cup)
        for fixture in state.progress.fixtures.values():
            if fixture.status == Status.READY:
                first, second = state.players_in(fixture)
                sides = Side(tuple(first), 1), Side(tuple(second), 2)
                log_fixture(cup, self.actor, fixture.number, Result(self.league.today(), sides))
                return

    def void(self):
        match = self.random.choice(list(self.league.matches.order_by("id")))
        set_void(self.league, self.actor, [match.pk], not match.void)

    def edit(self):
        number = next(self.numbers)
        edits = {"name": f"Name {number}", "public_name": f"Shown {number}", "tags": "Juniors"}
        edits |= {"is_guest": True, "starting_rating": 1300 + number}
        field = self.random.choice(list(edits))
        edit_player(self.league, self.actor, self.players(1)[0].pk, **{field: edits[field]})

    def replace_a_player(self):
        [new] = add_players(self.league, self.actor, [{"name": f"New One{next(self.numbers)}"}])
        [old] = self.players(1)
        if self.random.random() < 0.5:
            anonymise_player(self.league, self.actor, old.pk)
        else:
            merge_players(self.league, self.actor, old.pk, new.pk)

    def change_a_setting(self):
        choices = {"system": ["elo", "glicko2"], "top_shown": [0, 2], "fewest_matches": [0, 2]}
        choices |= {"shortens_names": [True, False], "closed": [True, False, False]}
        name = self.random.choice(list(choices))
        change_settings(self.league, self.actor, **{name: self.random.choice(choices[name])})

    def prepare_a_season(self):
        tomorrow = self.league.today() + dt.timedelta(days=1)
        save_season(self.league, self.actor, None, f"S{next(self.numbers)}", tomorrow, pull=50)

    def start_an_evening(self):
        start_evening(self.league, self.actor, [each.pk for each in self.players(4)], tables=1)

    def pass_midnight(self):
        self.clock.shift(dt.timedelta(days=1))

    def restore(self):
        transaction.savepoint_rollback(self.backup)

    def make_one(self):
        others = [self.void, self.edit, self.replace_a_player, self.change_a_setting]
        others += [self.prepare_a_season, self.start_an_evening, self.pass_midnight, self.restore]
        self.make_one_of([self.log, self.play_a_fixture] * 2 + others)

    def make_one_of(self, choices):
        try:
            self.random.choice(choices)()
        except Refusal:
            self.log()
        self.league.refresh_from_db()


@pytest.mark.parametrize("seed", range(3))
def test_every_role_gets_what_a_fresh_process_would_draw(
    league, actor, clock, organiser, scan_poster, seed
):
    add_players(league, actor, [{"name": "Eli Stone"}, {"name": "Fay Moss"}])
    play(league, "Ana", "Ben")
    entrants = [NewEntrant((each.pk,)) for each in league.players.all()[:4]]
    cup = create_competition(league, actor, "Cup", "round_robin", entrants, by_rating=False)
    start_competition(cup, actor)
    ana, ben = player(league, "Ana").pk, player(league, "Ben").pk
    pinned = Browser().open(league.url("player", ben)).press("This is me").browser
    browsers = [Browser(), pinned, phone_of(league, "Ana").browser, scan_poster().browser]
    clients = [browser.client for browser in [*browsers, Browser(organiser)]]
    for client in clients:
        client.handler = clients[0].handler  # one process, and so one cache
    pages = ["leaderboard", "matches", "wall", "tonight", "seasons", "on_now"]
    urls = [*map(league.url, pages), league.url("player", ana)]
    urls += [league.url("versus") + f"?b={ana}", league.url("leaderboard") + "?tag=juniors"]
    urls.append(league.url("leaderboard") + f"?on={day(0)}")
    changes = Changes(league, actor, clock, seed)

    for _ in range(14):
        asked = [
            (url, {}) for url in [urls[0], cup.get_absolute_url(), changes.random.choice(urls[1:])]
        ]
        asked.append((urls[0], {"HX-Request": "true"}))
        for url, headers in asked:
            for client in clients[:2]:
                client.get(url, headers=headers)
        changes.make_one()
        for url, headers in asked:
            for client in changes.random.sample(clients, len(clients)):
                kept = client.get(url, headers=headers)
                assert shown(kept) == shown(drawn_afresh(client.cookies, url, headers)), url


@pytest.mark.parametrize("seed", range(3))
def test_head_to_head_is_what_a_fresh_process_would_draw(league, actor, clock, seed, monkeypatch):
    monkeypatch.setattr("leagues.players.queries.careers.COMPARED_MATCHES", 4)
    play(league, "Ana", "Ben")
    ana, ben = player(league, "Ana").pk, player(league, "Ben").pk
    url, client = league.url("versus") + f"?a={ana}&b={ben}", Client()
    changes = Changes(league, actor, clock, seed)

    def pass_a_month():
        clock.shift(dt.timedelta(days=31))

    others = [changes.void, changes.void, changes.prepare_a_season, changes.restore, pass_a_month]
    for _ in range(50):
        changes.make_one_of([changes.log] * 10 + others)
        assert shown(client.get(url)) == shown(drawn_afresh(client.cookies, url, {}))


def test_a_players_chart_keeps_its_detail_after_a_head_to_head(league, client, clock, monkeypatch):
    monkeypatch.setattr("leagues.players.queries.careers.CHART_POINTS", 8)
    for offset in range(-20, 0):
        play(league, "Ana", "Ben", on=offset)
    ana, ben = player(league, "Ana").pk, player(league, "Ben").pk
    client.get(league.url("versus") + f"?a={ana}&b={ben}")
    url = league.url("player", ana)
    assert shown(client.get(url)) == shown(drawn_afresh(client.cookies, url, {}))


@pytest.mark.parametrize("page", ["leaderboard", "player", "wall"])
def test_a_viewers_second_look_takes_one_query(
    league, client, clock, django_assert_num_queries, page
):
    play(league, "Ana", "Ben")
    url = league.url(page, *[player(league, "Ana").pk][: page == "player"])
    first = client.get(url)
    with django_assert_num_queries(1):
        second = client.get(url)
    assert (second.content, second.headers) == (first.content, first.headers)


def test_a_season_starts_at_the_leagues_own_midnight(league, actor, viewer, clock):
    change_settings(league, actor, time_zone="Asia/Kathmandu")
    play(league, "Ana", "Ben")
    save_season(league, actor, None, "Spring", day(2), pull=100)
    clock.move_to(dt.datetime(2025, 3, 11, 18, 14, 58, tzinfo=dt.UTC))
    assert viewer.open(league.get_absolute_url()).heading != "Spring"
    clock.shift(2)
    assert viewer.open(league.get_absolute_url()).heading == "Spring"


def test_an_evening_lapses_in_the_middle_of_a_minute(league, actor, viewer, clock):
    clock.shift(20)
    start_evening(league, actor, list(league.players.values_list("id", flat=True)), tables=1)
    clock.shift(dt.timedelta(hours=8, seconds=-10))
    assert "4 here" in viewer.open(league.url("tonight")).text
    clock.shift(15)
    assert "4 here" not in viewer.open(league.url("tonight")).text


def test_the_oldest_pages_make_way(league, clock, django_assert_num_queries, monkeypatch):
    monkeypatch.setattr(page_cache, "MOST_BYTES", 30_000)
    client, url = Client(), league.get_absolute_url()
    for number in range(10):
        client.get(url, {"n": number})
    with django_assert_num_queries(1):
        client.get(url, {"n": 9})
    assert client.get(url, {"n": 0}).templates, "it was drawn again"


@pytest.mark.parametrize("who", ["viewer", "olga"])
def test_a_tv_is_told_that_nothing_has_changed(league, clock, request, who):
    client = request.getfixturevalue(who).client
    headers = {"HX-Request": "true", "Accept-Encoding": "gzip"}
    first = client.get(league.url("wall"), headers=headers)
    assert b"Nobody is ranked" in gzip.decompress(first.content)
    headers["If-None-Match"] = first["ETag"]
    assert client.get(league.url("wall"), headers=headers).status_code == 304
    play(league, "Ana", "Ben")
    assert b"1516" in gzip.decompress(client.get(league.url("wall"), headers=headers).content)


def test_a_message_is_shown_to_the_one_whom_it_is_for(league, clock):
    signed_out = phone_of(league, "Ana").browser
    signed_out.client.post(league.url("player_sign_out"), headers=_token_of(signed_out))
    del signed_out.client.cookies["sessionid"]
    stranger = Browser()
    stranger.client.handler = signed_out.client.handler
    assert "signed out" in signed_out.open(league.get_absolute_url()).text
    assert "signed out" not in stranger.open(league.get_absolute_url()).text


def _token_of(browser):
    return {"X-CSRFToken": browser.client.cookies["csrftoken"].value}


def test_another_site_cannot_say_who_one_is(league, client):
    url = league.url("this_is_me", player(league, "Ana").pk)
    assert client.post(url, headers={"Origin": "https://elsewhere.example"}).status_code == 403
    assert client.post(url, headers={"Origin": "http://testserver"}).cookies


def test_static_files_are_kept_for_good_under_hashed_names(league, viewer):
    page = viewer.open(league.get_absolute_url())
    for link in page.html.select("link[rel=stylesheet], script[src]"):
        url = link.get("href") or link["src"]
        response = viewer.client.get(url, headers={"Accept-Encoding": "gzip"})
        plain = viewer.client.get(re.sub(r"\.[0-9a-f]{12}\.", ".", url))
        assert "immutable" in response["Cache-Control"], url
        assert "immutable" not in plain["Cache-Control"], url
        if len(plain.content) > 1000:
            assert gzip.decompress(response.content) == plain.content


def test_every_worker_follows_commands_and_a_restore(install, tmp_path):
    site = install()
    results = tmp_path / "results.csv"
    results.write_text("Winner,Loser\nAna,Ben\n")
    home = site.run("import_matches", "Club", results).stdout.split()[-1]
    site.run("backup", tmp_path / "backup")
    site.start("--workers", "2")

    def names_seen():
        pages = [Visitor(site.url).get(home).text for _ in range(12)]
        return {"Cat" in page for page in pages}

    assert names_seen() == {False}
    results.write_text("Winner,Loser\nCat,Ben\n")
    site.run("import_matches", "Club", results)
    assert names_seen() == {True}
    site.run("restore", tmp_path / "backup", "--overwrite")
    assert names_seen() == {False}
