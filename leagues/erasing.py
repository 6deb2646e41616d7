"""Take one person's name out of free text, however it was typed."""

import re
from collections.abc import Collection, Iterable

from leagues.names import loose_key

SHORTEST_PART = 3  # shorter words of a name, such as "de", say nothing about who is meant
_WORD = re.compile(r"[^\W_]+")
_UNSPACED = re.compile(r"[\u0e00-\u0eff\u3040-\u9fff\uac00-\ud7af]")  # Thai, Chinese and the like

Words = tuple[str, ...]


def _words(text: str) -> Words:
    return tuple(loose_key(word) for word in _WORD.findall(text))


class NameEraser:
    def __init__(self, names: Collection[str], other_names: Iterable[str], replacement: str):
        self.replacement = replacement
        self.names = {_words(name) for name in names}
        self.other_names = {_words(name) for name in other_names} - self.names
        self.longest = max(map(len, self.names | self.other_names))
        self.parts = {word for name in self.names for word in name if len(word) >= SHORTEST_PART}
        self.shared_parts = self.parts & {word for name in self.other_names for word in name}
        # Some scripts put no space between words, and a name of emoji has no words.
        unspaced = [name for name in names if _UNSPACED.search(name) or not _words(name)]
        self.unspaced = {*unspaced, *(name.replace(" ", "") for name in unspaced)}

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
            if name in self.names if name else self._is_part(found[index][0], is_their_match):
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

    def _is_part(self, word: str, is_their_match: bool) -> bool:
        """A first name or surname alone. Elsewhere "will" is a verb, and Sam may be another."""
        key = loose_key(word)
        if key not in self.parts:
            return False
        return is_their_match or not (word.islower() or key in self.shared_parts)
