"""The columns that have the same role in every reading: the date, the game, notes and so on."""

import re

from leagues.transfer.readers import cells, words
from leagues.transfer.readers.columns import Column
from leagues.transfer.readers.endings import ending_in
from leagues.transfer.readers.readings.reading import Roles, all_as, of_kind, titled

_MATCH_LABEL = re.compile(r"\d$| vs?\.? ")  # "Game 3" or "Ana v Ben", and not a game's name
_DATE_AS_A_NUMBER = re.compile(r"\d{5,13}([.,]\d+)?|\d\d?\.\d\d?")
_SPREADSHEET_DAY = re.compile(r"[34]\d{4}")
_FLAGS = words.YES | words.DRAWS | {"no", "n", "false", "0"}
_ENDING_TITLES = (["ending"], ["match", "ending"], ["how", "it", "ended"], ["how", "ended"])


def extras_in(columns: list[Column]) -> Roles:
    roles = {}
    for column in columns:
        if column.concepts == {"note"}:
            roles[column] = "note"
            continue
        role = _role_of(column)
        if role and role not in roles.values():
            roles[column] = role
    return roles | all_as("time", _times(columns)[:1]) | all_as("date", _dates(columns)[:1])


def endings_in(columns: list[Column]) -> Roles:
    """Only under a plain title. A "Friendly" under "Tournament" is a match like any other."""
    endings = []
    friendlies = []
    for column in columns:
        if column.tokens in _ENDING_TITLES and column.mostly(ending_in, 0.5):
            endings.append(column)
        elif column.tokens in (["friendly"], ["is", "friendly"]) and column.mostly(_is_yes_or_no):
            friendlies.append(column)
    return all_as("ending", endings[:1]) | all_as("friendly", friendlies[:1])


def _is_yes_or_no(cell: str) -> bool:
    return cells.plain(cell) in words.YES | words.NO | words.TICKS | {"friendly"}


def _role_of(column: Column) -> str:
    concepts = column.concepts
    if "neutral" in concepts:
        return "neutral"
    if concepts == {"draw"} and column.mostly(_is_a_flag):
        return "draw"
    if "weight" in concepts and column.kind == "number" and not column.markers:
        return "weight"
    is_about_a_game = concepts in ({"game"}, {"game", "player"}) and column.kind == "text"
    if is_about_a_game and not column.mostly(_MATCH_LABEL.search):
        return "game"
    return ""


def _is_a_flag(cell: str) -> bool:
    return cells.plain(cell) in _FLAGS


def _times(columns: list[Column]) -> list[Column]:
    untitled = [column for column in columns if not column.title and column.is_clock]
    return titled("time", of_kind("time", columns)) + untitled


def _dates(columns: list[Column]) -> list[Column]:
    candidates = [column for column in columns if _could_be_dates(column)]
    return sorted(candidates, key=_unlikeliness)


def _could_be_dates(column: Column) -> bool:
    if "born" in column.concepts:
        return False
    if "date" not in column.concepts:
        if column.kind == "date":
            return not column.concepts & {"set", "score", "result"}
        return not column.title and column.mostly(_SPREADSHEET_DAY.fullmatch, 0.99)
    if column.kind == "number":  # and not a match day's number
        return column.mostly(_DATE_AS_A_NUMBER.fullmatch, 0.5)
    return column.kind != "time" and column.mostly(re.compile(r"\d").search, 0.5)


def _unlikeliness(column: Column) -> tuple[bool, ...]:
    """A form's own timestamp says when it was filled in, not when the match was played."""
    is_a_timestamp = "timestamp" in column.tokens
    return is_a_timestamp, "date" not in column.concepts, column.kind != "date"
