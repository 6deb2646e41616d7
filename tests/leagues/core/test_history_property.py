"""After any sequence of changes, the stored history equals a naive replay of the log."""

import copy
import random

import pytest

from leagues.audit.queries.undoing import UNDOABLE
from leagues.audit.services import undo_audit_entry
from leagues.boards.services.boards import save_game, set_shape_boards
from leagues.core.endings import Ending
from leagues.core.errors import Refusal
from leagues.core.results import Result, Side
from leagues.matches.services.corrections import correct_match, set_void
from leagues.matches.services.entries import log_match
from leagues.players.services.identity import merge_players
from leagues.players.services.roster import add_players, edit_player
from leagues.seasons.services import remove_season, save_season
from leagues.settings.services.leagues import change_settings
from leagues.settings.services.verifying import find_faults
from ratings.models import History, Standing
from ratings.systems import SYSTEMS
from tests.helpers import day
from tests.leagues.core.naive import NaiveLeague

STEPS = 70


class Session:
    """Makes each random change twice: through the services, and in the naive league."""

    def __init__(self, league, actor, system, seed):
        self.league, self.actor, self.random = league, actor, random.Random(seed)
        add_players(league, actor, [{"name": name} for name in "EFG"])
        self.players = list(league.players.order_by("id").values_list("id", flat=True))
        save_game(league, actor, None, "Darts", lowest_wins=False)
        self.game = league.boards.get(name="Darts").pk
        self.naive = NaiveLeague()
        self.singles_only = system == "fide"
        self.switch_to(system)

    def switch_to(self, system):
        change_settings(self.league, self.actor, system=system)
        self.naive.system = system

    def switch_and_back(self):
        usual = self.naive.system
        self.switch_to(self.random.choice(["elo", "glicko2", "openskill"]))
        self.compare()
        self.switch_to(usual)

    def compare(self):
        for board in self.league.boards.all():
            expected = self.naive.history(board)
            assert stored(board) == [pytest.approx(row, abs=1e-8) for row in expected]
            standing = Standing.objects.filter(board=board.pk).values_list("player", flat=True)
            assert set(standing) == {row[1] for row in expected}

    def result(self):
        sizes = self.random.choice([(1, 1), (1, 1), (2, 2), (2, 1), (1, 1, 1), (1, 2, 1)])
        weight = self.random.choice([1, 1, 0.5, 2.5])
        if self.singles_only:
            sizes, weight = (1, 1), 1
        pool = self.random.sample(self.players, sum(sizes))
        sides = [
            Side(tuple(pool.pop() for _ in range(size)), self.random.randint(1, 3))
            for size in sizes
        ]
        result = Result(
            self.day(), tuple(sides), weight, game=self.random.choice([None, self.game])
        )
        return self.with_an_ending(result)

    def with_an_ending(self, result):
        ending = self.random.choice([Ending.PLAYED] * 8 + list(Ending))
        first, second, *_ = result.sides
        if ending in (Ending.RETIRED, Ending.WALKOVER):
            places = self.random.sample([1, 2], 2)
            result = result._replace(sides=(first, second)).with_places(places)
        if ending == Ending.RETIRED:
            result = result._replace(sets=((6, 4), (2, 1)))
        if ending == Ending.NO_RESULT:
            result = result.with_places([1] * len(result.sides))
        if ending in (Ending.ALL_WON, Ending.ALL_LOST):
            result = result._replace(sides=(Side(tuple(result.players), 1),))
        return result._replace(ending=ending)

    def day(self):
        return day(self.random.choice([0, 0, 1, 5, 25, 26, 60]))

    def match(self):
        return self.league.matches.get(pk=self.random.choice(sorted(self.naive.results)))

    def log(self):
        result = self.result()
        self.naive.put(log_match(self.league, self.actor, result).pk, result)

    def edit(self):
        match, result = self.match(), self.result()
        correct_match(self.league, self.actor, match.pk, match.version, result)
        self.naive.put(match.pk, result)

    def change_ending(self):
        match = self.match()
        result = self.naive.results[match.pk]
        if len(result.sides) > 1:
            result = self.with_an_ending(result._replace(sets=()))
            correct_match(self.league, self.actor, match.pk, match.version, result)
            self.naive.put(match.pk, result)

    def void_or_restore(self):
        match = self.match()
        set_void(self.league, self.actor, [match.pk], not match.void)
        self.naive.void ^= {match.pk}

    def change_k(self):
        self.naive.k = self.random.choice([16, 24, 40])
        change_settings(self.league, self.actor, parameters={"elo": {"k": self.naive.k}})

    def change_start(self):
        self.naive.start = self.random.choice([1000, 1500, 1800])
        change_settings(self.league, self.actor, starting_rating=self.naive.start)

    def change_a_players_start(self):
        player, rating = self.random.choice(self.players), self.random.choice([None, 1200, 1900])
        edit_player(self.league, self.actor, player, starting_rating=rating)
        self.naive.starts[player] = rating
        if rating:
            self.naive.established.add(player)

    def move(self):
        match = self.match()
        result = self.naive.results[match.pk]
        same_day = [pk for pk in self.naive.order if self.naive.results[pk].date == result.date]
        after = self.random.choice([0, *(pk for pk in same_day if pk != match.pk)])
        correct_match(self.league, self.actor, match.pk, match.version, result, after)
        self.naive.move(match.pk, after)

    def merge(self):
        duplicate, kept = self.random.sample(self.players, 2)
        if any({duplicate, kept} <= set(each.players) for each in self.naive.results.values()):
            with pytest.raises(Refusal, match="same match"):
                merge_players(self.league, self.actor, duplicate, kept)
            return
        merge_players(self.league, self.actor, duplicate, kept)
        for pk, result in self.naive.results.items():
            self.naive.results[pk] = result.with_players(lambda p: kept if p == duplicate else p)
        self.players.remove(duplicate)
        self.add_player()

    def add_player(self):
        [new] = add_players(
            self.league, self.actor, [{"name": f"P{max(self.players)}-{self.random.random()}"}]
        )
        self.players.append(new.pk)

    def change_and_undo(self):
        naive, everyone = copy.deepcopy(self.naive), list(self.players)
        last = self.league.audit.latest("id").pk
        self.random.choice(
            [self.edit, self.change_ending, self.move, self.void_or_restore, self.merge]
        )()
        self.compare()
        for entry in self.league.audit.filter(id__gt=last, event__in=UNDOABLE):
            undo_audit_entry(self.league, self.actor, entry)
        self.naive, self.players = naive, everyone

    def change_boards(self):
        kinds = self.random.sample(["singles", "doubles"], self.random.randint(0, 2))
        set_shape_boards(self.league, self.actor, kinds)

    def change_a_season(self):
        start, pull = self.day(), self.random.choice([0, 30, 100])
        if season := self.league.seasons.filter(start=start).first():
            remove_season(self.league, self.actor, season.pk)
            del self.naive.seasons[start]
            return
        moved = self.league.seasons.first() if self.random.random() < 0.4 else None
        save_season(self.league, self.actor, moved and moved.pk, "Season", start, pull)
        self.naive.seasons.pop(moved and moved.start, None)
        self.naive.seasons[start] = pull / 100

    def step(self):
        changes = [self.log] * 6 + [self.edit, self.change_ending, self.void_or_restore] * 2
        changes += [self.change_k, self.change_start, self.change_a_players_start]
        changes += [self.switch_and_back, self.change_boards, self.change_a_season]
        changes += [self.move, self.merge, self.change_and_undo] * 2
        self.random.choice(changes if self.naive.results else [self.log])()


def stored(board):
    rows = History.objects.filter(board=board.pk).order_by("moment", "player")
    totals = ["wins", "draws", "losses", "place_total"]
    return list(rows.values_list("match", "player", "mu", "sigma", *totals))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("system", SYSTEMS)
def test_stored_history_equals_a_naive_replay_after_every_step(league, actor, system, seed):
    session = Session(league, actor, system, f"{system} {seed}")
    for _ in range(STEPS):
        session.step()
        session.compare()
    assert list(find_faults(league)) == []
