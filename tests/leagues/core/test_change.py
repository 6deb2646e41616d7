"""The change context: nesting, versions, events and the guard on a league itself."""

import re

import pytest

from leagues.audit.wording import TITLES
from leagues.core.change import COMMAND, changing
from leagues.core.errors import Refusal
from leagues.core.events import Event
from leagues.matches.services.entries import log_match
from leagues.models import League
from leagues.models.guard import OutsideChange
from leagues.settings.services.leagues import change_settings, create_league
from leagues.sharing.services.sharing import set_archived
from tests.full_league import NAMES, build_full_league
from tests.helpers import play, ratings, result


def test_services_called_inside_a_change_join_it(league, actor):
    replays = []
    with changing(league, actor) as change:
        change.show_progress = lambda items: replays.append(items) or items
        log_match(league, actor, result("Ana", "Ben"))
        log_match(league, COMMAND, result("Ana", "Cat"))
        change_settings(league, actor, parameters={"elo": {"k": 20}})
        assert change.actor == actor
    assert ratings(league) == {"Ana": 1519.7123, "Cat": 1490.2877, "Ben": 1490}
    assert (league.match_count, len(replays)) == (2, 1)
    assert [(entry.event, entry.via) for entry in change.events] == [
        ("match.logged", "app"),
        ("match.logged", "command"),
        ("settings.changed", "app"),
    ]


def test_an_inner_change_that_is_refused_is_taken_back_alone(league, actor):
    with changing(league, actor) as change:
        log_match(league, actor, result("Ana+Ben", "Cat+Dev"))
        with pytest.raises(Refusal, match="FIDE rates only one player"):
            change_settings(league, actor, name="Chess", system="fide")
        with pytest.raises(Refusal, match="in the future"):
            log_match(league, actor, result("Ana", "Zed", on=9999))
    assert ratings(league) == {"Ana": 1516, "Ben": 1516, "Cat": 1484, "Dev": 1484}
    assert (league.name, league.system, league.players.count()) == ("Tuesday Club", "elo", 4)
    assert [entry.event for entry in change.events] == ["match.logged"]


def test_an_outer_change_that_fails_takes_the_inner_ones_with_it(league, actor):
    def log_and_fail():
        with changing(league, actor):
            log_match(league, actor, result("Ana", "Ben"))
            raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        log_and_fail()
    assert (ratings(league), league.match_count) == ({}, 0)


def test_an_inner_change_is_refused_by_an_archived_league(league, actor):
    set_archived(league, actor, True)
    with changing(league, actor, even_archived=True), pytest.raises(Refusal) as refused:
        log_match(league, actor, result("Ana", "Ben"))
    assert refused.value.code == "league_archived"


def test_a_change_to_another_league_is_a_change_of_its_own(league, actor):
    other = create_league(actor, name="Other")
    with changing(league, actor):
        log_match(other, actor, result("Eli", "Fay"))
    assert (ratings(league), ratings(other)) == ({}, {"Eli": 1516, "Fay": 1484})


def test_a_write_that_is_not_reported_gives_a_new_version_too(league, actor):
    versions = {League.objects.get().version}
    with changing(league, actor) as change:
        change.league.players.update(tags="Juniors")
    versions.add(League.objects.get().version)
    with changing(league, actor) as change:
        change.league.embed_token = "new"
    versions.add(League.objects.get().version)
    assert len(versions) == 3


def test_a_league_gets_a_new_version_only_when_something_changes(league, actor):
    versions = [League.objects.get().version]
    for k in 20, 20, 32:
        change_settings(league, actor, parameters={"elo": {"k": k}})
        versions.append(League.objects.get().version)
    first, second, unchanged, third = versions
    assert second == unchanged
    assert len({first, second, third}) == 3


@pytest.mark.parametrize(
    "write",
    [
        lambda league: league.save(),
        lambda league: league.delete(),
        lambda league: League.objects.update(starting_rating=1000),
    ],
)
def test_only_the_locked_copy_of_a_league_can_be_written(league, actor, write):
    with pytest.raises(OutsideChange):
        write(league)
    with changing(league, actor), pytest.raises(OutsideChange):
        write(league)


def test_a_new_starting_rating_rates_the_league_again_without_being_asked(league, actor):
    play(league, "Ana", "Ben")
    with changing(league, actor) as change:
        change.league.starting_rating = 1000
    assert ratings(league) == {"Ana": 1016, "Ben": 984}


def test_every_event_has_words():
    assert set(TITLES) == set(Event)


def test_events_hold_codes_and_no_players_name(actor):
    entries = list(build_full_league(actor).audit.all())
    assert {entry.event for entry in entries} <= set(Event)
    for entry in entries:
        assert not re.search("|".join(NAMES), str([entry.before, entry.after]))
        assert all(key.isidentifier() for key in entry.before | entry.after)
