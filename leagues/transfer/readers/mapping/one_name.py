"""Tables with one name in each row: a row for each player in a match, or a roster."""

from collections import defaultdict
from itertools import pairwise

from leagues.transfer.readers import cells, outcomes, words
from leagues.transfer.readers.columns import SAMPLED, Column
from leagues.transfer.readers.errors import Question
from leagues.transfer.readers.mapping.claims import NOT_SCORES, ColumnRoles, counts_up, mostly
from leagues.transfer.readers.roles import IGNORE

TABLES = {"table", "tisch", "mesa", "tavolo", "tafel", "board", "court", "pod"}


def claim_row_per_player(claims: ColumnRoles, names: list[Column]) -> None:
    given, surname = claims.titled("given", "text"), claims.titled("surname", "text")
    if given or surname:
        names = [*given[:1], *surname[:1]]
        names += claims.titled("player", "text")[: 2 - len(names)]
    claims.give("player", names)
    repeats = len(set(zip(*(c.values for c in names), strict=True))) < len(claims.grid.rows)
    grouping = match_columns(claims)
    is_grouped = grouping or ("date" in claims.roles and (repeats or not claims.titled("rating")))
    if not (names and is_grouped and _claim_results(claims, grouping)):
        _claim_roster(claims, repeats)


def _claim_results(claims: ColumnRoles, grouping: list[Column]) -> bool:
    places = [c for c in claims.titled("place") if mostly(c, _is_a_place)]
    numbers = claims.titled("score", "number") + claims.titled("result", "number")
    scores = [c for c in numbers if not c.concepts & NOT_SCORES]
    said = claims.titled("result", "text") + claims.titled("winner")
    results = [c for c in said if outcomes.scheme_for(c.counts)]
    if not (places or scores or results):
        return False
    claims.has_matches = True
    claims.give("match", grouping)
    claims.give("place", places[:1])
    claims.give("score", scores[:1])
    claims.give("result", [] if places else results[:1])
    claims.give("team", [c for c in claims.titled("team") if _share_results(claims, c)][:1])
    if len(scores) > 1 and not places:
        raise Question(
            f"{scores[0].label} and {scores[1].label} could each be the score.", "columns"
        )
    return True


def _is_a_place(cell: str) -> bool:
    return (
        cells.place(cell) is not None
        or cells.plain(cell) in words.NON_FINISHERS | words.NON_STARTERS
    )


def _claim_roster(claims: ColumnRoles, names_repeat: bool) -> None:
    untitled = claims.free(lambda c: c.kind == "number" and not c.title and not counts_up(c))
    ratings = claims.titled("rating", "number") or claims.titled("rating") or untitled
    ratings.sort(key=lambda column: {"start", "starting", "initial"}.isdisjoint(column.tokens))
    looks_like_results = claims.free(
        lambda c: c.kind == "score" or c.concepts & {"score", "result", "winner"}
    )
    if len(untitled) > 1 or (
        not ratings and (looks_like_results or (names_repeat and claims.free()))
    ):
        raise Question(
            "Two columns of names were not found, nor another way to tell who played whom.",
            "columns",
        )
    claims.roles = [role if role == "player" else IGNORE for role in claims.roles]
    claims.give("rating", ratings[:1])
    claims.give("born", claims.titled("born")[:1])


def match_columns(claims: ColumnRoles) -> list[Column]:
    """Those that could say which rows belong together."""
    found = claims.free(
        lambda c: (
            c.concepts & {"match", "game"}
            and not c.concepts & {"player", "score", "place", "team"}
            and not c.markers
        )
    )
    found = [c for c in found if len(c.counts) <= 0.7 * len(c.values) and _in_runs(c)]
    return found + claims.free(lambda c: c.tokens and set(c.tokens) <= TABLES)


def _share_results(claims: ColumnRoles, team: Column) -> bool:
    """A team is a side only if its players finish together, unlike a racing team's."""
    keys = [at for at, role in enumerate(claims.roles) if role in ("match", "date", "game")]
    result = next(
        claims.roles.index(role) for role in ("place", "result", "score") if role in claims.roles
    )
    seen: dict[tuple[str, ...], set[str]] = defaultdict(set)
    for row in claims.grid.rows[:SAMPLED]:
        seen[(*(row[at] for at in keys), row[team.index])].add(row[result])
    return sum(len(found - {""}) > 1 for found in seen.values()) < 0.1 * len(seen)


def _in_runs(column: Column) -> bool:
    """Whether rows that share a value stand together, or the title says that it is an id."""
    sample = column.values[:SAMPLED]
    together = sum(a == b or not b for a, b in pairwise(sample))
    return together >= len(sample) / 3 or bool({"id", "match", "game", "race"} & {*column.tokens})
