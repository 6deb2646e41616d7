"""Tables with one row for each player in a match, as our own export is."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from leagues.core.endings import CO_OPERATIVE, Ending
from leagues.core.results import Sets, Side, sets_won
from leagues.transfer.readers import cells, conceding, outcomes, partners, words
from leagues.transfer.readers.conceding import NOT_PLAYED_OUT, Scores
from leagues.transfer.readers.details import Details
from leagues.transfer.readers.errors import BadRow, Question
from leagues.transfer.readers.finishing import finishing_order, score_of
from leagues.transfer.readers.grid import Grid
from leagues.transfer.readers.match_list import ParsedMatch
from leagues.transfer.readers.parse_result import ParseResult
from leagues.transfer.readers.partners import Names
from leagues.transfer.readers.roles import Layout, full_name
from leagues.transfer.readers.sheets import Row
from leagues.transfer.readers.vetting import fold_full_stops
from ratings.places import places_by, places_from_scores
from ratings.systems.base import MAX_SIDES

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
    match_reader = MatchReader(details, _names_by_row(details))
    rows_by_first_row = {rows[0]: rows for rows in _rows_by_match(details)}

    def read_match(first_row: int) -> ParsedMatch:
        return match_reader.read(rows_by_first_row[first_row])

    details.read_in_order(list(rows_by_first_row), read_match)


def _names_by_row(details: Details) -> list[Names]:
    parsed, table, layout = details.parsed, details.table, details.layout
    rows: Iterable[Row] = table.rows
    if details.endings.unmarked_names:
        rows = map(details.endings.without_marks, rows)
    written = [full_name(layout, row) for row in rows]
    if parsed.exact:
        return [(name,) if name else () for name in written]
    names_by_cell = partners.split(parsed, set(written))
    fold_full_stops(parsed, partners.all_names(names_by_cell))
    names_by_row = []
    for cell, row in zip(written, table.rows, strict=True):
        partner_cells = [
            row[index] for index in layout["partner"] if not cells.is_blank(row[index])
        ]
        names_by_row.append((*names_by_cell.get(cell, ()), *partner_cells))
    return names_by_row


def _rows_by_match(details: Details) -> list[Rows]:
    if details.layout["match"]:
        return _group_by_id(details)
    return _group_by_time_and_places(details)


def _ids_and_games(details: Details) -> list[tuple[str, ...]]:
    """One for each row. An id or a game may be written on a match's first row only."""
    columns = details.layout["match"] + details.layout["game"]
    labels = []
    latest = ("",) * len(columns)
    for row in details.table.rows:
        written = tuple(row[column] for column in columns)
        if all(written):
            latest = written
        elif any(written):
            latest = tuple(cell or above for cell, above in zip(written, latest, strict=True))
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
    previous_place: float = 0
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
        ending = self.details.endings.read(rows[0], rows[1:])
        written = self._written_sides(rows, is_co_operative=ending in CO_OPERATIVE)
        _check_side_count(written, ending)
        lowest_wins = self._lowest_wins(first_row)
        sets = cells.sets(self.details.cell(first_row, "set")) or self._sets_in_columns(rows)
        if ending == Ending.RETIRED and len(written) != 2 and not self.parsed.exact:
            ending = Ending.PLAYED  # the others played on
        places: Sequence[int]
        if ending in NOT_PLAYED_OUT and not self.parsed.exact:
            scores = conceding.partial_scores([side.score_cell for side in written])
            places = self._places_not_played_out(rows, ending, written, scores, sets)
        else:
            places = self._places(written, sets, lowest_wins)
            scores = [score_of(side.score_cell) for side in written]
        sides, home = _sides_and_home(written, places, scores)
        match = self.details.parsed_match(
            rows[0], sides, sets=sets, home=home, lowest_wins=lowest_wins, ending=ending
        )
        if self._says_yes(first_row, "overrules_scores"):
            return match._replace(result=match.result._replace(overrules_scores=True))
        return match

    def _places_not_played_out(
        self, rows: Rows, ending: Ending, sides: list[WrittenSide], scores: Scores, sets: Sets
    ) -> Sequence[int]:
        if ending == Ending.NO_RESULT:
            return [1] * len(sides)
        place_cells = [side.place_cell for side in sides]
        if ending == Ending.WALKOVER:
            return conceding.after_forfeit(self.details, rows[0], place_cells, scores, sets)
        players = [side.players for side in sides]
        score_cells = [side.score_cell for side in sides]
        return conceding.after_retirement(self.details, rows, players, place_cells, score_cells)

    def _sets_in_columns(self, rows: Rows) -> Sets:
        """As on a tennis scoreboard."""
        columns = self.details.layout["setpoints1"]
        if not columns:
            return ()
        teams = self._teams(rows)
        if len(teams) != 2:
            raise BadRow("Set scores need exactly two sides.")
        first, second = (self.table.rows[team[0]] for team in teams)
        played = [column for column in columns if not cells.is_blank(first[column])]
        written = " ".join(f"{first[column]}-{second[column]}" for column in played)
        if self.details.endings.retirements:  # the last set may be only the mark
            written = " ".join(re.findall(r"\d+-\d+", written))
        return cells.sets(written)

    def _lowest_wins(self, row: Row) -> bool:
        if self.parsed.exact:
            return self._says_yes(row, "lowest_wins")
        return self.parsed.lowest_wins(self.details.cell(row, "game"))

    def _says_yes(self, row: Row, role: str) -> bool:
        return cells.plain(self.details.cell(row, role)) in words.YES

    def _written_sides(self, rows: Rows, is_co_operative: bool) -> list[WrittenSide]:
        """Those that started."""
        teams = self._teams(rows)
        if is_co_operative and len(teams) > 1:
            teams = [list(chain(*teams))]
        winners = self._named_winners(rows)
        sides = []
        for team, players in zip(teams, self._players_by_team(teams), strict=True):
            place_cell = self._agreed_cell(team, "place")
            score_cell = self.details.plain_number(self._agreed_cell(team, "score"))
            result_cell = self._agreed_cell(team, "result")
            if winners.intersection(map(self.parsed.player_key, players)):
                result_cell = "won"
            if result_cell:
                place_cell = _as_place_cell(result_cell)
            if cells.is_non_starter(place_cell) or cells.is_non_starter(score_cell):
                for index in team:
                    self.parsed.left_out["non-starters"].append(self.table.numbers[index])
                continue
            is_at_home = bool(self.details.cell(self.table.rows[team[0]], "at_home"))
            sides.append(WrittenSide(players, place_cell, score_cell, is_at_home))
        return sides

    def _named_winners(self, rows: Rows) -> set[str]:
        if not self.details.layout["winner"]:
            return set()
        cell = self._agreed_cell(rows, "winner")
        return {self.parsed.player_key(name) for name in [cell, *partners.LISTED.split(cell)]}

    def _teams(self, rows: Rows) -> list[Rows]:
        """A row that names no team is a side by itself."""
        teams: dict[str | int, Rows] = defaultdict(list)
        for index in rows:
            if not self.names_by_row[index]:
                raise BadRow("A name is missing from the match that starts here.")
            if self._is_the_course(index):
                self.parsed.left_out["rows for par"].append(self.table.numbers[index])
                continue
            team = self.details.cell(self.table.rows[index], "team")
            teams[team or index].append(index)
        if self.parsed.exact:  # its sides are numbered, and a spreadsheet may have sorted the rows
            return [teams[side] for side in sorted(teams, key=lambda side: str(side).zfill(3))]
        return list(teams.values())

    def _is_the_course(self, index: int) -> bool:
        """Golf scorecards list par as if it were a player."""
        is_par = self.names_by_row[index] == ("Par",) and not self.parsed.exact
        return is_par and self.parsed.may_leave_out(self.table.numbers[index])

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

    def _places(self, sides: list[WrittenSide], sets: Sets, lowest_wins: bool) -> list[int]:
        if len(sides) < 2:  # a co-operative game
            return [1] * len(sides)
        place_cells = [side.place_cell for side in sides]
        score_cells = [side.score_cell for side in sides]
        if sets and not any(place_cells) and not any(score_cells):
            return places_from_scores(sets_won(sets, lowest_wins))
        if self.details.layout["result"] or self.details.layout["winner"]:
            return _places_from_results(place_cells, score_cells, lowest_wins)
        return finishing_order(place_cells, score_cells, lowest_wins)


def _check_side_count(sides: list[WrittenSide], ending: Ending) -> None:
    if ending not in CO_OPERATIVE and not 2 <= len(sides) <= MAX_SIDES:
        raise BadRow(f"The match that starts here does not have from 2 to {MAX_SIDES} sides.")


def _sides_and_home(
    written: list[WrittenSide], places: Sequence[int], scores: Scores
) -> tuple[tuple[Side, ...], int | None]:
    """The sides as they finished, and the index of the one that was at home, if any was."""
    sides = []
    home = None
    for index, side in enumerate(written):
        sides.append(Side(side.players, places[index], scores[index]))
        if side.is_at_home:
            home = index
    return tuple(sides), home


def _as_place_cell(result_cell: str) -> str:
    """A column of winners may be ticked, or hold Y and N."""
    text = cells.plain(result_cell)
    if text in words.YES | words.TICKS:
        return "1"
    if text == "n":
        return "2"
    return outcomes.as_place_cell(result_cell)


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
