"""What to show of a plan before it is carried out, in the browser or in a dry run."""

from typing import NamedTuple

from leagues.core import log
from leagues.core.names import close_names
from leagues.standings.queries.previews import TitleChange, project_league, title_changes
from leagues.standings.queries.table import Table
from leagues.transfer.queries.import_plan import ImportPlan, count_appearances
from ratings.engine import BoardRater, in_order, moments
from ratings.systems.base import RatedMatch

MOST_NAMES_COMPARED = 500


class BadRows(NamedTuple):
    cause: str
    rows: str  # such as "rows 7, 9, 12"


class LeftOutRows(NamedTuple):
    reason: str
    total: int
    rows: str


class ImportOutcome(NamedTuple):
    table: Table
    titles: list[TitleChange]


class Spelling(NamedTuple):
    written: str
    meant: str  # empty until the organiser has said
    suggestions: list[str]


def bad_rows(plan: ImportPlan, most: int) -> list[BadRows]:
    causes = list(plan.bad_rows)[:most]
    return [BadRows(cause, plan.parsed.name_rows(plan.bad_rows[cause])) for cause in causes]


def left_out_rows(plan: ImportPlan) -> list[LeftOutRows]:
    groups = []
    for reason, rows in plan.parsed.left_out.items():
        groups.append(LeftOutRows(reason, len(rows), plan.parsed.name_rows(rows)))
    return groups


def names_after_import(plan: ImportPlan) -> list[str]:
    return sorted([*_current_names(plan), *plan.new_players])


def spellings(plan: ImportPlan, names: list[str], most: int) -> list[Spelling]:
    """Those that the organiser has explained, and then those that may mean one of `names`."""
    suggestions = {}
    for winner in sorted(plan.parsed.unknown_winners)[:most]:
        suggestions[winner] = close_names(winner, names, most=1)
    for new_name, close_name in lookalikes(plan, most).items():
        suggestions[new_name] = [close_name]

    listed = []
    for written, meant in plan.parsed.choices.players.items():
        listed.append(Spelling(written, meant, suggestions=[]))
    for written, suggested in suggestions.items():
        listed.append(Spelling(written, meant="", suggestions=suggested))
    return listed


def lookalikes(plan: ImportPlan, most: int) -> dict[str, str]:
    """New names that are close to a known one, or to one that the file uses more."""
    appearances = count_appearances(plan.matches)
    commonest_first = sorted(plan.new_players, key=appearances.__getitem__, reverse=True)
    other_names = _current_names(plan)
    close_name_by_new_name = {}
    for name in commonest_first[:MOST_NAMES_COMPARED]:
        closest = close_names(name, other_names, most=1)
        if closest:
            close_name_by_new_name[name] = closest[0]
        if len(close_name_by_new_name) == most:
            break
        other_names.append(name)
    return close_name_by_new_name


def _current_names(plan: ImportPlan) -> list[str]:
    return list(plan.league.players.current().values_list("name", flat=True))


def projected_outcome(plan: ImportPlan) -> ImportOutcome:
    """The overall leaderboard as it would be, and the titles that would change hands."""
    league = plan.league
    board = league.overall_board()
    seeds = log.seeds(league)
    for name, details in plan.new_players.items():
        seeds[name] = log.seed_from(league, details)
    for player, details in plan.starting_ratings.items():
        seeds[player] = log.seed_from(league, details)
    season_starts = []
    for season in plan.setup.get("seasons", []):
        season_starts.append(log.season_start(season["start"], season["pull"]))
    items = in_order(log.items(board), sorted(season_starts), _new_rated_matches(plan))
    rater = BoardRater(board.pk, league.rating_system, seeds)
    projection = project_league(league, rater, items, moments.BEGINNING)
    return ImportOutcome(projection.table, title_changes(league, projection, moments.BEGINNING))


def _new_rated_matches(plan: ImportPlan) -> list[RatedMatch]:
    matches = []
    for match in plan.matches:
        if not match.void:
            moment = moments.last_in(match.result.date)
            matches.append(match.result.as_rated_match(moment=moment))
    return matches
