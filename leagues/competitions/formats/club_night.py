"""An evening of fair games among whoever is there, in rounds or table by table."""

import random
from collections.abc import Callable, Sequence, Set
from typing import Any

from leagues.competitions.formats.base import Draw, Format
from leagues.competitions.rules.floor import Floor
from leagues.competitions.rules.memory import Game, Memory
from leagues.competitions.rules.mixing import Chance, next_games
from leagues.competitions.rules.progress import Progress
from leagues.competitions.rules.tiebreaks import OF_ONES_OWN
from leagues.competitions.rules.values import Kind, Pairing, Settings
from leagues.core.sports import CompetitionDefaults

MOST_GAMES = 2000


class ClubNight(Format):
    key = "club_night"
    name = "Club night"
    good_for = "An ordinary evening."
    options = ("team_size", "by_rounds")
    kind = Kind.EVENING
    tiebreaks = OF_ONES_OWN

    def defaults(self, count: int, sport: CompetitionDefaults) -> dict[str, Any]:
        return {"points": (1, 0.5, 0)}

    def draw(self, seeds: Sequence[int], settings: Settings) -> list[Pairing]:
        return []

    def admit(self, progress: Progress, newcomer: int) -> list[Pairing]:
        return []


def available(floor: Floor) -> list[int]:
    """Those who could be given a game now. A round takes only those who have had none in it."""
    progress = floor.progress
    if len(progress.fixtures) >= MOST_GAMES:
        return []
    if not progress.settings.by_rounds or not floor.in_play:
        return floor.waiting
    in_round = floor.paired_in(last_round(progress))
    return [number for number in floor.waiting if number not in in_round]


def last_round(progress: Progress) -> int:
    return max((each.number for each in progress.rounds), default=0)


class Dealer:
    """Gives out the games that can start now. `people` are those available, the strongest first."""

    def __init__(self, floor: Floor, people: list[int], memory: Memory, chance: Chance) -> None:
        self.floor = floor
        self.progress = floor.progress
        self.settings = floor.progress.settings
        self.people = people
        self.memory = memory
        self.chance = chance
        self.draw = Draw.following(floor.progress)
        self.playing = {number for fixture in floor.in_play for number in fixture.paired}
        self.round = last_round(floor.progress)

    def deal(self) -> list[Pairing]:
        """The games that were next on and now have a table, and then the new ones."""
        tables = self._free_tables()
        moved_up = []
        still_waiting = list(self.floor.next_on)
        while tables and still_waiting:
            fixture = still_waiting.pop()
            moved_up.append(fixture.facts.pairing._replace(table=tables.pop(0)))
            self.playing |= fixture.paired
        if self.settings.by_rounds and not self.playing:
            self.round += 1

        if not self.settings.by_rounds:
            self._fill(tables, avoiding=self._is_same_again)
        if self.playing:
            self._fill(tables, avoiding=self._had_better_wait)
        else:  # with no game to wait for, any will do
            self._fill(tables, avoiding=lambda game: False)
        if not self.settings.by_rounds and not tables and not still_waiting:
            self._pair_who_is_next()
        return moved_up + self.draw.pairings

    def _free_tables(self) -> list[int]:
        """A round gives each table one game."""
        using = list(self.floor.in_play)
        if self.settings.by_rounds and using:
            *_, latest = self.progress.rounds.values()
            using += [fixture for fixture in latest if fixture.outcome or fixture.facts.is_reported]
        taken = {fixture.facts.pairing.table for fixture in using} - {0}
        count = self.settings.tables or len(self.progress.facts.entrants)
        free = [table for table in range(1, count + 1) if table not in taken]
        return free[: max(0, count - len(taken))]

    def _fill(self, tables: list[int], avoiding: Callable[[Game], bool]) -> None:
        """If those whose turn it is make a game to avoid, one of them gives way to the next."""
        passed_over: set[int] = set()
        while games := self._games(len(tables), passed_over):
            # Or the tables would show everyone's rank, in a league that hides it.
            random.Random(self.round).shuffle(games)
            for game in games:
                if avoiding(game):
                    *_, last_in_turn = self.memory.queue(game.first + game.second)
                    passed_over.add(last_in_turn)
                else:
                    self._add(game, tables.pop(0))

    def _games(self, most: int, passed_over: Set[int] = frozenset()) -> list[Game]:
        busy = self.playing | passed_over
        free = [number for number in self.people if number not in busy]
        return next_games(free, self.settings.team_size, most, self.memory, self.chance)

    def _add(self, game: Game, table: int) -> None:
        if not self.settings.by_rounds:  # where each game is a round of its own
            self.round += 1
        self.draw.add_game(self.round, *game, table=table)
        self.memory.add_tonight(game, self.round)
        self.playing.update(*game)

    def _is_same_again(self, game: Game) -> bool:
        is_same_four = self.settings.team_size > 1 and self.memory.times_together(game) > 0
        return is_same_four or self._had_better_wait(game)

    def _had_better_wait(self, game: Game) -> bool:
        """For another game to end, as these have just played each other or called that off."""
        people = {*game.first, *game.second}
        for fixture in reversed(self.progress.fixtures.values()):
            if fixture.paired & people:
                if fixture.facts.is_postponed and fixture.paired == people:
                    return True
                break
        if self.settings.by_rounds:
            return False
        last_rounds = {self.memory.last_round.get(number) for number in people}
        come_from_one_game = len(last_rounds) == 1 and None not in last_rounds
        return come_from_one_game and self.memory.is_stale(game, self.progress.present)

    def _pair_who_is_next(self) -> None:
        """Unless someone who is playing would make a better game, or has had fewer."""
        fewest_turns = min((self.memory.turns[number] for number in self.playing), default=0)
        for game in self._games(1):
            people = game.first + game.second
            is_their_turn = all(self.memory.turns[each] <= fewest_turns for each in people)
            present = self.progress.present
            is_repeat = self._is_same_again(game) or self.memory.is_stale(game, present)
            if is_their_turn and not is_repeat:
                self._add(game, table=0)
