"""What players are called in public: by a name given for that, as "Given S.", or in full."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from leagues.core.names import UNSPACED_SCRIPT, loose_key, name_key

MOST_LETTERS = 3  # of a surname, to tell namesakes apart
TELLING_LETTERS = 6  # a word so long is recognised inside another
_ASIDE = re.compile(r"\([^)]*\)|\[[^\]]*\]|@\S*")  # such as "(5B)", or the end of an address
_AFTER_THE_NAME = re.compile(
    r",?\s+(?:[js]n?r\.?|ii|iii|(?:year|class|grade|form|group)\s*\d\w*)\s*$", re.IGNORECASE
)
_SHORT_FORM = re.compile(r"(?P<start>.+)\.(?: \d+)?")
_WORD_BREAK = re.compile(r"[\s._]+")


class NamedPlayer(NamedTuple):
    id: int
    name: str
    public_name: str
    anonymised: bool


def public_names(players: Sequence[NamedPlayer], shortens: bool) -> dict[int, str]:
    """By id, and all different. Give the players oldest first, so that their numbers stay."""
    choices = {player.id: _choices(player, shortens) for player in players}
    uses: Counter[str] = Counter()
    for names in choices.values():
        uses.update(set(map(name_key, names)))

    # Someone who is shown in full is never numbered, so that their name needs no other to find it.
    shown = {player.id: player.name for player in players if choices[player.id] == (player.name,)}
    taken = set(map(name_key, shown.values()))
    last_number: Counter[str] = Counter()
    for player, names in choices.items():
        if player in shown:
            continue
        own_names = (name for name in names if uses[name_key(name)] == 1)
        name = plain = next(own_names, names[0])
        while name_key(name) in taken:
            last_number[plain] += 1
            name = f"{plain} {last_number[plain] + 1}"
        taken.add(name_key(name))
        shown[player] = name
    return shown


def _choices(player: NamedPlayer, shortens: bool) -> tuple[str, ...]:
    if player.public_name:
        return (player.public_name,)
    if shortens and not player.anonymised:
        return short_forms(player.name)
    return (player.name,)


@lru_cache(maxsize=20_000)
def short_forms(name: str) -> tuple[str, ...]:
    """Such as "Sam Y.", "Sam Yo." and "Sam You.". None gives more than the start of a surname."""
    words = _words_given_name_first(name)
    if len(words) < 2:
        if words and len(words[0]) > 1 and UNSPACED_SCRIPT.search(words[0]):
            return (f"{words[0][0]}…",)
        if "@" in name and words:
            return (words[0],)
        return (name,)
    given, surname = words[0], words[-1]
    most_letters = max(1, min(MOST_LETTERS, len(surname) - 2))
    if len(surname) == 1 and UNSPACED_SCRIPT.search(surname):
        return (f"{given}…",)
    return tuple(f"{given} {surname[:count].capitalize()}." for count in range(1, most_letters + 1))


def _words_given_name_first(name: str) -> list[str]:
    """Lists also write "Silva, Ana" and "SILVA Ana"."""
    name = _AFTER_THE_NAME.sub("", _ASIDE.sub(" ", name))
    before_comma, _, after_comma = name.partition(",")
    parts = _WORD_BREAK.split(f"{after_comma} {before_comma}")
    words = [word for word in parts if word[:1].isalpha()]
    in_capitals = [word for word in words if len(word) > 2 and word.isupper()]
    if in_capitals and len(in_capitals) < len(words):
        return [word for word in words if word not in in_capitals] + in_capitals
    return words


def could_be_short_for(public_name: str, typed: str) -> bool:
    """As "Maya Ro." is for "Maya Robinson". It goes by what is public alone."""
    short = _SHORT_FORM.fullmatch(public_name)
    if short is None:
        return False
    surname_first = " ".join(reversed(typed.split()))
    forms = short_forms(typed) + short_forms(surname_first)
    return name_key(f"{short['start']}.") in map(name_key, forms)


def name_words(name: str) -> frozenset[str]:
    """The same for a name in any order, without its accents, or with a class after it."""
    return frozenset(loose_key(" ".join(_words_given_name_first(name)) or name).split())


def gives_away(text: str, private_name: str, public_name: str) -> bool:
    """Whether a text holds a word of a player's name that the public is not shown."""
    words_of_text = loose_key(text).split()
    for word in _private_words(private_name, public_name):
        is_telling = len(word) >= TELLING_LETTERS or UNSPACED_SCRIPT.search(word)
        if is_telling and word in "".join(words_of_text):
            return True
        plurals = {f"{word}s", f"{word}es", f"{word[:-1]}ies", f"{word[:-1]}ves"}
        if word in words_of_text or plurals.intersection(words_of_text):
            return True
    return False


def _private_words(private_name: str, public_name: str) -> Iterable[str]:
    # "O'Brien" is typed as "OBrien" too.
    joined = {loose_key(word).replace(" ", "") for word in private_name.split()}
    shown = {loose_key(word).replace(" ", "") for word in public_name.split()}
    shown.update(loose_key(public_name).split())
    words = joined.union(loose_key(private_name).split()) - shown
    return [word for word in words if not word.isdigit() and not (word.isascii() and len(word) < 2)]
