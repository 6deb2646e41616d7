"""After any sequence of changes, the stored history equals a naive replay of the log."""

import copy
import random

import pytest
import time_machine
from django.utils import timezone

from leagues.audit.queries.undoing import DECISIONS, UNDOABLE
from leagues.audit.services import undo_audit_entry
from leagues.boards.services.boards import save_game, set_shape_boards
from leagues.core.change import Actor
from leagues.core.endings import Ending
from leagues.core.errors import Refusal
from leagues.core.results import Result, Side
from leagues.core.senders import Sender
from leagues.core.trust import SILENCE_CONFIRMS_AFTER, Review
from leagues.matches.queries.reviews import Answer
from leagues.matches.services.corrections import correct_match, set_void
from leagues.matches.services.entries import log_match
from leagues.matches.services.reviews import answer_result, confirm_unchallenged, decide_results
from leagues.matches.services.sweeps import void_entries
from leagues.models import Via
from leagues.players.services.identity import merge_players
from leagues.players.services.roster import add_players, edit_player
from leagues.seasons.services import remove_season, save_season
from leagues.settings.services.leagues import change_settings
from leagues.settings.services.verifying import find_faults
from ratings.models import History, Standing
from ratings.systems import SYSTEMS
from tests.helpers import day
from tests.leagues.core.naive import NaiveLeague
from tests.own_links import as_player, trust

STEPS = 90
SCOREKEEPER = Actor(None, Via.SCOREKEEPER, "a-phone")


class Session:
    """Makes each random change twice: through the services, and in the naive league."""

    def __init__(self, league, actor, system, seed):
        self.league, self.actor, self.random = league, actor, random.Random(seed)
        add_players(league, actor, [{"name": name} for name in "EFG"])
        self.players = list(league.players.order_by("id").values_list("id", flat=True))
        save_game(league, actor, None, "Darts", lowest_wins=False)
        self.game = league.boards.get(name="Darts").pk
        trust(league, "opponent")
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

    def send(self):
        """It waits in its place, through whatever is changed before it is confirmed."""
        result = self.result()._replace(weight=1)
        match = log_match(self.league, SCOREKEEPER, result, is_rematch=True)
        self.naive.put(match.pk, result)
        self.naive.void.add(match.pk)

    def confirm_late(self):
        waiting = list(self.league.matches.in_review(Review.FOR_OPPONENT).order_by("id"))
        if not waiting:
            return
        match = self.random.choice(waiting)
        way = self.random.choice(["opponents", "organiser", "silence"])
        if way == "silence":
            with time_machine.travel(timezone.now() + SILENCE_CONFIRMS_AFTER):
                confirm_unchallenged()
            self.naive.void -= {each.pk for each in waiting}
            return
        sides = self.naive.results[match.pk].sides
        if way == "organiser" or len(sides) == 1:
            decide_results(self.league, self.actor, {match.pk: match.version}, accepted=True)
        for side in sides[:2]:
            match.refresh_from_db()
            if match.is_waiting:
                actor = as_player(side.players[0])
                answer_result(self.league, actor, match.pk, match.version, Answer.CONFIRM)
        self.naive.void.remove(match.pk)

    def sweep(self):
        since = self.match().entered_at
        void_entries(self.league, self.actor, Sender(), since, latest_shown=max(self.naive.results))
        sent = self.league.matches.filter(device_id=SCOREKEEPER.device_id, entered_at__gte=since)
        self.naive.void.update(sent.values_list("id", flat=True))

    def correct(self, match, result, after=None):
        correct_match(self.league, self.actor, match.pk, match.version, result, after)
        if match.is_waiting:
            self.naive.void.remove(match.pk)

    def edit(self):
        match, result = self.match(), self.result()
        self.correct(match, result)
        self.naive.put(match.pk, result)

    def change_ending(self):
        match = self.match()
        result = self.naive.results[match.pk]
        if len(result.sides) > 1:
            result = self.with_an_ending(result._replace(sets=()))
            self.correct(match, result)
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
        self.correct(match, result, after)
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
            [self.edit, self.change_ending, self.move, self.void_or_restore, self.merge, self.sweep]
        )()
        self.compare()
        for entry in self.league.audit.filter(id__gt=last, event__in=UNDOABLE).order_by("-id"):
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
        changes += [self.send] * 4 + [self.confirm_late] * 3 + [self.sweep]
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
    assert league.audit.filter(event__in=DECISIONS, is_correction=True).exists()  # a late one
