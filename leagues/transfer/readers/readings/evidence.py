"""What counts against a reading, once the rows have been read by it. Each gives its reason."""

from collections import Counter

from leagues.core.errors import Refusal
from leagues.core.results import check_sides, contradicts
from leagues.transfer.readers import words
from leagues.transfer.readers.columns import Column
from leagues.transfer.readers.details import UNREADABLE_DATE
from leagues.transfer.readers.errors import RETIREMENT_WITHOUT_WINNER
from leagues.transfer.readers.grid import Grid
from leagues.transfer.readers.match_list import MatchList
from leagues.transfer.readers.parse_result import ParseResult
from leagues.transfer.readers.readings.reading import Names, Reading, Weight, of_kind, without
from leagues.transfer.readers.row_per_match.named_winner import unknown_winner

MANY_ROWS = 3
SHARE_UNREADABLE = 0.2
SHARE_CONTRADICTED = 0.1
SPELLINGS_OF_WINNERS = 3  # up to this many unknown winners are taken for slips
FEW_ROWS = 8  # in fewer, people cannot be expected to turn up again
NAME_ROLES = ("player", "home", "away", "winner", "loser", "beaten", "finisher", "partner")


def many_rows_disagree(parsed: ParseResult, reading: Reading) -> str:
    """A few bad rows are slips in the file. Many mean that the columns are misread."""
    return _many_unreadable(parsed, reading) or _many_contradicted(parsed.matches, reading)


def _many_unreadable(parsed: ParseResult, reading: Reading) -> str:
    causes = Counter({cause: len(rows) for cause, rows in parsed.bad_rows.items()})
    total = len(parsed.matches) + len(parsed.roster) + causes.total()
    del causes[UNREADABLE_DATE], causes[RETIREMENT_WITHOUT_WINNER]
    if len(parsed.unknown_winners) <= SPELLINGS_OF_WINNERS and causes.total() < total / 2:
        for winner in parsed.unknown_winners:
            del causes[unknown_winner(winner)]
    if parsed.is_trial:
        causes += _faults_in_sides(parsed.matches)
    fewest = 1 if reading.has("team") else MANY_ROWS  # a racing team is no side
    count = causes.total()
    if count < max(fewest, SHARE_UNREADABLE * total):
        return ""
    [(commonest, _)] = causes.most_common(1)
    return f"With these columns, {count:,} of {total:,} cannot be read. {commonest}"


def _faults_in_sides(matches: MatchList) -> Counter[str]:
    faults: Counter[str] = Counter()
    for match in matches:
        try:
            check_sides([side.players for side in match.result.sides], match.result.is_co_operative)
        except Refusal as refusal:
            faults[str(refusal)] += 1
    return faults


def _many_contradicted(matches: MatchList, reading: Reading) -> str:
    """Scores that no title vouches for must agree with the verdict in every row."""
    if reading.backing == Weight.NONE:
        return ""
    count = sum(contradicts(match.result, match.lowest_wins) for match in matches)
    allowed = 0.0
    if count and reading.backing >= Weight.POINTS:
        allowed = max(MANY_ROWS - 1, SHARE_CONTRADICTED * len(matches))
        # Whether the lowest score wins is asked later.
        if_reversed = sum(contradicts(match.result, not match.lowest_wins) for match in matches)
        count = min(count, if_reversed)
    if count <= allowed:
        return ""
    return f"In {count:,} of {len(matches):,} matches, the scores contradict the result."


def results_say_nothing(parsed: ParseResult, reading: Reading) -> str:
    if reading.weight > Weight.POINTS or parsed.roster:
        return ""
    if not parsed.matches and reading.weight < Weight.POINTS:
        return next(iter(parsed.bad_rows), "No row holds a result.")
    are_draws = (len(set(match.result.places)) == 1 for match in parsed.matches)
    if len(parsed.matches) > MANY_ROWS and all(are_draws):
        return "Every match would be a draw."
    return ""


def names_are_unlike_players(parsed: ParseResult, reading: Reading) -> str:
    """Only where no title says that they are players."""
    matches = parsed.matches
    if _is_a_guess_at_many_names(reading, len(matches)):
        return "It is not clear which of the columns hold players."
    if reading.names == Names.TITLED or len(matches) <= MANY_ROWS:
        return ""
    if max(matches.appearances.values()) == 1:
        return "Nobody plays twice, so the columns may not be two sides."
    if parsed.separator == " " and len(reading.columns_with("player1")) > 1:
        return "With only spaces between the cells, two names may be one player’s."
    if len(matches) < FEW_ROWS:
        return ""
    if reading.names == Names.GUESSED and reading.has("player2"):
        return "Nobody turns up on both sides, so the columns may not be players."
    if reading.has("player3") and _one_side_never_wins(matches):
        return "Those in one column never win, so they may not be playing."
    return ""


def _is_a_guess_at_many_names(reading: Reading, match_count: int) -> bool:
    if reading.names == Names.GUESSED:
        return len(reading.columns_with("player1", "player2", "player3")) > 2
    return reading.names == Names.SHARED and reading.has("player3") and match_count < FEW_ROWS


def _one_side_never_wins(matches: MatchList) -> bool:
    winning_sides = set()
    side_counts = set()
    for match in matches:
        places = match.result.places
        winning_sides.add(places.index(min(places)))
        side_counts.add(len(places))
    return len(winning_sides) < min(side_counts)


def names_are_left_unused(reading: Reading, table: Grid) -> str:
    """Such a column may hold a partner. One that repeats a name in its row holds nobody new."""
    used = []
    players = set()
    for column in of_kind("text", reading.roles):
        if reading.roles[column].startswith(NAME_ROLES):
            used.append(column)
            players |= column.names
    for column in of_kind("text", without(reading.roles, table.columns)):
        if not _could_hold_partners(column, reading):
            continue
        are_players = len(column.names & players) > 0.6 * len(column.names)
        gives_a_hint = column.title or column.scheme or column.has_gaps
        is_too_soon_to_tell = len(table.rows) < FEW_ROWS and not gives_a_hint
        if (are_players or is_too_soon_to_tell) and column.share_naming_one_of(used) < 0.4:
            return f"{column.label} may hold players too, and is not read."
    return ""


def _could_hold_partners(column: Column, reading: Reading) -> bool:
    if column.is_set_aside or column.concepts & {"other", "note"}:
        return False
    return column.says(words.PARTNER) or not reading.has("player")
