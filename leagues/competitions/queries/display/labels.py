"""What a competition's entrants, rounds and numbers are called."""

import math
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import chain
from typing import Any

from django.contrib.humanize.templatetags.humanize import ordinal

from leagues.competitions.queries.loading import CompetitionState
from leagues.competitions.rules.fixtures import FixtureState, Status
from leagues.competitions.rules.round_names import box_name, group_name, round_names
from leagues.competitions.rules.tiebreaks import TIEBREAKS, Tiebreak, Value
from leagues.competitions.rules.values import NOBODY, Origin, Source, without_byes
from leagues.core import roster
from leagues.core.match_display import Names
from leagues.core.wording import isolated, score_text, together


class Labels:
    """Its names are public ones if the competition was read through a league that is for that."""

    def __init__(self, state: CompetitionState, names: Names = None) -> None:
        self._names = names
        self.state = state
        self.progress = state.progress
        self.rounds = round_names(state.progress.rounds)
        if not state.settings.by_rounds:  # where each game is a round of its own
            self.rounds = {each: f"Game {each.number}" for each in self.rounds}

    @cached_property
    def names(self) -> Mapping[Any, str]:
        """By player."""
        if self._names:
            return self._names
        players: set[Any] = set(self.state.entrant_of)
        if self.state.kind.mixes:  # whose stand-ins are named
            players.update(*(result.players for result in self.state.results.values()))
        return roster.names(self.state.league, players)

    @cached_property
    def entrants(self) -> dict[int, str]:
        labels = {NOBODY: "Bye"}
        for number, team in self.state.teams.items():
            labels[number] = isolated(team.entrant.name) or self._together(team.players)
        return labels

    def _together(self, players: Iterable[Any]) -> str:
        return together(self.names[player] for player in players)

    @cached_property
    def fixtures_url(self) -> str:
        """A fixture's page is this and its number. Reversing it for each of a list is slow."""
        return self.state.competition.url("fixture", 0).removesuffix("0/")

    @cached_property
    def match_numbers(self) -> dict[int, int]:
        """A bracket's fixtures, counted in the order of play without the byes of its draw."""
        matches = without_byes(
            each.facts.pairing for each in self.progress.bracket.fixtures.values()
        )
        return {pairing.number: count for count, pairing in enumerate(matches, start=1)}

    @cached_property
    def kept_as_played(self) -> dict[int, str]:
        """By fixture, why the bracket parts from the results there."""
        bracket = self.progress.bracket
        reasons = {}
        for source in (departure.source for departure in bracket.departures):
            if source.origin != Origin.GROUP:
                reasons[source.number] = "result changed after play went on"
                continue
            later = [each.number for each in bracket.after(source) if each.status != Status.BYE]
            if later:
                reasons.setdefault(later[0], "group result changed afterwards")
        return reasons

    @cached_property
    def met_in_a_swiss(self) -> set[frozenset[int | None]]:
        """Only a pairing by hand brings any of these together again."""
        if not self.state.kind.is_swiss:
            return set()
        met = set()
        for fixture in self.progress.fixtures.values():
            if fixture.outcome and not fixture.outcome.is_forfeit:
                met.add(frozenset(fixture.sides))
        return met

    def side(self, fixture: FixtureState, side: int) -> str:
        entrant = fixture.sides[side]
        if entrant is None:
            return self.source(fixture.facts.pairing.sources[side])
        if not self.state.kind.mixes:
            return self.entrants[entrant]
        if fixture.outcome:
            as_logged = 1 - side if fixture.outcome.is_reversed else side
            return self._together(self.state.results[fixture.number].sides[as_logged].players)
        return self._together(self.state.players_in(fixture)[side])

    def meeting(self, fixture: FixtureState) -> str:
        return f"{self.side(fixture, 0)} v {self.side(fixture, 1)}"

    def source(self, source: Source) -> str:
        if source.origin == Origin.ENTRANT:
            return self.entrants[source.number]
        if source.origin == Origin.GROUP:
            return f"{ordinal(source.rank)} in {group_name(source.number)}"
        earlier = self.progress.fixtures[source.number]
        if earlier.status == Status.BYE and source.origin == Origin.WINNER:
            return self.side(earlier, 1 if earlier.sides[0] == NOBODY else 0)
        if source.number not in self.match_numbers:
            return self.entrants[NOBODY]
        return f"{source.origin.capitalize()} of match {self.match_numbers[source.number]}"

    def stage(self, fixture: FixtureState) -> str:
        """Such as "Group B, Round 2"."""
        if self.state.kind.has_boxes:  # which are played in any order
            return self.group(fixture.group)
        if fixture.group:
            return f"{self.group(fixture.group)}, {self.rounds[fixture.round]}"
        return self.rounds[fixture.round]

    def group(self, group: int) -> str:
        if not group:
            return ""
        return box_name(group) if self.state.kind.has_boxes else group_name(group)

    def tiebreak(self, key: str) -> Tiebreak:
        """In the sport's own word for a set."""
        word = self.state.sport.set_word
        if key == "wins" and self.state.kind.mixes:  # which have no byes
            return TIEBREAKS[key]._replace(meaning="")
        if "set" not in key:
            return TIEBREAKS[key]
        name, heading, meaning = (
            text.replace("Set", word).replace("set", word.lower()) for text in TIEBREAKS[key]
        )
        return Tiebreak(name, word[0] + heading[1:], meaning)

    @property
    def tiebreaks(self) -> list[Tiebreak]:
        return [self.tiebreak(key) for key in self.state.settings.tiebreaks]

    @property
    def is_in_bracket(self) -> bool:
        """Whether play has moved on from any groups."""
        for_points = chain.from_iterable(self.progress.groups.values())
        return bool(self.progress.bracket.fixtures) and not any(each.is_open for each in for_points)

    def champions(self) -> list[str]:
        places = self.progress.places()
        return [self.entrants[number] for number, place in places.items() if place == 1]


def points_text(points: Value) -> str:
    """Such as "3½"."""
    whole, rest = divmod(points, 1)
    if rest == 0.5:
        return f"{int(whole) or ''}½"
    return value_text(points)


def value_text(value: Value) -> str:
    if value == math.inf:
        return "∞"
    return score_text(round(float(value), 3))
