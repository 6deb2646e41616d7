"""Groups of players, such as juniors or a class. A player's are stored as "Juniors, 5B"."""

import re
from collections.abc import Iterable

from leagues.core.errors import Refusal
from leagues.core.names import name_key, tidy

MAX_TAG = 40
MAX_TAGS = 20  # of one player
SEPARATOR = ", "


def read_tags(typed: str) -> list[str]:
    """From a form or a file, each once."""
    tags_by_key: dict[str, str] = {}
    for part in re.split(r"[,;\n]", typed):
        if tag := tidy(part):
            tags_by_key.setdefault(name_key(tag), tag)
    if any(len(tag) > MAX_TAG for tag in tags_by_key.values()):
        raise Refusal(f"A tag has at most {MAX_TAG} characters.", "tags", code="tag_length")
    if len(tags_by_key) > MAX_TAGS:
        raise Refusal(f"A player has at most {MAX_TAGS} tags.", "tags", code="too_many_tags")
    return list(tags_by_key.values())


def stored_tags(stored: str) -> list[str]:
    if not stored:
        return []
    return stored.split(SEPARATOR)


def has_tag(stored: str, tag: str) -> bool:
    return name_key(tag) in map(name_key, stored_tags(stored))


class Tags:
    """Those that a league uses. Each has one spelling, whatever its letter case is typed in."""

    def __init__(self, of_each_player: Iterable[str]) -> None:
        self._by_key: dict[str, str] = {}
        for stored in set(of_each_player):
            for tag in stored_tags(stored):
                self._by_key[name_key(tag)] = tag

    def in_order(self) -> list[str]:
        return [self._by_key[key] for key in sorted(self._by_key)]

    def spelt(self, tag: str) -> str:
        return self._by_key.get(name_key(tag), tag)

    def to_store(self, typed: str) -> str:
        """A new tag is spelt so from now on."""
        tags = [self._by_key.setdefault(name_key(tag), tag) for tag in read_tags(typed)]
        return SEPARATOR.join(sorted(tags, key=name_key))
