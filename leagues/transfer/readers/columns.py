"""What a column's title means, and what kind of thing its cells hold."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from leagues.core.names import loose_key
from leagues.transfer.readers import cells, date_cells, words

SAMPLED = 300  # rows or cells that are looked at, to judge the rest

_FIRST_SIDE_WORDS = words.HOME | words.WHITE
_SECOND_SIDE_WORDS = words.AWAY | words.BLACK | words.OPPONENT
# Where the case changes, or digits meet anything else, as in "homeTeam" and "Set1".
_HIDDEN_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=\d)(?=\D)|(?<=\D)(?=\d)")
_RUN_TOGETHER = re.compile(
    r"\b(home|away|white|black|player|team|score)(?=team|score|goals|elo|[ab]\b)"
)
# What to drop, to make "1 st" into "1", "tie break" into "tiebreak" and "full time" into "full".
_NEEDLESS = re.compile(r"(?<=\d) (st|nd|rd|th)\b|(?<=tie) (?=break)|(?<=full) time")


@dataclass
class Header:
    title: str

    @cached_property
    def tokens(self) -> list[str]:
        """The title's words and numbers: "HomeTeam1" gives home, team and 1."""
        text = loose_key(_HIDDEN_BREAK.sub(" ", self.title[:80]))
        text = re.sub(r"\b(first|last) name", r"\1name", text)
        text = _RUN_TOGETHER.sub(r"\1 ", text)
        text = _NEEDLESS.sub("", text)
        return text.split()

    @cached_property
    def concepts(self) -> set[str]:
        """What the title is about, as keys of `words.HEADERS`."""
        return {name for name, known in words.HEADERS.items() if not known.isdisjoint(self.tokens)}

    @cached_property
    def markers(self) -> list[str]:
        """What tells one side's columns from another's, the most telling first."""
        markers = []
        for token in self.tokens:
            if token in _FIRST_SIDE_WORDS:
                markers.append("1")
            if token in _SECOND_SIDE_WORDS:
                markers.append("2")
        markers += [token for token in self.tokens if token in words.COLOURS]
        markers += self._numbers()
        if "winner" in self.concepts:
            markers.append("1")
        if "loser" in self.concepts:
            markers.append("2")
        return markers

    def _numbers(self) -> list[str]:
        """In figures, a team's number first: "Player 1 Team B" gives 2 and then 1."""
        of_teams = []
        others = []
        previous = ""
        for token in self.tokens:
            number = words.ORDINALS.get(token, token)
            if re.fullmatch("[0-9]{1,3}", number):
                if previous in words.HEADERS["team"]:
                    of_teams.append(number)
                else:
                    others.append(number)
            previous = token
        return of_teams + others

    @property
    def is_known(self) -> bool:
        """Whether any word of it is one that we know."""
        return bool(self.concepts or self.markers)

    @cached_property
    def is_plain(self) -> bool:
        """Whether every word of it is one that we know."""
        if not self.tokens:
            return False
        return all(token in words.FILLER or Header(token).is_known for token in self.tokens)


@dataclass
class Column(Header):
    index: int
    values: list[str]

    def __hash__(self) -> int:
        return self.index

    def __eq__(self, other: object) -> bool:
        return self is other

    @cached_property
    def counts(self) -> Counter[str]:
        """The cells that say something."""
        counts = Counter(self.values)
        for cell in list(counts):
            if cells.is_blank(cell):
                del counts[cell]
        return counts

    @cached_property
    def kind(self) -> str:
        """What most cells are: `date`, `time`, `score`, `number`, `text`, or `empty`."""
        kinds: Counter[str] = Counter()
        for cell, count in islice(self.counts.items(), SAMPLED):
            if not _is_remark(cell):
                kinds[kind_of(cell)] += count
        if not kinds:
            return "empty"
        if kinds["time"] and kinds["score"]:  # 21:17 beside 21:9 is a score
            return "score"
        [(commonest, _)] = kinds.most_common(1)
        return commonest

    @property
    def label(self) -> str:
        return self.title or f"Column {self.index + 1}"


def kind_of(cell: str) -> str:
    if cells.number(cell) is not None:
        return "number"
    if date_cells.clock(cell):
        return "time"
    if cells.score(cell):
        return "score"
    if date_cells.looks_like_date(cell):
        return "date"
    return "text"


def _is_remark(cell: str) -> bool:
    """Such as "walkover" or "DNF", which may stand in a column of any kind."""
    if cell in cells.VERSUS or cells.why_no_match(cell):
        return True
    return cells.is_non_finisher(cell) or cells.is_non_starter(cell)
