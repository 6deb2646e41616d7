"""Take one person's name out of free text, however it was typed."""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from leagues.core.names import UNSPACED_SCRIPT, loose_key

SHORTEST_PART = 3  # shorter words of a name, such as "de", say nothing about who is meant
_WORD = re.compile(r"[^\W_]+")

Words = tuple[str, ...]


def _words(text: str) -> Words:
    return tuple(loose_key(word) for word in _WORD.findall(text))


class Mention(NamedTuple):
    start: int
    end: int
    words: Words


class NameEraser:
    def __init__(
        self,
        names: Collection[str],
        other_names: Iterable[str],
        replacement: str,
        spared: Collection[str] = (),
    ):
        """`spared` are parts of the name that, standing alone, are ordinary words."""
        self.replacement = replacement
        self.spared = spared
        self.names = {_words(name) for name in names}
        self.other_names = {_words(name) for name in other_names} - self.names
        self.most_words = max(map(len, self.names | self.other_names))
        self.parts = {word for word in chain(*self.names) if len(word) >= SHORTEST_PART}
        self.shared_parts = self.parts.intersection(chain(*self.other_names))
        # Some scripts put no space between words, and a name of emoji has no words.
        self.unspaced_names = set()
        for name in names:
            if UNSPACED_SCRIPT.search(name) or not _words(name):
                self.unspaced_names |= {name, name.replace(" ", "")}

    def erase(self, text: str, is_their_match: bool) -> str:
        erased = ""
        position = 0
        for mention in self._mentions(text, is_their_match):
            between = text[position : mention.start]
            continues_the_last = position > 0 and between.isspace()
            if not continues_the_last:
                erased += between + self.replacement
            position = mention.end
        erased += text[position:]
        for name in sorted(self.unspaced_names, key=len, reverse=True):
            erased = erased.replace(name, self.replacement)
        return erased

    def may_be_in(self, file_name: str) -> bool:
        """A file's name may run words together, as AnaSilva2025.csv does."""
        key = loose_key(file_name)
        has_a_part = any(part in key for part in self.parts)
        return has_a_part or self.erase(file_name, is_their_match=True) != file_name

    def lone_words(self, text: str, is_their_match: bool) -> set[str]:
        """Those that would be erased by themselves, such as "will", and so may be no name."""
        lone: set[str] = set()
        for mention in self._mentions(text, is_their_match):
            if len(mention.words) == 1:
                lone.update(mention.words)
        return lone

    def _mentions(self, text: str, is_their_match: bool) -> Iterator[Mention]:
        written = list(_WORD.finditer(text))
        keys = _words(text)
        index = 0
        while index < len(written):
            words = self._longest_name(keys[index : index + self.most_words]) or (keys[index],)
            first, last = written[index], written[index + len(words) - 1]
            if self._is_mention(words, first.group().islower(), is_their_match):
                yield Mention(first.start(), last.end(), words)
            index += len(words)

    def _longest_name(self, words: Words) -> Words:
        """Anyone's whole name that these words start with, so that Ana Silva is not Ana."""
        while words and words not in self.names and words not in self.other_names:
            words = words[:-1]
        return words

    def _is_mention(self, words: Words, is_lower_case: bool, is_their_match: bool) -> bool:
        if len(words) > 1 or words in self.other_names:
            return words in self.names
        [word] = words
        if word in self.spared:
            return False
        if words in self.names:
            return True
        if word not in self.parts:
            return False
        # A first name or surname alone. Elsewhere "will" is a verb, and Sam may be another.
        return is_their_match or not (is_lower_case or word in self.shared_parts)
