"""Read one cell."""

import math
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from leagues.core.errors import Refusal
from leagues.core.results import Sets, read_sets, sets_won
from leagues.transfer.readers import words
from leagues.transfer.readers.errors import FORFEIT, UNPLAYED

VERSUS = ("v", "V")  # between two names, or for a fixture

_NUMBER = r"(?:\d+(?:[.,]\d+)?|[.,]\d+)(?:e[+-]?\d+)?"
_PAIR = re.compile(rf"(?P<first>{_NUMBER}) ?[-:x/] ?(?P<second>{_NUMBER})")
_PLACE = re.compile(r"[=t#p]?(?P<place>\d{1,4})(?P<fraction>[.,]\d+)?(?:st|nd|rd|th|er|e|o|[.=°])?")
_MEDALS = {"🥇": 1, "🥈": 2, "🥉": 3}
_UNIT = re.compile(r" ?(?:[$£€]|pts?\.?$) ?")
# Digits in threes, such as 8,810 or 1.234.567,5.
GROUPED = re.compile(
    r"[+-]?[1-9]\d{0,2}(?P<mark>[,.' ])\d{3}(?:(?P=mark)\d{3})*(?P<decimals>[.,]\d+)?"
)
_OWN_VERDICT = re.compile(r"(?:(?P<won>w|won|win)|l|lost|loss|d|drew|draw)[ ,:]+\(?(?=\d)")
_HALVES = re.compile(r"1/2( ?[-–:] ?1/2)?")
_EXTRA_TIME = re.compile(r" \(?(a\.?e\.?t\.?|n\.? ?v\.?|ot|a\.?p\.?)\)?$")
_TIE_BREAK = re.compile(r"(?:(?<=\b7[-:/]6)|(?<=\b6[-:/]7)) ?\(\d\d?([-:/]\d\d?)?\)")
_TIME_OF_DAY = re.compile(r"(?<!\S)(?:[01]?\d|2[0-3]):[0-5]\d(?: ?[ap]m)?(?!\S)")
_NOT_YET_PLAYED = re.compile(rf"\b({'|'.join(sorted(words.NOT_YET_PLAYED))})\b")
_CODE = re.compile(r"(?=[a-f]*\d)[0-9a-f]{6}")  # an id may happen to end in ff
_FORFEIT_WORD = re.compile(
    r"(?<![a-z])(w/o|w\.o\.?|wo|walkover|forfeit|forfait|ff|kampflos|def\.?$)(?![a-z])"
)
# The word may touch a score. What follows must suit it, as "retired from the club" does not.
_RETIREMENT = re.compile(
    r"(?:(?<!\w)|(?<=[-:/]\d)|(?<=[-:/]\d\d))(?<!not )(?<!nearly )(?<!almost )"
    r"(?:ret(?:['’]?d|ired|ires|irement)?|rtd|retirad[oa]|ritirat[oa])"
    r"(?= ?(?:$|[^\w\s])| \d| (?:hurt|injured|injury|ill|at|after|in|with|due|because)\b)",
    re.IGNORECASE,
)


@lru_cache(maxsize=50_000)
def plain(cell: str) -> str:
    """In lower case, without accents, and with one kind of dash and of half."""
    text = re.sub(r"(?<!\d)½", "0½", cell[:200]).replace("½", ".5")
    if _HALVES.fullmatch(text):
        text = text.replace("1/2", "0.5")
    letters = unicodedata.normalize("NFKD", text.casefold())
    unaccented = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.sub("[–—−‑]", "-", unaccented)


@lru_cache(maxsize=50_000)
def is_blank(cell: str) -> bool:
    return not cell or plain(cell) in words.NOTHING


def is_non_finisher(cell: str) -> bool:
    return plain(cell) in words.NON_FINISHERS


def is_non_starter(cell: str) -> bool:
    return plain(cell) in words.NON_STARTERS


@lru_cache(maxsize=50_000)
def number(cell: str) -> float | None:
    """Without separators of thousands, which `number_formats` removes for a whole column."""
    text = without_unit(cell)
    if not re.fullmatch(rf"[+-]?{_NUMBER}", text):
        return None
    value = float(text.replace(",", "."))
    if not math.isfinite(value):
        return None
    return value


def without_unit(cell: str) -> str:
    """Accountants write a loss as (25)."""
    text = _UNIT.sub("", plain(cell))
    return re.sub(r"^\(([\d.,]+)\)$", r"-\1", text)


def is_number(cell: str) -> bool:
    return number(cell) is not None or bool(GROUPED.fullmatch(without_unit(cell)))


def place(cell: str) -> float | None:
    """Those who tie for first may both be given 1.5."""
    parts = _PLACE.fullmatch(plain(cell))
    if not parts:
        return _MEDALS.get(cell)
    return number(parts["place"] + (parts["fraction"] or ""))


class Score(NamedTuple):
    points: tuple[float, float] | None
    sets: Sets = ()

    def turned(self) -> "Score":
        """With the other side first."""
        if not self.points:
            return Score(None, swap_sets(self.sets))
        first, second = self.points
        return Score((second, first), swap_sets(self.sets))


def swap_sets(sets: Sets) -> Sets:
    return tuple((second, first) for first, second in sets)


@lru_cache(maxsize=50_000)
def score(cell: str) -> Score | None:
    """One cell such as 21-17, 6:3 4:6 7:5, or 2-1 (11-7 9-11 11-5).

    It may be a partial score, which says nothing of who won: see `is_retirement`.
    """
    if is_retirement(cell):
        return _partial_score(cell)
    text = _bare_score(cell)
    if "-" in text and text.count(":") == 1 and _TIME_OF_DAY.search(text):
        return _score_beside_a_time(text)
    if verdict := _OWN_VERDICT.match(text):
        return _score_after_verdict(text[verdict.end() :].rstrip(")"), bool(verdict["won"]))
    pair = _PAIR.match(text)
    if not pair:
        return _sets_alone(text)
    first = number(pair["first"])
    second = number(pair["second"])
    if first is None or second is None:
        return _sets_alone(text)
    points = (first or 0, second or 0)
    rest = text[pair.end() :].strip()
    if not rest:
        return Score(points)
    return _score_with_detail(points, rest, text)


def is_retirement(cell: str) -> bool:
    """As "6-4 2-1 ret.", "RET" and "Ben retired hurt" are."""
    return bool(_RETIREMENT.search(cell))


def before_retirement(cell: str) -> str:
    return _RETIREMENT.split(cell, maxsplit=1)[0].rstrip(" ,;:-–([")


def without_retirement(cell: str) -> str:
    """What stands before the mark, or failing that after it."""
    after = _RETIREMENT.split(cell, maxsplit=1)[-1]
    return before_retirement(cell) or after.lstrip(" .,;:-–()]")


def _partial_score(cell: str) -> Score | None:
    """As it is written, without a W or an L before it, or a name after it."""
    text = _bare_score(without_retirement(cell))
    if verdict := _OWN_VERDICT.match(text):
        text = text[verdict.end() :]
    text = re.sub(r"\D+$", "", text)
    if is_retirement(text):  # for a second time
        return None
    sets_so_far, bracket, detail = text.partition("(")
    tally = score(sets_so_far.strip())
    if bracket and tally and tally.points:
        return Score(tally.points, _sets_in(detail))
    return score(text)


def _score_beside_a_time(text: str) -> Score | None:
    """In "3-1 7:30" the time is no set. Beside two level sets it could be the deciding one."""
    written = score(_TIME_OF_DAY.sub("", text).strip())
    if written and not written.points and len(set(sets_won(written.sets))) == 1:
        return None
    return written


def _score_after_verdict(text: str, first_won: bool) -> Score | None:
    """In "L 11-9", the score may be either way round."""
    written = score(text)
    if not written:
        return None
    first, second = written.points or sets_won(written.sets)
    if (first > second) == first_won:
        return written
    return written.turned()


def _bare_score(cell: str) -> str:
    """Without a mark for extra time or a tie-break's points, which do not change who won."""
    text = _EXTRA_TIME.sub("", plain(cell))
    text = _TIE_BREAK.sub("", text)
    text = re.sub(r"(?<=\d) (to|zu|a) (?=\d)", "-", text)
    text = re.sub(r"^(\d{1,3}:\d\d):00$", r"\1", text)  # a spreadsheet made 3:1 a time of day
    if re.fullmatch(r"\d+/\d+([ ,;]+\d+/\d+)+", text):  # sets, as 6/3 6/4
        text = text.replace("/", "-")
    return text


def _score_with_detail(points: tuple[float, float], rest: str, whole: str) -> Score | None:
    """More follows the first pair: the sets that it totals, the half-time score, or more sets."""
    detail = _sets_in(rest)
    if not detail:
        return _sets_alone(whole)
    if sets_won(detail) == points:
        return Score(points, detail)
    if rest.startswith("(") and rest.endswith(")"):
        half_time = detail[0]
        # Beside a level score, brackets that hold more can only be a shoot-out.
        if max(half_time) > max(points):
            return None
        return Score(points)
    return _sets_alone(whole)


def _sets_alone(text: str) -> Score | None:
    set_scores = _sets_in(text)
    if not set_scores:
        return None
    return Score(None, set_scores)


def _sets_in(text: str) -> Sets:
    try:
        return read_sets(text)
    except Refusal:
        return ()


def lists_sets(cell: str) -> bool:
    written = score(cell)
    return bool(written and len(written.sets) > 1 and not written.points)


def sets(cell: str) -> Sets:
    return _sets_in(plain(cell))


@lru_cache(maxsize=50_000)
def why_no_match(cell: str) -> str:
    """`FORFEIT` or `UNPLAYED` for a cell that says so, as "1-0 ff" does, or else nothing."""
    text = plain(cell)
    if text in words.FORFEITS or text in words.DOUBLE_FORFEITS:
        return FORFEIT
    if _FORFEIT_WORD.search(text) and re.search(r"\d", text) and not _CODE.search(text):
        return FORFEIT
    if text in words.NOT_PLAYED:
        return UNPLAYED
    return ""


@lru_cache(maxsize=50_000)
def why_not_played(note: str) -> str:
    """The same for a note, in which the telling words may stand among others."""
    text = plain(note)
    if _FORFEIT_WORD.search(text) and not _CODE.search(text):
        return FORFEIT
    if _NOT_YET_PLAYED.search(text):
        return UNPLAYED
    return why_no_match(note)


def without_forfeit(cell: str) -> str:
    """1-0, from "1-0 ff"."""
    return _FORFEIT_WORD.sub("", plain(cell)).strip(" ,;()[]")


def filled_on(cells: Iterable[str]) -> list[str]:
    """Each blank takes the value before it, as under a merged cell."""
    filled = []
    latest = ""
    for cell in cells:
        latest = cell or latest
        filled.append(latest)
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
