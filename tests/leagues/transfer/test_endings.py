"""Retirements, forfeits and other endings, as files write them."""

import datetime as dt

import pytest

from leagues.core.results import check, write_sets
from leagues.transfer.readers.errors import RETIREMENT_WITHOUT_WINNER
from leagues.transfer.readers.forfeits import NO_WINNER
from tests.leagues.transfer.test_formats import TRF, pgn
from tests.leagues.transfer.test_layouts import read


def described(match):
    """Such as "retired: Ana 1, Ben 2 (6-4 2-1)": each side's place, and any score after a slash."""
    result = match.result
    check(result, dt.date.max, match.lowest_wins)
    sides = []
    for side in result.sides:
        score = "" if side.score is None else f"/{side.score:g}"
        sides.append(f"{'+'.join(side.players)} {side.place}{score}")
    sets = f" ({write_sets(result.sets)})" if result.sets else ""
    return f"{result.ending}: {', '.join(sides)}{sets}"


def not_played_out(text, **choices):
    parsed = read(text, **choices)
    assert (parsed.error, parsed.bad_rows) == (None, {})
    return [described(match) for match in parsed.matches if match.result.ending != "played"]


SETS = " // Cat,Dev,6-1 6-2 // Dev,Ana,6-3 7-5 // Ben,Cat,6-0 6-4"
BY_WINNER = "Winner,Loser,Score" + SETS
NO_WINNER_COLUMN = "A,B,Score" + SETS
NAMED = "A,B,Winner,Score // Cat,Dev,Dev,1-6 2-6 // Dev,Ana,Dev,6-3 7-5"
WINNER_FIRST = (
    "A,B,Winner,Score // Cat,Dev,Dev,6-1 6-2 // Dev,Ana,Dev,6-3 7-5 // Ben,Cat,Cat,6-0 6-4"
)
COMMENTED = "Winner,Loser,Score,Comment // Cat,Dev,6-1 6-2,Completed"
ANA_LED = "retired: Ana 1, Ben 2 (6-4 2-1)"
BEN_TRAILED = "retired: Ana 2, Ben 1 (6-4 2-1)"


@pytest.mark.parametrize(
    "written",
    [
        "6-4 2-1 ret.",
        "6-4 2-1 RET",
        "6-4 2-1ret",
        "6-4 2-1 (ret.)",
        "6-4 2-1 Ret'd",
        "6-4 2-1 rtd",
        "6:4 2:1 retired hurt",
        "6/4 2/1 ret. (knee)",
        '"6-4, 2-1, retired after 45 minutes"',
        "RET 6-4 2-1",
        "6-4 2-1 Ben retired",
    ],
)
def test_a_retirement_is_read_however_it_is_marked(written):
    assert not_played_out(f"{BY_WINNER} // Ana,Ben,{written}") == [ANA_LED]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        # The winner may be behind, and the score is not turned round to suit them.
        (BY_WINNER + " // Ana,Ben,4-6 1-2 ret.", "retired: Ana 1, Ben 2 (4-6 1-2)"),
        (BY_WINNER + " // Ana,Ben,3-3 ret.", "retired: Ana 1, Ben 2 (3-3)"),
        (BY_WINNER + " // Ana,Ben,7-6(5) ret.", "retired: Ana 1, Ben 2 (7-6)"),
        (BY_WINNER + " // Ana,Ben,RET", "retired: Ana 1, Ben 2"),
        (BY_WINNER + " // Ana,Ben,1-0 (6-4 2-1) ret.", "retired: Ana 1/1, Ben 2/0 (6-4 2-1)"),
        ("Loser,Winner,Score // Dev,Cat,1-6 2-6 // Ben,Ana,4-6 1-2 ret.", ANA_LED),
        (NAMED + " // Ana,Ben,Ben,6-4 2-1 ret.", BEN_TRAILED),
        (WINNER_FIRST + " // Ana,Ben,Ben,4-6 1-2 ret.", BEN_TRAILED),
        ("A,B,Winner,Score // Ana,Ben,Ana,6-4 2-1 ret. // Ben,Cat,Cat,", ANA_LED),
        (NO_WINNER_COLUMN + " // Ana,Ben,6-4 2-1 (Ana ret.)", BEN_TRAILED),
        (NO_WINNER_COLUMN + " // Ana (ret.),Ben,6-4 2-1", BEN_TRAILED),
        (BY_WINNER + " // Ana,Eli ret.,4-6 1-2", "retired: Ana 1, Eli 2 (4-6 1-2)"),
        (
            "Match,Player,Score // 1,Ana,11 // 1,Cat,4 // 2,Ana (ret.),9 // 2,Ben,3",
            "retired: Ana 2/9, Ben 1/3",
        ),
        (NO_WINNER_COLUMN + " // Ana,Ben,L 6-4 2-1 ret.", BEN_TRAILED),
        (
            "Player,Opponent,Result,Score // Ana,Cat,W,6-1 6-1 // Ana,Ben,L,6-4 2-1 ret.",
            BEN_TRAILED,
        ),
        ("A,B,Result // Cat,Dev,W // Cat,Ana,L // Ana,Ben,L (ret.)", "retired: Ana 2, Ben 1"),
        (COMMENTED + " // Ana,Ben,6-4 2-1,Retired", ANA_LED),
        (COMMENTED.replace("Comment", "Status") + " // Ana,Ben,6-4 2-1,RET", ANA_LED),
        ("A,B,Score,Notes // Cat,Dev,6-1 6-2, // Ana,Ben,6-4 2-1,Ana retired hurt", BEN_TRAILED),
        ("A,B,Score,Retired // Cat,Dev,6-1 6-2, // Ana,Ben,6-4 2-1,Ana", BEN_TRAILED),
        ("Winner,Loser,Score,Retired? // Cat,Dev,6-1 6-2,no // Ana,Ben,6-4 2-1,yes", ANA_LED),
        ("Winner,Loser,Set 1,Set 2,Set 3 // Cat,Dev,6-1,2-6,6-3 // Ana,Ben,6-4,2-1,ret.", ANA_LED),
        (
            "Winner,Loser,W1,L1,W2,L2,Comment // Cat,Dev,6,1,6,2,Completed // "
            "Ana,Ben,6,4,2,1,Retired",
            ANA_LED,
        ),
        ("A,B,Score A,Score B // Cat,Dev,11,7 // Ana,Ben,RET,3", "retired: Ana 2, Ben 1"),
        (
            "A,B,Score A,Score B,Winner,Status // Cat,Dev,11,7,Cat, // Ana,Ben,9,3,Ben,Retired",
            "retired: Ana 2/9, Ben 1/3",
        ),
        (
            "Match,Player,Place,Score // 1,Ana,1,11 // 1,Cat,2,4 // 2,Ana,Ret,9 // 2,Ben,1,3",
            "retired: Ana 2/9, Ben 1/3",
        ),
        (
            "Match,Player,Set 1,Set 2,Set 3,Result // 1,Ana,6,3,6,W // 1,Cat,1,6,2,L // "
            "2,Ana,6,2,ret.,L // 2,Ben,4,1,,W",
            BEN_TRAILED,
        ),
        (
            ",Ana,Ben,Cat // Ana,,L 6-4 2-1 ret.,6-1 6-1 // Ben,,,6-2 6-3 // Cat,,,",
            BEN_TRAILED,
        ),
    ],
)
def test_a_retirement_has_the_winner_that_the_file_names(text, expected):
    assert not_played_out(text) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        NO_WINNER_COLUMN + " // Ana,Ben,6-4 2-1 ret.",
        NO_WINNER_COLUMN + " // Ana,Ben,RET",
        "A,B,Score,Winner // Cat,Dev,3-1,Cat // Cat,Ana,0-3,Ana // Ben,Dev,3-2,Ben // "
        "Ana,Ben,2-0 ret.,",
        "A,B,Score A,Score B,Status // Cat,Dev,3,1, // Cat,Ana,0,3, // Ben,Dev,3,2, // "
        "Ana,Ben,2,0,Retired",
        "A,B,Score A,Score B // Cat,Dev,3,1 // Cat,Ana,0,3 // Ben,Dev,3,2 // Ana,Ben,2,1 ret.",
    ],
)
def test_a_partial_score_never_says_who_won(text):
    parsed = read(text)
    assert (parsed.error, parsed.bad_rows) == (None, {RETIREMENT_WITHOUT_WINNER: [5]})
    assert len(parsed.matches) == 3


def test_many_retirements_with_no_winner_do_not_put_the_columns_in_doubt():
    parsed = read(NO_WINNER_COLUMN + " // Ana,Ben,6-4 2-1 ret." * 4)
    assert (parsed.error, parsed.bad_rows) == (None, {RETIREMENT_WITHOUT_WINNER: [5, 6, 7, 8]})


def test_a_crosstable_cannot_take_a_winner_from_a_partial_score():
    parsed = read(",Ana,Ben,Cat // Ana,,6-4 2-1 ret.,6-1 6-1 // Ben,,,6-2 6-3 // Cat,,,")
    [cause] = parsed.bad_rows
    assert ("does not say who won" in cause, len(parsed.matches)) == (True, 2)


@pytest.mark.parametrize(
    "text",
    [
        COMMENTED + " // Ana,Ben,6-4 6-1,Ben has retired from work",
        COMMENTED + " // Ana,Ben,6-4 6-1,Ben nearly retired",
        COMMENTED + " // Ana,Ben,6-4 6-1,return match",
        BY_WINNER + " // Major Eli (ret.),Ana,6-1 6-1 // Ben,Major Eli (ret.),6-2 6-2",
        "A,B,Winner // Ret,Ben,Ret // Ben,Cat,Cat // Cat,Ret,Cat",
        "Race,Driver,Place,Status // 1,Ana,1,Finished // 1,Ben,2,Finished // 1,Cat,Ret,Retired",
        "Home,Away,Score,Tournament // Ana,Ben,2-1,Friendly // Ben,Cat,0-3,Cup",
        "Home,Away,Score,Notes // Ana,Ben,2-1,Friendly // Ben,Cat,0-3,",
        "White,Black,Result,Ending // Ana,Ben,1-0,checkmate // Ben,Cat,0-1,resignation",
    ],
)
def test_other_remarks_leave_a_match_as_played(text):
    assert not_played_out(text) == []
    assert read(text).matches


ANA_WALKS_OVER = "walkover: Ana 1, Ben 2"
BEN_WALKS_OVER = "walkover: Ana 2, Ben 1"
NEITHER_CAME = "no_result: Ana 1, Ben 1"
CHESS = "White,Black,Result // Cat,Dev,1-0 // Dev,Ana,½-½ // Ben,Cat,0-1 // Ben,Dev,0-1"
STATUSES = "A,B,Score,Status // Cat,Dev,3-1,"
SWISS = "No,Name,R1,R2 // 1,Ana,{},W3 // 2,Ben,{},W4 // 3,Cat,W4,L1 // 4,Dev,L3,L2"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (BY_WINNER + " // Ana,Ben,w/o", ANA_WALKS_OVER),
        (NAMED + " // Ana,Ben,Ben,W.O.", BEN_WALKS_OVER),
        (NO_WINNER_COLUMN + " // Ana,Ben,0-6 0-6 w/o", BEN_WALKS_OVER),
        (COMMENTED + " // Ana,Ben,,Walkover", ANA_WALKS_OVER),
        (CHESS + " // Ana,Ben,+/-", ANA_WALKS_OVER),
        (CHESS + " // Ana,Ben,-:+", BEN_WALKS_OVER),
        (CHESS + " // Ana,Ben,0-1 ff", BEN_WALKS_OVER),
        (CHESS + " // Ana,Ben,1F-0F", ANA_WALKS_OVER),
        (CHESS + " // Ana,Ben,0-0", NEITHER_CAME),
        (CHESS + " // Ana,Ben,0-0 ff", NEITHER_CAME),
        (CHESS + " // Ana,Ben,-/-", NEITHER_CAME),
        (BY_WINNER + " // Ana,Ben,double forfeit", NEITHER_CAME),
        (STATUSES + " // Ana,Ben,0-3,Walkover", BEN_WALKS_OVER),
        ("A,B,Score,Ending // Cat,Dev,3-1, // Ana,Ben,3-0,walkover", ANA_WALKS_OVER),
        (
            "Match,Player,Score,Status // 1,Ana,3, // 1,Cat,1, // 2,Ana,0,w/o // 2,Ben,3,w/o",
            BEN_WALKS_OVER,
        ),
        (",Ana,Ben,Cat // Ana,,-/+,3-1 // Ben,+/-,,3-2 // Cat,1-3,2-3,", BEN_WALKS_OVER),
        (SWISS.format("X2", "F1"), ANA_WALKS_OVER),
        (SWISS.format("F2", "F1"), NEITHER_CAME),
        (TRF, "walkover: Birch, Ben 1, Damson, Dev 2"),
        (TRF.replace("4 w +", "4 w -"), "no_result: Birch, Ben 1, Damson, Dev 1"),
        (pgn(("2026.01.01", "Ana", "-/+")), "walkover: Ana 2, Zed 1"),
        (pgn(("2026.01.01", "Ana", "0-0")), "no_result: Ana 1, Zed 1"),
        (
            pgn(("2026.01.01", "Ana", "1-0")).replace('[Event "x"]', '[Termination "forfeit"]'),
            "walkover: Ana 1, Zed 2",
        ),
    ],
)
def test_a_forfeit_is_left_out_unless_it_is_asked_for(text, expected):
    for choice in "", "skip":
        assert not_played_out(text, forfeits=choice) == []
        assert len(read(text, forfeits=choice).left_out["forfeits"]) == 1
    assert not_played_out(text, forfeits="walkover") == [expected]
    assert "forfeits" not in read(text, forfeits="walkover").left_out


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (NO_WINNER_COLUMN + " // Ana,Ben,w/o", NO_WINNER),
        (NO_WINNER_COLUMN + " // Ana,Ben,6-4 2-1 def.", NO_WINNER),
        (STATUSES + " // Ana,Ben,0-0,Walkover", NO_WINNER),
        (CHESS + " // Ana,BYE,+/-", "byes"),
        (CHESS + " // Ana,,+/-", "byes"),
        (pgn(("2026.01.01", "BYE", "-/+")), "byes"),
        (STATUSES + " // Ana,Ben,,postponed", "unplayed fixtures"),
    ],
)
def test_a_bye_or_a_forfeit_with_no_winner_is_never_a_match(text, reason):
    assert not_played_out(text, forfeits="walkover") == []
    assert list(read(text, forfeits="walkover").left_out) == [reason]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "A,B,Score,Ending // Cat,Dev,3-1,played // Ana,Ben,3-2,Friendly",
            "friendly: Ana 1/3, Ben 2/2",
        ),
        ("A,B,Score,Friendly? // Cat,Dev,3-1,no // Ana,Ben,3-2,yes", "friendly: Ana 1/3, Ben 2/2"),
        (
            "A,B,Score,How it ended // Cat,Dev,3-1, // Ana,Ben,1-0,abandoned",
            "no_result: Ana 1/1, Ben 1/0",
        ),
        ("Winner,Loser,Ending // Cat,Dev, // Ana,Ben,retired", "retired: Ana 1, Ben 2"),
        (
            "Match,Player,Place,Ending // 1,Ana,1, // 1,Ben,2, // 2,Ana,,all lost // 2,Ben,,",
            "all_lost: Ana+Ben 1",
        ),
    ],
)
def test_a_column_of_endings(text, expected):
    assert not_played_out(text) == [expected]


def test_a_row_with_two_sides_is_no_co_operative_game():
    parsed = read("A,B,Score,Ending // Cat,Dev,3-1,played // Ana,Ben,3-2,all won")
    assert parsed.bad_rows == {"A co-operative game has one side, and this row has several.": [3]}


def test_an_ending_that_is_not_known_is_a_bad_row():
    parsed = read(
        "A,B,Score,Ending // Cat,Dev,3-1,played // Cat,Ana,3-0,played // Ana,Ben,3-2,fiendly"
    )
    [(cause, rows)] = parsed.bad_rows.items()
    assert cause.startswith("The ending “fiendly” is not one of played, retired, walkover")
    assert rows == [4]
