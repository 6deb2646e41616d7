"""One row of this table for each way in which people lay results out."""

import datetime as dt
import io
from zoneinfo import ZoneInfo

import pytest

from leagues.core.wording import sentence
from leagues.transfer.readers import files
from leagues.transfer.readers.choices import ImportChoices
from leagues.transfer.readers.errors import Question
from leagues.transfer.readers.parse_result import TargetLeague

TODAY = dt.date(2026, 12, 1)


def read(text, **choices):
    data = text if isinstance(text, bytes) else text.replace(" // ", "\n").encode()
    return files.read(
        io.BytesIO(data), ImportChoices(**choices), TargetLeague(TODAY, ZoneInfo("Europe/Berlin"))
    )


def sentences(parsed):
    assert parsed.error is None
    assert not parsed.bad_rows
    return "; ".join(sentence(entry.result) for entry in parsed.matches)


SCORED = "Ana beat Ben 11–7; Cat beat Ben 11–9"
PLAIN = "Ana beat Ben; Cat beat Ben"
DOUBLES = "Ana & Ben beat Cat & Dev 10–4; Ben & Dev beat Ana & Cat 10–8"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ana,11,Ben,7 // Ben,9,Cat,11", SCORED),
        ("Ana\t11\t7\tBen // Ben\t9\t11\tCat", SCORED),
        ("Ana Ben 11-7 // Ben Cat 9-11", SCORED),
        ("Ana;Ben;11:7 // Ben;Cat;9:11", SCORED),
        ("|Home|Score|Away| // |---|---|---| // |Ana|11 – 7|Ben| // |Ben|9 – 11|Cat|", SCORED),
        ("Score B,Score A,Player B,Player A // 7,11,Ben,Ana // 11,9,Cat,Ben", SCORED),
        ("Name,Score,Name,Score // Ana,11,Ben,7 // Ben,9,Cat,11", SCORED),
        ("Player,Opponent,For,Against // Ana,Ben,11,7 // Ben,Cat,9,11", SCORED),
        ("Joueur 1;Joueur 2;Résultat // Ana;Ben;11-7 // Ben;Cat;9-11", SCORED),
        ("Local,Goles,Visitante,Goles // Ana,11,Ben,7 // Ben,9,Cat,11", SCORED),
        ("Kotipelaaja,Vieras,K,V // Ana,Ben,11,7 // Ben,Cat,9,11", SCORED),
        (
            "HomeTeam,AwayTeam,FTHG,FTAG,FTR,HTHG,HTAG // Ana,Ben,11,7,H,3,4 // Ben,Cat,9,11,A,5,0",
            SCORED,
        ),
        ("Home,Away,HT,FT // Ana,Ben,3-4,11-7 // Ben,Cat,5-0,9-11", SCORED),
        ("Home,Away,Result // Ana,Ben,11:7 (3:4) // Ben,Cat,9:11 (5:0)", SCORED),
        ("Loser,Winner,Score // Ben,Ana,7-11 // Ben,Cat,11-9", SCORED),
        ("Winner,Winner Score,Loser,Loser Score // Ana,11,Ben,7 // Cat,11,Ben,9", SCORED),
        ("P1,Team 1,P2,Team 2,S1,S2 // Ana,Ajax,Ben,PSV,11,7 // Ben,PSV,Cat,Ajax,9,11", SCORED),
        ("Time,Player 1,Player 2,Result // 19:30,Ana,Ben,11:7 // 19:45,Ben,Cat,9:11", SCORED),
        ("p1,p2,s1,s2 // Ana,Ben,11,7 // p1,p2,s1,s2 // Ben,Cat,9,11 // Total,,20,18", SCORED),
        ("White,Black,2,1 // Black,White,0,3", "White beat Black 2–1; White beat Black 3–0"),
        ("Player 1,Player 2,Winner // Ana,Ben,ANA // Ben,Cat,cat", PLAIN),
        ("Player 1,Player 2,Winner // Ana,Ben,1 // Ben,Cat,Player 2", PLAIN),
        ("Red,Blue,Winner // Ana,Ben,red // Ben,Cat,blue", PLAIN),
        ("Ana,Ben,Ana // Ben,Cat,Cat", PLAIN),
        ("Player,Opponent,Result // Ana,Ben,W // Ben,Cat,Loss", PLAIN),
        (
            "Black,White,Result // Ben,Ana,1-0 // Cat,Ben,0–1 // Ben,Ana,½-½",
            f"{PLAIN}; Ana drew with Ben",
        ),
        (
            "Weiß;Schwarz;Ergebnis // Ana;Ben;1 // Ben;Cat;0 // Ana;Ben;0,5",
            f"{PLAIN}; Ana drew with Ben",
        ),
        (
            "Home,Away,Result // Ana,Ben,1-0 // Ben,Cat,1-1",
            "Ana beat Ben 1–0; Ben drew with Cat 1–1",
        ),
        (
            "Player,Opponent,Won,Lost // Ana,Ben,2,1 // Ben,Cat,0,2",
            "Ana beat Ben 2–1; Cat beat Ben 2–0",
        ),
        (
            "P1,P2,P1 games won,P2 games won // Ana,Ben,2,1 // Ben,Cat,0,2",
            "Ana beat Ben 2–1; Cat beat Ben 2–0",
        ),
        ("Player,Opponent,Result,Score // Ana,Ben,W,11-7 // Ben,Cat,L,11-9", SCORED),
        ("Ana,beat,Ben,11-7 // Ben,lost to,Cat,11-9", SCORED),
        ("Ana,v,Ben,11,7 // Ben,v,Cat,9,11", SCORED),
        ("Player,Opponent,Did you win? // Ana,Ben,Yes // Ben,Cat,No", PLAIN),
        ("Joueur;Adversaire;Résultat // Ana;Ben;V // Ben;Cat;D", PLAIN),
        ("Player 1,Player 2,Result // Ana,Ben,Ana won // Ben,Cat,Cat", PLAIN),
        ("Black,White,Result // Ana,Ben,B+R // Ben,Cat,W+3.5", PLAIN),
        ("White,Pts.,Result,Pts.,Black // Ana,1,1-0,2,Ben // Ben,2,0-1,1,Cat", PLAIN),
        (
            "Joueur 1;Joueur 2;Class. 1;Class. 2;Victoire // Ana;Ben;770;1040;Ana // Ben;Cat;1040;900;Cat",
            PLAIN,
        ),
        ("P1,P2,Games 1,Games 2,Points 1,Points 2 // Ana,Ben,3,2,47,50", "Ana beat Ben 3–2"),
        ("Player 1,Player 2,Score,Paid // Ana,Ben,11-7,TBC // Ben,Cat,9-11,yes", SCORED),
        (
            "Player 1,Player 2,Score,,Player,Rating // Ana,Ben,11-7,,Ana,1520 // Ben,Cat,9-11,,Cat,1400",
            SCORED,
        ),
        ("Match,Score // Ana vs Ben,11-7 // Ben vs Cat,9-11", SCORED),
        ("Home,Away,Score // Ana,Ben,11:07:00 // Ben,Cat,09:11:00", SCORED),
        ("A,B,Score // Ana,Ben,7-6 (7-5) 4-6 3-6", "Ben beat Ana 6–7 6–4 6–3"),
        ("A,B,Set 1,Tiebreak 1,Set 2,Set 3 // Ana,Ben,7-6,7-5,4-6,3-6", "Ben beat Ana 6–7 6–4 6–3"),
        ("A;B;1. Satz;2. Satz;Sätze // Ana;Ben;6:3;6:4;2:0", "Ana beat Ben 2–0 (6–3 6–4)"),
        ("A,B,Set 1,,Set 2, // Ana,Ben,6,3,6,4", "Ana beat Ben 6–3 6–4"),
        ("Team 1,,Team 2,,Score // Ana,Ben,Cat,Dev,10-4 // Ben,Dev,Ana,Cat,10-8", DOUBLES),
        (
            "Winner,Partner,Loser,Partner,Score // Ana,Ben,Cat,Dev,10-4 // Ben,Dev,Ana,Cat,10-8",
            DOUBLES,
        ),
        ("Winner,2nd,3rd // Ana,Ben,Cat", "1. Ana, 2. Ben, 3. Cat"),
        (
            "Game;Players;Winner // Catan;Cat, Ben, Dev;Ben // Azul;Ana, Ben;Ana",
            "1. Ben, 2. Cat = Dev; Ana beat Ben",
        ),
        ("Round,Table,Player,Points // 1,1,Ana,11 // 1,1,Ben,7 // 1,2,Ben,9 // 1,2,Cat,11", SCORED),
        (
            "Game,Player,Score,Winner // 1,Ana,10,x // 1,Ben,8, // 1,Cat,3,",
            "1. Ana (10), 2. Ben (8), 3. Cat (3)",
        ),
        ("A,B,Sets // Ana,Ben,11-7 9-11 11-5", "Ana beat Ben 11–7 9–11 11–5"),
        ("A,B,Result // Ana,Ben,1-2 (11-1 9-11 9-11)", "Ben beat Ana 2–1 (1–11 11–9 11–9)"),
        ("A,B,Set 2,Set 1 // Ana,Ben,6-4,7-6(3)", "Ana beat Ben 7–6 6–4"),
        (
            "Player A,Player B,Set 1 A,Set 1 B,Set 2 A,Set 2 B // Ana,Ben,3,6,4,6",
            "Ben beat Ana 6–3 6–4",
        ),
        ("A1,A2,B1,B2,Score // Ana,Ben,Cat,Dev,10-4 // Ana,Cat,Ben,Dev,8-10", DOUBLES),
        (
            "Ana,Ben,Cat,Dev,10,4 // Ana,Cat,Ben,Dev,8,10 // Dev,Ana,Cat,Ben,1,0 // Cat,Dev,Ben,Ana,1,0",
            f"{DOUBLES}; Dev & Ana beat Cat & Ben 1–0; Cat & Dev beat Ben & Ana 1–0",
        ),
        (
            "Player 1,Player 2,Player 3,Player 4,Score 1,Score 2 // Ana,Ben,Cat,Dev,10,4 "
            "// Ana,Cat,Ben,Dev,8,10",
            DOUBLES,
        ),
        (
            "Player 1 Team A,Player 2 Team A,Player 1 Team B,Player 2 Team B,Result // "
            "Ana,Ben,Cat,Dev,10-4 // Ana,Cat,Ben,Dev,8-10",
            DOUBLES,
        ),
        (
            "Red,,Blue,, // Player 1,Player 2,Player 1,Player 2,Score // "
            "Ana,Ben,Cat,Dev,10-4 // Ana,Cat,Ben,Dev,8-10",
            DOUBLES,
        ),
        ("Team 1,Team 2,Score // Ana/Ben,Cat/Dev,10-4 // Ana and Cat,Ben and Dev,8-10", DOUBLES),
        (
            "Team 1;Team 2;Score // Ana, Ben;Cat, Dev;10-4 // Ana, Cat;Ben, Dev;8-10 // "
            "Dev, Ana;Ben, Cat;1-0",
            f"{DOUBLES}; Dev & Ana beat Ben & Cat 1–0",
        ),
        ("Red 1,Red 2,Blue 1,Blue 2,Result // Ana,ana,Cat,-,10-4", "ana beat Cat 10–4"),
        ("1st,2nd,3rd // Ana,Ben,Cat // Cat,Ana,", "1. Ana, 2. Ben, 3. Cat; Cat beat Ana"),
        (
            "Race,Driver,Team,Pos // 1,Ana,X,1 // 1,Ben,X,DNF // 1,Cat,Y,dsq // 1,Dev,Y,DNS",
            "1. Ana, 2. Ben = Cat",
        ),
        (
            "Match,Name,Team,Score // 1,Ana,a,10 // ,Ben,a,10 // ,Cat,b,4 // ,Dev,b,",
            "Ana & Ben beat Cat & Dev 10–4",
        ),
        ("Date,Player,Place // 2026-03-01,Ana,1 // ,Ben,2 // ,Cat,1 // ,Ben,2", PLAIN),
        (
            '{"matches": [{"teams": [["Ana"], ["Ben"]]}, {"teams": [["Ben"], ["Cat"]], "winner": 1}]}',
            PLAIN,
        ),
    ],
)
def test_a_layout(text, expected):
    assert sentences(read(text)) == expected


def test_names_that_only_look_like_partners_stay_whole():
    names = [
        "Alder, Ana",
        "Alder, Ben",
        "Birch, Ana",
        "Anna-Lena",
        "Brighton & Hove Albion",
        "Trinidad and Tobago",
    ]
    parsed = read("Home;Away;Score\n" + "\n".join(f"{name};Zed;2-1" for name in names))
    assert [entry.result.sides[0].players for entry in parsed.matches] == [
        (name,) for name in names
    ]


def test_weight_game_ground_time_and_notes():
    first, second = read(
        "Date,Time,Game,Home,Away,Score,Weight,Neutral,Notes // "
        "2026-03-01,19:30,Darts,Ana,Ben,3-1,2,no,Final // 2026-03-01,8:15 pm,Pool,Ana,Ben,3-1,,yes,"
    ).matches
    assert first.result[2:] == (2, 0, (), "Final", dt.time(19, 30), "Darts", "played", False)
    assert second.result[2:] == (1, None, (), "", dt.time(20, 15), "Pool", "played", False)


@pytest.mark.parametrize(
    "written",
    [
        *(
            "2026-03-14",
            "14/03/2026",
            "3/14/26",
            "14.3.26",
            "2026/3/14",
            "20260314",
            "46095",
            "14-Mar-26",
        ),
        *(
            "Sat Mar 14 2026",
            "March 14th, 2026",
            "14. März 2026",
            "samedi 14 mars 2026",
            "2026年3月14日",
        ),
        *("14 de marzo de 2026", "Sa, 14.03.2026 19:30", "3/14/2026 7:30:05 PM", "1773489600"),
        *("2026-03-13T23:30:00Z", "2026/03/14 7:16:11 PM GMT+1"),
    ],
)
def test_a_date_spelling(written):
    [entry] = read(f"Date;Winner;Loser // {written};Ana;Ben").matches
    assert entry.result.date == dt.date(2026, 3, 14)


def dates(text, **choices):
    return [
        f"{entry.result.date} {entry.result.players[0]}" for entry in read(text, **choices).matches
    ]


def test_dates_without_a_year_run_on_into_the_next():
    text = "Date,Winner,Loser // 20 Dec,Ana,Ben // 3 Jan,Cat,Ben"
    assert dates(text, year=2025) == ["2025-12-20 Ana", "2026-01-03 Cat"]


def test_dates_as_headings_or_written_once_a_night():
    expected = ["2026-03-14 Ana", "2026-03-14 Cat", "2026-03-21 Ben"]
    assert (
        dates("Winner,Loser // 14 March 2026 // Ana,Ben // Cat,Ben // 21 March 2026 // Ben,Ana")
        == expected
    )
    assert (
        dates("Date,Winner,Loser // 2026-03-14,Ana,Ben // ,Cat,Ben // 2026-03-21,Ben,Ana")
        == expected
    )


@pytest.mark.parametrize(
    "text",
    [
        "14/03/2026 // Winner,Loser // Ana,Ben // Cat,Ben // Week 2 - 21/03/2026 // Ben,Ana",
        "Day,Month,Year,Winner,Loser // 14,3,2026,Ana,Ben // 14,March,2026,Cat,Ben // 21,3,2026,Ben,Ana",
    ],
)
def test_dates_that_are_not_in_one_column(text):
    assert dates(text) == ["2026-03-14 Ana", "2026-03-14 Cat", "2026-03-21 Ben"]


def test_undated_rows_keep_their_order_today():
    assert dates("Winner,Loser // Cat,Ben // Ana,Ben") == ["2026-12-01 Cat", "2026-12-01 Ana"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_encoding(encoding):
    text = "Spieler 1;Spieler 2;Ergebnis\r\nJürgen Weiß;Käthe Möller;3:1\r\n"
    assert sentences(read(text.encode(encoding))) == "Jürgen Weiß beat Käthe Möller 3–1"


@pytest.mark.parametrize(
    ("text", "option", "answer", "expected"),
    [
        (
            "Date,Winner,Loser // 03/04/2026,Ana,Ben // 04/03/2026,Cat,Ben",
            "date_order",
            "mdy",
            PLAIN,
        ),
        ("Date,Winner,Loser // 13/3,Ana,Ben // 14/3,Cat,Ben", "year", 2026, PLAIN),
        (
            "Date,Winner,Loser // 01/01/1900,Cat,Ben // 2026-01-01,Ana,Ben",
            "placeholder_dates",
            "undated",
            PLAIN,
        ),
        ("Winner,Loser // Ana,Ben // VOID,Ben // Cat,Ben", "placeholders", "skip", PLAIN),
        ("Player 1,Player 2,Score // 7,12,3-1", "numeric_names", "keep", "7 beat 12 3–1"),
        (
            "Ana,Ben,1,5,11,7 // Ben,Cat,4,2,9,11",
            "columns",
            ["player1", "player2", "-", "-", "score1", "score2"],
            SCORED,
        ),
        (
            "Ana,Ben,Cat,Dev,10,4 // Ana,Cat,Ben,Dev,8,10",
            "columns",
            ["player1", "player1", "player2", "player2", "score1", "score2"],
            DOUBLES,
        ),
        (
            "Player,Opponent,Result // Ana,Ben,W // Ben,Ana,L // Cat,Ben,W // Ben,Cat,L",
            "mirrored",
            "once",
            PLAIN,
        ),
        (
            "Player,Opponent,Colour,Result // Ana,Ben,White,1-0 // Ben,Cat,Black,0-1",
            "columns",
            ["player1", "player2", "-", "result"],
            PLAIN,
        ),
        (
            "A,B,Handicap 1,Handicap 2,Champ // Ana,Ben,3,9,Ana // Ben,Cat,9,4,Cat",
            "columns",
            ["player1", "player2", "-", "-", "winner"],
            PLAIN,
        ),
        ("Player 1,Player 2 // Ana,Ben // Cat,Ben", "columns", ["winner", "loser"], PLAIN),
        (
            "Player 1,Player 2,Winner // Ana,Ben,1 // Ben,Cat,0",
            "columns",
            ["player1", "player2", "result"],
            PLAIN,
        ),
        ("A,B,Score A,Score B,Winner // Ana,Ben,68,72,Ana", "wins", "lowest", "Ana beat Ben 68–72"),
        (
            "Winner,Loser // Ana & Eli,Ben // Ana,Ben",
            "partners",
            "split",
            "Ana & Eli beat Ben; Ana beat Ben",
        ),
    ],
)
def test_what_is_ambiguous_is_asked_and_an_answer_settles_it(text, option, answer, expected):
    question = read(text).error
    assert isinstance(question, Question)
    assert question.option == option
    assert sentences(read(text, **{option: answer})) == expected


def test_bad_rows_are_grouped_by_cause_with_a_spreadsheets_numbers():
    parsed = read(
        "Club nights //  // Date,A,B,Score A,Score B // 2026-03-01,Ana,Ben,11,x //  // "
        "2026-03-01,Ana,Ben,11, // 2026-13-45,Ana,Ben,11,3 // 2026-03-01,,Ben,11,3 // "
        "2026-03-02,Cat,Ben,11,3 // 2026-03-02,Ana,Ben,#REF!,3 // 2026-03-02;Ana;Ben;11;3"
        + " // 2026-03-03,Cat,Ana,11,3"
        * 20
    )
    assert parsed.bad_rows == {
        "A score is not a number.": [4, 10],
        "A score is missing.": [6],
        "The date cannot be read.": [7],
        "A name is missing.": [8],
        "Its cells are separated differently from the other rows’.": [11],
    }


def test_fixtures_byes_and_forfeits_are_left_out_and_counted():
    parsed = read(
        "White,Black,Result,Status // Ana,Ben,1-0, // Ana,Cat,, // Dev,BYE,1-0, // "
        "Cat,Ben,+/-, // Cat,Dev,1-0 ff, // Ben,Dev,1-0,Walkover // Ben,Ana,,postponed"
    )
    assert sentences(parsed) == "Ana beat Ben"
    assert parsed.left_out == {"unplayed fixtures": [3, 8], "byes": [4], "forfeits": [5, 6, 7]}


@pytest.mark.parametrize(
    "text",
    [
        "Name,Rating // Ana Oak,1620 // Ben Elm,",
        "Ana Oak;1620 // Ben Elm;",
        "Last name,First name,Elo,Club // Oak,Ana,1620,X // Elm,Ben,0,X",
    ],
)
def test_a_roster(text):
    starts = {name: details["starting_rating"] for name, details in read(text).roster.items()}
    assert starts == {"Ana Oak": 1620, "Ben Elm": None}
