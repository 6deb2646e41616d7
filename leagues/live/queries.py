"""What is being played in a league, and what has just been."""

from itertools import zip_longest
from typing import NamedTuple

from django.db.models import QuerySet

from leagues.competitions.queries.display.fixtures import FixtureDisplay, display_fixtures
from leagues.competitions.queries.display.labels import Labels
from leagues.competitions.queries.display.now import what_is_on
from leagues.competitions.queries.elsewhere import to_play
from leagues.competitions.queries.open_fixtures import tonights_evening
from leagues.competitions.queries.remembered import state_of
from leagues.competitions.rules.fixtures import Status
from leagues.core.match_display import MatchDisplay, display_matches
from leagues.core.wording import counted
from leagues.models import Board, Competition, Match
from leagues.tonight.queries import EveningDisplay, display_evening

MOST_COMPETITIONS = 6  # the latest to start
MOST_TO_PLAY = 6  # of each


class LiveCompetition(NamedTuple):
    labels: Labels
    to_play: list[FixtureDisplay]

    @property
    def competition(self) -> Competition:
        return self.labels.state.competition

    @property
    def summary(self) -> str:
        state = self.labels.state
        fixtures = state.progress.fixtures.values()
        played = sum(each.status == Status.PLAYED for each in fixtures)
        left = sum(each.is_open and not each.may_not_be_needed for each in fixtures)
        parts = [f"{counted(played, 'result')} in" if played else "no results yet"]
        if left:
            parts.append(f"{left} to play")
        if rounds := state.progress.rounds_to_pair:
            parts.append(f"{counted(rounds, 'round')} still to pair")
        if len(parts) > 1:
            parts[-1] = f"and {parts[-1]}"
        return f"{state.format.name}: {', '.join(parts)}."


def _under_way(board: Board) -> QuerySet[Competition]:
    under_way = board.league.competitions.named().under_way().select_related("game")
    return under_way.filter(game=board) if board.is_game else under_way


def unlisted_count(board: Board, listed: list[LiveCompetition]) -> int:
    """How many more competitions are under way."""
    if len(listed) < MOST_COMPETITIONS:
        return 0
    return _under_way(board).count() - len(listed)


def live_competitions(board: Board, reader: int | None = None) -> list[LiveCompetition]:
    """Boxes are played in no order, so they list only the reader's own fixtures."""
    if not board.league.has_competitions:
        return []
    live = []
    for competition in _under_way(board).order_by("-started_on", "-id")[:MOST_COMPETITIONS]:
        labels = Labels(state_of(competition))
        fixtures = what_is_on(labels).fixtures
        if reader and labels.state.kind.has_boxes:
            fixtures = display_fixtures(labels, to_play(labels.state, reader))
        ready = [fixture for fixture in fixtures if fixture.is_ready]
        live.append(LiveCompetition(labels, ready[:MOST_TO_PLAY]))
    return live


def just_finished(board: Board, results: list[MatchDisplay]) -> list[Labels]:
    """The competitions that were won in a bracket, and for which any of these results counts."""
    if not board.league.has_competitions:
        return []
    matches = [result.match.pk for result in results if result.match]
    finished = board.league.competitions.named().filter(
        is_finished=True, fixtures__match__in=matches
    )
    labelled = [Labels(state_of(competition)) for competition in finished.distinct()]
    return [labels for labels in labelled if labels.is_in_bracket and labels.champions()]


def live_evening(board: Board) -> EveningDisplay | None:
    evening = tonights_evening(board.league)
    if evening is None or (board.is_game and evening.game_id != board.pk):
        return None
    return display_evening(evening)


def next_to_play(board: Board, competitions: list[LiveCompetition]) -> list[FixtureDisplay]:
    """Tonight's come first, and then one from each competition in turn. Nobody has two."""
    candidates = []
    if evening := live_evening(board):
        candidates = evening.in_play + evening.next_on
    for turn in zip_longest(*(each.to_play for each in competitions)):
        candidates += filter(None, turn)

    fixtures = []
    busy: set[int] = set()
    for fixture in candidates:
        if busy.isdisjoint(fixture.players):
            fixtures.append(fixture)
            busy.update(fixture.players)
    return fixtures


def latest_results(board: Board, most: int) -> list[MatchDisplay]:
    matches = Match.objects.on_board(board).newest_first()[:most]
    return display_matches(board.league, board, matches)
