"""Turn a file's names into a league's players and games."""

from functools import lru_cache

from leagues.core import roster
from leagues.core.errors import Refusal
from leagues.core.names import name_key, tidy
from leagues.core.results import Ref, Result, Side, check, check_system_takes
from leagues.models import Board, League
from leagues.transfer.readers import words
from leagues.transfer.readers.match_list import ParsedMatch
from leagues.transfer.readers.parse_result import ParseResult


def games_by_key(league: League) -> dict[str, Board]:
    return {name_key(game.name): game for game in league.boards.filter(kind=Board.Kind.GAME)}


class Resolver:
    """Gives ids to the players and games that exist, and one spelling to each that is new."""

    def __init__(self, league: League, parsed: ParseResult) -> None:
        self.players = _players_by_spelling(league, parsed)
        self.games: dict[str, Ref] = {key: game.pk for key, game in games_by_key(league).items()}
        self._today = league.today()
        self._system = league.rating_system
        newcomers = {name for name in self.players.values() if isinstance(name, str)}
        marked = {name for name in newcomers if words.DITTO_MARKS.intersection(name.split())}
        self._marks = marked.difference(parsed.roster)
        # The same few sides fill a whole file.
        self._side = lru_cache(maxsize=20_000)(self._resolve_side)

    def _resolve_side(self, side: Side) -> Side:
        return Side(tuple(map(self.players.__getitem__, side.players)), side.place, side.score)

    def resolve(self, spelt: Result) -> Result:
        date, sides, *details = spelt  # `_replace` takes twice as long
        result = Result._make((date, tuple(map(self._side, sides)), *details))
        if isinstance(result.game, str):
            game = self.games.setdefault(name_key(result.game), result.game)
            result = result._replace(game=game)
        return result

    def fault_in(self, result: Result, row: ParsedMatch) -> str:
        """The first rule that a row's result breaks, if any."""
        if self._marks and not self._marks.isdisjoint(result.players):
            return "A ditto mark stands for a name that cannot be told. Write the name out."
        try:
            check(result, self._today, row.lowest_wins)
            if not row.void:
                check_system_takes(self._system, result)
        except Refusal as refusal:
            return str(refusal)
        return ""


def _players_by_spelling(league: League, parsed: ParseResult) -> dict[Ref, Ref]:
    """Each spelling's player: an id, or for someone new the spelling that the file uses most."""
    appearances = parsed.matches.appearances
    commonest_first = [str(spelling) for spelling, _ in appearances.most_common()]
    players_by_key: dict[str, Ref] = dict(roster.by_key(league))
    players_by_spelling: dict[Ref, Ref] = {}
    for spelling in [*parsed.roster, *commonest_first, *parsed.offered_ratings]:
        key = parsed.player_key(spelling)
        if key not in players_by_key:
            players_by_key[key] = tidy(parsed.name_by_key.get(name_key(spelling), spelling))
        players_by_spelling[spelling] = players_by_key[key]
    return players_by_spelling
