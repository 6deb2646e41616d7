"""An Americano, a Mexicano or an evening to which things happen at random."""

import random
from collections import Counter
from contextlib import suppress

from leagues.competitions.rules.fixtures import Status
from leagues.competitions.rules.floor import Floor
from leagues.competitions.services import evenings, presence, results, rounds
from leagues.competitions.services.logging import log_fixture
from leagues.competitions.services.setting_up import set_cut_short
from leagues.competitions.services.summary import is_up_to_date
from leagues.core.change import COMMAND
from leagues.core.endings import Ending
from leagues.core.errors import Refusal
from leagues.core.results import Result, Side
from leagues.models import Participant
from leagues.players.services.identity import merge_players
from tests.leagues.competitions.random_events import NothingToPick, RandomEvents
from tests.leagues.competitions.recounting import entrants_by_player
from tests.leagues.competitions.running import Running, new_league

WEIGHTS = {
    "log_one": 14,
    "log_all": 5,
    "log_with_a_stand_in": 3,
    "correct_score": 2,
    "void": 2,
    "restore": 2,
    "detach": 1,
    "merge": 1,
    "leave": 3,
    "come": 4,
    "swap": 3,
    "pair_next": 12,
    "take_back": 1,
    "call_off": 2,
    "change_options": 2,
}


class RunningEvening(Running):
    def __init__(self, count, league=None, players=None, **options):
        self.league = league or new_league()
        players = players or self.new_players(count)
        self.competition = evenings.start_evening(self.league, COMMAND, players, **options)
        self.reload()

    @property
    def floor(self):
        return Floor(self.progress)

    def finish_game(self, fixture):
        """The first side wins. Returns each side's players."""
        first, second = map(tuple, self.state.players_in(fixture))
        result = Result(self.league.today(), (Side(first, 1), Side(second, 2)))
        self.do(log_fixture, fixture.number, result)
        return first, second


class RandomMixer(RunningEvening):
    pick, pairings, match_of = RandomEvents.pick, RandomEvents.pairings, RandomEvents.match_of

    def __init__(self, format_key, count, seed):
        self.chance = chance = random.Random(f"{format_key} {count} {seed}")
        self.is_evening = format_key == "club_night"
        if self.is_evening:
            super().__init__(count, **self.random_options())
        else:
            options = {"tables": chance.randint(0, 3), "rounds": chance.randint(4, 7)}
            Running.__init__(self, format_key, count, **options)
        self.match_ids = set()
        self.taken_over = set()  # the fixtures in which someone stood in

    def random_options(self):
        chance = self.chance
        tables, team_size = chance.randint(0, 4), chance.randint(1, 2)
        return {"tables": tables, "team_size": team_size, "by_rounds": chance.random() < 0.5}

    def happen(self, count):
        while count:
            [name] = self.chance.choices(list(WEIGHTS), list(WEIGHTS.values()))
            with suppress(NothingToPick):
                self.step(name)
                count -= 1

    def finish(self):
        if self.is_evening:
            self.do(evenings.end_evening)
        while not self.progress.is_finished:
            if self.ready():
                self.step("log_all")
            elif len(self.progress.present) < 4:
                self.do(set_cut_short, True)
            else:
                self.step("pair_next")
        self.check_laws()

    def step(self, name):
        pairings, in_play = self.pairings(), self.floor.in_play
        getattr(self, name)()
        print(name)  # shown if a law fails
        self.check_laws()
        if name not in ("swap", "take_back"):
            for number, pairing in pairings.items():
                now = self.pairings()[number]
                assert now.lineups == pairing.lineups
                assert now.table == pairing.table or not pairing.table
        if name in ("leave", "come", "merge"):
            assert {each.number for each in in_play} <= {each.number for each in self.floor.in_play}
        match_ids = set(self.league.matches.values_list("id", flat=True))
        assert match_ids >= self.match_ids
        self.match_ids = match_ids

    def check_laws(self):
        floor = self.floor
        playing = [number for each in floor.current for number in each.everyone]
        assert len(playing) == len(set(playing))
        tables = [each.facts.pairing.table for each in floor.in_play]
        assert len(tables) == len(set(tables))
        for round_, fixtures in self.progress.rounds.items():
            # In an evening, someone whose game was called off or taken over is given another.
            kept = [each for each in fixtures if not each.facts.is_postponed]
            if self.is_evening:
                kept = [each for each in kept if each.number not in self.taken_over]
            paired = [number for each in kept for number in each.paired]
            assert len(paired) == len(set(paired)), round_
        table = {
            row.entrant: (row.tally.points, row.tally.played)
            for row in self.progress.table()
            if row.tally.played
        }
        assert table == self.recount()
        assert is_up_to_date(self.state)

    def recount(self):
        """From the rows of the linked matches alone."""
        entrant_of = entrants_by_player(self.competition)
        seats = Participant.objects.filter(
            match__fixture__competition=self.competition, match__void=False
        )
        points, played = Counter(), Counter()
        for player, place, score, ending in seats.values_list(
            "player", "place", "score", "match__ending"
        ):
            if player in entrant_of and (self.is_evening or ending != Ending.WALKOVER):
                points[entrant_of[player]] += (place == 1) if self.is_evening else score
                played[entrant_of[player]] += 1
        return {number: (points[number], played[number]) for number in played}

    def while_it_is_on(self):
        if self.progress.is_finished:
            raise NothingToPick

    def random_result(self, sides):
        sides = [tuple(side) for side in self.chance.sample(sides, 2)]
        places = self.chance.sample([1, 2], 2)
        if self.chance.random() < 0.1:
            return Result(
                self.league.today(), tuple(map(Side, sides, places)), ending=Ending.WALKOVER
            )
        lower = self.chance.randrange(12)
        scores = [24 - lower if place == 1 else lower for place in places]
        return Result(self.league.today(), tuple(map(Side, sides, places, scores)))

    def log(self, fixture):
        self.do(log_fixture, fixture.number, self.random_result(self.state.players_in(fixture)))

    def log_one(self):
        self.log(self.pick(each for each in self.ready() if not each.facts.is_postponed))

    def log_all(self):
        for fixture in self.floor.in_play if self.is_evening else self.ready():
            self.log(fixture)

    def log_with_a_stand_in(self):
        fixture = self.pick(self.floor.in_play)
        first, second = self.state.players_in(fixture)
        others = set(self.state.players_of(self.state.teams)) - {*first, *second}
        self.taken_over.add(fixture.number)
        stand_in = self.pick([*sorted(others), *self.new_players(1)])
        self.do(log_fixture, fixture.number, self.random_result([first, [stand_in, *second[1:]]]))
        assert self.progress.fixtures[fixture.number].status == Status.PLAYED

    def correct_score(self):
        fixture = self.pick(self.with_status(Status.PLAYED))
        sides = [side.players for side in self.state.results[fixture.number].sides]
        self.correct(self.match_of(fixture), self.random_result(sides))

    def void(self):
        self.set_void(self.match_of(self.pick(self.with_status(Status.PLAYED))))

    def restore(self):
        self.set_void(self.pick(self.league.matches.filter(void=True).order_by("id")).pk, False)

    def detach(self):
        fixture = self.pick(self.with_status(Status.PLAYED))
        self.do(results.detach_match, fixture.number, self.match_of(fixture))

    def merge(self):
        [player] = self.pick(self.state.teams.values()).players
        merge_players(self.league, COMMAND, *self.chance.sample([player, *self.new_players(1)], 2))
        self.reload()

    def leave(self):
        self.while_it_is_on()
        going = self.state.players_of([self.pick(self.progress.present)])
        self.do(presence.change_presence, [], going)

    def come(self):
        self.while_it_is_on()
        away = self.state.players_of(sorted(self.progress.withdrawn))
        try:
            self.do(presence.change_presence, [self.pick([*away, *self.new_players(1)])], [])
        except Refusal as refusal:
            if refusal.code != "no_room":
                raise
            raise NothingToPick from refusal

    def swap(self):
        fixture = self.pick(self.floor.current)
        one = self.pick(fixture.everyone)
        other = self.pick(self.floor.can_swap_with(one))
        self.do(presence.swap_people, fixture.number, one, other)
        assert other in self.progress.fixtures[fixture.number].everyone

    def pair_next(self):
        progress = self.progress
        if not progress.rounds_to_pair or self.ready() or len(progress.present) < 4:
            raise NothingToPick
        fixtures = self.pair()
        assert {n for each in fixtures for n in each.everyone} <= set(progress.present)
        assert len(fixtures) == min(len(progress.present) // 4, progress.settings.tables or 99)

    def take_back(self):
        latest = self.pick(list(self.progress.rounds.values())[-1:])
        if self.is_evening or any(each.status == Status.PLAYED for each in latest):
            raise NothingToPick
        self.do(rounds.take_back_round, len(self.progress.rounds))

    def call_off(self):
        fixture = self.pick(self.floor.current if self.is_evening else [])
        self.do(evenings.call_off, fixture.number)

    def change_options(self):
        self.while_it_is_on()
        self.pick([True] if self.is_evening else [])
        self.do(evenings.change_evening, [], [], self.random_options())
