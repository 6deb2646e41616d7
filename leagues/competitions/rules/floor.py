"""Where everyone is, in a mixer or on a club night: in a game, next on, or waiting."""

from leagues.competitions.rules.fixtures import FixtureState
from leagues.competitions.rules.progress import Progress
from leagues.competitions.rules.values import Round, Stage


class Floor:
    def __init__(self, progress: Progress) -> None:
        self.progress = progress
        self.in_play: list[FixtureState] = []  # by table
        self.next_on: list[FixtureState] = []  # paired, and waiting for a table
        self.overtaken: list[FixtureState] = []  # its result was undone after play had gone on
        self._sort_out_open_games()
        self.in_play.sort(key=lambda fixture: fixture.facts.pairing.table)
        busy = {number for fixture in self.current for number in fixture.paired}
        self.waiting = [number for number in progress.present if number not in busy]

    def _sort_out_open_games(self) -> None:
        """From the latest back. A game is overtaken once its table or a player has had another."""
        tables_since: set[int] = set()
        people_since: set[int] = set()
        for fixture in reversed(self.progress.fixtures.values()):
            if fixture.facts.is_postponed:
                continue
            table = fixture.facts.pairing.table
            if fixture.is_to_play and (table in tables_since or people_since & fixture.paired):
                self.overtaken.append(fixture)
                continue
            if fixture.is_to_play:
                games = self.in_play if table else self.next_on
                games.append(fixture)
            if table:
                tables_since.add(table)
            if fixture.is_to_play or self.progress.settings.by_rounds:
                people_since |= fixture.paired

    @property
    def current(self) -> list[FixtureState]:
        return self.in_play + self.next_on

    def paired_in(self, round_number: int) -> set[int]:
        """On a club night, not those whose game was called off or played by someone else."""
        paired = set()
        for fixture in self.progress.rounds.get(Round(Stage.TABLE, round_number), []):
            if not self.progress.kind.is_evening:
                paired |= fixture.paired
            elif not fixture.facts.is_postponed:
                paired.update(fixture.everyone)
        return paired

    def game_of(self, number: int) -> FixtureState | None:
        return next((fixture for fixture in self.current if number in fixture.paired), None)

    def can_swap_with(self, number: int) -> list[int]:
        """For someone in a game. Nobody may come to be in a round twice."""
        own = self.game_of(number)
        if own is None:
            return []
        in_own_round = self.paired_in(own.round.number)
        others = [each for each in self.waiting if each not in in_own_round]
        for game in self.current:
            if game.round == own.round:
                others.extend(game.paired)
            elif number not in self.paired_in(game.round.number):
                others += [each for each in game.paired if each not in in_own_round]
        return [each for each in others if each != number]
