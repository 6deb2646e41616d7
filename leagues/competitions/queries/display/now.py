"""What can be played now, and what the next fixtures are waiting for."""

from typing import NamedTuple

from leagues.competitions.queries.display.fixtures import (
    FixtureDisplay,
    display_fixtures,
    not_playing,
)
from leagues.competitions.queries.display.labels import Labels
from leagues.competitions.queries.loading import CompetitionState
from leagues.competitions.queries.remembered import state_of
from leagues.competitions.rules.fixtures import FixtureState
from leagues.competitions.rules.seating import next_for_both, playable
from leagues.core import roster
from leagues.core.wording import isolated
from leagues.models import Fixture

MOST_WAITING = 4  # that are listed


class WaitingFixture(NamedTuple):
    fixture: FixtureDisplay
    reason: str


class Now(NamedTuple):
    title: str
    fixtures: list[FixtureDisplay]
    postponed: list[FixtureDisplay] = []  # from a Swiss's earlier rounds
    waiting: list[WaitingFixture] = []  # for a table, or for a player who is at one
    others: int = 0  # that could be played too
    resting: list[str] = []  # who sit a Swiss's round out


def what_is_on(labels: Labels) -> Now:
    progress, state = labels.progress, labels.state
    has_its_own_page = state.kind.has_boxes or state.kind.is_evening
    if state.competition.is_draft or progress.is_finished or has_its_own_page:
        return Now("", [])
    if state.kind.pairs_as_it_goes and progress.rounds:
        return _latest_round(labels)
    return _to_play_now(labels)


def _latest_round(labels: Labels) -> Now:
    rounds = labels.progress.rounds
    *_, latest = rounds
    earlier = [each for each in labels.progress.fixtures.values() if each.round != latest]
    postponed = display_fixtures(labels, (each for each in earlier if each.is_open))
    fixtures = display_fixtures(labels, rounds[latest])
    title = labels.rounds[latest]
    if labels.state.kind.mixes:
        title += f" of {labels.state.settings.rounds}"
    return Now(title, fixtures, postponed, resting=not_playing(labels, latest))


def _to_play_now(labels: Labels) -> Now:
    progress, state = labels.progress, labels.state
    ready = playable(progress)
    whereabouts = _whereabouts(labels)
    if state.settings.tables:
        on_now, next_up = _split_by_table(state, ready)
    else:
        on_now, next_up = _split_by_who_is_free(state, whereabouts)
    waiting = []
    for fixture in next_up[:MOST_WAITING]:
        reason = _reason_for_waiting(state, fixture, whereabouts)
        waiting.append(WaitingFixture(FixtureDisplay(labels, fixture), reason))
    others = len(ready) - len(on_now) - len(waiting)
    reported = [each for each in progress.fixtures.values() if each.facts.is_reported]
    fixtures = display_fixtures(labels, on_now + reported)
    return Now("To play now", fixtures, waiting=waiting, others=others)


def _split_by_table(
    state: CompetitionState, ready: list[FixtureState]
) -> tuple[list[FixtureState], list[FixtureState]]:
    """Those that have a table, in the order of the tables, and those that wait for one."""
    tables = {number: row.table for number, row in state.rows.items() if row.table}
    on_now = [state.progress.fixtures[number] for number in sorted(tables, key=tables.__getitem__)]
    next_up = [each for each in ready if each.number not in tables]
    return on_now, next_up


def _split_by_who_is_free(
    state: CompetitionState, whereabouts: dict[int, str]
) -> tuple[list[FixtureState], list[FixtureState]]:
    """Of those that are next for both sides: the free, and those with a player busy elsewhere."""
    on_now = []
    next_up = []
    for fixture in next_for_both(state.progress):
        if _busy_players(state, fixture, whereabouts):
            next_up.append(fixture)
        else:
            on_now.append(fixture)
    return on_now, next_up


def _whereabouts(labels: Labels) -> dict[int, str]:
    """By player, the table that they have been given in any of the league's competitions."""
    own = labels.state
    seated = Fixture.objects.filter(competition__league=own.league).exclude(table=None)
    whereabouts = {}
    for competition in own.league.competitions.filter(pk__in=seated.values("competition")):
        state = own if competition == own.competition else state_of(competition)
        for number, row in state.rows.items():
            if not row.table:
                continue
            place = f"{state.sport.table_word} {row.table}"
            if state is not own:
                place += f" in {isolated(competition.name)}"
            for players in state.players_in(state.progress.fixtures[number]):
                whereabouts.update(dict.fromkeys(players, place))
    return whereabouts


def _busy_players(
    state: CompetitionState, fixture: FixtureState, whereabouts: dict[int, str]
) -> list[int]:
    return [player for player in state.players_of(fixture.everyone) if player in whereabouts]


def _reason_for_waiting(
    state: CompetitionState, fixture: FixtureState, whereabouts: dict[int, str]
) -> str:
    busy = _busy_players(state, fixture, whereabouts)
    if not busy:
        return f"waiting for a {state.sport.table_word.lower()}"
    names = roster.names(state.league, busy)
    return "; ".join(f"{isolated(names[player])} is on {whereabouts[player]}" for player in busy)
