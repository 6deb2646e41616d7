"""Runs a competition through its services. Entrants are known by number, as in the rules."""

from leagues.competitions.queries.loading import CompetitionState
from leagues.competitions.rules.fixtures import Status
from leagues.competitions.services.editing import editing
from leagues.competitions.services.entrants import NewEntrant
from leagues.competitions.services.logging import log_fixture
from leagues.competitions.services.results import link
from leagues.competitions.services.rounds import pair_round
from leagues.competitions.services.setting_up import create_competition, start_competition
from leagues.core.change import COMMAND
from leagues.core.endings import Ending
from leagues.core.results import Result, Side
from leagues.matches.services.corrections import correct_match, set_void
from leagues.matches.services.entries import log_match
from leagues.models import Competition
from leagues.players.services.roster import add_players
from leagues.settings.services.leagues import create_league
from tests.helpers import DAY


def new_league(**settings):
    return create_league(COMMAND, name="Tuesday Club", **settings)


class Running:
    def __init__(self, format_key, count, league=None, team_size=1, **options):
        self.league = league or new_league()
        self.team_size = team_size
        players = self.new_players(count * team_size)
        entrants = []
        for start in range(0, len(players), team_size):
            entrants.append(NewEntrant(tuple(players[start : start + team_size])))
        self.competition = create_competition(
            self.league, COMMAND, "Cup", format_key, entrants, by_rating=False, **options
        )
        self.do(start_competition)

    def new_players(self, count):
        first = self.league.players.count() + 1
        details = [{"name": f"Player {number}"} for number in range(first, first + count)]
        return [player.pk for player in add_players(self.league, COMMAND, details)]

    def newcomer(self):
        return NewEntrant(tuple(self.new_players(self.team_size)))

    def reload(self):
        competitions = Competition.objects.select_related("league")
        self.state = CompetitionState(competitions.get(pk=self.competition.pk))
        self.progress = self.state.progress

    def do(self, service, *arguments, **options):
        returned = service(self.competition, COMMAND, *arguments, **options)
        self.reload()
        return returned

    def pair(self, loosely=False):
        """Returns the new round's fixtures."""
        self.do(pair_round, len(self.progress.rounds) + 1, loosely)
        return list(self.progress.rounds.values())[-1]

    def with_status(self, status):
        return [each for each in self.progress.fixtures.values() if each.status == status]

    def ready(self):
        return self.with_status(Status.READY)

    def between(self, *entrants):
        """Their earliest fixture that can be played."""
        return next(each for each in self.ready() if set(each.sides) == set(entrants))

    def result(self, first, second, places=(1, 2), scores=(None, None), **details):
        players = [tuple(self.state.teams[number].players) for number in (first, second)]
        return Result(DAY, tuple(map(Side, players, places, scores)), **details)

    def play(self, first, second, **details):
        """The first wins, unless places are given. Returns the match's id."""
        result = self.result(first, second, **details)
        return self.do(log_fixture, self.between(first, second).number, result).match.pk

    def both_default(self, first, second):
        return self.play(first, second, places=(1, 1), ending=Ending.NO_RESULT)

    def play_together(self, results):
        """By fixture. One change and one reading of the competition is far quicker for many."""
        with editing(self.competition, COMMAND) as edit:
            for number, result in results.items():
                link(edit, edit.state.fixture(number), log_match(self.league, COMMAND, result))
        self.reload()

    def favourites_win(self):
        """All that can be played, until nothing can."""
        while ready := self.ready():
            self.play_together({each.number: self.result(*sorted(each.sides)) for each in ready})

    def correct(self, match_id, result):
        version = self.league.matches.get(pk=match_id).version
        correct_match(self.league, COMMAND, match_id, version, result)
        self.reload()

    def set_void(self, match_id, void=True):
        set_void(self.league, COMMAND, [match_id], void)
        self.reload()

    def order(self, group=0):
        return [row.entrant for row in self.progress.table(group)]

    def places(self):
        """As they are stored, by entrant."""
        return dict(self.competition.entrants.values_list("number", "place"))
