"""Where rows and matches stand among those that are unchanged."""

from array import array
from collections.abc import Iterable, Sequence

from leagues.transfer.queries.again.lineup import UNCLAIMED, Lineup

EDGE = UNCLAIMED

Gap = frozenset[int]  # the positions of the claimed matches on either side, in any order


class Gaps:
    """The gap in which each unclaimed item of a sequence lies."""

    def __init__(self, claims: Sequence[int], order: Sequence[int]) -> None:
        self.before = _last_claims(claims, order)
        self.after = _last_claims(claims, reversed(order))

    def around(self, item: int) -> Gap:
        return frozenset([self.before[item], self.after[item]])


def _last_claims(claims: Sequence[int], order: Iterable[int]) -> Sequence[int]:
    last_claims = array("q", [EDGE]) * len(claims)
    last = EDGE
    for item in order:
        last_claims[item] = last
        if claims[item] != UNCLAIMED:
            last = claims[item]
    return last_claims


class Neighbours:
    """A row has two places, since correcting its date moves it in time but not in the sheet."""

    def __init__(self, lineup: Lineup, first_in_question: int) -> None:
        indexes = range(len(lineup.rows))
        self._in_time = Gaps(lineup.claims, indexes)
        self._in_sheet = Gaps(lineup.claims, sorted(indexes, key=lineup.rows.numbers.__getitem__))
        claimed = array("q", [UNCLAIMED]) * len(lineup.stored)
        for _, position in lineup.claimed():
            claimed[position] = position
        self._in_log = Gaps(claimed, range(len(claimed)))

        self.expected = array("q")  # each row's match, had no row been added or taken out
        position = first_in_question - 1
        for claim in lineup.claims:
            position = position + 1 if claim == UNCLAIMED else claim
            self.expected.append(position)

    def of_row(self, index: int) -> set[Gap]:
        return {self._in_time.around(index), self._in_sheet.around(index)}

    def of_match(self, position: int) -> Gap:
        return self._in_log.around(position)

    def is_appended(self, index: int) -> bool:
        """Whether a row is where new ones go: after all the known ones, at an end of the sheet."""
        return self._in_time.after[index] == EDGE and EDGE in self._in_sheet.around(index)
