"""How names are tidied and compared, in Python so that every database agrees."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from leagues.core.errors import Refusal

MAX_NAME = 100
MAX_ABOUT = 3_000  # a league's about and rules
CLOSE_ENOUGH = 80  # out of 100, for two names to be perhaps one person's
DIFFERENT_WORD_BELOW = 70
WORD_BULLETS = "•·\uf0b7"  # the last is that of the font Symbol
BULLET = re.compile(rf"[-–*{WORD_BULLETS}]\s+")
# Thai, Chinese and the like, which put no space between words.
UNSPACED_SCRIPT = re.compile(r"[\u0e00-\u0eff\u3040-\u9fff\uac00-\ud7af]")
# Controls, zero-width spaces, fillers, and direction marks that would reorder the text around them.
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5"
    r"\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\u2800\u3164\ufeff\uffa0\ufff0-\ufffc"
    r"\U0001bca0-\U0001bca3\U0001d159\U0001d173-\U0001d17a]"
)
# Joiners and selectors shape emoji and scripts such as Persian. They do nothing at the start of a
# word or after a Latin letter, and a joiner does nothing at the end of a word.
_IDLE = re.compile(
    r"(?<![^\sA-Za-z.\xc0-\u024f])[\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0000-\U000e0fff]+"
    r"|(?<![\u200c\u200d])[\u200c\u200d]+(?!\S)"
)

# Letters that Unicode does not take for a plain one with an accent.
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "æ": "ae", "œ": "oe"}
)


def without_bullet(line: str) -> str:
    bullet = BULLET.match(line)
    return line[bullet.end() :] if bullet else line


def tidy(name: str) -> str:
    """The text without what cannot be seen, which may leave nothing."""
    visible = _INVISIBLE.sub("", name)
    if not visible.isascii():
        visible = unicodedata.normalize("NFC", _IDLE.sub("", visible))
        if all(unicodedata.category(letter)[0] in "CMZ" for letter in visible):
            return ""  # marks and spaces, with no letter to sit on
    return " ".join(visible.split())


@lru_cache(maxsize=20_000)
def name_key(name: str) -> str:
    """Two names with one key are the same name."""
    return unicodedata.normalize("NFKC", tidy(name).casefold()).casefold().replace("’", "'")


def turned_round(name: str) -> list[str]:
    """With the surname first if it is last, wherever it may begin, and last if it is first."""
    surname, comma, given = name.partition(",")
    if comma:
        return [f"{given.strip()} {surname.strip()}"]
    words = name.split()
    forms = []
    for split in range(1, len(words)):
        given, surname = " ".join(words[:split]), " ".join(words[split:])
        forms += [f"{surname}, {given}", f"{surname},{given}"]
    return forms


def initials_of(name: str) -> str:
    """Of its first and last words."""
    starts: list[str] = [word[0] for word in re.findall(r"\w\S*", name)] or [name[:1]]
    if len(starts) > 1:
        return (starts[0] + starts[-1]).upper()
    return starts[0].upper()


def check_name_length(name: str, field: str) -> None:
    if not 0 < len(name) <= MAX_NAME:
        raise Refusal(f"A name has from 1 to {MAX_NAME} characters.", field, code="name_length")


@lru_cache(maxsize=20_000)
def loose_key(name: str) -> str:
    """For searching: without accents or punctuation."""
    kept = ""
    for character in unicodedata.normalize("NFKD", name_key(name)):
        if not unicodedata.combining(character):
            kept += character if character.isalnum() else " "
    return " ".join(kept.split()) or name_key(name)


def alphabetical(name: str) -> tuple[str, str]:
    """For sorting, so that Émile comes before Zoe."""
    return loose_key(name).translate(_PLAIN_LETTERS), name_key(name)


class CloseKey(NamedTuple):
    likeness: float
    position: int


def close_keys(key: str, keys: Sequence[str], most: int) -> list[CloseKey]:
    """The loose keys that could be the same person's, likeliest first."""
    candidates = process.extract(
        key, keys, scorer=fuzz.token_set_ratio, score_cutoff=CLOSE_ENOUGH, limit=most + 5
    )
    close = []
    for other, likeness, position in candidates:
        if not _are_relatives(key, other):
            close.append(CloseKey(likeness, position))
    already_close = {each.position for each in close}
    for position in _with_letters_swapped(key, keys):
        if position not in already_close:
            close.append(CloseKey(CLOSE_ENOUGH, position))
    return close[:most]


def _with_letters_swapped(key: str, keys: Sequence[str]) -> list[int]:
    """Pual shares no more with Paul than Saul does, but is far likelier to be a slip."""
    one_slip_away = process.extract(key, keys, scorer=OSA.distance, score_cutoff=1, limit=None)
    positions = []
    for other, _, position in one_slip_away:
        if len(key) > 2 and sorted(other) == sorted(key):
            positions.append(position)
    return positions


def _are_relatives(one: str, other: str) -> bool:
    """Sam Young and Amy Young share most of their letters, and are not one person."""
    words = set(one.split())
    other_words = set(other.split())
    if words.isdisjoint(other_words):
        return False
    rest = " ".join(sorted(words - other_words))
    other_rest = " ".join(sorted(other_words - words))
    is_short_form = rest.startswith(other_rest) or other_rest.startswith(rest)
    return not is_short_form and fuzz.ratio(rest, other_rest) < DIFFERENT_WORD_BELOW


def close_names(name: str, others: Iterable[str], most: int = 3) -> list[str]:
    """The names that `name` could be a slip for or a short form of, likeliest first."""
    candidates = list(others)
    keys = [loose_key(candidate) for candidate in candidates]
    return [candidates[close.position] for close in close_keys(loose_key(name), keys, most)]
