"""Results as people write them, one to a line."""

import datetime as dt
from itertools import combinations

import pytest

from tests.leagues.transfer.test_layouts import read, sentences
from tests.leagues.transfer.test_readings import LONG_NAMES

MEETINGS = [("Ana Silva", "Ben Okoro", 3, 1), ("Ben Okoro", "Cat Li", 0, 3)]
AS_READ = "Ana Silva beat Ben Okoro 3–1; Cat Li beat Ben Okoro 3–0"


def written(line):
    return " // ".join(line.format(*meeting) for meeting in MEETINGS)


@pytest.mark.parametrize("title", [[], ["Match"], ["Home v Away"], ["Doubles"]])
@pytest.mark.parametrize("date", ["", "2026-03-01 ", "1 March 2026 ", "Sun 2026-03-01: "])
@pytest.mark.parametrize("size", [1, 2, 15])
def test_lines_such_as_a_person_writes_are_not_split_at_their_spaces(title, date, size):
    sides = [LONG_NAMES[start : start + size] for start in range(0, 3 * size, size)]
    meetings = list(combinations(sides, 2))
    lines = [f"{date}{' & '.join(one)} v {' & '.join(other)} 1-3" for one, other in meetings]
    parsed = read(" // ".join([*title, *lines]))
    assert (parsed.error, parsed.bad_rows) == (None, {})
    results = [match.result for match in parsed.matches]
    assert [result.players for result in results] == [one + other for one, other in meetings]
    assert [result.places for result in results] == [[2, 1]] * 3
    assert [result.date == dt.date(2026, 3, 1) for result in results] == [bool(date)] * 3


@pytest.mark.parametrize("start", ["", "2026-03-01 ", "2026-03-01,", "{}. "])
def test_commas_between_sets_do_not_cut_a_written_score_short(start):
    lines = ["Ana Silva v Ben Okoro 4-6, 6-3, 6-2", "Cat Li v Dan Wu 6-4, 2-6, 1-6"]
    lines.append("Dan Wu v Ana Silva 6-0, 6-1")
    parsed = read(" // ".join(start.format(n) + line for n, line in enumerate(lines, start=1)))
    results = [match.result for match in parsed.matches]
    assert [result.players[result.places.index(1)] for result in results] == [
        "Ana Silva",
        "Dan Wu",
        "Dan Wu",
    ]
    assert [len(result.sets) for result in results] == [3, 3, 2]


@pytest.mark.parametrize(
    ("titles", "row"),
    [
        ("Date,Match,Score", "2026-03-01,{} v {},{}"),
        ("Date,Match,Score", "2026-03-01,{} v {} {}"),
        ("Date,Player 1,Player 2,Score,Note", "2026-03-01,{},{},{},fine"),
        ("Singles", "2026-03-01 19:30 {} v {} {}"),
    ],
)
def test_sets_that_were_not_put_in_quotes_all_count(titles, row):
    played = [("Ana Silva", "Ben Okoro", "4-6, 6-3, 6-2"), ("Cat Li", "Ana Silva", "1-6, 2-6")]
    parsed = read(" // ".join([titles, *(row.format(*each) for each in played)]))
    assert [(match.result.players, match.result.places) for match in parsed.matches] == [
        (["Ana Silva", "Ben Okoro"], [1, 2]),
        (["Cat Li", "Ana Silva"], [2, 1]),
    ]
    assert [len(match.result.sets) for match in parsed.matches] == [3, 2]


def test_sets_parted_by_bare_commas_all_count():
    parsed = read("Player 1,Player 2,Score // Ana,Ben,4-6,6-3,6-2 // Cat,Ana,1-6,2-6")
    assert [match.result.places for match in parsed.matches] == [[1, 2], [2, 1]]


def test_a_written_score_that_cannot_be_read_whole_is_not_read_in_part():
    good = "Cat v Dan 6-1, 6-2 // Ana v Cat 6-4 // Dan v Ana 7-6(5), 6-2 // Ben v Cat 6-0, 6-0"
    parsed = read(f"Ana v Ben 6-4, 3-6, 2-6 (great match) // {good}")
    assert [len(match.result.sets) for match in parsed.matches if match.result.sets] == [2, 2, 2]
    assert list(parsed.bad_rows.values()) == [[1]]


def test_written_results_can_be_in_sections():
    lines = ["1 March 2026", "Ana v Ben 3-1", "Cat v Dan 0-3", "Ana v Cat 2-3", "Doubles"]
    parsed = read(" // ".join([*lines, "Ana & Ben v Cat & Dan 3-2"]))
    shapes = [(match.result.date.day, match.result.shape) for match in parsed.matches]
    assert shapes == [(1, "singles")] * 3 + [(1, "doubles")]


@pytest.mark.parametrize("score", ["3-1", "6-4, 6-3"])
def test_written_results_can_be_under_both_dates_and_sections(score):
    lines = ["1 March 2026", "Singles", f"Ana Li v Ben Wu {score}", f"Cat Ng v Ana Li {score}"]
    lines += ["8 March 2026", "Singles", f"Ben Wu v Cat Ng {score}"]
    results = [match.result for match in read(" // ".join(lines)).matches]
    assert [(result.date.isoformat(), *result.players) for result in results] == [
        ("2026-03-01", "Ana Li", "Ben Wu"),
        ("2026-03-01", "Cat Ng", "Ana Li"),
        ("2026-03-08", "Ben Wu", "Cat Ng"),
    ]


def test_a_numbered_line_may_start_with_a_name_that_is_a_month():
    parsed = read("1. May Chen v June Park 3-1 // 2.April Jones v May Chen 1-3")
    assert [match.result.players[0] for match in parsed.matches] == ["May Chen", "April Jones"]


def test_a_written_lines_day_and_month_are_not_taken_for_a_set():
    lines = (
        "21/3 Ana Silva v Ben Okoro 3-1 // 22/3 Cat Li v Dan Wu 0-3 // 23/3 Ben Okoro v Cat Li 3-2"
    )
    assert "year" in str(read(lines).error)
    first, *_ = [match.result for match in read(lines, year=2026).matches]
    assert (first.date, first.players) == (dt.date(2026, 3, 21), ["Ana Silva", "Ben Okoro"])


@pytest.mark.parametrize(
    "names",
    [
        ("Team 1", "Team 2", "Team 3"),
        ("Schalke 04", "Hannover 96", "Werder Bremen"),
        ("Year 7A", "Tigers U12", "Year 8B"),
        ("A", "B", "C"),
        ("Red", "Blue", "Green"),
    ],
)
@pytest.mark.parametrize("line", ["{} v {} 3-1", "2026-03-01 {} beat {} 3-1"])
def test_written_names_can_hold_digits_or_look_like_titles(names, line):
    meetings = [list(meeting) for meeting in combinations(names, 2)]
    parsed = read(" // ".join(line.format(*meeting) for meeting in meetings))
    assert [match.result.players for match in parsed.matches] == meetings


def test_a_result_that_looks_like_a_title_is_kept_and_a_title_is_not():
    parsed = read("Red beat Blue // Blue beat Green")
    assert [match.result.players[0] for match in parsed.matches] == ["Red", "Blue"]
    parsed = read("1st > 2nd > 3rd // Ana > Ben > Cat // Cat > Ben > Ana")
    assert [match.result.players[0] for match in parsed.matches] == ["Ana", "Cat"]


@pytest.mark.parametrize(
    ("title", "start"),
    [
        ("Results 2024", "13 March 8pm"),
        ("Winter league 2023/24", "Wed 13th March 20:00"),
        ("13 March 2024", "8 pm"),
        ("Results", "13/3/2024 8pm"),
    ],
)
def test_a_written_lines_day_and_time_are_no_part_of_a_name(title, start):
    parsed = read(f"{title} // {start} Ana Silva v Ben 3-1 // {start} Cat v Ben 3-0")
    results = [match.result for match in parsed.matches]
    assert [(result.date, result.time, result.players[0]) for result in results] == [
        (dt.date(2024, 3, 13), dt.time(20), "Ana Silva"),
        (dt.date(2024, 3, 13), dt.time(20), "Cat"),
    ]


def test_a_lines_number_and_a_name_are_not_taken_for_a_date():
    parsed = read("1 May v Ben 3-1 // 2 Cat v Ben 3-0 // 3 Ana v Ben 3-0")
    assert [match.result.players[0] for match in parsed.matches] == ["May", "Cat", "Ana"]


def test_a_written_race_can_start_with_its_date():
    parsed = read("2026-03-01 Ana Silva > Ben Okoro > Cat Li // 2026-03-02 Cat Li > Ana Silva")
    assert [(match.result.date.day, match.result.players) for match in parsed.matches] == [
        (1, ["Ana Silva", "Ben Okoro", "Cat Li"]),
        (2, ["Cat Li", "Ana Silva"]),
    ]


@pytest.mark.parametrize("between", ["beat", ">"])
def test_the_first_result_of_a_list_with_no_title_is_not_taken_for_one(between):
    parsed = read(f"Ana White {between} Ben // Cat {between} Ben // Cat {between} Ana White")
    players = [match.result.players for match in parsed.matches]
    assert players == [["Ana White", "Ben"], ["Cat", "Ben"], ["Cat", "Ana White"]]


@pytest.mark.parametrize(
    "line",
    [
        "3 March 2026 {} v {} {}-{} 7:30",
        "3 March 2026 {} v {} 19:17 {}-{}",
        "3 March 2026 7:10 pm {} v {} {}-{}",
        "March 3, 2026 7:10 PM {} vs {} {}–{}",
        "3 March 2026 at 7pm: {} v {} {}-{}",
        "3 March 2026 - {} v {} - {}-{}",
        "3 March 2026 {0} {2}-{3} {1}",
        "03/03/2026 19:17 {0} {2}-{3} {1}",
        "3 March 2026 {0} {2} {1} {3}",
        "3 March 2026 {} - {} {}-{}",
        "- 3 March 2026 {} v {} {}-{}",
        "{} v {} {}-{} on 3 March 2026",
        "{} v {} {}-{} (03/03/2026)",
    ],
)
def test_times_and_dashes_are_no_part_of_a_name_or_a_score(line):
    parsed = read(written(line), date_order="dmy")
    assert sentences(parsed) == AS_READ
    assert {match.result.date for match in parsed.matches} == {dt.date(2026, 3, 3)}


def test_a_time_in_a_column_of_scores_is_no_set():
    parsed = read("A,B,Score // Ana,Ben,3-1 7:30 // Cat,Ben,19:30 0-3 // Cat,Ben,6-4 3-6 10:12")
    assert parsed.error or parsed.bad_rows  # the last could be a deciding set
    parsed = read("A,B,Score // Ana,Ben,3-1 7:30 // Cat,Ben,19:30 0-3")
    assert sentences(parsed) == "Ana beat Ben 3–1; Ben beat Cat 3–0"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Ana 3 v Ben 1 19:30 // Cat 3 v Ana 0 20:00 // Ben 2 v Cat 3 20:30",
            "Ana beat Ben 3–1; Cat beat Ana 3–0; Cat beat Ben 3–2",
        ),
        (
            "Ana 2 v Ben 1 11-7 9-11 11-5 // Cat 2 v Ana 0 11-3 11-4",
            "Ana beat Ben 11–7 9–11 11–5; Cat beat Ana 11–3 11–4",
        ),
        (
            "Ana 3-1 May // June 3-2 Ana // May 3-1 June",
            "Ana beat May 3–1; June beat Ana 3–2; May beat June 3–1",
        ),
        (
            "Ana Silva ½-½ Ben Okoro // Cat Li 1-0 Ana Silva",
            "Ana Silva drew with Ben Okoro; Cat Li beat Ana Silva",
        ),
        (
            "Ana Silva 6-4 3-6 6-2 Ben Okoro // Cat Li 1-6 1-6 Ana Silva",
            "Ana Silva beat Ben Okoro 6–4 3–6 6–2; Ana Silva beat Cat Li 6–1 6–1",
        ),
        (
            "Ana 6-7 6-2 6-4 Ben // Ben 6-1 6-1 Ana",
            "Ana beat Ben 6–7 6–2 6–4; Ben beat Ana 6–1 6–1",
        ),
        (
            "Ana Li 6-7, 6-2, 6-4 Ben // Ben 6-1, 6-1 Ana Li",
            "Ana Li beat Ben 6–7 6–2 6–4; Ben beat Ana Li 6–1 6–1",
        ),
        ("Ana Silva 1-0 Ben Okoro", "Ana Silva beat Ben Okoro"),
        ("Smith 1-0 Jones // Patel ½-½ Wong", "Smith beat Jones; Patel drew with Wong"),
        (
            "Ana Li 7-6(5),6-3 Ben Wu // Cat Ng 3-6, 2-6 Dev Roy",
            "Ana Li beat Ben Wu 7–6 6–3; Dev Roy beat Cat Ng 6–3 6–2",
        ),
        ("Ana 3-1 Ben // Eve 3-2 Tom K", "Ana beat Ben 3–1; Eve beat Tom K 3–2"),
        (
            "Ana Silva 3-1 Ben Okoro // Tom 3-2 Eve Marsh",
            "Ana Silva beat Ben Okoro 3–1; Tom beat Eve Marsh 3–2",
        ),
        ("Ana beat Ben 19:30 // Cat beat Ben 20:00", "Ana beat Ben; Cat beat Ben"),
        ("Box 1 // Ana beat Ben // Box 2 // Cat beat Dev", "Ana beat Ben; Cat beat Dev"),
        (
            "Ana bt Ben // Ana drew with Cat // Cat defeated Ben",
            "Ana beat Ben; Ana drew with Cat; Cat beat Ben",
        ),
    ],
)
def test_other_ways_of_writing_a_line(text, expected):
    assert sentences(read(text)) == expected


@pytest.mark.parametrize(
    "title",
    [
        "Juniors v Seniors 2025-26",
        "Player 1 beat Player 2",
        "Player beat Opponent",
        "First > Second",
        "Under 2000 section",
        "Box 1 - Spring 2025-26",
    ],
)
def test_a_title_is_no_match_and_a_rating_limit_no_year(title):
    parsed = read(f"{title} // Ana beat Ben // Cat beat Ben")
    assert sentences(parsed) == "Ana beat Ben; Cat beat Ben"
    assert all(match.result.date.year > 2024 for match in parsed.matches)


@pytest.mark.parametrize(
    "headings",
    [
        ("Results 2026 // Week 1 - 3 March", "Week 2 - 17 March"),
        ("Round 11: 3 March 2026", "Round 12: 17 March 2026"),
        ("3 March 2026", "17/3"),
    ],
)
def test_a_headings_number_is_no_part_of_its_date(headings):
    parsed = read("{} // Ana v Ben 3-1 // {} // Cat v Ben 3-0".format(*headings))
    assert [str(match.result.date) for match in parsed.matches] == ["2026-03-03", "2026-03-17"]


@pytest.mark.parametrize(
    ("line", "quoted"),
    [
        ("Final: {} v {} {}-{}", "Final: Ana Silva"),
        ("03/03/2026, 19:10 - Sue: {} v {} {}-{}", "Sue: Ana Silva"),
        ("{0} v {1} - {1} won 3-0", "Ben Okoro - Ben Okoro won"),
        ("{0} v {1} (won by {1}) 3-0", "Ben Okoro (won by Ben Okoro)"),
    ],
)
def test_other_words_beside_a_name_stop_the_import(line, quoted):
    parsed = read(written(line))
    assert f"In row 1, “{quoted}” seems to be more than a name." in str(parsed.error)


def test_words_that_could_be_partners_or_whole_names_are_asked_about():
    lines = "Ana Ben 3-1 Cat Dev // Ana Cat 3-1 Ben Dev // Cat Dev 3-0 Ana Ben"
    assert str(read(lines).error) == "Is each word a different player?"
    assert sentences(read(lines, separator="space")).startswith("Ana & Ben beat Cat & Dev 3–1;")
    assert sentences(read(lines, separator="tab")).startswith("Ana Ben beat Cat Dev 3–1;")


@pytest.mark.parametrize("row", ["{} {} v {} 3-1", "{},{},{},3-1"])
@pytest.mark.parametrize(
    ("times", "winners", "has_times"),
    [
        (("7.30pm", "8pm", "8:30"), ["Ana", "Cat", "Dev"], False),
        (("11:30", "12:15", "1:10"), ["Ana", "Cat", "Dev"], False),
        (("11:30", "13:10", "9:15"), ["Dev", "Ana", "Cat"], True),
        (("7:30", "9:00", "8:10"), ["Ana", "Dev", "Cat"], True),
    ],
)
def test_only_times_that_are_clear_change_the_order(row, times, winners, has_times):
    rows = [
        row.format(time, winner, "Ben")
        for time, winner in zip(times, ["Ana", "Cat", "Dev"], strict=True)
    ]
    title = "Time,Player 1,Player 2,Score" if "," in row else "3 March 2026"
    results = [match.result for match in read(" // ".join([title, *rows, rows[-1]])).matches]
    assert list(dict.fromkeys(result.players[0] for result in results)) == winners
    assert {result.time is not None for result in results} == {has_times}


def test_lines_that_cannot_be_read_say_how_to_write_them():
    assert "Write each line like" in str(read("Ana beat Ben 11/7 // Cat beat Ben 11/9").error)


USUAL = ["Ana 3-1 Ben", "Cat 3-2 Dan", "Ben 0-3 Cat", "Dan 3-1 Ana", "Ana 3-0 Cat", "Ben 2-3 Dan"]


@pytest.mark.parametrize("position", [0, 3, 6])
@pytest.mark.parametrize(
    "odd",
    [
        "Eve beat Fay",
        "Eve 3 Fay 1",
        "May 3 Tom 1",
        "Eve v Fay 3-1",
        "Eve w/o Fay",
        "Eve draw Fay",
        "Ana and Cat drew",
        "Gus and Ivy drew",
        "Draw: Ana, Cat",
        "Ana thrashed Cat",
    ],
)
def test_a_result_that_is_written_another_way_is_never_passed_over(odd, position):
    parsed = read(" // ".join([*USUAL[:position], odd, *USUAL[position:]]))
    assert (len(parsed.matches), list(parsed.bad_rows.values())) == (6, [[position + 1]])


@pytest.mark.parametrize(
    ("odd", "quoted"),
    [
        ("Eve 3-1 Fay, Gus 3-0 Hal", "Fay, Gus 3-0 Hal"),
        ("Cat 3-2 Dan great game", "Dan great game"),
        ("Cat 3-2 Dan!", "Dan!"),
        ("Cat 3-2 Ivy Ng (friendly)", "Ivy Ng (friendly)"),
        ("Cat 3-2 Gus (Cup Final)", "Gus (Cup Final)"),
        ("Cat 3-2 Dan Cup Final", "Dan Cup Final"),
    ],
)
def test_what_follows_the_second_name_makes_no_new_player(odd, quoted):
    assert f"In row 7, “{quoted}” seems to be" in str(read(" // ".join([*USUAL, odd])).error)


def test_a_first_line_that_gives_its_sets_is_no_title():
    parsed = read(" // ".join(["Eve 2-1 Fay (11-7, 9-11, 11-5)", *USUAL]))
    assert sentences(parsed).startswith("Eve beat Fay 2–1 (11–7 9–11 11–5); Ana beat Ben")


@pytest.mark.parametrize(
    "lines",
    [
        "Patel ½ Wong ½ // Wong 1 Lee 0 // Lee 0.5 Patel 0.5",
        "Patel v Wong draw // Wong v Lee 1-0 // Lee v Patel 1/2",
        "Patel - Wong ½ // Wong - Lee 1-0 // Lee - Patel (draw)",
        "Division 1 Round 3 // Patel ½ Wong ½ // Wong 1 Lee 0 // Box 2 Week 2 // Lee ½ Patel ½",
    ],
)
def test_draws_are_read_however_they_are_written(lines):
    assert sentences(read(lines)) == "Patel drew with Wong; Wong beat Lee; Lee drew with Patel"


@pytest.mark.parametrize("numbers", [["", "", ""], ["1 ", "2 ", "3 "]])
@pytest.mark.parametrize(
    ("between", "second_day"),
    [
        ("Tuesday 8 Sep club night", 8),
        ("8 Sep 2026 club night", 8),
        ("Next meeting 8 Sep at 7.30", 1),
        ("Box 1 closes 31 Jan 2027", 1),
    ],
)
def test_only_a_heading_about_its_own_day_gives_a_date(numbers, between, second_day):
    lines = "1 Sep 2026 // {}Ana v Ben 3-1 // {}Cat v Ana 3-0 // {} // {}Ben v Cat 3-2"
    parsed = read(lines.format(*numbers[:2], between, numbers[2]) + " // 15 Dec is the party")
    assert sentences(parsed) == "Ana beat Ben 3–1; Cat beat Ana 3–0; Ben beat Cat 3–2"
    days = [dt.date(2026, 9, day) for day in (1, 1, second_day)]
    assert [match.result.date for match in parsed.matches] == days


def test_a_rosters_bullets_are_no_part_of_its_names():
    assert list(read("Members // - Ana Silva // •\tMay // • Tom Hill").roster) == [
        "Ana Silva",
        "May",
        "Tom Hill",
    ]


@pytest.mark.parametrize(
    ("title", "day"),
    [
        ("Round 3 - 8 Sep 2026", "2026-09-08"),
        ("Club night 8 September 2026 // Top boards", "2026-09-08"),
        ("Results 15/09/2026", "2026-09-15"),
        ("Riverside Chess (founded 8 May 1921)", "2026-12-01"),
        ("Results by board 8 Sep 2026", "2026-09-08"),
        ("Subs due 20 Sep 2026", "2026-12-01"),
        ("Ladder, updated 8 Sep 2026", "2026-12-01"),
    ],
)
def test_a_table_with_no_dates_takes_that_of_its_title(title, day):
    parsed = read(f"{title} // Board,White,Result,Black // 1,Ana,1-0,Ben // 2,Cat,0-1,Dan")
    assert [str(match.result.date) for match in parsed.matches] == [day, day]


def test_a_lone_rating_does_not_become_part_of_a_name():
    parsed = read("Members // Ana Silva, 1620 // Ben Okoro // Cat Jones")
    assert list(parsed.roster) == ["Ben Okoro", "Cat Jones"]
    assert list(parsed.bad_rows.values()) == [[2]]


def test_a_public_name_cannot_be_a_bulleted_players_name():
    parsed = read("Name,Public name // - Ana Silva,Ben Okoro // - Ben Okoro,Ace")
    assert list(parsed.bad_rows.values()) == [[2]]


def test_won_and_drew_are_names_too():
    parsed = read("Kim Won v Ann Drew 3-1 // Ji-won Park v Kim Won 3-0")
    assert sentences(parsed) == "Kim Won beat Ann Drew 3–1; Ji-won Park beat Kim Won 3–0"


def test_lines_that_fall_apart_at_their_spaces_say_so():
    parsed = read(written("3 March 2026 Court 2 {} v {} {}-{}"))
    assert "Spaces were taken to part the cells. Write each line like" in str(parsed.error)
