"""What has been played, tonight and in recent weeks, as far as it bears on who plays next."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, permutations, product
from typing import NamedTuple

from leagues.competitions.rules.progress import Progress
from leagues.competitions.rules.values import Lineup, Pair

# Each of these outweighs those below it. An uneven game costs from 0 to 1.
REPEAT_COST = 100.0  # of meeting, or in doubles partnering, someone again tonight
SAME_FOUR_COST = 20.0  # in doubles, or people would keep to one group all evening
LONGEST_WAIT = 8  # rounds. Any longer counts no more
WAIT_COST = 5.0  # of leaving someone out, for each round that they have waited
REST_COST = 4.0  # and for each that they sat out in recent weeks
RECENT_COST = 2.0  # of meeting someone from recent weeks
# In doubles, an even game matters more than these.
RECENT_PARTNER_COST = 0.25
DOUBLES_OPPONENT_COST = 0.02


class Game(NamedTuple):
    first: Lineup
    second: Lineup


class Memory:
    """People are known by any numbers: entrants' or players'."""

    def __init__(self) -> None:
        self.round = 0  # the latest
        self.turns: Counter[int] = Counter()  # tonight, with any missed by coming late
        self.were_there: set[int] = set()  # in an earlier round, if only to sit it out
        self.last_round: dict[int, int] = {}
        self.opposed: Counter[Pair] = Counter()  # tonight, each pair both ways round
        self.partnered: Counter[Pair] = Counter()
        self.tables: Counter[frozenset[int]] = Counter()  # of all who were in one game
        self.opposed_lately: dict[Pair, float] = {}  # from 1 if just now, down to 0
        self.partnered_lately: dict[Pair, float] = {}
        self.rests_lately: Counter[int] = Counter()
        self.first_moves: dict[int, list[int]] = defaultdict(list)  # 1 or -1, the oldest first

    @classmethod
    def of(cls, progress: Progress) -> "Memory":
        """A game that is called off is nobody's turn, but is not offered again in a hurry."""
        memory = cls()
        memory.turns.update({each.number: each.missed_turns for each in progress.facts.entrants})
        memory.were_there = {each.number for each in progress.facts.entrants if each.byes}
        for fixture in progress.fixtures.values():
            memory.were_there.update(fixture.paired, fixture.everyone)
            if fixture.facts.is_postponed and progress.kind.is_evening:
                memory.add_meeting(fixture.lineups)
            else:
                memory.add_tonight(fixture.lineups, fixture.round.number)
        return memory

    def add_tonight(self, sides: Sequence[Lineup], round_number: int) -> None:
        self.add_meeting(sides)
        self.round = max(self.round, round_number)
        for side in sides:
            self.turns.update(side)
            self.last_round.update(dict.fromkeys(side, round_number))

    def add_meeting(self, sides: Sequence[Lineup]) -> None:
        self.opposed.update(_opponents(sides))
        self.partnered.update(_partners(sides))
        self.tables[frozenset(chain(*sides))] += 1

    def add_earlier(self, sides: Sequence[Lineup], freshness: float) -> None:
        """Give them the oldest first."""
        self.opposed_lately.update(dict.fromkeys(_opponents(sides), freshness))
        self.partnered_lately.update(dict.fromkeys(_partners(sides), freshness))
        if [len(side) for side in sides] == [1, 1]:
            [first], [second] = sides
            self.first_moves[first].append(1)
            self.first_moves[second].append(-1)

    def tier(self, person: int) -> tuple[int, bool, bool]:
        """Nobody plays ahead of someone in a lower one."""
        return self.turns[person], person in self.last_round, person not in self.were_there

    def urge(self, person: int) -> float:
        """What it costs to leave them out, among those of their tier."""
        wait = LONGEST_WAIT
        if person in self.last_round:
            wait = min(wait, self.round - self.last_round[person])
        return WAIT_COST * wait + REST_COST * min(self.rests_lately[person], LONGEST_WAIT)

    def queue(self, people: Collection[int]) -> list[int]:
        """In the order of their turns. A lot settles the rest, and the same way on a reload."""

        def place(person: int) -> tuple[tuple[int, ...], float, int]:
            # A multiplicative hash, which shuffles people differently in each round.
            lot = (person * 2_654_435_761 + self.round * 40_503) % 65_537
            return self.tier(person), -self.urge(person), lot

        return sorted(people, key=place)

    def repeat_cost(self, game: Game, opponent_cost: float = DOUBLES_OPPONENT_COST) -> float:
        if len(game.first) == 1:
            pair = (game.first[0], game.second[0])
            cost = REPEAT_COST * self.opposed.get(pair, 0)
            if pair in self.opposed_lately:
                cost += RECENT_COST + self.opposed_lately[pair]
            return cost
        cost = SAME_FOUR_COST * self.times_together(game)
        for first, second in game:
            cost += REPEAT_COST * self.partnered.get((first, second), 0)
            cost += RECENT_PARTNER_COST * self.partnered_lately.get((first, second), 0)
        for pair in product(*game):
            times = self.opposed.get(pair, 0) + self.opposed_lately.get(pair, 0) / 2
            cost += opponent_cost * times**2
        return cost

    def times_together(self, game: Game) -> int:
        return self.tables.get(frozenset(game.first + game.second), 0)

    def is_stale(self, game: Game, among: Collection[int]) -> bool:
        """Whether one of them has met, or in doubles partnered, someone else less often."""
        times, pairs = self.opposed, _opponents(game)
        if len(game.first) > 1:
            times, pairs = self.partnered, _partners(game)
        for one, other in pairs:
            if any(times[one, each] < times[one, other] for each in among if each != one):
                return True
        return False

    def with_first_move(self, game: Game) -> Game:
        """In singles, whoever has gone first less often, or else less lately, goes first."""

        def turns_at_going_first(side: Lineup) -> tuple[int, list[int]]:
            turns = self.first_moves[side[0]]
            return sum(turns), turns[::-1]

        if len(game.first) > 1:
            return game
        return Game(*sorted(game, key=turns_at_going_first))


def _opponents(sides: Sequence[Lineup]) -> Iterator[Pair]:
    for side, other_side in permutations(sides, 2):
        yield from product(side, other_side)


def _partners(sides: Sequence[Lineup]) -> Iterator[Pair]:
    for side in sides:
        yield from permutations(side, 2)
