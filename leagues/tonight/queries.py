"""What the evening looks like now, and fair games that are worked out without one."""

from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Min

from leagues.competitions.queries.display.fixtures import FixtureDisplay, display_fixtures
from leagues.competitions.queries.display.labels import Labels
from leagues.competitions.queries.loading import CompetitionState
from leagues.competitions.queries.recent_play import remember_matches
from leagues.competitions.queries.remembered import state_of
from leagues.competitions.queries.strength import Strengths
from leagues.competitions.rules.floor import Floor
from leagues.competitions.rules.memory import Game, Memory
from leagues.competitions.rules.mixing import next_games, two_teams
from leagues.competitions.rules.settings import settings_from
from leagues.competitions.rules.values import Settings
from leagues.core.match_display import MatchDisplay, display_matches
from leagues.models import Board, Competition, League, Match

TEAM_SIZES = {"singles": 1, "doubles": 2}


@dataclass
class EveningDisplay:
    competition: Competition
    state: CompetitionState
    title: str
    in_play: list[FixtureDisplay]
    next_on: list[FixtureDisplay]
    overtaken: list[FixtureDisplay]
    waiting: list[str]  # in the order of their turns
    reason_to_wait: str  # of a table that stands empty
    present_count: int


def display_evening(evening: Competition) -> EveningDisplay:
    state = state_of(evening)
    labels, floor = Labels(state), Floor(state.progress)
    title = "Playing now"
    if state.settings.by_rounds and floor.in_play:
        title = labels.rounds[max(fixture.round for fixture in floor.in_play)]
    waiting = Memory.of(state.progress).queue(floor.waiting)
    return EveningDisplay(
        competition=evening,
        state=state,
        title=title,
        in_play=display_fixtures(labels, floor.in_play),
        next_on=display_fixtures(labels, floor.next_on),
        overtaken=display_fixtures(labels, floor.overtaken),
        waiting=[labels.entrants[number] for number in waiting],
        reason_to_wait=_reason_to_wait(state, floor),
        present_count=len(state.progress.present),
    )


def _reason_to_wait(state: CompetitionState, floor: Floor) -> str:
    settings = state.settings
    could_play = len(floor.waiting) >= 2 * settings.team_size
    if not floor.in_play:
        return "No more games can be paired." if could_play else "Too few are here for a game."
    if settings.by_rounds:
        return "The next round is paired when every game in this one is logged."
    if could_play and len(floor.in_play) != settings.tables:
        return "They wait for another game to end, so as to meet someone else."
    return ""


def results_of(evening: Competition, most: int) -> list[MatchDisplay]:
    """The newest first, with whatever else has been logged since its first result."""
    league = evening.league
    board = evening.game or league.overall_board()
    since = evening.fixtures.aggregate(first=Min("match__moment"))["first"]
    if since is None:
        return []
    matches = Match.objects.taken_by(board).counting_or_waiting().filter(moment__gte=since)
    return display_matches(league, board, matches.newest_first()[:most])


def last_settings(league: League, game: int | None) -> Settings | None:
    stored = league.competitions.evenings().filter(game=game).values_list("settings", flat=True)
    latest = stored.first()
    return None if latest is None else settings_from(latest)


class Proposal(NamedTuple):
    sides: Game
    chances: list[float]

    @property
    def players(self) -> tuple[int, ...]:
        return self.sides.first + self.sides.second


def propose(
    league: League, board: Board, present: list[int], kind: str, most_tables: int
) -> list[Proposal]:
    """From the ratings and the log, in which today's matches are taken for the evening's."""
    strengths = Strengths(league, board, present)
    players = strengths.strongest_first(present)
    if kind == "teams":
        games = [two_teams(players, strengths.chance)]
    else:
        memory = Memory()
        remember_matches(memory, league, board, {each: each for each in present}, is_tonight=True)
        games = next_games(players, TEAM_SIZES[kind], most_tables, memory, strengths.chance)
    return [Proposal(game, strengths.chances(*game)) for game in games]
