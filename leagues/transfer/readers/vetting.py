"""Questions about what was read, whatever the format."""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable, Collection
from statistics import median

from leagues.core.endings import Ending
from leagues.core.names import name_key
from leagues.core.results import Ref, Side, contradicts
from leagues.core.wording import day_in_words, sentence
from leagues.transfer.readers import cells, ordering, words
from leagues.transfer.readers.errors import BYE, UNPLAYED, Question
from leagues.transfer.readers.match_list import MatchList, ParsedMatch
from leagues.transfer.readers.parse_result import ParseResult

SAMPLED = 200  # matches
MOST_SHOWN = 1000
SETS_TO_WIN = 3
FINISHED_CONTESTS = (Ending.PLAYED, Ending.FRIENDLY)

# Where spreadsheets and databases start counting, which is what an empty date turns into.
EPOCHS = {
    dt.date(1899, 12, 30),
    dt.date(1899, 12, 31),
    dt.date(1900, 1, 1),
    dt.date(1904, 1, 1),
    dt.date(1970, 1, 1),
}


def fold_full_stops(parsed: ParseResult, names: Collection[str]) -> None:
    """A phone turns "Hal" and two spaces into "Hal."."""
    names_by_key = {name_key(name): name for name in names} | parsed.name_by_key
    for name in names:
        key = name_key(name)
        without_stop = key.removesuffix(".")
        if without_stop != key and without_stop in names_by_key:
            parsed.name_by_key.setdefault(key, names_by_key[without_stop])


def vet(parsed: ParseResult) -> None:
    if not parsed.exact:
        _vet_names(parsed)
        _vet_dates(parsed)
        _vet_nil_nil(parsed)
        _vet_teams(parsed)
        _vet_direction(parsed)
        _vet_mirrors(parsed)
    undated = sum(
        not match.dated and match.result.date == parsed.default_date for match in parsed.matches
    )
    if undated:
        day = day_in_words(parsed.default_date)
        parsed.notes.append(
            f"Undated rows ({undated:,}) go in order on {day}, or among matches already here."
        )


def _leave_out(
    parsed: ParseResult, reason: str, is_unwanted: Callable[[ParsedMatch], bool]
) -> None:
    kept = MatchList()
    for match in parsed.matches:
        if is_unwanted(match) and parsed.may_leave_out(match.row):
            parsed.left_out[reason].append(match.row)
            if len(parsed.shown_rows) < MOST_SHOWN:
                parsed.shown_rows.setdefault(match.row, (sentence(match.result),))
        else:
            kept.append(match)
    if reason in parsed.left_out:
        parsed.left_out[reason].sort()
    parsed.matches = kept


def _leave_out_players(parsed: ParseResult, reason: str, names: set[str]) -> None:
    if names:
        _leave_out(parsed, reason, lambda match: not names.isdisjoint(match.result.players))


def _vet_names(parsed: ParseResult) -> None:
    byes = set()
    placeholders = set()
    numbers = set()
    for name in _new_names(parsed):
        if cells.plain(name) in words.BYES:
            byes.add(name)
        elif cells.plain(name) in words.PLACEHOLDERS:
            placeholders.add(name)
        elif cells.number(name) is not None:
            numbers.add(name)
    _leave_out_players(parsed, BYE, byes)
    _vet_placeholders(parsed, placeholders)
    _vet_numeric_names(parsed, numbers)


def _new_names(parsed: ParseResult) -> list[str]:
    names = [str(player) for player in parsed.matches.appearances]
    return [name for name in names if name_key(name) not in parsed.name_by_key]


def _vet_placeholders(parsed: ParseResult, names: set[str]) -> None:
    choice = parsed.choices.placeholders
    if names and not choice:
        raise Question(f"“{min(names)}” looks like a placeholder, not a player.", "placeholders")
    if choice == "skip":
        _leave_out_players(parsed, "placeholders", names)


def _vet_numeric_names(parsed: ParseResult, names: set[str]) -> None:
    choice = parsed.choices.numeric_names
    if names and not choice:
        raise Question(
            f"Some names are only numbers, such as “{min(names)}”. The columns may be misread.",
            "numeric_names",
        )
    if choice == "skip":
        _leave_out_players(parsed, "names that are numbers", names)


def _vet_dates(parsed: ParseResult) -> None:
    placeholders = _placeholder_dates(parsed.matches)
    choice = parsed.choices.placeholder_dates
    if not placeholders or choice == "keep":
        return
    if not choice:
        raise Question(
            f"The date {min(placeholders)} looks like a placeholder.", "placeholder_dates"
        )
    if choice == "skip":
        _leave_out(parsed, "placeholder dates", lambda match: match.result.date in placeholders)
    else:
        _make_undated(parsed, placeholders)


def _placeholder_dates(matches: MatchList) -> set[dt.date]:
    """The epochs that have no ordinary date within a year of them."""
    dates = {match.result.date for match in matches}
    ordinary_dates = dates - EPOCHS
    placeholders = set()
    for epoch in dates & EPOCHS:
        if not any(abs((date - epoch).days) < 366 for date in ordinary_dates):
            placeholders.add(epoch)
    return placeholders


def _make_undated(parsed: ParseResult, dates: set[dt.date]) -> None:
    matches = []
    for match in parsed.matches:
        if match.result.date in dates:
            result = match.result._replace(date=parsed.default_date)
            match = match._replace(result=result, dated="")
        matches.append(match)
    parsed.matches = ordering.by_date(matches)


def _vet_nil_nil(parsed: ParseResult) -> None:
    """Where winning takes several points and nothing else ends level, 0-0 was not played."""
    ends = parsed.matches.first(SAMPLED) + parsed.matches.last(SAMPLED)
    sample = [match for match in ends if match.result.ending in FINISHED_CONTESTS]
    top_scores = [_top_score(match) for match in sample if not _is_nil_nil(match)]
    if len(top_scores) == len(sample) or not top_scores:  # none of them is 0-0, or all are
        return
    if median(top_scores) >= SETS_TO_WIN and not _has_other_draws(parsed.matches):
        _leave_out(parsed, UNPLAYED, _is_nil_nil)
    else:
        parsed.notes.append("A score of 0–0 counts as a draw.")


def _top_score(match: ParsedMatch) -> float:
    return max(score or 0 for score in match.result.scores)


def _has_other_draws(matches: MatchList) -> bool:
    return any(_is_draw(match) and not _is_nil_nil(match) for match in matches)


def _is_nil_nil(match: ParsedMatch) -> bool:
    return set(match.result.scores) == {0} and _is_draw(match)


def _is_draw(match: ParsedMatch) -> bool:
    return len(set(match.result.places)) == 1 and match.result.ending in FINISHED_CONTESTS


def _vet_teams(parsed: ParseResult) -> None:
    """Where match after match has several winners and several losers, those are two teams."""
    is_a_table = parsed.columns or parsed.stacked_sheets
    if not is_a_table:
        return
    crowded = [match for match in parsed.matches.first(SAMPLED) if len(match.result.sides) > 2]
    decided = [match for match in crowded if not _is_draw(match)]
    in_teams = [match for match in decided if _as_two_teams(match) is not match]
    if len(in_teams) < max(3, 0.9 * len(decided)):
        return
    parsed.notes.append("Those who share a result in a match are taken to be a team.")
    parsed.matches = MatchList(map(_as_two_teams, parsed.matches))


def _as_two_teams(match: ParsedMatch) -> ParsedMatch:
    """The match itself, if its players do not fall into two groups of several."""
    teams: dict[tuple[int, float | None], list[Ref]] = defaultdict(list)
    for side in match.result.sides:
        teams[side.place, side.score] += side.players
    if len(teams) != 2 or len(match.result.sides) == 2 or min(map(len, teams.values())) < 2:
        return match
    sides = tuple(Side(tuple(players), place, score) for (place, score), players in teams.items())
    return match._replace(result=match.result._replace(sides=sides, home=None))


def _vet_direction(parsed: ParseResult) -> None:
    """Where the winners that a file names keep having the wrong scores, ask which score wins."""
    wrong_as_set = []
    wrong_if_reversed = 0
    for match in parsed.matches.first(SAMPLED):
        if contradicts(match.result, match.lowest_wins):
            wrong_as_set.append(match)
        if contradicts(match.result, not match.lowest_wins):
            wrong_if_reversed += 1
    if wrong_if_reversed < len(wrong_as_set) and not parsed.choices.wins:
        example = wrong_as_set[0]
        as_written = sentence(example.result)
        as_set, other = ("lowest", "highest") if example.lowest_wins else ("highest", "lowest")
        answers = {
            other: f"The {other}: {as_written}",
            as_set: f"The {as_set}, so such rows are wrong",
        }
        raise Question(
            "The winners’ scores do not fit this league’s rule. Which score wins?", "wins", answers
        )


def _vet_mirrors(parsed: ParseResult) -> None:
    """Some logs give each match twice, once for each player."""
    if len(parsed.matches) < 4 or parsed.choices.mirrored == "twice":
        return
    mirror_rows = _mirror_rows(parsed.matches)
    if len(mirror_rows) < 0.45 * len(parsed.matches):
        return
    if not parsed.choices.mirrored:
        twin = next(match for match in parsed.matches if match.row in mirror_rows)
        once = sentence(twin.result)
        answers = {"once": f"{once}, once", "twice": f"{once}, twice"}
        raise Question("Nearly every row has a twin with the sides swapped.", "mirrored", answers)
    _leave_out(parsed, "mirrored rows", lambda match: match.row in mirror_rows)


def _mirror_rows(matches: MatchList) -> set[int]:
    """The rows that repeat an earlier one of the same day, with its sides swapped."""
    without_twin: dict[int, int] = defaultdict(int)  # by hash, to spare memory
    mirror_rows = set()
    for match in matches:
        result = match.result
        as_written = hash((result.date, result.sides))
        swapped = hash((result.date, result.sides[::-1]))
        if without_twin.get(swapped) and not result.is_co_operative:
            without_twin[swapped] -= 1
            mirror_rows.add(match.row)
        else:
            without_twin[as_written] += 1
    return mirror_rows
