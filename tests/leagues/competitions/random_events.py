"""A competition to which things happen at random, with the laws checked after each."""

import random
from contextlib import suppress
from itertools import combinations

import networkx

from leagues.audit.queries.undoing import UNDOABLE, undo_obstacles
from leagues.audit.services import undo_audit_entry
from leagues.competitions.formats.boxes import schemes
from leagues.competitions.formats.swiss import DeadEnd
from leagues.competitions.queries.open_fixtures import matches_to_attach
from leagues.competitions.queries.swapping import Slot, partners_for
from leagues.competitions.rules.fixtures import Status
from leagues.competitions.rules.seating import playable
from leagues.competitions.rules.tiebreaks import ONLY_FOR_SWISS, TIEBREAKS
from leagues.competitions.rules.values import BYE, NOBODY, RequestedBye, Stage
from leagues.competitions.services import entrants, results, rounds
from leagues.competitions.services.logging import log_fixture
from leagues.competitions.services.setting_up import set_cut_short
from leagues.core.change import COMMAND, changing
from leagues.core.endings import Ending
from leagues.core.errors import Refusal
from leagues.core.events import Event
from leagues.core.sports import OTHER
from leagues.matches.services.entries import log_match
from leagues.players.services.identity import merge_players
from tests.leagues.competitions.laws import check_laws
from tests.leagues.competitions.running import Running

POINTS = [(3, 1, 0), (1, 0.5, 0), (2, 0, 1), (1, 0, 0)]
ENDINGS = {Ending.PLAYED: 12, Ending.WALKOVER: 1, Ending.RETIRED: 1, Ending.NO_RESULT: 2}
WEIGHTS = {
    "log_one": 8,
    "log_many": 6,
    "correct_scores": 1,
    "correct_outcome": 4,
    "correct_players": 1,
    "make_friendly": 1,
    "void": 3,
    "restore": 4,
    "undo": 3,
    "merge": 1,
    "withdraw": 2,
    "come_back": 3,
    "enter_late": 2,
    "substitute": 1,
    "request_bye": 3,
    "postpone": 1,
    "swap": 3,
    "detach": 1,
    "attach": 2,
    "keep_as_played": 4,
    "reopen": 4,
    "decide_tie": 4,
    "pair_next": 12,
    "take_back": 1,
}
MOST_TO_PLAY_OUT = 120  # fixtures. Withdrawals settle the rest of a large round robin for free
ORGANISERS_REDRAW = ("enter_late", "swap", "pair_next", "take_back")


class NothingToPick(Exception):
    pass


def random_options(chance, format_key, count):
    options = {"is_rated": chance.random() < 0.85, "tables": chance.choice([0, 0, 3])}
    if format_key in ("round_robin", "groups_knockout", "swiss"):
        names = [name for name in TIEBREAKS if format_key == "swiss" or name not in ONLY_FOR_SWISS]
        options["tiebreaks"] = chance.sample(names, chance.randint(0, 3))
        options["points"] = chance.choice(POINTS)
    if format_key in ("round_robin", "groups_knockout"):
        options["cycles"] = chance.choice([1, 2]) if count <= 10 else 1
    if format_key in ("knockout", "groups_knockout"):
        options["third_place"] = chance.random() < 0.6
    if format_key == "double_elimination":
        options["second_final"] = chance.random() < 0.7
    if format_key == "groups_knockout":
        groups = options["groups"] = chance.randint((count + 5) // 6, count // 2)
        options["qualifiers"] = chance.randint(2 if groups == 1 else 1, min(3, count // groups))
    if format_key == "boxes":
        options |= chance.choice(list(schemes(OTHER.competition).values())).settings
        options["box_size"] = chance.randint(3, 6)
    if format_key == "swiss":
        options["rounds"] = chance.randint(3, 6)
        options["colours"] = chance.choice(["white", "black", None])
    return options


class RandomEvents(Running):
    def __init__(self, format_key, count, seed):
        self.chance = random.Random(f"{format_key} {count} {seed}")
        options = random_options(self.chance, format_key, count)
        super().__init__(format_key, count, team_size=self.chance.choice([1, 1, 1, 2]), **options)
        self.match_ids = set()
        self.meddled_with = set()  # the matches that the present event is about
        check_laws(self)

    def happen(self, count):
        while count:
            [name] = self.chance.choices(list(WEIGHTS), list(WEIGHTS.values()))
            with suppress(NothingToPick):
                self.step(name)
                count -= 1

    def finish(self):
        """By doing only what the pages would ask for next."""
        while not self.progress.is_finished:
            if self.progress.open_departures and self.chance.random() < 0.5:
                self.step(self.chance.choice(["keep_as_played", "reopen"]))
            elif len(self.due()) > MOST_TO_PLAY_OUT:
                self.step("half_withdraw")
            elif self.due():
                self.step("log_all")
            elif self.progress.undecided_ties():
                self.step("decide_ties_that_matter")
            elif self.progress.open_departures:
                self.step("keep_as_played")
            else:
                assert self.progress.rounds_to_pair, "it has stalled"
                self.step("pair_or_end")

    def step(self, name):
        pairings, played = self.pairings(), self.played()
        self.meddled_with = set()
        getattr(self, name)()
        print(name)  # shown if a law fails
        check_laws(self)

        if name not in (*ORGANISERS_REDRAW, "pair_or_end"):
            assert self.pairings() == pairings
        elif name not in ("swap", "take_back"):  # these only add, or fill a bye
            now = self.pairings()
            for number, pairing in pairings.items():
                assert now[number] == pairing or (name == "enter_late" and BYE in pairing.sources)
        still_played = self.played()
        for match_id, where in played.items():
            assert still_played.get(match_id, where) == where
            assert match_id in still_played or match_id in self.meddled_with
        match_ids = set(self.league.matches.values_list("id", flat=True))
        assert match_ids >= self.match_ids
        self.match_ids = match_ids

    def pairings(self):
        return {number: each.facts.pairing for number, each in self.progress.fixtures.items()}

    def played(self):
        """By match: its fixture, and who stands in that."""
        fixtures = self.with_status(Status.PLAYED)
        return {self.match_of(each): (each.number, each.sides) for each in fixtures}

    def match_of(self, fixture):
        return self.state.rows[fixture.number].match_id

    def due(self):
        postponed = [each for each in self.ready() if each.facts.is_postponed]
        held = self.progress.bracket.held
        return playable(self.progress) + [each for each in postponed if each.number not in held]

    def pick(self, choices):
        choices = list(choices)
        if not choices:
            raise NothingToPick
        return self.chance.choice(choices)

    def pick_played(self):
        fixture = self.pick(self.with_status(Status.PLAYED))
        self.meddled_with.add(self.match_of(fixture))
        return fixture, self.match_of(fixture)

    def random_result(self, sides, may_draw):
        first, second = self.chance.sample(sides, 2)
        [ending] = self.chance.choices(list(ENDINGS), list(ENDINGS.values()))
        if ending == Ending.NO_RESULT:
            return self.result(first, second, (1, 1), ending=ending)
        is_drawn = ending == Ending.PLAYED and may_draw and self.chance.random() < 0.25
        places = (1, 1) if is_drawn else self.chance.choice([(1, 2), (2, 1)])
        if ending == Ending.WALKOVER or self.chance.random() < 0.3:
            return self.result(first, second, places, ending=ending)
        lower = self.chance.randint(0, 2)
        higher = 3 if self.state.kind.has_boxes and not is_drawn else lower + 1
        scores = [higher if place == 1 else lower for place in places]
        return self.result(first, second, places, scores, ending=ending)

    def result_for(self, fixture):
        return self.random_result(fixture.entrants, fixture.round.stage == Stage.TABLE)

    def log_one(self):
        fixture = self.pick(self.ready())
        self.do(log_fixture, fixture.number, self.result_for(fixture))

    def log_many(self):
        self.pick(self.due())
        share = self.chance.choice([0.5, 1, 1])
        fixtures = [each for each in self.due() if self.chance.random() < share]
        self.play_together({each.number: self.result_for(each) for each in fixtures[:40]})

    def log_all(self):
        self.play_together({each.number: self.result_for(each) for each in self.due()})

    def correct_scores(self):
        """The winner stays, so nothing else in a bracket may move."""
        fixture = self.pick(
            each for each in self.with_status(Status.PLAYED) if not each.outcome.is_forfeit
        )
        result = self.state.results[fixture.number]
        sides = tuple(side._replace(score=9 - 2 * side.place) for side in result.sides)
        before = [each.sides for each in self.progress.bracket.fixtures.values()]
        self.correct(self.match_of(fixture), result._replace(sides=sides))
        if fixture.round.stage != Stage.TABLE:
            assert [each.sides for each in self.progress.bracket.fixtures.values()] == before

    def correct_outcome(self):
        fixture, match_id = self.pick_played()
        self.correct(match_id, self.random_result(fixture.entrants, may_draw=True))

    def correct_players(self):
        fixture, match_id = self.pick_played()
        other = self.pick(number for number in self.state.teams if number not in fixture.sides)
        self.correct(match_id, self.random_result([fixture.sides[0], other], may_draw=False))

    def make_friendly(self):
        fixture, match_id = self.pick_played()
        self.correct(match_id, self.result(*fixture.entrants, ending=Ending.FRIENDLY))

    def void(self):
        _, match_id = self.pick_played()
        self.set_void(match_id)

    def restore(self):
        self.set_void(self.pick(self.league.matches.filter(void=True).order_by("id")).pk, False)

    def undo(self):
        latest = self.league.audit.filter(event__in=UNDOABLE).order_by("-id")
        entries = [*latest[:2], *latest.exclude(event=Event.MATCH_LOGGED)[:4]]
        obstacles = undo_obstacles(self.league, entries)
        entry = self.pick(each for each in entries if each.pk not in obstacles)
        self.meddled_with.add(entry.match_id)
        if entry.event == Event.PLAYER_MERGED:  # what they have played since is not the entrant's
            since = self.league.matches.filter(participants__player=entry.after["into"])
            self.meddled_with.update(since.values_list("id", flat=True))
        undo_audit_entry(self.league, COMMAND, entry)
        self.reload()

    def merge(self):
        player = self.pick(self.pick(self.state.teams.values()).players)
        duplicate, kept = self.chance.sample([player, *self.new_players(1)], 2)
        merge_players(self.league, COMMAND, duplicate, kept)
        self.reload()

    def withdraw(self):
        self.do(entrants.set_withdrawn, self.pick(self.state.teams), True)

    def half_withdraw(self):
        present = [number for number in self.state.teams if number not in self.progress.withdrawn]
        with changing(self.league, COMMAND):
            for number in self.chance.sample(present, len(present) // 2):
                entrants.set_withdrawn(self.competition, COMMAND, number, True)
        self.reload()

    def come_back(self):
        self.do(entrants.set_withdrawn, self.pick(sorted(self.progress.withdrawn)), False)

    def enter_late(self):
        try:
            self.do(entrants.enter_late, self.newcomer())
        except Refusal as refusal:
            if refusal.code not in ("no_room", "entrant_count"):
                raise
            raise NothingToPick from refusal

    def substitute(self):
        if self.progress.is_finished:
            raise NothingToPick
        number = self.pick(self.state.teams)
        leaving = self.pick(self.state.teams[number].players)
        self.do(entrants.substitute, number, leaving, *self.new_players(1))

    def request_bye(self):
        to_come = self.pick(range(self.progress.rounds_to_pair))
        byes = {len(self.progress.rounds) + 1 + to_come: self.pick([*RequestedBye, None])}
        self.do(entrants.request_byes, self.pick(self.state.teams), byes)

    def postpone(self):
        fixture = self.pick(self.ready())
        self.do(rounds.set_postponed, fixture.number, not fixture.facts.is_postponed)

    def swap(self):
        unplayed = [
            each for each in self.progress.fixtures.values() if each.status != Status.PLAYED
        ]
        slot = Slot(self.pick(unplayed).number, self.pick([0, 1]))
        self.do(rounds.swap, slot, self.pick(partners_for(self.progress, slot)))

    def detach(self):
        fixture, match_id = self.pick_played()
        self.do(results.detach_match, fixture.number, match_id)

    def attach(self):
        fixture = self.pick(self.ready())
        if not matches_to_attach(self.state, fixture):
            log_match(self.league, COMMAND, self.result_for(fixture))
        match = self.pick(matches_to_attach(self.state, fixture))
        self.do(results.attach_match, fixture.number, match.pk)
        assert self.progress.fixtures[fixture.number].status == Status.PLAYED

    def keep_as_played(self):
        departure = self.pick(self.progress.open_departures)
        self.do(results.keep_as_played, departure.key)
        assert departure not in self.progress.open_departures

    def reopen(self):
        bracket = self.progress.bracket
        departure = self.pick(bracket.departures)
        sources = [each.source for each in bracket.departures if each.is_settled_with(departure)]
        self.meddled_with.update(map(self.match_of, bracket.after(*sources)))
        self.do(results.reopen_after, departure.key)
        assert departure not in self.progress.bracket.departures

    def decide_tie(self):
        tie = self.pick(self.progress.ties_to_decide())
        self.do(results.decide_tie, self.chance.sample(tie, len(tie)))

    def decide_ties_that_matter(self):
        for tie in self.progress.undecided_ties():
            self.do(results.decide_tie, self.chance.sample(tie, len(tie)))
            assert tie not in self.progress.undecided_ties()

    def pair_next(self):
        if not self.progress.rounds_to_pair or rounds.results_awaited(self.progress):
            raise NothingToPick
        self.pair_or_end()

    def pair_or_end(self):
        try:
            fixtures = self.pair_by_the_rules()
        except DeadEnd:
            assert self.state.settings.colours or not self.can_be_paired()
            if self.chance.random() < 0.25:
                self.do(set_cut_short, True)
                return
            fixtures = self.pair(loosely=True)
        except Refusal as refusal:
            if refusal.code != "too_few_to_pair":
                raise
            self.do(set_cut_short, True)
            return
        present = self.present_in(len(self.progress.rounds))
        assert sorted(number for each in fixtures for number in each.entrants) == sorted(present)
        assert len(fixtures) == (len(present) + 1) // 2

    def present_in(self, round_number):
        field = self.progress.facts.entrants
        return [
            each.number
            for each in field
            if not each.has_withdrawn and round_number not in each.byes
        ]

    def barred_pairs(self):
        """Nobody meets twice, or has a bye after a win without playing."""
        barred = set()
        for fixture in self.progress.fixtures.values():
            if not fixture.outcome or not fixture.outcome.is_forfeit:
                barred.add(frozenset(fixture.sides))
            elif fixture.winner:
                barred.add(frozenset([fixture.winner, NOBODY]))
        return barred

    def pair_by_the_rules(self):
        barred = self.barred_pairs()
        fixtures = self.pair()
        assert barred.isdisjoint(frozenset(each.sides) for each in fixtures)
        return fixtures

    def can_be_paired(self):
        """If colours are no object."""
        field = self.present_in(len(self.progress.rounds) + 1)
        if len(field) % 2:
            field.append(NOBODY)
        barred = self.barred_pairs()
        allowed = [pair for pair in combinations(field, 2) if frozenset(pair) not in barred]
        matching = networkx.max_weight_matching(networkx.Graph(allowed), maxcardinality=True)
        return 2 * len(matching) == len(field)

    def take_back(self):
        if not self.progress.kind.pairs_as_it_goes:
            raise NothingToPick
        latest = self.pick(list(self.progress.rounds.values())[-1:])
        if any(each.status == Status.PLAYED for each in latest):
            raise NothingToPick
        self.do(rounds.take_back_round, len(self.progress.rounds))
