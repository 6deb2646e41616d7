"""Tell the names in written results from the words around them."""

import re
from collections.abc import Collection

from leagues.transfer.readers.written_lines import LONGEST_LINE

MOST_WORDS_IN_A_NAME = 4

_MORE_THAN_A_NAME = re.compile(
    r": |^(?i:(?:semi|quarter)?-? ?final) "  # a label
    r"|\d[-–:/]\d"  # a time or a score
    r"|[ (](?:won|wins|winner|lost|drew)\b|[-–(].* (?:Won|WON)\b"  # Won and Drew are names too
    r"|[ (](?i:final|friendly|handicap|replay)\)?$"
    r"|[A-Z]\w+ [A-Z]\w+ [a-z]+$"  # as in "Cat Lee again"
)
_CAPITALISED_THEN_NOT = re.compile(r"(.*[A-Z]\w*)[ .!][^A-Z\d]*")
_NAME_THEN_OCCASION = re.compile(
    r"(.+?) \(?(?:Box|Cup|Final|Friendly|Ladder|League|Quarter|Replay|Round|Semi)\b.*"
)


def with_more_than_a_name(names: Collection[str]) -> set[str]:
    """Such as "Final: Ana", and "Ben great game" where another line has Ben."""
    doubtful = set(filter(_MORE_THAN_A_NAME.search, names))
    for name in names:
        for with_remark in _CAPITALISED_THEN_NOT, _NAME_THEN_OCCASION:
            parts = with_remark.fullmatch(name[:LONGEST_LINE])
            if parts and parts[1] in names:
                doubtful.add(name)
    return doubtful


def names_two_of(line: str, names: Collection[str]) -> bool:
    """As "Ana Silva thrashed Cat" does, which is then no heading."""
    line_words = [word.strip(",.:;!()") for word in line[:LONGEST_LINE].split()]
    found = set()
    for start in range(len(line_words)):
        for length in range(MOST_WORDS_IN_A_NAME, 0, -1):
            phrase = " ".join(line_words[start : start + length])
            if phrase and phrase in names:
                found.add(phrase)
                break
    return len(found) > 1
