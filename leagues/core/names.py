"""How names are tidied and compared, in Python so that every database agrees."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from rapidfuzz import fuzz, process

MAX_NAME = 100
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


@lru_cache(maxsize=20_000)
def loose_key(name: str) -> str:
    """For searching: without accents or punctuation."""
    letters = unicodedata.normalize("NFKD", name_key(name))
    kept = (c if c.isalnum() else " " for c in letters if not unicodedata.combining(c))
    return " ".join("".join(kept).split()) or name_key(name)


def close_keys(key: str, keys: Sequence[str], most: int) -> list[tuple[float, int]]:
    """The likeness and position of each loose key that could be the same person's."""
    found = process.extract(key, keys, scorer=fuzz.token_set_ratio, score_cutoff=80, limit=most + 5)
    return [(score, at) for other, score, at in found if not _are_relatives(key, other)][:most]


def _are_relatives(one: str, other: str) -> bool:
    """Sam Young and Amy Young share most of their letters, and are not one person."""
    words, others = set(one.split()), set(other.split())
    own, theirs = (" ".join(sorted(each)) for each in (words - others, others - words))
    is_short_form = own.startswith(theirs) or theirs.startswith(own)
    return bool(words & others) and not is_short_form and fuzz.ratio(own, theirs) < 70


def close_names(name: str, others: Iterable[str], most: int = 3) -> list[str]:
    """The names that `name` could be a slip for or a short form of, likeliest first."""
    candidates = list(others)
    found = close_keys(loose_key(name), [loose_key(other) for other in candidates], most)
    return [candidates[at] for _, at in found]
