"""FIDE's Dutch pairing and tie-breaks. This is the only module that knows gacrux.

Its Python interface is undocumented, so its version is pinned. It numbers players by seed from 1.
"""

from collections.abc import Collection, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

from gacrux.tiebreak import tiebreak

from leagues.competitions.rules.fixtures import FixtureState, Status
from leagues.competitions.rules.values import NOBODY, EntrantFacts, Pair, RequestedBye, Settings

RULES_OF = "2026-03-01"  # gacrux picks the edition of the tie-break rules by an event's start
CODES = {"buchholz": "BH", "buchholz_cut1": "BH/C1", "sonneborn_berger": "SB"}
BYE_RESULTS = {RequestedBye.HALF: "D", RequestedBye.ZERO: "Z"}


class NoLegalPairing(Exception):
    pass


class Event:
    """Entrants, in seed order, and their first so many rounds."""

    def __init__(
        self,
        settings: Settings,
        entrants: Sequence[EntrantFacts],
        fixtures: Sequence[FixtureState],
        rounds: int,
    ) -> None:
        self.settings = settings
        self.entrants = entrants
        self.fixtures = [fixture for fixture in fixtures if fixture.round.number <= rounds]
        self.rounds = rounds
        self.seeds = {each.number: seed for seed, each in enumerate(entrants, start=1)}
        self.numbers = [NOBODY, *self.seeds]  # by seed

    def next_pairs(self, present: Collection[int]) -> list[Pair]:
        """The top table first, White first, and any bye last. An open game counts as a draw."""
        # These bring networkx, which takes half a second to load.
        from gacrux.gacruxexeptions import GacruxNoLegalPairing

        tournament = self._tournament(open_games_are_drawn=True)
        for competitor in tournament["competitors"]:
            competitor["present"] = self.numbers[competitor["cid"]] in present
        engine = _pairing_engine(has_colours=self.settings.colours is not None)
        options = {"experimental": [], "verbose": 0}
        try:
            brackets = engine(tournament, self.rounds + 1, options).compute_pairing(False)
        except GacruxNoLegalPairing as error:
            raise NoLegalPairing from error
        pairs = [pair for bracket in brackets for pair in bracket["pairs"]]
        pairs.sort(key=lambda pair: pair["board"])
        return [(self.numbers[pair["w"]], self.numbers[pair["b"]]) for pair in pairs]

    def tiebreak_values(self, name: str, is_swiss: bool) -> dict[int, Fraction]:
        calculator = self._calculator(is_swiss)
        calculator.compute_single_tiebreak(calculator.parse_tiebreak(1, CODES[name]))
        values = {}
        for seed, competitor in calculator.cmps.items():
            values[self.numbers[seed]] = Fraction(competitor["tiebreakScore"][0])
        return values

    def ranks_by_direct_encounter(
        self, levels: Sequence[Sequence[int]], is_swiss: bool
    ) -> dict[int, int]:
        """`levels` are the entrants, best first, in groups that are level so far."""
        calculator = self._calculator(is_swiss)
        calculator.rankorder = []
        for level in levels:
            rank = len(calculator.rankorder) + 1
            for number in level:
                competitor = calculator.cmps[self.seeds[number]]
                competitor["rank"] = rank
                calculator.rankorder.append(competitor)
        calculator.compute_single_tiebreak(calculator.parse_tiebreak(1, "DE"))
        return {self.numbers[seed]: each["rank"] for seed, each in calculator.cmps.items()}

    def _calculator(self, is_swiss: bool) -> Any:
        tournament = self._tournament(open_games_are_drawn=False)
        options = {"swiss": is_swiss, "pre_determined": not is_swiss}
        calculator = tiebreak(tournament, self.rounds, options)
        calculator.find_tmversion(tournament)
        return calculator

    def _tournament(self, open_games_are_drawn: bool) -> dict[str, Any]:
        """As gacrux's own reader would give it from a TRF file."""
        win, draw, loss = (Decimal(str(points)) for points in self.settings.points)
        scores = {"W": win, "D": draw, "L": loss, "Z": Decimal(0), "P": "W"}
        return {
            "tournamentType": "Tournament",
            "tournamentInfo": {"startDate": RULES_OF},
            "numRounds": max(self.settings.rounds, self.rounds),
            "currentRound": self.rounds,
            "teamTournament": False,
            "topColor": "b" if self.settings.colours == "black" else "w",
            "scoreSystem": {"game": scores, "match": {}},
            "competitors": [{"cid": seed, "rank": seed} for seed in self.seeds.values()],
            "gameList": self._games(open_games_are_drawn) + self._requested_byes(),
        }

    def _games(self, open_games_are_drawn: bool) -> list[dict[str, Any]]:
        games = []
        for fixture in self.fixtures:
            outcome = fixture.outcome
            if fixture.status == Status.BYE:
                games.append(self._game(fixture.round.number, fixture.entrants, "P", played=True))
            elif outcome:
                entrants, results = fixture.entrants, _results(outcome.winner, outcome.is_forfeit)
                if outcome.is_reversed:
                    entrants, results = entrants[::-1], results[::-1]
                is_played = not outcome.is_forfeit
                games.append(self._game(fixture.round.number, entrants, results, is_played))
            elif open_games_are_drawn:
                games.append(self._game(fixture.round.number, fixture.entrants, "DD", played=True))
        return games

    def _requested_byes(self) -> list[dict[str, Any]]:
        games = []
        for each in self.entrants:
            for round_number, bye in each.byes.items():
                if round_number <= self.rounds:
                    games.append(self._game(round_number, [each.number], BYE_RESULTS[bye], False))
        return games

    def _game(
        self, round_number: int, entrants: Sequence[int], results: str, played: bool
    ) -> dict[str, Any]:
        game: dict[str, Any] = {"round": round_number, "played": played, "black": None}
        for colour, number, result in zip(("white", "black"), entrants, results, strict=False):
            game[colour] = {"cid": self.seeds[number], "result": result}
        return game


def _results(winner: int | None, is_forfeit: bool) -> str:
    """gacrux's letter for each side."""
    if winner is None:
        return "ZZ" if is_forfeit else "DD"
    results = "WZ" if is_forfeit else "WL"
    return results if winner == 0 else results[::-1]


def _pairing_engine(has_colours: bool) -> Any:
    from gacrux.crosstabledutch import crosstable_dutch
    from gacrux.pairingdutch import pairing_dutch

    if has_colours:
        return pairing_dutch

    class CrosstableWithoutColours(crosstable_dutch):  # type: ignore[misc]
        def color_preference(self, cod: int, csq: str) -> str:
            return "nc"

    class PairingWithoutColours(pairing_dutch):  # type: ignore[misc]
        def get_crosstable(self, *options: Any) -> Any:
            return CrosstableWithoutColours(*options)

    return PairingWithoutColours
