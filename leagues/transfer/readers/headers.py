"""What a column's title means."""

import re
from dataclasses import dataclass
from functools import cached_property

from leagues.core.names import loose_key
from leagues.transfer.readers import words

_FIRST_SIDE_WORDS = words.HOME | words.WHITE | {"north", "south"}
_SECOND_SIDE_WORDS = words.AWAY | words.BLACK | words.OPPONENT | {"east", "west"}
# Words that say whose a column is, and not what it holds.
_WHOSE = (
    _FIRST_SIDE_WORDS
    | _SECOND_SIDE_WORDS
    | words.COLOURS
    | words.FILLER
    | set(words.ORDINALS)
    | {"for", "gf", "ga"}
).union(*(words.HEADERS[concept] for concept in ("player", "team", "winner", "loser")))

# Where the case changes, or digits meet anything else, as in "teamAGame1".
_HIDDEN_BREAK = re.compile(
    r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|(?<=\d)(?=\D)|(?<=\D)(?=\d)"
)
_RUN_TOGETHER = re.compile(
    r"\b(home|away|white|black|player|team|score|heim|gast|[wl](?=sets))"
    r"(?=team|score|goals|tore|sets|elo|[ab]\b)"
)
_ORDINAL = re.compile(r"(?i)\d(st|nd|rd|th|\.)")
# What to drop, to make "1 st" into "1", "tie break" into "tiebreak" and "full time" into "full".
_NEEDLESS = re.compile(r"(?<=\d) (st|nd|rd|th)\b|(?<=tie) (?=break)|(?<=full) time|(?<=won) by")


@dataclass
class Header:
    title: str

    @cached_property
    def tokens(self) -> list[str]:
        """The title's words and numbers: "HomeTeam1" gives home, team and 1."""
        without_possessive = re.sub(r"['’]s\b", "", self.title[:80])
        text = loose_key(_HIDDEN_BREAK.sub(" ", without_possessive))
        text = re.sub(r"\b(first|last) name", r"\1name", text)
        text = text.replace("runner up", "second")
        text = _RUN_TOGETHER.sub(r"\1 ", text)
        text = _NEEDLESS.sub("", text)
        return text.split()

    def says(self, wanted: frozenset[str] | set[str]) -> bool:
        return not wanted.isdisjoint(self.tokens)

    @cached_property
    def concepts(self) -> set[str]:
        """What the title is about, as keys of `words.HEADERS`."""
        return {name for name, known in words.HEADERS.items() if self.says(known)}

    @cached_property
    def subject(self) -> tuple[str, ...]:
        """What is left without whose it is: "Home goals" and "Goals P2" both give goals."""
        subject = []
        for token in self.tokens:
            if len(token) > 1 and not token.isdigit() and token not in _WHOSE:
                subject.append(token)
        return tuple(subject)

    @cached_property
    def side(self) -> str:
        """The side that the title names outright, as "Away", "Red" and "Team 2" do."""
        previous = ""
        for token in self.tokens:
            if token in _FIRST_SIDE_WORDS:
                return "1"
            if token in _SECOND_SIDE_WORDS:
                return "2"
            if token in words.COLOURS:
                return token
            if previous in words.HEADERS["team"] and _as_number(token):
                return _as_number(token)
            previous = token
        return ""

    @cached_property
    def numbers(self) -> list[str]:
        """In figures: "Player B1" gives 2 and 1."""
        numbers = map(_as_number, self.tokens)
        return [number for number in numbers if number]

    @cached_property
    def markers(self) -> list[str]:
        """What may tell one side's columns from another's, the most telling first."""
        markers = list(self.numbers)
        if self.side:
            if self.side in markers and "team" in self.concepts:
                markers.remove(self.side)
            return [self.side, *markers]
        if "winner" in self.concepts:
            markers.append("1")
        if "loser" in self.concepts:
            markers.append("2")
        return markers

    @property
    def marker(self) -> str:
        return self.markers[0] if self.markers else ""

    @property
    def letter(self) -> str:
        """A, from "Player A1"."""
        return next((token for token in self.tokens if token in ("a", "b")), "")

    @property
    def is_a_finishing_place(self) -> bool:
        """As "2nd" and "Place 3" are. A "Second player" may only have moved second."""
        if "place" in self.concepts:
            return True
        is_ordinal = self.says(words.FINISHERS) or bool(_ORDINAL.search(self.title))
        return is_ordinal and not self.concepts & {"player", "team"}

    @property
    def is_known(self) -> bool:
        """Whether any word of it is one that we know."""
        return bool(self.concepts or self.markers)

    @cached_property
    def is_plain(self) -> bool:
        """Whether every word of it is one that we know."""
        unknown = [word for word in self.subject if not Header(word).is_known]
        return self.is_known and not unknown


def _as_number(token: str) -> str:
    number = words.ORDINALS.get(token, token)
    return number if re.fullmatch("[0-9]{1,3}", number) else ""
