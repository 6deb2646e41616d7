"""report.trf: FIDE's tournament report, with the lines of TRF-2026 that pairing programs need."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from itertools import takewhile

from leagues.competitions.queries.loading import CompetitionState
from leagues.competitions.rules import fide
from leagues.competitions.rules.fixtures import FixtureState, Status
from leagues.competitions.rules.tables import Standing
from leagues.competitions.rules.tiebreaks import Value
from leagues.competitions.rules.values import EntrantFacts, Outcome, RequestedBye
from leagues.models import Player
from leagues.transfer.queries.exports.one_competition.chess import is_of_single_players, white_side
from leagues.transfer.spreadsheet import Writable

NAME_WIDTH = 33
POINTS_WIDTH = 4
BEFORE_ROUNDS = 89  # the width of a player's line, up to the first round's block
NO_GAME = " " * 8
BYE_MARKS = {RequestedBye.HALF: "H", RequestedBye.ZERO: "Z"}
TIEBREAK_CODES = fide.CODES | {"direct_encounter": "DE", "wins": "WIN"}


def has_trf(state: CompetitionState) -> bool:
    progress = state.progress
    if state.kind.mixes or state.kind.has_boxes:
        return False
    if progress.bracket.fixtures or not is_of_single_players(state) or not progress.table():
        return False
    win, draw, loss = state.settings.points
    return all(_points(points).strip() for points in (win, draw, loss, -loss))


def write_trf(state: CompetitionState, out: Writable) -> None:
    for line in _Report(state).lines():
        out.write(f"{line}\r\n")


class _Report:
    """It has those who are in the table, numbered by seed, and the games among them."""

    def __init__(self, state: CompetitionState) -> None:
        self.state = state
        self.settings = state.settings
        self.is_swiss = state.kind.is_swiss
        progress = state.progress
        self.standings = {standing.entrant: standing for standing in progress.table()}
        self.entrants = [each for each in progress.facts.entrants if each.number in self.standings]
        self.seeds = {each.number: seed for seed, each in enumerate(self.entrants, start=1)}
        self.rounds_paired = max((each.number for each in progress.rounds), default=0)
        self.fixtures: dict[tuple[int, int], FixtureState] = {}  # by entrant and round
        for fixture in progress.fixtures.values():
            if all(number in self.seeds for number in fixture.entrants):
                for number in fixture.entrants:
                    self.fixtures[number, fixture.round.number] = fixture

    def lines(self) -> Iterator[str]:
        yield f"012 {self.state.competition.name}"
        yield f"022 {self.state.league.name}"
        yield from self._dates()
        yield f"062 {len(self.entrants)}"
        yield from self._rules()
        teams = self.state.teams
        players = self.state.league.players.in_bulk([team.players[0] for team in teams.values()])
        for entrant in self.entrants:
            [player] = teams[entrant.number].players
            details = self._details(players[player], self.standings[entrant.number])
            blocks = [self._block(entrant, number) for number in range(1, self.rounds_paired + 1)]
            yield "  ".join([details, *blocks])
        yield from self._retirements()
        if self.state.progress.rounds_to_pair:
            yield from self._absences()

    def _dates(self) -> Iterator[str]:
        days = defaultdict(list)  # by round
        for (_, round_number), fixture in self.fixtures.items():
            if fixture.status == Status.PLAYED:
                days[round_number].append(self.state.results[fixture.number].date)
        if not days:
            return
        first_day = min(map(min, days.values()))
        # From an earlier start, a reader would take older tie-break rules than the table's.
        if first_day >= dt.date.fromisoformat(fide.RULES_OF):
            yield f"042 {first_day:%Y/%m/%d}"
        if self.state.progress.is_finished:
            yield f"052 {max(map(max, days.values())):%Y/%m/%d}"
        blocks = []
        for round_number in range(1, self.rounds_paired + 1):
            blocks.append(f"{min(days[round_number]):%y/%m/%d}" if days[round_number] else NO_GAME)
        yield "  ".join(["132".ljust(BEFORE_ROUNDS), *blocks])

    def _rules(self) -> Iterator[str]:
        settings = self.settings
        if self.is_swiss:
            yield "092 Individual: Swiss System"
            yield f"142 {settings.rounds}"
        else:
            yield "092 Individual: Round Robin"
            yield f"142 {self.rounds_paired}"
        yield "152 B" if settings.colours == "black" else "152 W"
        win, draw, loss = map(_points, settings.points)
        yield f"162  W{win}    D{draw}    L{loss}    P{win}"
        # After one that FIDE does not have, the rest would give another order.
        tiebreaks = takewhile(TIEBREAK_CODES.__contains__, settings.tiebreaks)
        if codes := [TIEBREAK_CODES[name] for name in tiebreaks]:
            yield f"202 {','.join(codes)}"

    def _details(self, player: Player, standing: Standing) -> str:
        """The league's rating is no federation's, so that column is left empty."""
        is_a_number = player.federation_id.isascii() and player.federation_id.isdecimal()
        columns = [
            "001",
            f"{self.seeds[standing.entrant]:4}",
            " " * 4,  # sex and title
            player.name[:NAME_WIDTH].ljust(NAME_WIDTH),
            " " * 4,  # rating
            " " * 3,  # federation
            f"{player.federation_id if is_a_number else '':>11}",  # readers refuse any other
            f"{player.birth_year or '':<10}",
            _points(standing.tally.points),
            f"{standing.rank:4}",
        ]
        return " ".join(columns)

    def _block(self, entrant: EntrantFacts, round_number: int) -> str:
        """Such as "  12 w 1"."""
        fixture = self.fixtures.get((entrant.number, round_number))
        if fixture is None:
            if round_number in entrant.byes:
                return f"0000 - {BYE_MARKS[entrant.byes[round_number]]}"
            return "0000 - Z" if self.is_swiss else NO_GAME
        if fixture.status == Status.BYE:
            return "0000 - U"
        if fixture.outcome is None:  # with an opponent, it would be read as a double forfeit
            return NO_GAME
        side = fixture.entrants.index(entrant.number)
        opponent = self.seeds[fixture.entrants[1 - side]]
        colour = "w" if side == white_side(fixture) else "b"
        return f"{opponent:4} {colour} {_mark(fixture.outcome, side)}"

    def _retirements(self) -> Iterator[str]:
        """Whoever retires earns nothing, even where a loss that is played out earns points."""
        _, _, loss = self.settings.points
        if not loss:
            return
        for (number, round_number), fixture in self.fixtures.items():
            if fixture.outcome and fixture.outcome.is_retirement and number == fixture.loser:
                taken = _points(-loss)
                yield f"299    {taken}  {taken}  {round_number:03} {self.seeds[number]:04}"

    def _absences(self) -> Iterator[str]:
        """Those who are not to be paired in the next round."""
        coming = self.rounds_paired + 1
        for bye, mark in BYE_MARKS.items():
            asking = [each for each in self.entrants if each.byes.get(coming) == bye]
            if asking:
                yield f"240 {mark} {coming:03} {self._listed(asking)}"
        absent = [each for each in self.entrants if each.has_withdrawn or coming in each.byes]
        if absent:
            yield f"XXZ {self._listed(absent)}"

    def _listed(self, entrants: list[EntrantFacts]) -> str:
        return " ".join(f"{self.seeds[each.number]:04}" for each in entrants)


def _mark(outcome: Outcome, side: int) -> str:
    if outcome.is_forfeit:
        return "+" if outcome.winner == side else "-"
    if outcome.is_draw:
        return "="
    return "1" if outcome.winner == side else "0"


def _points(points: Value) -> str:
    """Blank if it cannot be written exactly in its columns."""
    exact = Decimal(str(float(points) or 0.0))
    for text in str(exact), f"{exact.normalize():f}":
        if len(text) <= POINTS_WIDTH:
            return text.rjust(POINTS_WIDTH)
    return " " * POINTS_WIDTH
