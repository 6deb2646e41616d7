"""Tables with one row for each player in a match, as our own export is."""

import datetime as dt
from collections import defaultdict
from typing import NamedTuple

from leagues.core.results import Side
from leagues.transfer.readers import cells, ordering, outcomes, partners, words
from leagues.transfer.readers.details import Details
from leagues.transfer.readers.errors import BadRow, LeftOut, Question
from leagues.transfer.readers.finishing import finishing_order, score_of
from leagues.transfer.readers.grid import Grid
from leagues.transfer.readers.match_list import MatchList, ParsedMatch
from leagues.transfer.readers.parse_result import ParseResult
from leagues.transfer.readers.partners import Names
from leagues.transfer.readers.roles import Layout, full_name
from leagues.transfer.readers.vetting import fold_full_stops
from ratings.places import places_by
from ratings.systems.base import MAX_SIDES

OWN_RESULT = outcomes.POINTS | outcomes.LETTERS

Rows = list[int]  # indexes into the table's rows


class MatchKey(NamedTuple):
    """What the rows of one match have in common."""

    day: dt.date | str
    time: str
    restarts: int  # how often the places have begun again from first
    id_and_game: tuple[str, ...]


class WrittenSide(NamedTuple):
    players: Names
    place_cell: str
    score_cell: str
    is_at_home: bool


def read(parsed: ParseResult, table: Grid, layout: Layout) -> None:
    if not (layout["match"] or layout["date"]):
        raise Question("No column says which rows belong to one match.", "columns")
    details = Details(parsed, table, layout, layout["player"])
    match_reader = MatchReader(details, _names_by_row(parsed, table, layout))
    matches = []
    for rows in _rows_by_match(details):
        try:
            matches.append(match_reader.read(rows))
        except (BadRow, LeftOut) as reason:
            parsed.set_aside(table.numbers[rows[0]], reason)
    parsed.matches = MatchList(matches) if parsed.exact else ordering.oldest_first(matches)


def _names_by_row(parsed: ParseResult, table: Grid, layout: Layout) -> list[Names]:
    written = [full_name(layout, row) for row in table.rows]
    if parsed.exact:
        names_by_cell = partners.unsplit(written)
    else:
        names_by_cell = partners.split(parsed, written)
        fold_full_stops(parsed, partners.all_names(names_by_cell))
    return [names_by_cell.get(cell, ()) for cell in written]


def _rows_by_match(details: Details) -> list[Rows]:
    if details.layout["match"]:
        return _group_by_id(details)
    return _group_by_time_and_places(details)


def _ids_and_games(details: Details) -> list[tuple[str, ...]]:
    """One for each row. An id or a game may be written on a match's first row only."""
    columns = details.layout["match"] + details.layout["game"]
    labels = []
    latest: tuple[str, ...] = ()
    for row in details.table.rows:
        written = [row[column] for column in columns]
        if any(written):
            latest = tuple(written)
        labels.append(latest)
    return labels


def _group_by_id(details: Details) -> list[Rows]:
    matches: dict[MatchKey, Rows] = defaultdict(list)
    for index, id_and_game in enumerate(_ids_and_games(details)):
        when = details.dates[index]
        day = when.date if when else details.written_dates[index]
        matches[MatchKey(day, "", 0, id_and_game)].append(index)
    return list(matches.values())


def _group_by_time_and_places(details: Details) -> list[Rows]:
    """With no id, only a first place shows that another match has begun."""
    matches: dict[MatchKey, Rows] = {}
    restarts = 0
    previous_place = 0
    winner_was_on_top = False  # of the latest match; if not, its rows are in no order
    for index, game in enumerate(_ids_and_games(details)):
        row = details.table.rows[index]
        place = cells.place(details.cell(row, "place")) or 0
        if place == 1 and previous_place > 1 and winner_was_on_top:
            restarts += 1
        previous_place = place
        key = MatchKey(details.written_dates[index], details.cell(row, "time"), restarts, game)
        if key not in matches:
            matches[key] = []
            winner_was_on_top = place == 1
        matches[key].append(index)
    return list(matches.values())


class MatchReader:
    def __init__(self, details: Details, names_by_row: list[Names]) -> None:
        self.details = details
        self.parsed = details.parsed
        self.table = details.table
        self.names_by_row = names_by_row

    def read(self, rows: Rows) -> ParsedMatch:
        first_row = self.table.rows[rows[0]]
        self.details.check_played(first_row)
        written = self._written_sides(rows)
        if not 2 <= len(written) <= MAX_SIDES:
            raise BadRow(f"The match that starts here does not have from 2 to {MAX_SIDES} sides.")
        lowest_wins = self._lowest_wins(first_row)
        places = self._places(written, lowest_wins)
        sides = []
        home = None
        for index, side in enumerate(written):
            sides.append(Side(side.players, places[index], score_of(side.score_cell)))
            if side.is_at_home:
                home = index
        sets = cells.sets(self.details.cell(first_row, "set"))
        return self.details.parsed_match(rows[0], tuple(sides), sets, home, lowest_wins)

    def _lowest_wins(self, row: list[str]) -> bool:
        if self.parsed.exact:
            return cells.plain(self.details.cell(row, "lowest_wins")) in words.YES
        return self.parsed.lowest_wins(self.details.cell(row, "game"))

    def _written_sides(self, rows: Rows) -> list[WrittenSide]:
        """Those that started."""
        teams = self._teams(rows)
        sides = []
        for team, players in zip(teams, self._players_by_team(teams), strict=True):
            place_cell = self._agreed_cell(team, "place")
            score_cell = self._agreed_cell(team, "score")
            result_cell = self._agreed_cell(team, "result")
            if result_cell:
                place_cell = _as_place_cell(result_cell)
            if cells.is_non_starter(place_cell) or cells.is_non_starter(score_cell):
                for index in team:
                    self.parsed.left_out["non-starters"].append(self.table.numbers[index])
                continue
            is_at_home = bool(self.details.cell(self.table.rows[team[0]], "at_home"))
            sides.append(WrittenSide(players, place_cell, score_cell, is_at_home))
        return sides

    def _teams(self, rows: Rows) -> list[Rows]:
        """A row that names no team is a side by itself."""
        teams: dict[str | int, Rows] = defaultdict(list)
        for index in rows:
            if not self.names_by_row[index]:
                raise BadRow("A name is missing from the match that starts here.")
            team = self.details.cell(self.table.rows[index], "team")
            teams[team or index].append(index)
        return list(teams.values())

    def _players_by_team(self, teams: list[Rows]) -> list[Names]:
        players_by_team = []
        seen: set[str] = set()
        for team in teams:
            names_by_key = {}
            for index in team:
                for name in self.names_by_row[index]:
                    names_by_key[self.parsed.player_key(name)] = name
            if not seen.isdisjoint(names_by_key):
                raise BadRow("A player is listed twice in the match that starts here.")
            seen.update(names_by_key)
            players_by_team.append(tuple(names_by_key.values()))
        return players_by_team

    def _agreed_cell(self, team: Rows, role: str) -> str:
        """It need be written on only one of the team's rows."""
        agreed = ""
        for index in team:
            cell = self.details.cell(self.table.rows[index], role)
            if cell and agreed and cell != agreed:
                raise BadRow(f"Team-mates differ in their {role} in the match that starts here.")
            agreed = agreed or cell
        return agreed

    def _places(self, sides: list[WrittenSide], lowest_wins: bool) -> list[int]:
        place_cells = [side.place_cell for side in sides]
        score_cells = [side.score_cell for side in sides]
        if self.details.layout["result"]:
            return _places_from_results(place_cells, score_cells, lowest_wins)
        return finishing_order(place_cells, score_cells, lowest_wins)


def _as_place_cell(result_cell: str) -> str:
    """1 for a win or a draw, and 2 for a loss. Anything else may be a place already."""
    places = OWN_RESULT.get(outcomes.key(result_cell))
    if not places:
        return result_cell
    own_place, _ = places
    return str(own_place)


def _places_from_results(
    place_cells: list[str], score_cells: list[str], lowest_wins: bool
) -> list[int]:
    if "1" in place_cells:  # only winners may be marked
        place_cells = [cell or "2" for cell in place_cells]
    places = finishing_order(place_cells, score_cells, lowest_wins)
    if not all(score_cells):
        return places
    # Scores place those who did not win.
    no_places = [""] * len(score_cells)
    places_by_score = finishing_order(no_places, score_cells, lowest_wins)
    sort_keys = []
    for place, place_by_score in zip(places, places_by_score, strict=True):
        tie_break = 0 if place == 1 else place_by_score
        sort_keys.append((place, tie_break))
    return places_by(sort_keys)
