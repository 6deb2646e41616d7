"""The files that a league offers, by name."""

from collections.abc import Callable
from typing import Any, NamedTuple

from leagues.models import League
from leagues.transfer.queries.exports.api_request import api_request
from leagues.transfer.queries.exports.history import history_rows
from leagues.transfer.queries.exports.json_writing import write_json
from leagues.transfer.queries.exports.matches import match_rows
from leagues.transfer.queries.exports.standings import standings_json, standings_rows
from leagues.transfer.queries.exports.whole_league import whole_league
from leagues.transfer.spreadsheet import Writable, write_csv


class Export(NamedTuple):
    title: str
    purpose: str
    make: Callable[[League], Any]  # rows for CSV, or a dictionary for JSON
    public: bool = False  # if so, it takes names only from the standings, and holds no note or tag


EXPORTS = {
    "matches.csv": Export("Matches", "For a spreadsheet, and for importing again", match_rows),
    "standings.csv": Export("Standings", "For a spreadsheet", standings_rows, public=True),
    "standings.json": Export(
        "Standings as JSON", "For your own site or program", standings_json, public=True
    ),
    "history.csv": Export("Rating history", "Every change of every rating", history_rows),
    "request.json": Export(
        "Rating API request", "The rated matches, to send to /rate", api_request
    ),
    "league.json": Export("The whole league", "To move it to another installation", whole_league),
}


def write_export(league: League, name: str, out: Writable) -> None:
    contents = EXPORTS[name].make(league)
    if name.endswith(".csv"):
        write_csv(out, contents)
    else:
        write_json(out, contents)
