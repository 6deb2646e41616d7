from typing import NamedTuple

from leagues.competitions.queries.display.fixtures import FixtureDisplay
from leagues.competitions.queries.display.labels import Labels
from leagues.competitions.queries.display.now import what_is_on
from leagues.competitions.queries.open_fixtures import tonights_evening
from leagues.competitions.queries.remembered import state_of
from leagues.competitions.rules.fixtures import Status
from leagues.core.match_display import MatchDisplay, display_matches
from leagues.core.wording import counted
from leagues.models import Board, Competition, League, Match
from leagues.tonight.queries import EveningDisplay, display_evening

MOST_EVENTS = 6  # the latest to start
MOST_TO_PLAY = 6  # of each


class LiveEvent(NamedTuple):
    """A competition that is under way."""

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


def live_events(league: League) -> list[LiveEvent]:
    if not league.has_competitions:
        return []
    under_way = league.competitions.named().under_way().select_related("game")
    events = []
    for competition in under_way.order_by("-started_on", "-id")[:MOST_EVENTS]:
        labels = Labels(state_of(competition))
        to_play = [fixture for fixture in what_is_on(labels).fixtures if fixture.is_ready]
        events.append(LiveEvent(labels, to_play[:MOST_TO_PLAY]))
    return events


def live_evening(league: League) -> EveningDisplay | None:
    evening = tonights_evening(league)
    return display_evening(evening) if evening else None


def latest_results(league: League, board: Board, most: int) -> list[MatchDisplay]:
    return display_matches(league, board, Match.objects.on_board(board).newest_first()[:most])
