"""Who is ranked, and in what order. It goes by ids alone, since a page shows few of them."""

from collections.abc import Iterable, Mapping, Sequence, Set
from functools import cached_property
from itertools import filterfalse, takewhile
from typing import Any

from django.db import models

from ratings.engine import Ranks, best_first


class Unranked(models.TextChoices):
    GUEST = "guest", "guest"
    LEFT = "left", "left"
    INACTIVE = "inactive", "inactive"
    NOT_THIS_SEASON = "not_this_season", "no match this season"
    TOO_FEW_MATCHES = "too_few_matches", "too few matches"


class Ranking:
    """Threads may share one, so none may change it."""

    def __init__(
        self,
        ratings: Mapping[Any, float],
        by_name: Sequence[Any],
        left_out: Mapping[Unranked, Set[Any]],
        top: int = 0,
    ) -> None:
        """Of the reasons for leaving a player out, the first counts. Only the `top` are shown."""
        self.ratings = ratings
        self.by_name = by_name
        self.left_out = left_out
        self.top = top
        self._not_ranked: set[Any] = set().union(*left_out.values())
        self._all_ranked = self._best_first(filterfalse(self._not_ranked.__contains__, by_name))
        self._ranks = Ranks(map(ratings.__getitem__, reversed(self._all_ranked)))

    @property
    def ranked_count(self) -> int:
        return len(self._all_ranked)

    @property
    def unranked_count(self) -> int:
        """Without any who are withheld."""
        return 0 if self.top else len(self.by_name) - self.ranked_count

    @cached_property
    def everyone(self) -> list[Any]:
        return self._best_first(self.by_name)

    @cached_property
    def ranked(self) -> list[Any]:
        """Without any who are withheld."""
        if self.top:
            return list(takewhile(self.rank_of, self._all_ranked))
        return self._all_ranked

    @cached_property
    def unranked(self) -> list[Any]:
        if self.top:
            return []
        return self._best_first([each for each in self.by_name if each in self._not_ranked])

    def _best_first(self, players: Iterable[Any]) -> list[Any]:
        return best_first(players, self.ratings.__getitem__)

    def rank_of(self, player: Any) -> int | None:
        if player in self._not_ranked:
            return None
        rank = self._ranks.of(self.ratings[player])
        return None if 0 < self.top < rank else rank

    def why_unranked(self, player: Any) -> Unranked | None:
        for reason, players in self.left_out.items():
            if player in players:
                return reason
        return None
