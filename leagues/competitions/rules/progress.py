"""How far a competition has got: its fixtures, tables and places, all from its facts."""

from collections import Counter, defaultdict
from functools import cached_property
from operator import attrgetter

from leagues.competitions.rules.bracket import Bracket, Departure
from leagues.competitions.rules.fixtures import FixtureState, Status, settle
from leagues.competitions.rules.tables import Standing, points_table
from leagues.competitions.rules.tiebreaks import DECISION
from leagues.competitions.rules.values import Facts, Kind, Origin, Round, Stage


class Progress:
    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self.settings = facts.settings
        self.kind = facts.kind
        self.withdrawn = {each.number for each in facts.entrants if each.has_withdrawn}
        self._tables: dict[int, list[Standing]] = {}
        self.groups: dict[int, list[FixtureState]] = defaultdict(list)  # a lone table's is 0

        conceding = set() if self.kind.mixes else self.withdrawn
        in_bracket = []
        for_points = []
        for each in sorted(facts.fixtures, key=attrgetter("pairing.round.order", "pairing.number")):
            first, second = each.pairing.sources
            if each.pairing.round.stage == Stage.TABLE:
                fixture = settle(each, (first.number, second.number), conceding)
                self.groups[fixture.group].append(fixture)
                for_points.append(fixture)
            else:
                in_bracket.append(each)
        self.struck_off = self._strike_off(for_points)
        self.bracket = Bracket(in_bracket, self.withdrawn, self._final_table)
        # By number, in the order of their rounds.
        self.fixtures = {fixture.number: fixture for fixture in for_points} | self.bracket.fixtures
        self._drop_what_need_not_be_played()

    def _strike_off(self, fixtures: list[FixtureState]) -> set[int]:
        """Someone who leaves an all-play-all before playing half of it leaves its table."""
        if self.kind.pairs_as_it_goes or not self.withdrawn:
            return set()
        struck_off = _played_less_than_half(self.withdrawn, fixtures)
        for fixture in fixtures:
            # In a box, a latecomer must not go up by a walkover from someone who had gone.
            was_never_on = self.kind.has_boxes and fixture.facts.defaulted
            is_void = was_never_on or struck_off.intersection(fixture.entrants)
            if fixture.status == Status.CONCEDED and is_void:
                fixture.status, fixture.outcome = Status.DROPPED, None
                fixture.winner = fixture.loser = None
        return struck_off

    def _drop_what_need_not_be_played(self) -> None:
        passed_over = set()
        for departure in self.bracket.departures:
            if departure.key in self.facts.kept and departure.source.origin != Origin.GROUP:
                passed_over.add(departure.source.number)
        for fixture in self.fixtures.values():
            if fixture.is_open and (self.facts.is_cut_short or fixture.number in passed_over):
                fixture.status = Status.DROPPED

    @cached_property
    def rounds(self) -> dict[Round, list[FixtureState]]:
        """In order."""
        rounds = defaultdict(list)
        for fixture in self.fixtures.values():
            rounds[fixture.round].append(fixture)
        return dict(rounds)

    def sitting_out(self, round_: Round) -> list[int]:
        """By seed, those who have no fixture in it and have not withdrawn."""
        playing = {number for fixture in self.rounds[round_] for number in fixture.everyone}
        if self.kind.mixes:  # where only those who were there count
            rested = [each.number for each in self.facts.entrants if round_.number in each.byes]
            return [number for number in rested if number not in playing]
        away = playing | self.withdrawn
        return [each.number for each in self.facts.entrants if each.number not in away]

    @property
    def present(self) -> list[int]:
        """By seed, those who have not withdrawn."""
        return [each.number for each in self.facts.entrants if not each.has_withdrawn]

    @property
    def has_table(self) -> bool:
        return self.kind.pairs_as_it_goes or bool(self.groups)

    @property
    def group_numbers(self) -> list[int]:
        if self.kind.pairs_as_it_goes:
            return [0]
        return sorted(self.groups)

    def members_of(self, group: int) -> list[int]:
        """By seed."""
        numbers = [each.number for each in self.facts.entrants]
        if group == 0:
            return numbers
        members = {number for fixture in self.groups[group] for number in fixture.entrants}
        return [number for number in numbers if number in members]

    def table(self, group: int = 0) -> list[Standing]:
        if group not in self._tables:
            members = set(self.members_of(group)) - self.struck_off
            entrants = [each for each in self.facts.entrants if each.number in members]
            fixtures = self.groups.get(group, [])
            among_them = [each for each in fixtures if members.issuperset(each.entrants)]
            self._tables[group] = points_table(self.facts, entrants, among_them)
        return self._tables[group]

    def _final_table(self, group: int) -> list[Standing] | None:
        is_open = any(fixture.is_open for fixture in self.groups.get(group, []))
        if is_open:
            return None
        return self.table(group)

    @property
    def open_departures(self) -> list[Departure]:
        """Those that no organiser has accepted."""
        return [each for each in self.bracket.departures if each.key not in self.facts.kept]

    def undecided_ties(self) -> list[list[int]]:
        """Those that keep a place in the bracket from being filled."""
        if self.facts.is_cut_short:
            return []
        return self.bracket.undecided_ties

    def ties_to_decide(self) -> list[list[int]]:
        """Those that an organiser may put in order: in a final table, decided already or not."""
        ties: list[list[int]] = []
        if self.rounds_to_pair or self.kind.is_evening:
            return ties
        for group in self.group_numbers:
            for row in self._final_table(group) or []:
                decided = [list(step.values) for step in row.steps if step.code == DECISION]
                for tie in (row.level, *decided):
                    if len(tie) > 1 and tie not in ties:
                        ties.append(tie)
        return ties

    @property
    def rounds_to_pair(self) -> int:
        if self.kind not in (Kind.SWISS, Kind.MIXER) or self.facts.is_cut_short:
            return 0
        return max(0, self.settings.rounds - len(self.rounds))

    @property
    def is_finished(self) -> bool:
        if self.facts.is_cut_short:
            return True
        if self.kind.is_evening:
            return False
        if self.bracket.fixtures:  # a result that was voided after play went on holds nothing up
            unplayed = [each for each in self.bracket.fixtures.values() if each.is_open]
            return all(fixture.number in self.bracket.held for fixture in unplayed)
        return not self.rounds_to_pair and not any(each.is_open for each in self.fixtures.values())

    def places(self) -> dict[int, int]:
        """By entrant, once it is finished. Nobody is first without having won something."""
        if not self.is_finished or self.kind.is_evening:
            return {}
        if self.bracket.fixtures:
            return self._places_in_bracket()
        return self._places_in_tables()

    def _places_in_tables(self) -> dict[int, int]:
        places = {}
        above = 0  # in the higher boxes
        for group in self.group_numbers:
            table = self.table(group)
            if any(row.tally.wins or row.tally.draws for row in table):
                for row in table:
                    if row.tally.played or not self.kind.mixes:
                        places[row.entrant] = above + row.rank
            above += len(table)
        return places

    def _places_in_bracket(self) -> dict[int, int]:
        """With no champion, nobody is higher than second, or if it was cut short, placed at all."""
        reached = self._how_far_each_got()
        places = {}
        for number, how_far in reached.items():
            places[number] = 1 + sum(other > how_far for other in reached.values())
        if self._champion():
            return places
        if self.facts.is_cut_short:
            return {}
        return {number: max(place, 2) for number, place in places.items()}

    def _how_far_each_got(self) -> dict[int, tuple[int, ...]]:
        """The higher, the further. Those who did not qualify go by their rank in their group."""
        reached: dict[int, tuple[int, ...]] = {}
        for group in self.group_numbers:
            for row in self.table(group):
                reached[row.entrant] = (0, -row.rank)
        for fixture in self.bracket.fixtures.values():
            is_double_default = fixture.outcome is not None and fixture.outcome.winner is None
            for number in fixture.entrants:
                went_on = number == fixture.winner
                reached[number] = (*fixture.round.order, went_on, not is_double_default)
        return reached

    def _champion(self) -> int | None:
        """The winner of the bracket's last fixture, but for a final that nobody has reached."""
        for fixture in reversed(self.bracket.fixtures.values()):
            if fixture.round.stage != Stage.FINAL or fixture.sides != (None, None):
                return fixture.winner
        return None


def _played_less_than_half(entrants: set[int], fixtures: list[FixtureState]) -> set[int]:
    due: Counter[int] = Counter()
    played: Counter[int] = Counter()
    for fixture in fixtures:
        due.update(set(fixture.entrants).difference(fixture.facts.defaulted))
        if fixture.outcome and not fixture.outcome.is_forfeit:
            played.update(fixture.entrants)
    return {number for number in entrants if 2 * played[number] < due[number]}
