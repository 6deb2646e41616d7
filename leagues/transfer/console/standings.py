"""The table that `standings` prints."""

from collections.abc import Iterator

from leagues.transfer.queries.exports.standings import StandingRow


def standings_lines(rows: list[StandingRow]) -> Iterator[str]:
    names = [row.player for row in rows]
    width = len(max(["Player", *names], key=len))
    yield f"Rank  {'Player':<{width}}    Rating   Games    Wins   Draws  Losses"
    for row in rows:
        record = f"{row.games:>8}{row.wins:>8}{row.draws:>8}{row.losses:>8}"
        yield f"{row.rank or '':>4}  {row.player:<{width}}  {row.rating:8.2f}{record}"
