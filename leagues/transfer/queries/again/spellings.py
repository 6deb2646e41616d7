"""How a match's players were spelt in its row, which only its source can confirm."""

from collections import defaultdict
from collections.abc import Collection
from itertools import islice, product

from leagues.core import roster
from leagues.core.names import name_key
from leagues.core.results import MAX_NOTE, Ref, Result
from leagues.models import League, Participant
from leagues.players.name_eraser import NameEraser
from leagues.transfer.queries.fingerprints import RESULT_LENGTH, is_undated, result_part
from leagues.transfer.queries.resolving import Resolver

MOST_TRIES = 200
SAMPLES = 5  # of each anonymised player's matches


class Spellings:
    """It also learns which of a file's names have been erased, to keep them out of corrections."""

    def __init__(self, league: League, resolver: Resolver) -> None:
        self.resolver = resolver
        self.names = roster.names(league)
        self.game_names = dict(league.boards.values_list("id", "name"))
        anonymised = league.players.current().filter(anonymised=True)
        self.anonymised = set(anonymised.values_list("id", flat=True))
        self.erased: dict[str, int] = {}  # an anonymised player, by the key of their old name
        self._erasers: dict[str, NameEraser] = {}
        self.keys_by_player: dict[Ref, set[str]] = defaultdict(set)
        for key, known_player in roster.by_key(league, former_names=True).items():
            self.keys_by_player[known_player].add(key)
        for spelling, player in resolver.players.items():
            self.keys_by_player[player].add(name_key(str(spelling)))

    def samples_of_anonymised(self) -> set[int]:
        match_ids: set[int] = set()
        for player in self.anonymised:
            seats = Participant.objects.filter(player=player).exclude(match__source="")
            match_ids.update(seats.values_list("match", flat=True)[:SAMPLES])
        return match_ids

    def is_as_imported(self, stored: Result, source: str, spelt: Result) -> bool:
        """Whether its date and result still give its source, under any names its players had."""
        dated = "" if is_undated(source) else stored.date.isoformat()
        players = stored.players
        strange_keys = set()
        for spelling in spelt.players:
            if self.resolver.players[spelling] not in players:
                strange_keys.add(name_key(str(spelling)))
        options = []
        for player in players:
            keys = self.keys_by_player[player]
            if player in self.anonymised:
                keys = keys | strange_keys
            options.append(sorted(keys))
        if isinstance(stored.game, int):
            stored = stored._replace(game=self.game_names[stored.game])
        for keys_tried in islice(product(*options), MOST_TRIES):
            key_by_player = dict(zip(players, keys_tried, strict=True))
            respelt = stored.with_players(key_by_player.__getitem__)
            if result_part(dated, respelt) == source[:RESULT_LENGTH]:
                self._learn(key_by_player, strange_keys)
                return True
        return False

    def _learn(self, key_by_player: dict[Ref, str], strange_keys: Collection[str]) -> None:
        for player, key in key_by_player.items():
            if isinstance(player, int) and player in self.anonymised and key in strange_keys:
                self.erased[key] = player

    def resolve(self, spelt: Result, stored: Result | None = None) -> Result:
        """Beside a stored match, a new name takes the seat of any anonymised player in it."""
        result = self.resolver.resolve(spelt)
        if not self.anonymised:
            return result
        replacements = self._anonymised_seats(spelt, result, stored.players if stored else [])
        erased = []
        for player, seat in replacements.items():
            if isinstance(player, str) and isinstance(seat, int):
                erased.append((player, seat))
        for name, seat in [*erased, *self.erased.items()]:
            result = result._replace(note=self._without(name, seat, result.note))
        return result.with_players(lambda player: replacements.get(player, player))

    def _anonymised_seats(
        self, spelt: Result, result: Result, seated: Collection[Ref]
    ) -> dict[Ref, Ref]:
        """The anonymised players, by whom the row has in their stead."""
        replacements = self._known_as_erased(spelt, result, seated)
        taken = {*replacements.values(), *result.players}
        free_seats = [seat for seat in seated if seat in self.anonymised and seat not in taken]
        for player in result.players:
            if isinstance(player, str) and player not in replacements and free_seats:
                replacements[player] = free_seats.pop(0)
        return replacements

    def _known_as_erased(
        self, spelt: Result, result: Result, seated: Collection[Ref]
    ) -> dict[Ref, Ref]:
        replacements: dict[Ref, Ref] = {}
        for spelling, player in zip(spelt.players, result.players, strict=True):
            erased = self.erased.get(name_key(str(spelling)))
            if erased and (isinstance(player, str) or erased in seated):
                replacements[player] = erased
        return replacements

    def _without(self, name: str, player: int, note: str) -> str:
        if not note:
            return note
        if name not in self._erasers:
            self._erasers[name] = NameEraser([name], self.names.values(), self.names[player])
        return self._erasers[name].erase(note, is_their_match=True)[:MAX_NOTE].strip()
