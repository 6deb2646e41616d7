"""Readings in which the table is a list of players."""

import re
from collections.abc import Iterator

from leagues.transfer.readers import words
from leagues.transfer.readers.columns import Column
from leagues.transfer.readers.readings import name_columns
from leagues.transfer.readers.readings.name_columns import NameColumns
from leagues.transfer.readers.readings.reading import (
    Names,
    Reading,
    Weight,
    all_as,
    of_kind,
    titled,
    without,
)
from leagues.transfer.readers.readings.weights import could_be_a_score

UNCLEAR = "No results were found, and it is not clear that this is a list of players."
ABOUT_RESULTS = {"score", "points", "result", "winner"}
GROUPS = (words.HEADERS["tags"] | words.HEADERS["team"]) - {"t", "side", "pair"}
BESIDE_A_GROUP = words.FILLER | {"age", "year", "school", "name", "reg", "tutor"}
CLASS_LIKE = re.compile(r"[^\W\d]{0,5} ?\d{1,2} ?[^\W\d]{0,3}")  # such as 5B, Y7 or Year 5
PUBLIC_NAME_TITLES = ("public name", "display name", "screen name", "shown as", "anzeigename")


def readings(free: list[Column]) -> Iterator[Reading]:
    details = all_as("rating", _ratings(free)[:1]) | all_as("born", titled("born", free)[:1])
    has_ratings = "rating" in details.values()
    public_names = _public_names(free)[:1]
    details |= all_as("public_name", public_names)
    for people in name_columns.of_one_player(without(public_names, free)):
        groups = filter(_holds_tags, free)
        roles = all_as("tags", groups) | details | all_as("player", people.columns)
        doubt = "" if _is_clear(people, has_ratings, without(roles, free)) else UNCLEAR
        yield Reading(roles, people.names, Weight.NONE, doubt=doubt)


def _holds_tags(column: Column) -> bool:
    """As "Class" and "Age group" do, and "Team captain" does not."""
    telling_words = set(column.tokens) - BESIDE_A_GROUP
    if set(column.tokens) in ({"form"}, {"year"}):  # which may also be recent results, or a birth
        return all(CLASS_LIKE.fullmatch(cell) for cell in column.counts)
    return bool(telling_words) and telling_words <= GROUPS


def _public_names(free: list[Column]) -> list[Column]:
    """A "Display name" may be the only name that there is, or stand beside a mere login."""
    columns = [column for column in free if " ".join(column.tokens) in PUBLIC_NAME_TITLES]
    others = list(name_columns.of_one_player(without(columns, free)))
    if any(people.names == Names.TITLED for people in others):
        return columns
    return [column for column in columns if others and "public" in column.tokens]


def _ratings(free: list[Column]) -> list[Column]:
    """The likeliest first."""
    named = titled("rating", of_kind("number", free)) or titled("rating", free)
    starts = [column for column in named if column.says({"start", "starting", "initial"})]
    untitled = [column for column in free if not column.title and could_be_a_score(column)]
    return starts or named or untitled


def _is_clear(people: NameColumns, has_ratings: bool, unused: list[Column]) -> bool:
    if people.names == Names.GUESSED:
        are_understood = all(column.is_known or column.counts_up for column in unused)
        return are_understood and (has_ratings or bool(people.columns[0].title))
    has_results = any(
        column.kind == "score" or column.concepts & ABOUT_RESULTS for column in unused
    )
    return has_ratings or not has_results
