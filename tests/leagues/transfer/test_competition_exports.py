"""A competition as CSV, PGN and TRF."""

import csv
import io
import random
from fractions import Fraction

import pytest
from bs4 import BeautifulSoup
from django.template.loader import render_to_string
from gacrux.pairingdutch import pairing_dutch
from gacrux.tiebreak import tiebreak
from gacrux.trf2json import trf2json

from leagues.competitions.rules import fide
from leagues.competitions.rules.values import RequestedBye
from leagues.competitions.services import entrants
from leagues.competitions.services.rounds import pair_round
from leagues.core.change import COMMAND
from leagues.core.endings import Ending
from leagues.core.wording import sentence
from leagues.players.services.roster import edit_player
from tests.helpers import force, player
from tests.leagues.transfer.competitions import (
    EIGHT,
    draft,
    ids_of,
    play_out,
    ready,
    score,
    start,
    state_of,
)
from tests.leagues.transfer.test_layouts import read

FILES = ["table.csv", "results.pgn", "report.trf"]
CHESS = (1, 0.5, 0)
FULL_NAMES = ["Ana Silva", "Ben Okoro", "Cat Young", "Dev Rao"]
AWKWARD = ['=Ana "the Wall"]', "Ben\\", "王小明", "Zoë " + "Featherstonehaugh-" * 4]


def download(browser, competition, name):
    page = browser.open(competition.url("export_competition", name))
    assert page.status == 200
    return page.body.decode("utf-8-sig")


def table(browser, competition, *columns):
    rows = csv.DictReader(io.StringIO(download(browser, competition, "table.csv")))
    return [tuple(row[column] for column in columns) for row in rows]


def imported(text):
    parsed = read(text, forfeits="walkover")
    assert (parsed.error, parsed.bad_rows) == (None, {})
    return [match.result for match in parsed.matches]


def read_by_gacrux(text):
    reader = trf2json()
    reader.parse_file(text, 1)
    assert reader.get_status() == 0
    return reader.get_tournament(1)


def values_by_gacrux(text, code, rounds, is_swiss):
    """In the order of the starting numbers."""
    tournament = read_by_gacrux(text)
    calculator = tiebreak(tournament, rounds, {"swiss": is_swiss, "pre_determined": not is_swiss})
    calculator.find_tmversion(tournament)
    calculator.compute_single_tiebreak(calculator.parse_tiebreak(1, code))
    return [Fraction(each["tiebreakScore"][0]) for _, each in sorted(calculator.cmps.items())]


def assert_gacrux_agrees(text, state):
    standings = {row.entrant: row for row in state.progress.table()}
    by_seed = [standings[number] for number in state.teams if number in standings]
    how = (len(state.progress.rounds), state.kind.pairs_as_it_goes)
    assert values_by_gacrux(text, "PTS", *how) == [row.tally.points for row in by_seed]
    for name in fide.CODES.keys() & state.settings.tiebreaks:
        ours = [row.tiebreaks[name] for row in by_seed]
        assert values_by_gacrux(text, fide.CODES[name], *how) == ours, name


def play_by_chance(competition, chance, on):
    for number in ready(competition):
        places = chance.choice([(1, 2), (2, 1), (1, 1)])
        ending = Ending.PLAYED
        if chance.random() < 0.2:
            ending = Ending.NO_RESULT if places == (1, 1) else Ending.WALKOVER
        score(competition, number, places, chance.random() < 0.2, on, ending=ending)


def test_the_table_has_every_group_its_tiebreaks_and_the_final_places(league, viewer):
    options = {"groups": 2, "qualifiers": 1, "tiebreaks": ["wins", "sonneborn_berger"]}
    masters = start(league, "Masters", "groups_knockout", EIGHT[:4], points=CHESS, **options)
    play_out(masters)
    assert download(viewer, masters, "table.csv").splitlines() == [
        "group,rank,entrant,played,wins,draws,losses,points,sonneborn_berger,place,withdrawn",
        "Group A,1,Ana,1,1,0,0,1,0,1,",
        "Group A,2,Dev,1,0,0,1,0,0,3,",
        "Group B,1,Ben,1,1,0,0,1,0,2,",
        "Group B,2,Cat,1,0,0,1,0,0,3,",
    ]


def test_a_knockout_has_places_once_it_is_over(league, viewer):
    cup = start(league, "Cup", "knockout", EIGHT[:3])
    assert table(viewer, cup, "entrant", "place") == [("Ana", ""), ("Ben", ""), ("Cat", "")]
    score(cup, *ready(cup), (2, 1))
    play_out(cup)
    assert table(viewer, cup, "entrant", "place") == [("Ana", "1"), ("Cat", "2"), ("Ben", "3")]


@pytest.mark.parametrize("format_key", ["round_robin", "knockout"])
def test_the_public_get_public_names_and_only_the_top(league, viewer, olga, format_key):
    force(league, shortens_names=True, top_shown=2)
    competition = start(league, "Open", format_key, FULL_NAMES)
    play_out(competition)
    assert len(table(olga, competition, "entrant")) == 4
    assert len(table(viewer, competition, "entrant")) == 2
    for name in "table.csv", "results.pgn":
        assert "Silva" in download(olga, competition, name)
        public = download(viewer, competition, name)
        assert not any(full_name.split()[1] in public for full_name in FULL_NAMES)
    games = imported(download(viewer, competition, "results.pgn"))
    assert len(games) == {"round_robin": 1, "knockout": 3}[format_key]
    refused = viewer.open(competition.url("export_competition", "report.trf"))
    assert refused.path == "/sign-in/" or refused.status == 403


def test_files_that_do_not_apply_are_neither_offered_nor_found(league, olga):
    def offered(competition, is_organiser=True):
        context = {"competition": competition, "state": state_of(competition), "league": league}
        context["visit"] = {"is_organiser": is_organiser}
        html = render_to_string("leagues/transfer/_competition_exports.html", context)
        return [link["href"] for link in BeautifulSoup(html, "html5lib").select("a")]

    everyone = start(league, "All", "round_robin", EIGHT[:3])
    cup = start(league, "Cup", "knockout", EIGHT[:2])
    pairs = start(league, "Pairs", "round_robin", ["Ana+Ben", "Cat+Dev"])
    for competition in everyone, cup, pairs:
        play_out(competition)
    unstarted = draft(league, "Draft", "round_robin", EIGHT[:3])
    for competition, count in (everyone, 3), (cup, 2), (pairs, 1), (unstarted, 0):
        urls = [competition.url("export_competition", name) for name in [*FILES, "league.json"]]
        assert offered(competition) == urls[:count]
        assert [olga.open(url).status for url in urls] == [200] * count + [404] * (4 - count)
    assert offered(everyone, is_organiser=False) == offered(everyone)[:2]


@pytest.mark.parametrize("name", ["results.pgn", "report.trf"])
def test_our_importer_reads_back_colours_dates_and_forfeits(league, olga, name):
    event = start(league, "Open", "round_robin", EIGHT[:4], points=CHESS)
    score(event, 1, (1, 2), turned=True)
    score(event, 2, (1, 1))
    score(event, 3, (2, 1), ending=Ending.WALKOVER, on=7)
    score(event, 4, (1, 1), ending=Ending.NO_RESULT, on=7)
    results = imported(download(olga, event, name))
    assert sorted((each.date.day, *each.players, sentence(each)) for each in results) == [
        (10, "Ben", "Cat", "Ben drew with Cat"),
        (10, "Dev", "Ana", "Ana beat Dev"),
        (17, "Ana", "Ben", "Ana v Ben (no result)"),
        (17, "Dev", "Cat", "Cat beat Dev (walkover)"),
    ]


def test_pgn_names_whoever_played_and_marks_a_withdrawal(league, viewer):
    cup = start(league, "Cup", "knockout", EIGHT[:4])
    score(cup, 1)
    entrants.substitute(cup, COMMAND, 1, *ids_of(league, ["Ana", "Eli"]))
    entrants.set_withdrawn(cup, COMMAND, 2, True)
    play_out(cup)
    results = imported(download(viewer, cup, "results.pgn"))
    assert list(map(sentence, results)) == [
        "Ana beat Dev",
        "Cat beat Ben (walkover)",
        "Eli beat Cat",
    ]


def test_awkward_names_stay_text(league, olga):
    event = start(league, 'The "Open" \\', "round_robin", AWKWARD, points=CHESS)
    edit_player(league, COMMAND, player(league, AWKWARD[2]).pk, federation_id="8603677")
    edit_player(league, COMMAND, player(league, AWKWARD[1]).pk, federation_id="E 12")
    play_out(event)
    assert (f"'{AWKWARD[0]}",) in table(olga, event, "entrant")
    pgn, trf = (download(olga, event, name) for name in FILES[1:])
    assert '[Event "The \\"Open\\" \\\\"]' in pgn
    assert {name for game in imported(pgn) for name in game.players} == set(AWKWARD)
    cut = {name[:33] for name in AWKWARD}
    assert {name for game in imported(trf) for name in game.players} == cut
    ids = [line[57:68].strip() for line in trf.splitlines() if line.startswith("001")]
    assert ids == ["", "", "8603677", ""]
    assert_gacrux_agrees(trf, state_of(event))


@pytest.mark.parametrize(
    ("seed", "points", "colours"),
    [(1, CHESS, "white"), (2, (3, 1, 0), "black"), (3, CHESS, "black"), (4, (2, 1.5, 1), "white")],
)
def test_gacrux_reads_a_swiss_to_the_same_values_and_pairing(league, olga, seed, points, colours):
    chance = random.Random(seed)
    field = [f"Player {letter}" for letter in "ABCDEFGHIJKLM"]
    swiss = start(league, "Open", "swiss", field, rounds=5, points=points, colours=colours)
    entrants.request_byes(swiss, COMMAND, 3, {2: RequestedBye.HALF, 4: RequestedBye.ZERO})
    for number in range(1, 6):
        if number == 2:
            entrants.enter_late(swiss, COMMAND, entrants.NewEntrant(ids_of(league, ["Ana"])))
        if number in (3, 5):
            entrants.set_withdrawn(swiss, COMMAND, 5, number == 3)
        before = read_by_gacrux(download(olga, swiss, "report.trf"))
        engine = pairing_dutch(before, number, {"experimental": [], "verbose": 0})
        theirs = [pair for each in engine.compute_pairing(False) for pair in each["pairs"]]

        pair_round(swiss, COMMAND, number)
        state = state_of(swiss)
        numbers = [0, *state.teams]
        *_, ours = state.progress.rounds.values()
        assert {(numbers[pair["w"]], numbers[pair["b"]]) for pair in theirs} == {
            fixture.sides for fixture in ours
        }
        play_by_chance(swiss, chance, on=number)
        assert_gacrux_agrees(download(olga, swiss, "report.trf"), state_of(swiss))
    assert len(imported(download(olga, swiss, "report.trf"))) == league.matches.count()


@pytest.mark.parametrize("cycles", [1, 2])
def test_gacrux_reads_a_round_robin_to_the_same_values(league, olga, cycles):
    options = {"points": (3, 1, 0), "tiebreaks": ["sonneborn_berger"], "cycles": cycles}
    event = start(league, "Open", "round_robin", EIGHT[:7], **options)
    entrants.set_withdrawn(event, COMMAND, 2, True)
    play_by_chance(event, random.Random(cycles), on=400)
    text = download(olga, event, "report.trf")
    assert {"042 2026/04/14", "152 W", "162  W 3.0    D 1.0    L 0.0    P 3.0"} <= set(
        text.splitlines()
    )
    assert "Ben" not in text
    assert_gacrux_agrees(text, state_of(event))


def test_a_retirement_earns_nothing_in_the_report_either(league, olga):
    event = start(league, "Open", "round_robin", EIGHT[:3], points=(2, 0, 1), tiebreaks=[])
    score(event, 1, ending=Ending.RETIRED)
    score(event, 2)
    assert_gacrux_agrees(download(olga, event, "report.trf"), state_of(event))
