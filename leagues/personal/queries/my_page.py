"""What a player's own page tells them."""

from collections import Counter
from typing import NamedTuple
from urllib.parse import urlencode

from leagues.competitions.queries.display.fixtures import FixtureDisplay
from leagues.competitions.queries.display.labels import Labels
from leagues.competitions.queries.elsewhere import to_play
from leagues.competitions.queries.loading import CompetitionState
from leagues.competitions.queries.open_fixtures import tonights_evening, under_way_with
from leagues.competitions.queries.remembered import state_of
from leagues.competitions.rules.floor import Floor
from leagues.core import log, roster
from leagues.core.change import Actor
from leagues.core.contacts import contact_url
from leagues.core.results import Ref
from leagues.matches.forms import lineup
from leagues.matches.queries.reviews import ReviewDisplay, display_reviews, entered_lately
from leagues.models import League, Match
from leagues.standings.queries.rows import Table

MOST_RESULTS = 50
MOST_REGULARS = 3
MATCHES_FOR_REGULARS = 30


class MyResults(NamedTuple):
    to_answer: list[ReviewDisplay]
    others: list[ReviewDisplay]  # those that wait come first


def my_results(league: League, reader: Actor) -> MyResults:
    assert reader.player_id is not None
    matches = entered_lately(league, reader.player_id, MOST_RESULTS)
    results = MyResults([], [])
    for review in display_reviews(league, matches, reader, league.overall_board()):
        if review.needs_readers_answer:
            results.to_answer.append(review)
        elif not review.match.void or review.match.review or review.objection:
            results.others.append(review)
    results.others.sort(key=lambda review: not review.match.is_under_review)
    return results


class Contact(NamedTuple):
    name: str
    text: str
    url: str


class MyFixtures(NamedTuple):
    fixtures: list[FixtureDisplay]
    contacts: list[Contact]


def my_fixtures(league: League, table: Table, player: int) -> MyFixtures:
    fixtures = _game_tonight(league, table, player)
    to_meet: set[int] = set()
    for state in under_way_with(league, [player]):
        labels = Labels(state, table.names)
        fixtures += [FixtureDisplay(labels, fixture) for fixture in to_play(state, player)]
        to_meet |= _people_to_meet(state, player)
    return MyFixtures(fixtures, _contacts(league, table, to_meet - {player}))


def _game_tonight(league: League, table: Table, player: int) -> list[FixtureDisplay]:
    """The one that the evening has dealt them, if any."""
    evening = tonights_evening(league)
    if evening is None:
        return []
    state = state_of(evening)
    entrant = state.entrant_of.get(player)
    if entrant is None:
        return []
    game = Floor(state.progress).game_of(entrant)
    if game is None:
        return []
    return [FixtureDisplay(Labels(state, table.names), game)]


def _people_to_meet(state: CompetitionState, player: int) -> set[int]:
    """Everyone in their box, or else in their fixtures that are still open."""
    own_entrants = state.entrants_with(player)
    if own_entrants <= state.progress.withdrawn:
        return set()
    entrants: set[int] = set()
    for fixture in state.progress.fixtures.values():
        is_theirs = not own_entrants.isdisjoint(fixture.everyone)
        if is_theirs and (fixture.is_open or state.kind.has_boxes):
            entrants.update(fixture.everyone)
    return set(state.players_of(entrants - state.progress.withdrawn))


def _contacts(league: League, table: Table, players: set[int]) -> list[Contact]:
    sharing = league.players.filter(pk__in=players, archived=False).exclude(contact="")
    contacts = []
    for player, contact in sharing.values_list("id", "contact"):
        contacts.append(Contact(table.names[player], contact, contact_url(contact)))
    return sorted(contacts)


class Regular(NamedTuple):
    name: str
    log_query: str


def regular_opponents(league: League, table: Table, player: int) -> list[Regular]:
    """Those whom they have met most in singles lately, each in the game that they played last."""
    ids = roster.latest_entered_with(player, MATCHES_FOR_REGULARS)
    singles = Match.objects.filter(pk__in=ids, shape="singles").counting_or_waiting()
    results = log.results(list(singles.newest_first()))
    meetings: Counter[int] = Counter()
    games: dict[int, Ref | None] = {}
    for result in results.values():
        [opponent] = [int(each) for each in result.players if each != player]
        meetings[opponent] += 1
        games.setdefault(opponent, result.game)
    present = league.players.filter(pk__in=meetings, archived=False).values_list("id", flat=True)
    for leaver in meetings.keys() - set(present):
        del meetings[leaver]
    regulars = []
    for opponent, _ in meetings.most_common(MOST_REGULARS):
        query = lineup.as_query([[player], [opponent]])
        if games[opponent]:
            query.append(("game", str(games[opponent])))
        regulars.append(Regular(table.names[opponent], urlencode(query)))
    return regulars
