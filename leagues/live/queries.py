"""What is being played in a league, and what has just been."""

from itertools import zip_longest
from typing import NamedTuple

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
        statuses = [fixture.status for fixture in state.progress.fixtures.values()]
        played = counted(statuses.count(Status.PLAYED), "result")
        return f"{state.format.name}: {played} in, and {statuses.count(Status.READY)} to play."


def live_competitions(board: Board, reader: int | None = None) -> list[LiveCompetition]:
    """Boxes are played in no order, so they list only the reader's own fixtures."""
    league = board.league
    if not league.has_competitions:
        return []
    under_way = league.competitions.named().under_way().select_related("game")
    if board.is_game:
        under_way = under_way.filter(game=board)
    live = []
    for competition in under_way.order_by("-started_on", "-id")[:MOST_COMPETITIONS]:
        labels = Labels(state_of(competition))
        fixtures = what_is_on(labels).fixtures
        if reader and labels.state.kind.has_boxes:
            fixtures = display_fixtures(labels, to_play(labels.state, reader))
        ready = [fixture for fixture in fixtures if fixture.is_ready]
        live.append(LiveCompetition(labels, ready[:MOST_TO_PLAY]))
    return live


def just_finished(board: Board, results: list[MatchDisplay]) -> list[Labels]:
    """The finished competitions for which any of these results counts."""
    if not board.league.has_competitions:
        return []
    matches = [result.match.pk for result in results if result.match]
    finished = board.league.competitions.named().filter(
        is_finished=True, fixtures__match__in=matches
    )
    return [Labels(state_of(competition)) for competition in finished.distinct()]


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
