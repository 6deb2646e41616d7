"""A league kept the obvious way, in lists, and rated from the start every time.

Elo is worked out here afresh. The other systems' arithmetic is held to published values elsewhere.
"""

from collections import Counter
from statistics import mean

from ratings.systems import SYSTEMS
from ratings.systems.base import PlayerSeed, State


class NaiveLeague:
    def __init__(self):
        self.results, self.order, self.void, self.seasons = {}, [], set(), {}
        self.system, self.k, self.start, self.starts = "elo", 32, 1500, {}
        self.established = set()  # those who have been given a rating

    def put(self, match, result):
        if match not in self.results or self.results[match].date != result.date:
            self.order = [*(other for other in self.order if other != match), match]
        self.results[match] = result
        self.order.sort(key=lambda each: self.results[each].date)

    def rules(self):
        system = SYSTEMS[self.system]
        has_initial = any(parameter.name == "initial" for parameter in system.parameters)
        return system({"initial": self.start} if has_initial else {})

    def first_state(self, player):
        lead = (self.starts.get(player) or self.start) - self.start
        return self.rules().start(PlayerSeed(lead, earlier_games=30 * (player in self.established)))

    def rated(self, result, states):
        if self.system == "elo":
            after = elo(result, {player: state.mu for player, state in states.items()}, self.k)
            return {player: State(rating) for player, rating in after.items()}
        rules, game = self.rules(), result.as_rated_match()
        teams = [[rules.on_day(states[p], game.day) for p in side] for side in game.sides]
        after = [state for team in rules.rate(teams, game) for state in team]
        return dict(zip(result.players, after, strict=True))

    def move(self, match, after):
        self.order.remove(match)
        self.order.insert(self.order.index(after) + 1 if after else 0, match)
        self.order.sort(key=lambda each: self.results[each].date)

    def counts_on(self, board, match):
        result = self.results[match]
        sizes = [len(side.players) for side in result.sides]
        return (
            match not in self.void
            and result.ending in ("played", "retired")
            and {
                "overall": True,
                "singles": sizes == [1, 1],
                "doubles": sizes == [2, 2],
                "game": result.game == board.pk,
            }[board.kind]
        )

    def new_season(self, start, states):
        rules, pull, after = self.rules(), self.seasons[start], {}
        for player, state in states.items():
            state, first = rules.on_day(state, start.toordinal()), self.first_state(player)
            if self.system == "fide":
                after[player] = rules.pulled_back(state, first, pull) if pull else state
            else:
                mu, sigma = (
                    now + (was - now) * pull for now, was in zip(state[:2], first[:2], strict=True)
                )
                after[player] = state._replace(mu=mu, sigma=sigma)
        return after

    def history(self, board):
        events = [(start, None) for start in self.seasons]
        events += [(self.results[m].date, m) for m in self.order if self.counts_on(board, m)]
        states, totals, rows = {}, Counter(), []
        for date, match in sorted(events, key=lambda event: event[0]):
            if match is None:
                changed = self.new_season(date, states)
            else:
                result = self.results[match]
                changed = self.rated(
                    result, {p: self.first_state(p) for p in result.players} | states
                )
                best = min(side.place for side in result.sides)
                first = [side for side in result.sides if side.place == best]
                for side in result.sides:
                    outcome = "L" if side not in first else "W" if len(first) == 1 else "D"
                    totals.update((player, outcome) for player in side.players)
                    for player in side.players:
                        ahead = [other for other in result.sides if other.place < side.place]
                        totals[player, "P"] += len(ahead) + 1
            states |= changed
            for p in sorted(changed):
                rows.append((match, p, *states[p][:2], *(totals[p, outcome] for outcome in "WDLP")))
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
