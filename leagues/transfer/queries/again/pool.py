"""Matches that wait to be claimed."""

from bisect import bisect_left
from operator import neg


class Pool:
    """Positions by key. Most keys have just one, and a list for each would double the memory."""

    def __init__(self) -> None:
        self._positions: dict[int, int | list[int]] = {}

    def add(self, key: int, position: int) -> None:
        """Add the latest first, since the earliest is then the cheapest to remove."""
        present = self._positions.get(key)
        if present is None:
            self._positions[key] = position
        elif isinstance(present, int):
            self._positions[key] = [present, position]
        else:
            present.append(position)

    def nearest(self, key: int, wanted: int) -> int | None:
        """The earlier, if two are as near."""
        present = self._positions.get(key)
        if not isinstance(present, list):
            return present
        index = bisect_left(present, -wanted, key=neg)
        on_either_side = present[max(index - 1, 0) : index + 1]
        return min(reversed(on_either_side), key=lambda position: abs(position - wanted))

    def remove(self, key: int, position: int) -> None:
        present = self._positions[key]
        if isinstance(present, int) or len(present) == 1:
            del self._positions[key]
        else:
            del present[bisect_left(present, -position, key=neg)]
