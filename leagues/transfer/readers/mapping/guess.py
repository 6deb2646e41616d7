"""Work out each column's role from its header and its contents."""

import re

from leagues.transfer.readers.columns import Column
from leagues.transfer.readers.mapping.claims import ColumnRoles, mostly
from leagues.transfer.readers.mapping.one_name import claim_row_per_player
from leagues.transfer.readers.mapping.players import claim_sides, name_columns
from leagues.transfer.readers.mapping.results import claim_results
from leagues.transfer.readers.mapping.verdicts import claim_outcome, raise_doubts


def guess(claims: ColumnRoles) -> None:
    _dates(claims)
    claims.give("neutral", claims.titled("neutral")[:1])
    claims.give("weight", [c for c in claims.titled("weight", "number") if not c.markers][:1])
    claims.give("note", claims.free(lambda c: c.concepts == {"note"}))
    games = claims.titled("game", "text")
    claims.give(
        "game", [c for c in games if c.concepts <= {"game", "player"} and not _are_ids(c)][:1]
    )
    names = name_columns(claims)
    if len(names) >= 2:
        claims.has_matches = True
        sides = claim_sides(claims, names)
        claim_outcome(claims)
        claim_results(claims, sides)
        raise_doubts(claims, sides)
        claims.give("time", claims.free(lambda c: c.kind == "time" and not c.title)[:1])
    else:
        claim_row_per_player(claims, names)


def _dates(claims: ColumnRoles) -> None:
    titled = [c for c in claims.titled("date") if "born" not in c.concepts and _could_be_dates(c)]
    untitled = claims.free(
        lambda c: c.kind == "date" and not c.concepts & {"born", "set", "score", "result"}
    )
    serial = claims.free(
        lambda c: not c.title and all(re.fullmatch(r"[34]\d{4}", v) for v in c.counts)
    )
    # A form's own timestamp says when it was filled in, not when the match was played.
    titled.sort(key=lambda column: "timestamp" in column.tokens)
    claims.give("date", (titled or untitled or serial)[:1])
    claims.give("time", claims.titled("time", "time")[:1])


def _could_be_dates(column: Column) -> bool:
    if column.kind == "number":  # not a match day's number
        return mostly(
            column, lambda cell: re.fullmatch(r"\d{5,13}([.,]\d+)?|\d\d?\.\d\d?", cell), 0.5
        )
    return column.kind != "time" and mostly(column, lambda cell: re.search(r"\d", cell), 0.5)


def _are_ids(column: Column) -> bool:
    return mostly(column, lambda cell: re.search(r"\d$| vs?\.? ", cell))
