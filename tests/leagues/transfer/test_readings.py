"""Layouts that need testing to be told apart, and what is asked when testing cannot tell."""

import datetime as dt
from itertools import product
from string import ascii_lowercase

import pytest

from leagues.transfer.readers.errors import Question
from tests.leagues.transfer.test_formats import xlsx
from tests.leagues.transfer.test_layouts import DOUBLES, PLAIN, SCORED, dates, read, sentences

THREE = "Ana beat Ben 3–1; Cat beat Ana 3–0; Ben beat Cat 3–2"
CHESS = "Ana beat Ben; Ana drew with Cat; Cat beat Ben"
DOUBLES_ROWS = " // Ana,Ben,Cat,Dev,10-4 // Ana,Cat,Ben,Dev,8-10"
INTERLEAVED_ROWS = " // Ana,Cat,Ben,Dev,10-4 // Ana,Ben,Cat,Dev,8-10"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        # Doubles
        ("Player 1,Player 2,Opponent 1,Opponent 2,Score" + DOUBLES_ROWS, DOUBLES),
        ("Player,Partner,Opponent,Opponent's partner,Score" + DOUBLES_ROWS, DOUBLES),
        ("Player 1,Partner,Player 2,Partner,Score" + DOUBLES_ROWS, DOUBLES),
        ("Player 1 A,Player 2 A,Player 1 B,Player 2 B,Score" + DOUBLES_ROWS, DOUBLES),
        ("Player 1,Player 2,Partner 1,Partner 2,Score" + INTERLEAVED_ROWS, DOUBLES),
        ("Player 1,Opponent 1,Player 2,Opponent 2,Score" + INTERLEAVED_ROWS, DOUBLES),
        (
            "Match,Player 1,Player 2,Score // 1,Ana,Ben,10 // 1,Cat,Dev,4 // 2,Ana,Cat,8 // 2,Ben,Dev,10",
            DOUBLES,
        ),
        ("A1,B1,A2,B2,Score A,Score B // Ana,Cat,Ben,Dev,10,4 // Ana,Ben,Cat,Dev,8,10", DOUBLES),
        ("North,East,South,West,NS,EW // Ana,Cat,Ben,Dev,10,4 // Ana,Ben,Cat,Dev,8,10", DOUBLES),
        (
            "Winner first name,Winner surname,Loser first name,Loser surname // Ana,Oak,Ben,Elm",
            "Ana Oak beat Ben Elm",
        ),
        # Who won
        (
            "A,B,Winner,Score" + " // Ana,Ben,Ana,11-7 // Ben,Cat,Cat,11-9" * 2,
            f"{SCORED}; {SCORED}",
        ),
        ("A,B,Winner,Winner score,Loser score // Ana,Ben,Ana,11,7 // Ben,Cat,Cat,11,9", SCORED),
        ("Player,Opponent,Result // Ana,Ben,W 11-7 // Ben,Cat,L 11-9", SCORED),
        ("Player 1,Player 2,Player 1 won // Ana,Ben,1 // Ben,Cat,0", PLAIN),
        ("Winner,Loser,Draw // Ana,Ben,no // Ana,Cat,yes // Cat,Ben,", CHESS),
        ("Winner,Loser 1,Loser 2 // Ana,Ben,Cat", "1. Ana, 2. Ben = Cat"),
        ("Winner,Loser,W1,L1,W2,L2,WRank,LRank // Ana,Ben,6,3,7,5,40,2", "Ana beat Ben 6–3 7–5"),
        (
            "Your name,Who did you play?,Your score,Their score // Ana,Ben,11,7 // Ben,Cat,9,11",
            SCORED,
        ),
        (
            "p1_id,p1_name,p2_id,p2_name,score,winner_id // 57,Ana,93,Ben,11-7,57 // 93,Ben,11,Cat,9-11,11",
            SCORED,
        ),
        ("No.,Winner,Loser // 2,Cat,Ben // 1,Ana,Ben", PLAIN),
        ("Match;Court // Ana 11-7 Ben;1 // Ben 9-11 Cat;2", SCORED),
        ("Match;Court // Ana beat Ben 11-7;1 // Ben lost to Cat 9-11;2", SCORED),
        ("1st,2nd // Ana (11),Ben (7) // Cat (11),Ben (9)", SCORED),
        ("Winner,Loser,Story // Ana,Ben,Ana v Ben again // Cat,Ben,", PLAIN),
        ("Court,A,B,,Score,Notes // 1,Ana,Ben,,11-7,Close // 2,Ben,Cat,,9-11,", SCORED),
        (
            "P1,P1 team,P1 goals,P2,P2 team,P2 goals // Ana,Ajax,11,Ben,Ajax,7 // Ben,PSV,9,Cat,Ajax,11",
            SCORED,
        ),
        ("Ottelu;Erät // Ana - Ben;11 to 7 // Ben - Cat;9 to 11", SCORED),
        ("Home;;Away;Result;; // Ana;-;Ben;11;-;7 // Ben;-;Cat;9;-;11", SCORED),
        ("Player,,,,Opponent // Ana,11,x,7,Ben // Ben,9,x,11,Cat", SCORED),
        (
            "Game,Player,Score,Start position // 1,Ana,11,2 // 1,Ben,7,1 // 2,Ben,9,1 // 2,Cat,11,2",
            SCORED,
        ),
        ("Opponent,Player,Score // Ben,Ana,11-7 // Cat,Ben,9-11", SCORED),
        (
            "Home,Away,Home Result,Away Result // Ana,Ben,2,0 // Ben,Cat,1,2",
            "Ana beat Ben 2–0; Cat beat Ben 2–1",
        ),
        (
            "Home,Away,Score,Score // Ana,Ben,11,0 // Cat,Ben,11,2",
            "Ana beat Ben 11–0; Cat beat Ben 11–2",
        ),
        ("Winner,Loser,First // Ana,Ben,Ana // Cat,Ben,Cat", PLAIN),
        ("Winner,Loser,Broke // Ana,Ben,Ana // Cat,Ben,Ben", PLAIN),
        ("Player 1,Player 2,Winner,Loser // Ana,Ben,Ana,Ben // Ben,Cat,Cat,Ben", PLAIN),
        ("Winner,Loser // Ana (1512),Ben (1488) // Cat (1600),Ben (1470)", PLAIN),
        ("Winner,Loser // Ana,Ben // Cat,Ben,close one", PLAIN),
        ("Match,Team,Score // 1,Owls,30 // ,Average Joes,40", "Average Joes beat Owls 40–30"),
        (
            "Match,Winner // Ana v Ben,Ana // Ana v Ben v Cat,Cat",
            "Ana beat Ben; 1. Cat, 2. Ana = Ben",
        ),
        (
            "Match;Court // Ana v Ben 6-4 7-6(5);1 // Cat v Ben (6-1 6-2);1",
            "Ana beat Ben 6–4 7–6; Cat beat Ben 6–1 6–2",
        ),
        ("Court,Game,Player,,Versus,Score // 1,Pool,Ana,,Ben,11-7 // 1,Pool,Ben,,Cat,9-11", SCORED),
        (
            "Results, spring // Team 1;Team 2;Result // Ana;Ben;11-7 // Ben;Cat;9-11 // Cat;Ana;11-1",
            SCORED + "; Cat beat Ana 11–1",
        ),
        (
            "A,B,Frame 1,Frame 2,Frame 3 // Ana,Ben,20-61,70-3,55-41",
            "Ana beat Ben 20–61 70–3 55–41",
        ),
        (
            "Player 1,Player 2,Score,,Player 1,Player 2,Score // Ana,Ben,10,,Cat,Dev,4 // Ana,Cat,8,,Ben,Dev,10",
            DOUBLES,
        ),
        ("A,B,Won by // Ana,Ben,Ana // Ben,Cat,Cat", PLAIN),
        ("Winner,Runner-up,3rd // Ana,Ben,Cat", "1. Ana, 2. Ben, 3. Cat"),
        ("Black,Rank,White,Rank,Result // Ana,2d,Ben,1k,B+R // Ben,1k,Cat,2d,W+3.5", PLAIN),
        ("Match,Player,Game 1,Game 2 // 1,Ana,21,21 // ,Ben,8,19", "Ana beat Ben 21–8 21–19"),
        ("Round,Player,Total // 1,Par,9 // 1,Ana,11 // 1,Ben,7", "Ana beat Ben 11–7"),
        ("Player A,Score,,,Player B // Ana,11,x,7,Ben // Ben,9,x,11,Cat", SCORED),
        ("white_id,black_id,winner,eco // Ana,Ben,white,D53 // Ben,Cat,black,B15", PLAIN),
        ("Key,Winner,Loser // 792fd5ff,Ana,Ben // 24acd743,Cat,Ben", PLAIN),
        ("Order,Minutes // Ana > Ben,40 // Cat > Ben,25", PLAIN),
        ("A1,A2,B1,B2,Score // Ana,NULL,Ben,NULL,11-7 // Ben,NULL,Cat,NULL,9-11", SCORED),
        (
            "Team 1,,Team 2,,Score, // Drive,Backhand,Drive,Backhand,Us,Them // Ana,Ben,Cat,Dev,10,4 // Ana,Cat,Ben,Dev,8,10",
            DOUBLES,
        ),
        # A column for each player, or for each match
        ("Game,Ana,Ben,Cat,Total // Azul,11,7,,18 // Azul,,9,11,20", SCORED),
        ("Ana,Ben,Cat,Korkein" + " // 11,7,x,11 // x,9,11,11" * 3, "; ".join([SCORED] * 3)),
        ("Round,Ana score,Ben score,Cat score // 1,11,7, // 2,,9,11", SCORED),
        ("Date,Ana,Ben,Cat // 2026-03-01,1st,2nd, // 2026-03-01,,2nd,1st", PLAIN),
        (
            "Date,Ana,Ben,Cat,Dev,Eli" + " // 2026-03-01,W,L,,W,L" * 6,
            "; ".join(["Ana & Dev beat Ben & Eli"] * 6),
        ),
        ("Player,Game 1,Game 2,Game 3,Total // Ana,3,0,,3 // Ben,1,,3,4 // Cat,,3,2,5", THREE),
        (
            "Player,Week 1,Week 2,Week 3,Final // Ana,3,0,,2 // Ben,1,,3,1 // Cat,,3,2,",
            THREE + "; Ana beat Ben 2–1",
        ),
        # A row for each player
        ("Match,Player,Set 1,Set 2 // 1,Ana,6,7 // ,Ben,3,5", "Ana beat Ben 6–3 7–5"),
        ("Game,Player,Winner // 1,Ana,Ana // 1,Ben,Ana // 2,Ben,Cat // 2,Cat,Cat", PLAIN),
        # Crosstables
        (",Ana,Ben,Cat // Ana,x,3-1,0-3 // Ben,,x,3-2", THREE),
        (
            ",Ana,Ben,Cat // Ana,x,2-1,P-P // Ben,3-0,x,1-0 // Cat,4-1,2-0,x",
            "Ana beat Ben 2–1; Ben beat Ana 3–0; Cat beat Ana 4–1; Ben beat Cat 1–0; Cat beat Ben 2–0",
        ),
        (",Name,A,B,C // A,Ana,,3,0 // B,Ben,1,,3 // C,Cat,3,2,", THREE),
        (",Ana,Ben,Cat // Ana,x,3-1,0-3 // Ben,1-3,x,3-2 // Cat,3-0,2-3,x", THREE),
        (
            ",Ana,Ben,Cat // Ana,,, // Ben,1-3,, // Cat,3-0,2-3,",
            "Ben beat Cat 3–2; Ana beat Ben 3–1; Cat beat Ana 3–0",
        ),
        ("Name,Cat,Ben,Ana,Won // Ana,0,3,-,1 // Ben,3,-,1,1 // Cat,-,2,3,1", THREE),
        (
            "#,Name,Elo,1,2,3,Pts // 1,Ana,1500,*,1,½,1.5 // 2,Ben,1400,0,*,0,0 // 3,Cat,1450,½,1,*,1.5",
            CHESS,
        ),
        (
            "Home,Ana,Ben,Cat // Ana,-,2-0,1-1 // Ben,1-0,-, // Cat,0-3,,-",
            "Ana beat Ben 2–0; Ben beat Ana 1–0; Ana drew with Cat 1–1; Ana beat Cat 3–0",
        ),
        ("#,Name,Rd 1,Rd 2,Rd 3 // 1,Ana,W2,D3,bye // 2,Ben,L1,bye,3b0 // 3,Cat,bye,D1,2w1", CHESS),
    ],
)
def test_a_layout(text, expected):
    assert sentences(read(text)) == expected


def answers_to(text, option, **choices):
    """What each answer says, and the matches that it gives."""
    question = read(text, **choices).error
    assert isinstance(question, Question)
    assert question.option == option
    outcomes = {}
    for answer, said in question.answers.items():
        chosen = answer.split(",") if option == "columns" else answer
        outcomes[said] = sentences(read(text, **{option: chosen}, **choices))
    return outcomes


def test_rival_readings_are_offered_as_sentences_from_a_row_on_which_they_differ():
    text = "A,B,Maalit 1,Maalit 2,Kulmat 1,Kulmat 2 // Ana,Ben,2,1,5,3 // Ben,Cat,0,1,7,2"
    assert answers_to(text, "columns") == {
        "Cat beat Ben 1–0 (row 3, from A, B, Maalit 1, Maalit 2)": "Ana beat Ben 2–1; Cat beat Ben 1–0",
        "Ben beat Cat 7–2 (row 3, from A, B, Kulmat 1, Kulmat 2)": "Ana beat Ben 5–3; Ben beat Cat 7–2",
    }


def test_rivals_that_differ_only_far_down_the_file_are_asked_about_too():
    text = "A,B,Maalit 1,Maalit 2,Kulmat 1,Kulmat 2" + " // Ana,Ben,2,1,5,3" * 900
    assert len(read(text).matches) == 900
    assert read(text + " // Ben,Cat,0,1,7,2").error.option == "columns"


@pytest.mark.parametrize("agreeing_rows", [6, 600])
def test_many_contradictions_question_the_columns_even_when_bad_rows_may_be_skipped(agreeing_rows):
    text = "A,B,Score A,Score B,Winner" + " // Ana,Ben,11,7,Ana" * agreeing_rows
    text += " // Ana,Ben,11,7,Ben" * (agreeing_rows // 2)
    question = read(text, skip_bad_rows=True).error
    assert "the scores contradict the result" in str(question)
    assert list(question.answers) == [
        "player1,player2,-,-,winner",
        "player1,player2,score1,score2,-",
    ]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("A,B,Score,Kolmas // Ana,Ben,3-1,Cat // Ben,Cat,3-2,Ana", "Kolmas may hold players too"),
        ("Ana,Red,1-2 // Ben,Teal,3-1 // Cat,Pink,1-3 // Dev,Grey,2-0", "Nobody plays twice"),
        ("Date,bonus points,tiles // 2026-03-01,11,7", "does not look like a player’s name"),
        ("Date,Ana,Ben,Dag // 2026-01-02,10,5,17 // 2026-01-03,18,2,13", "more than one way"),
        ("Date,Ana,Ben,Kitty // 2026-01-02,10,5,15 // 2026-01-03,8,2,10", "more than one way"),
        ("A1,B1,A2,B2,Score" + INTERLEAVED_ROWS, "more than one way"),
        ("38:37,Ana,Ben,Ben // 45:43,Ben,Cat,Ben // 14:50,Cat,Ana,Cat", "contradict the result"),
        ("Darts,Ana,Ben,Ben // Pool,Ana,Cat,Ana", "which of the columns hold players"),
        ("Date,Ana,Ben,Cat // 2026-03-01,1,2,0 // 2026-03-02,2,0,1", "more than one way"),
        ("Away,Home,Score // Ana,Ben,3-1", "more than one way"),
        ("Date,Ana,Ben,Cat // 2026-03-01,1,2,3 // 2026-03-02,2,,1", "more than one way"),
        ("Date,Ana,Ben // 2026-03-01,1516,1484 // 2026-03-02,1499,1501", "look like ratings"),
        ("Osallistuja,Voitot,Tappiot // Ana,5,2 // Ben,3,4", "or each row could be one"),
        ("A,B,Score,Winner // Ana,Ben,3-1,Us" + " // Ana,Ben,3-1,Them" * 3, "is not one of"),
    ],
)
def test_evidence_against_a_reading_is_given_as_the_reason_for_asking(text, reason):
    question = read(text).error
    assert (question.option, reason in str(question)) == ("columns", True)


@pytest.mark.parametrize(
    "columns",
    [["player1", "player2", "player4", "winner"], ["beaten", "beaten"], ["player", "opponent"]],
)
def test_columns_that_make_no_sense_are_asked_for_again(columns):
    assert read("Ana,Ben,Cat,Ana // Ben,Cat,Ana,Cat", columns=columns).error.option == "columns"


def test_a_level_score_under_winner_and_loser():
    assert answers_to("Winner,Loser,Score // Ana,Ben,2-2", "level_scores") == {
        "Ana drew with Ben 2–2": "Ana drew with Ben 2–2",
        "Ana beat Ben after 2–2": "Ana beat Ben 2–2",
    }


def test_a_third_side_beside_winner_and_loser_is_no_draw():
    columns = ["winner", "loser", "player3", "score1", "score2", "score3"]
    parsed = read("W,L,X,A,B,C // Ana,Ben,Cat,5,5,1 // Ana,,,5,,", columns=columns)
    assert [match.result.places for match in parsed.matches] == [[1, 2, 3]]
    assert parsed.bad_rows == {"A name is missing.": [3]}


LONG_NAMES = [f"Alexandra Featherstonehaugh{a}{b}" for a, b in product(ascii_lowercase, repeat=2)]


def test_two_large_teams_in_one_cell_are_read_whole():
    first, second = " & ".join(LONG_NAMES[:50]), " & ".join(LONG_NAMES[50:100])
    rows = [f"2026-03-0{day},{first} v {second} 3-{day}" for day in (1, 2)]
    for score, match in enumerate(read(" // ".join(["Date,Match", *rows])).matches, start=1):
        assert list(match.result.players) == LONG_NAMES[:100]
        assert list(match.result.scores) == [3, score]
    assert score == 2


def test_too_many_sides_in_one_cell_are_refused_in_plain_words():
    rows = [f"2026-03-0{day},{' v '.join(LONG_NAMES[:120])},{LONG_NAMES[day]}" for day in (1, 2, 3)]
    assert "from 2 to 100 sides" in str(read(" // ".join(["Date,Match,Winner", *rows])).error)


def test_a_finishing_order_in_one_cell_is_read_whole_or_refused():
    def races_of(count):
        order = " > ".join(LONG_NAMES[:count])
        rows = [f"2026-03-0{day},{order}" for day in (1, 2, 3)]
        return read(" // ".join(["Date,Finish", *rows]))

    assert [len(match.result.sides) for match in races_of(100).matches] == [100, 100, 100]
    assert "A match has from 2 to 100 sides." in str(races_of(120).error)


def test_a_crosstable_that_disagrees_with_itself_names_the_row():
    rows = [
        f"{name}," + ",".join("x" if other == name else "1-1" for other in "FGHJK")
        for name in "FGHJK"
    ]
    rows[3] = rows[3].replace("1-1", "2-0", 1)
    parsed = read(" // ".join([",F,G,H,J,K", *rows]))
    assert parsed.bad_rows == {"A result disagrees with the one in the opponent’s row.": [2]}
    assert len(parsed.matches) == 9


@pytest.mark.parametrize(
    ("text", "scores"),
    [
        ('A,B,Score A,Score B // Ana,Ben,"8,810","4,590"', [8810, 4590]),
        ("A;B;Score A;Score B // Ana;Ben;1.100;850", [1100, 850]),
        ("A;B;Score A;Score B // Ana;Ben;1,100;2,5", [1.1, 2.5]),
        ("A;B;Score A;Score B // Ana;Ben;1.234.567;1.100", [1234567, 1100]),
        ("A,B,Score A,Score B // Ana,Ben,98.125,100", [98.125, 100]),
        ("A,B,Score A,Score B // Ana,Ben,9.580,10", [9.58, 10]),
        ("A;B;Score A;Score B // Ana;Ben;($25.00);$25.00", [-25, 25]),
        ("A;B;Score A;Score B // Ana;Ben;-£1 200;£25", [-1200, 25]),
    ],
)
def test_a_number_format_is_settled_for_the_columns_as_a_whole(text, scores):
    [match] = read(text).matches
    assert match.result.scores == scores


@pytest.mark.parametrize("whole", range(2, 10))
def test_of_two_decimal_marks_in_one_file_the_first_always_counts(whole):
    """The preview and the import may run in different processes, and must agree."""
    text = "A;B;Score A;Score B // Ana;Ben;1.200;{} // Ben;Cat;4;{}"
    point, comma = f"{whole}.5", f"{whole},5"
    assert read(text.format(point, comma)).matches.first(1)[0].result.scores[0] == 1.2
    assert read(text.format(comma, point)).matches.first(1)[0].result.scores[0] == 1200


def test_a_number_format_that_nothing_settles_is_asked_about():
    assert answers_to("A;B;Score A;Score B // Ana;Ben;1.100;45", "decimal_mark") == {
        "1.100 is 1100": "Ana beat Ben 1100–45",
        "1.100 has three decimals": "Ben beat Ana 45–1.1",
    }


def test_a_note_never_overrules_a_score_but_explains_nil_nil():
    text = (
        "A,B,Score,Notes // Ana,Ben,2-1,walkover // Ben,Cat,0-2,postponed // "
        "Ana,Cat,0-0,Not played yet // Ana,Dev,0-0,Dull football"
    )
    parsed = read(text)
    assert sentences(parsed) == "Ana beat Ben 2–1; Cat beat Ben 2–0; Ana drew with Dev 0–0"
    assert parsed.left_out == {"unplayed fixtures": [4]}
    assert "A score of 0–0 counts as a draw." in parsed.notes
    assert "Ana drew with Cat 0–0" in sentences(read(text, keep_rows=[4]))


def test_nil_nil_is_unplayed_where_it_takes_several_points_to_win():
    text = "A,B,Score // Ana,Ben,11-7 // Ana,Ben,1-2 // Ana,Ben,11-3 // Ana,Cat,0-0"
    assert read(text).left_out == {"unplayed fixtures": [5]}
    assert len(read(text, keep_rows=[5]).matches) == 4
    assert len(read(text + " // Ana,Cat,7-7").matches) == 5


def test_a_row_that_was_taken_for_a_total_can_be_brought_back():
    text = "Game,Ana,Ben // Azul,11,7 // Total,3,9"
    assert (read(text).keepable_rows, len(read(text).matches)) == ({3}, 1)
    assert sentences(read(text, keep_rows=[3])) == "Ana beat Ben 11–7; Ben beat Ana 9–3"


@pytest.mark.parametrize(
    ("written", "meanings"),
    [
        ("3.4.2026", ["3 April 2026", "4 March 2026"]),
        ("26/03/04", ["26 March 2004", "4 March 2026"]),
    ],
)
def test_an_ambiguous_date_is_offered_in_words(written, meanings):
    assert list(answers_to(f"Date,Winner,Loser // {written},Ana,Ben", "date_order")) == meanings


@pytest.mark.parametrize("zone", ["GMT+0900", "GMT+0900 (Japan Standard Time)", "UTC+09:00"])
def test_an_offset_after_gmt_is_ahead(zone):
    [match] = read(f"Date;Winner;Loser // Sat Mar 14 2026 19:30:00 {zone};Ana;Ben").matches
    assert match.instant == dt.datetime(2026, 3, 14, 10, 30, tzinfo=dt.UTC)
    assert (match.result.date, match.result.time) == (dt.date(2026, 3, 14), dt.time(11, 30))


@pytest.mark.parametrize(
    "text",
    [
        "Date,Winner,Loser // 2025-03-14,Ana,Ben // 2026-03-21,Cat,Ben // 2026-03-21,Dev,Ben // ,Ben,Ana",
        "2025 season // Date,Winner,Loser // 14 Mar,Ana,Ben // Spring 2026 // 21 Mar,Cat,Ben // "
        "21 Mar,Dev,Ben // 21 Mar,Ben,Ana",
        "Date,Winner,Loser // 2025-03-14,Ana,Ben // 2026-03-21,Cat,〃 // 〃,Dev,〃 // ditto,Ben,Ana",
        "Winner,Loser // Week 1 - 14 March 2025 // Ana,Ben // Week 2 - 21 March 2026 // Cat,Ben // Dev,Ben // Ben,Ana",
        "Year,Date,Winner,Loser // 2025,14/3,Ana,Ben // 2026,21/3,Cat,Ben // 2026,21/3,Dev,Ben // "
        "2026,21/3,Ben,Ana",
        "Date,Winner,Loser // 2025-03-14,Ana,Ben // 2026-03-21,Cat,Ben // 2026-03-??,Dev,Ben // "
        "March 2026,Ben,Ana",
        "Week 1,14/03/2025, // Winner,Loser,Score // Ana,Ben,2-0 // Week 2,21/03/2026, // "
        "Cat,Ben,2-0 // Dev,Ben,2-1 // Ben,Ana,2-0",
    ],
)
def test_a_date_that_a_row_leaves_to_its_surroundings(text):
    assert dates(text) == ["2025-03-14 Ana", "2026-03-21 Cat", "2026-03-21 Dev", "2026-03-21 Ben"]


@pytest.mark.parametrize(
    ("heading", "written", "expected"),
    [
        ("2025 season", ["14 Mar", "21 Oct"], ["2025-03-14", "2025-10-21"]),
        ("Season 2024/25", ["14 Jan", "2 Feb"], ["2025-01-14", "2025-02-02"]),
        ("Season 2024-2025", ["14 Nov", "2 Feb"], ["2024-11-14", "2025-02-02"]),
        ("2025 season", ["1 Oct", "14 Nov", "2 Feb"], None),
        (
            "2024 season",
            ["14 Jan", "2 Nov", "10 Mar", "7 Dec"],
            ["2024-01-14", "2024-03-10", "2024-11-02", "2024-12-07"],
        ),
        ("Founded 1987", ["14 Jan"], None),
    ],
)
def test_a_heading_gives_the_year_only_where_it_settles_it(heading, written, expected):
    parsed = read(
        f"{heading} // Date,Winner,Loser" + "".join(f" // {day},Ana,Ben" for day in written)
    )
    if expected:
        assert [str(match.result.date) for match in parsed.matches] == expected
    else:
        assert parsed.error.option == "year"


def test_a_column_of_years_does_not_date_a_file_that_has_no_dates():
    text = "Game,Year,Winner,Loser // Azul,2017,Ana,Ben // Catan,1995,Cat,Ben"
    assert dates(text) == ["2026-12-01 Ana", "2026-12-01 Cat"]


def test_a_crosstable_whose_titles_are_in_another_order_is_not_paired_by_position():
    text = ",Cat,Ben,Anna // Ana,,3-1,1-3 // Ben,0-3,,3-1 // Cat,3-0,1-3,"
    assert read(text).error.option == "columns"


def test_a_score_that_a_spreadsheet_made_a_duration():
    rows = [["Home", "Away", "Score"], ["Ana", "Ben", dt.timedelta(hours=25, minutes=23)]]
    rows.append(["Ana", "Ben", dt.time(19, 25)])
    assert sentences(read(xlsx(Results=rows))) == "Ana beat Ben 25–23; Ben beat Ana 25–19"


TITLES = ["Date", "Winner", "Loser"]


def test_a_sheet_for_each_year_goes_in_at_once():
    book = xlsx(
        **{
            "2026": [[*TITLES, "Notes"], ["3/4", "Cat", "Ben", "Final"], ["3/4", "Cat", ""]],
            "2025": [TITLES, ["14/3", "Ana", "Ben"]],
            "Table": [["Name", "Rating"], ["Ana", 1516], ["Ben", 1484]],
        }
    )
    assert dates(book) == ["2025-03-14 Ana", "2026-04-03 Cat"]
    parsed = read(book)
    assert parsed.name_rows(parsed.bad_rows["A name is missing."]) == "row 3 of “2026”"
    assert dates(book, sheet="2025") == ["2025-03-14 Ana"]


def test_undated_sheets_keep_to_their_years():
    book = xlsx(**{"2026": [TITLES[1:], ["Cat", "Ben"]], "2025": [TITLES[1:], ["Ana", "Ben"]]})
    assert dates(book) == ["2025-01-01 Ana", "2026-12-01 Cat"]


def test_tabs_that_run_newest_first_keep_each_ones_order():
    rows = [TITLES[1:], ["Ana", "Ben"], ["Cat", "Ben"]]
    book = xlsx(**{"2025": rows, "2024": rows})
    assert dates(book) == ["2024-01-01 Ana", "2024-01-01 Cat", "2025-01-01 Ana", "2025-01-01 Cat"]
    assert dates(book, sheet="2024") == ["2024-01-01 Ana", "2024-01-01 Cat"]


def test_years_in_different_layouts_are_each_read_by_themselves():
    crosstable = [["", "Ana", "Ben", "Cat"], ["Ana", "x", "3-1", "0-3"], ["Ben", "", "x", "3-2"]]
    log = [TITLES, ["2023-05-01", "Dev", "Ana"]]
    book = xlsx(**{"2025": crosstable, "2024": crosstable, "2023": log})
    assert sentences(read(book)) == f"Dev beat Ana; {THREE}; {THREE}"
    unclear = xlsx(**{"2023": log, "2024": [["Away", "Home", "Score"], ["Ana", "Ben", "3-1"]]})
    assert "Import them one at a time" in str(read(unclear, sheet="*").error)


def test_month_tabs_and_tables_side_by_side_take_their_own_dates():
    tabs = {"Mar 2025": [TITLES[1:], ["Cat", "Ben"]], "Feb 2025": [TITLES[1:], ["Ana", "Ben"]]}
    assert dates(xlsx(**tabs)) == ["2025-02-01 Ana", "2025-03-01 Cat"]
    by_number = dict(zip(["2025-03", "2025-02"], tabs.values(), strict=True))
    assert dates(xlsx(**by_number)) == ["2025-02-01 Ana", "2025-03-01 Cat"]
    weeks = (
        "Week 1 - 14/01/2025,,,,Week 2 - 21/01/2025,, // Home,Away,Score,,Home,Away,Score // "
        "Ana,Ben,3-1,,Cat,Ben,3-0 // Dev,Ben,3-2,,,,"
    )
    assert dates(weeks) == ["2025-01-14 Ana", "2025-01-14 Dev", "2025-01-21 Cat"]


def test_a_year_that_is_asked_for_applies_to_the_first_of_several_seasons():
    season = " // 1 Oct,Ana,Ben // 5 Dec,Cat,Ben // 2 Feb,Dev,Ben"
    text = f"2024 // Date,Winner,Loser{season} // 2025{season}"
    assert read(text).error.option == "year"
    years = [day[:4] for day in dates(text, year=2023)]
    assert years == ["2023", "2023", "2024", "2024", "2024", "2025"]


def test_scores_that_became_dates_are_not_passed_over_by_any_answer():
    rows = [
        ["A", "B", "Score"],
        ["Ana", "Ben", "11-0"],
        *[["Ana", "Ben", dt.date(2026, 7, 11)]] * 3,
    ]
    question = read(xlsx(Results=rows)).error
    assert ("turned the score into a date" in str(question), question.answers) == (True, {})


def test_chosen_columns_that_pass_over_players_say_so():
    parsed = read(
        "A,B,Score,Kolmas // Ana,Ben,3-1,Cat // Ben,Cat,3-2,Ana", columns=["home", "away", "result"]
    )
    assert "Kolmas may hold players too, and is not read." in parsed.notes


def test_zeros_in_players_own_columns_are_asked_about():
    assert answers_to("Date,Ana,Ben,Cat // 2026-03-01,11,7,0 // 2026-03-01,0,9,11", "zeros") == {
        "Cat did not play": SCORED,
        "Cat played, and scored nothing": "1. Ana (11), 2. Ben (7), 3. Cat (0); 1. Cat (11), 2. Ben (9), 3. Ana (0)",
    }


def test_sheets_that_share_dates_are_asked_about():
    book = xlsx(
        Darts=[TITLES, ["2026-03-01", "Ana", "Ben"]], Pool=[TITLES, ["2026-03-01", "Cat", "Ben"]]
    )
    assert answers_to(book, "sheet") == {
        "Only “Darts”": "Ana beat Ben",
        "Only “Pool”": "Cat beat Ben",
        "All of them": PLAIN,
    }


def test_one_accent_is_asked_about_with_the_name_in_each_spelling():
    text = "Winner,Loser,Notes\nSøren,Ben," + "and so on " * 40
    outcomes = answers_to(text.encode("cp1252"), "encoding")
    assert next(iter(outcomes.items())) == ("Søren – Western European (Windows)", "Søren beat Ben")
    assert outcomes["Sřren – Central European"] == "Sřren beat Ben"


def test_a_separator_that_the_library_cannot_tell_is_asked_about():
    text = "Oak, Ana;1500 // Elm, Ben;1600"
    assert read(text).error.option == "separator"
    assert list(read(text, separator="semicolon").roster) == ["Oak, Ana", "Elm, Ben"]


def test_a_roster_says_which_columns_it_did_not_use():
    parsed = read("Name,Club,Rating,Handicap // Ana,Oak,1620,4 // Ben,Elm,1500,")
    assert parsed.notes == [
        "Not used: Club, Handicap. A roster gives names, ratings, birth years, tags and public names."
    ]
