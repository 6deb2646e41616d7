"""A league kept the obvious way, in lists, and rated from the start every time."""

from collections import Counter
from statistics import mean


class NaiveLeague:
    def __init__(self):
        self.results, self.order, self.void = {}, [], set()
        self.k, self.start, self.starts = 32, 1500, {}

    def put(self, match, result):
        if match not in self.results or self.results[match].date != result.date:
            self.order = [*(other for other in self.order if other != match), match]
        self.results[match] = result
        self.order.sort(key=lambda each: self.results[each].date)

    def history(self, board):
        ratings, totals, rows = {}, Counter(), []
        for match in self.order:
            if match in self.void:
                continue
            result = self.results[match]
            for player in result.players:
                ratings.setdefault(player, self.starts.get(player) or self.start)
            ratings |= elo(result, ratings, self.k)
            best = min(side.place for side in result.sides)
            first = [side for side in result.sides if side.place == best]
            for side in result.sides:
                outcome = "L" if side not in first else "W" if len(first) == 1 else "D"
                totals.update((player, outcome) for player in side.players)
            for p in sorted(result.players):
                rows.append((match, p, ratings[p], *(totals[p, outcome] for outcome in "WDL")))
        return rows


def elo(result, ratings, k):
    strength = {side: mean(ratings[p] for p in side.players) for side in result.sides}
    size = mean(len(side.players) for side in result.sides)
    after = {}
    for side in result.sides:
        surprise = mean(
            (side.place < other.place)
            + (side.place == other.place) / 2
            - 1 / (1 + 10 ** ((strength[other] - strength[side]) / 400))
            for other in result.sides
            if other != side
        )
        for player in side.players:
            after[player] = ratings[player] + k * result.weight * surprise * size / len(
                side.players
            )
    return after
