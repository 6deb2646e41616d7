"""The demo league's cup, which is over, and its championship, which is under way."""

import datetime as dt
import random

from leagues.competitions.queries.loading import CompetitionState
from leagues.competitions.rules.values import Round, Stage
from leagues.competitions.services.editing import editing
from leagues.competitions.services.entrants import NewEntrant
from leagues.competitions.services.logging import log_fixture
from leagues.competitions.services.rounds import set_deadline
from leagues.competitions.services.setting_up import create_competition, start_competition
from leagues.core import roster
from leagues.core.change import Actor, changing
from leagues.models import Competition, League
from leagues.settings.services.demo_club import MEMBERS, WEEKS, club_night, play_match

IN_THE_CUP = list(MEMBERS)[:8]
CUP_WEEK = WEEKS - 6
IN_THE_CHAMPIONSHIP = [
    "Mei Tanaka",
    "Tomás Ferreira",
    "Jonas Weiß",
    "Amara Okafor",
    "Oskar Lind",
    "Hana Novák",
]
ROUNDS_PLAYED = 3  # of the championship's five, one on each of the latest club nights


def hold_competitions(league: League, actor: Actor) -> None:
    """Their seeds come from ratings, so the change that filled the league must have ended."""
    with changing(league, actor):
        club = _Club(league, actor)
        club.hold_cup()
        club.begin_championship()


class _Club:
    def __init__(self, league: League, actor: Actor) -> None:
        self.league = league
        self.actor = actor
        self.chance = random.Random(11)
        self.names = roster.names(league)
        self.ids = {name: player for player, name in self.names.items()}

    def hold_cup(self) -> None:
        cup = self._start("Riverside Cup", "knockout", IN_THE_CUP, CUP_WEEK)
        for round_ in CompetitionState(cup).progress.rounds:
            self._play(cup, round_, CUP_WEEK)

    def begin_championship(self) -> None:
        week = WEEKS - ROUNDS_PLAYED
        championship = self._start("Club Championship", "round_robin", IN_THE_CHAMPIONSHIP, week)
        for number in range(1, len(IN_THE_CHAMPIONSHIP)):
            round_ = Round(Stage.TABLE, number)
            if number <= ROUNDS_PLAYED:
                self._play(championship, round_, week)
            else:
                set_deadline(championship, self.actor, round_.code, self._night(week))
            week += 1

    def _night(self, week: int) -> dt.date:
        return club_night(self.league.today(), week)

    def _start(self, name: str, format_key: str, players: list[str], week: int) -> Competition:
        entrants = [NewEntrant((self.ids[player],)) for player in players]
        draft = create_competition(self.league, self.actor, name, format_key, entrants)
        start_competition(draft, self.actor)
        with editing(draft, self.actor) as edit:  # or it would have started after it was played
            edit.competition.started_on = self._night(week)
            edit.competition.save()
            return edit.competition

    def _play(self, competition: Competition, round_: Round, week: int) -> None:
        state = CompetitionState(competition)
        for fixture in state.progress.rounds[round_]:
            [first], [second] = state.players_in(fixture)
            sides = (self.names[first],), (self.names[second],)
            result = play_match(self.chance, self._night(week), week, *sides)
            result = result.with_players(self.ids.__getitem__)
            log_fixture(competition, self.actor, fixture.number, result)
