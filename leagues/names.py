"""How names are tidied and compared, in Python so that every database agrees."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from rapidfuzz import fuzz, process

MAX_NAME = 100
# Controls, zero-width spaces, and direction marks that would reorder the text around a name.
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad"
    r"\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]"
)


def tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", name)).split())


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


def close_names(name: str, others: Iterable[str], most: int = 3) -> list[str]:
    """The names that `name` could be a slip for or a short form of, likeliest first."""
    candidates = list(others)
    keys = [loose_key(other) for other in candidates]
    found = process.extract(
        loose_key(name), keys, scorer=fuzz.token_set_ratio, score_cutoff=80, limit=most
    )
    return [candidates[at] for _, _, at in found]
