"""Take one person's name out of free text, however it was typed."""

import re
from collections.abc import Collection, Iterable

from leagues.core.names import loose_key

SHORTEST_PART = 3  # shorter words of a name, such as "de", say nothing about who is meant
_WORD = re.compile(r"[^\W_]+")
_UNSPACED = re.compile(r"[\u0e00-\u0eff\u3040-\u9fff\uac00-\ud7af]")  # Thai, Chinese and the like

Words = tuple[str, ...]


def _words(text: str) -> Words:
    return tuple(loose_key(word) for word in _WORD.findall(text))


class NameEraser:
    def __init__(
        self,
        names: Collection[str],
        other_names: Iterable[str],
        replacement: str,
        spared: Collection[str] = (),
    ):
        """`spared` are parts of the name that, in lower case, are ordinary words."""
        self.spared = spared
        self.replacement = replacement
        self.names = {_words(name) for name in names}
        self.other_names = {_words(name) for name in other_names} - self.names
        self.longest = max(map(len, self.names | self.other_names))
        self.parts = {word for name in self.names for word in name if len(word) >= SHORTEST_PART}
        self.shared_parts = self.parts & {word for name in self.other_names for word in name}
        # Some scripts put no space between words, and a name of emoji has no words.
        unspaced = [name for name in names if _UNSPACED.search(name) or not _words(name)]
        self.unspaced = {*unspaced, *(name.replace(" ", "") for name in unspaced)}

    def lower_case_parts(self, text: str) -> set[str]:
        """Words such as "will" and "green", which may be the player or may be ordinary words."""
        words = [word for word in _WORD.findall(text) if word.islower()]
        return {loose_key(word) for word in words} & self.parts

    def erase(self, text: str, is_their_match: bool) -> str:
        for start, end in reversed(self._mentions(text, is_their_match)):
            text = text[:start] + self.replacement + text[end:]
        for name in sorted(self.unspaced, key=len, reverse=True):
            text = text.replace(name, self.replacement)
        return text

    def _mentions(self, text: str, is_their_match: bool) -> list[tuple[int, int]]:
        """Where in the text each starts and ends."""
        found, keys = list(_WORD.finditer(text)), _words(text)
        mentions: list[tuple[int, int]] = []
        index = 0
        while index < len(found):
            name = self._longest_name(keys[index : index + self.longest])
            length = len(name) or 1
            if self._is_mention(name, found[index][0], is_their_match):
                start, end = found[index].start(), found[index + length - 1].end()
                if mentions and text[mentions[-1][1] : start].isspace():
                    start = mentions.pop()[0]
                mentions.append((start, end))
            index += length
        return mentions

    def _longest_name(self, words: Words) -> Words:
        """Anyone's whole name that these words start with, so that Ana Silva is not Ana."""
        while words and words not in self.names and words not in self.other_names:
            words = words[:-1]
        return words

    def _is_mention(self, whole_name: Words, word: str, is_their_match: bool) -> bool:
        key = loose_key(word)
        if len(whole_name) <= 1 and word.islower() and key in self.spared:
            return False
        if whole_name:
            return whole_name in self.names
        # A first name or surname alone. Elsewhere "will" is a verb, and Sam may be another.
        if key not in self.parts:
            return False
        return is_their_match or not (word.islower() or key in self.shared_parts)
