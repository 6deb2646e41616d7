"""Read one cell."""

import math
import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from leagues.core.errors import Refusal
from leagues.core.results import Sets, read_sets, sets_won
from leagues.transfer.readers import words

_NUMBER = r"(?:\d+(?:[.,]\d+)?|[.,]\d+)(?:e[+-]?\d+)?"
_PAIR = re.compile(rf"({_NUMBER}) ?[-:x/] ?({_NUMBER})")
_EXTRA_TIME = re.compile(r" \(?(a\.?e\.?t\.?|n\.? ?v\.?|ot|a\.?p\.?)\)?$")
_TIE_BREAK = re.compile(r"(?:(?<=\b7[-:/]6)|(?<=\b6[-:/]7)) ?\(\d\d?([-:/]\d\d?)?\)")
_FORFEIT = re.compile(
    r"(?<![a-z])(w/o|w\.o\.?|wo|walkover|forfeit|forfait|ff|kampflos|def\.?$)(?![a-z])"
)


@lru_cache(maxsize=50_000)
def plain(cell: str) -> str:
    """In lower case, without accents, and with one kind of dash and of half."""
    text = re.sub(r"(\d?)½", lambda half: f"{half[1] or 0}.5", cell[:200])
    letters = unicodedata.normalize(
        "NFKD", text.casefold().replace("1/2", "0.5") if _is_half(text) else text.casefold()
    )
    return re.sub("[–—−‑]", "-", "".join(c for c in letters if not unicodedata.combining(c)))


def _is_half(text: str) -> bool:
    return bool(re.fullmatch(r"1/2( ?[-–:] ?1/2)?", text))


@lru_cache(maxsize=50_000)
def is_blank(cell: str) -> bool:
    return not cell or plain(cell) in words.NOTHING


@lru_cache(maxsize=50_000)
def number(cell: str) -> float | None:
    text = plain(cell)
    # 1,234 is a thousand and more in some countries, and just over one in others.
    if not re.fullmatch(rf"[+-]?{_NUMBER}", text) or re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", text):
        return None
    value = float(text.replace(",", "."))
    return value if math.isfinite(value) else None


def place(cell: str) -> int | None:
    found = re.fullmatch(r"[=t]?(\d{1,4})(?:\.0+|st|nd|rd|th|er|e|o|[.=°])?", plain(cell))
    return int(found[1]) if found else None


class Score(NamedTuple):
    points: tuple[float, float] | None
    sets: Sets = ()


@lru_cache(maxsize=50_000)
def score(cell: str) -> Score | None:
    """One cell such as 21-17, 6:3 4:6 7:5, or 2-1 (11-7 9-11 11-5)."""
    text = _TIE_BREAK.sub("", _EXTRA_TIME.sub("", plain(cell)))
    text = re.sub(r"^(\d\d:\d\d):00$", r"\1", text)  # a spreadsheet made 3:1 a time of day
    if re.fullmatch(r"\d+/\d+([ ,;]+\d+/\d+)+", text):
        text = text.replace("/", "-")
    first = _PAIR.match(text)
    if not first or None in (pair := (number(first[1]), number(first[2]))):
        return _sets_alone(text)
    points, rest = (pair[0] or 0, pair[1] or 0), text[first.end() :].strip()
    if not rest:
        return Score(points)
    detail = _sets_alone(rest)
    if detail and sets_won(detail.sets) == points:
        return Score(points, detail.sets)
    if detail and rest.startswith("(") and rest.endswith(")"):  # the score at half time
        # Beside a level score, brackets that hold more can only be a shoot-out.
        return Score(points) if max(detail.sets[0]) <= max(points) else None
    return _sets_alone(text)


def _sets_alone(text: str) -> Score | None:
    try:
        sets = read_sets(text)
    except Refusal:
        return None
    return Score(None, sets) if sets else None


@lru_cache(maxsize=50_000)
def not_a_match(cell: str) -> str:
    """`forfeit` or `unplayed` for a result cell that says so."""
    text = plain(cell)
    if text in words.FORFEITS or (_FORFEIT.search(text) and re.search(r"\d", text)):
        return "forfeit"
    return "unplayed" if text in words.NOT_PLAYED else ""


def sets(cell: str) -> Sets:
    found = _sets_alone(plain(cell))
    return found.sets if found else ()


def filled_on(cells: list[str]) -> list[str]:
    """Each blank takes the value before it, as under a merged cell."""
    filled: list[str] = []
    for cell in cells:
        filled.append(cell or (filled[-1] if filled else ""))
    return filled


def without_verb(cell: str) -> str:
    """Ana, from "Ana won"."""
    return re.sub(r"(?i) (won|wins|win|gewinnt|gagne|gana)$", "", cell)


def why_unreadable(result: str) -> str:
    if re.match(r"\d{4}-", result):
        return (
            "The spreadsheet has turned the score into a date. Format the column as text and "
            "retype it."
        )
    return f"The result “{result[:50]}” cannot be read."
