"""Find the columns that say outright who won, which outrank any score."""

from leagues.core.names import name_key
from leagues.transfer.readers import cells, outcomes, partners, words
from leagues.transfer.readers.columns import SAMPLED, Column
from leagues.transfer.readers.errors import Question
from leagues.transfer.readers.mapping.claims import ColumnRoles, Groups

SAYS_WHO_WON = {"winner", "result", "score"}


def claim_winner(claims: ColumnRoles, names: list[Column]) -> None:
    text = [c for c in claims.free(lambda c: c.kind == "text") if c not in names]
    titled = [
        c
        for c in text
        if "winner" in c.concepts
        and c.concepts <= {"winner", "player", "team", "game", "match"}
        and outcomes.scheme_for(c.counts) not in outcomes.OWN_RESULTS
    ]
    naming = [c for c in text if c.concepts & SAYS_WHO_WON and names_a_player(c, names)]
    # A lone column of 1 and 2 is the winning side; beside "Lost" it is a score.
    numbers = claims.free(lambda c: c.kind == "number" and c.concepts & {"winner", "loser"})
    sides = [c for c in numbers if len(numbers) == 1 and c.concepts <= {"winner", "player", "team"}]
    claims.give("winner", (sorted(titled, key=lambda c: not c.is_plain) or naming or sides)[:1])


def names_a_player(column: Column, names: list[Column]) -> bool:
    """Whether it keeps naming someone who is already in the row."""
    hits = said = 0
    for at, cell in enumerate(column.values[:SAMPLED]):
        row = {
            name_key(part)
            for c in names
            for part in [c.values[at], *partners.ANY.split(c.values[at])]
        }
        said += bool(cell)
        hits += bool(cell) and name_key(cells.without_verb(cell)) in row
    return hits > 0.6 * said


def claim_outcome(claims: ColumnRoles) -> None:
    """W and L, or "beat" and "lost to". Yes and no count only under a title such as "Won?"."""
    for column in claims.free(lambda c: c.kind == "text"):
        scheme = outcomes.scheme_for(column.counts)
        if not scheme or scheme not in outcomes.OWN_RESULTS:
            continue
        is_titled = (
            column.concepts & SAYS_WHO_WON or len(scheme.keys() & column.tokens) > 1
        )  # "V/D"
        is_plain = scheme is outcomes.LETTERS and words.YES_OR_NO.isdisjoint(
            map(cells.plain, column.counts)
        )
        if is_titled or (is_plain and not column.concepts):
            claims.give("outcome", [column])
            return


def raise_doubts(claims: ColumnRoles, sides: Groups) -> None:
    """Ask, where a column that would be ignored may change who won."""
    names = [column for side in sides for column in side]
    used = [
        c
        for c in claims.grid.columns
        if claims.roles[c.index].startswith(("result", "score", "set"))
    ]
    is_sure = {"winner", "outcome", "finisher"} & set(claims.roles) or any(c.concepts for c in used)
    for column in claims.free(lambda c: c.kind == "text" and not is_sure):
        if names_a_player(column, names):
            raise Question(
                f"{column.label} keeps naming one of the players. Is it the winner?", "columns"
            )
    is_chess_like = any(
        outcomes.scheme_for(c.counts) is outcomes.POINTS and c.kind == "score" for c in used
    )
    for column in claims.free(lambda c: is_chess_like):
        colours = {cells.plain(cell) for cell in column.counts}
        if "komi" in column.tokens or (
            len(colours) > 1 and colours <= words.WHITE | words.BLACK | {"w", "b"}
        ):
            raise Question(
                f"With a {column.label} column, it is not clear whose score comes first "
                "in 1-0. It will "
                "be read as side 1’s; if that is not so in every row, write W and L instead.",
                "columns",
            )
    if (
        not used
        and not is_sure
        and (unread := claims.titled("result") + claims.titled("score", "text", "date"))
    ):
        example = next(iter(unread[0].counts))
        raise Question(f"{unread[0].label}: {cells.why_unreadable(example)}", "columns")
