"""Each system against numbers that other people worked out."""

import csv
import datetime as dt
import math
import random
from collections import Counter

import pytest
from openskill.models import PlackettLuce

from ratings.replay import Replay
from ratings.systems import SYSTEMS, glicko2
from ratings.systems.base import PlayerSeed, RatedMatch, State
from ratings.systems.elo import Elo
from ratings.systems.fide import Fide, expected_hundredths
from ratings.systems.glicko2 import Glicko2
from ratings.systems.openskill import OpenSkill


def rows(file):
    return list(csv.DictReader(file.read_text("utf-8").splitlines()))


def among_newcomers(system, sizes, places):
    teams = [[system.on_day(system.start(PlayerSeed()), None)] * size for size in sizes]
    return [team[0] for team in system.rate(teams, RatedMatch(teams, places))]


def test_the_glicko_2_papers_example():
    # Its period of three games is one free-for-all in which each meeting counts once.
    player = Glicko2().on_day(State(1500, 200, 0, (0.06, 0)), None)
    dampings = [glicko2._damping(deviation**2) for deviation in (200, 30, 100, 300)]
    match = RatedMatch([], places=[2, 3, 1, 1])
    information, surprise, _ = glicko2._evidence(
        [1500, 1400, 1550, 1700], dampings, match.places, 0
    )
    after = glicko2._updated(player, information, surprise, tau=0.5, games_added=3)
    assert after.mu == pytest.approx(1464.0507, abs=1e-4)
    assert after.sigma == pytest.approx(151.5165, abs=1e-4)
    assert after.extra[0] == pytest.approx(0.059996, abs=1e-6)


def test_two_glicko_2_newcomers():
    after = among_newcomers(Glicko2(), [1, 1], [1, 2])
    assert [(round(s.mu, 2), round(s.sigma, 2)) for s in after] == [
        (1662.21, 290.23),
        (1337.79, 290.23),
    ]


@pytest.mark.parametrize(
    ("sizes", "places", "skills"),
    [
        ([1, 1], [0, 1], [27.6354, 22.3646]),
        ([2, 2], [0, 1], [26.9643, 23.0357]),
        ([1] * 4, [0, 1, 2, 3], [27.7953, 26.5529, 24.6894, 20.9624]),
        ([1] * 5, [0, 0, 1, 2, 3], [27.2501, 27.2501, 25.7223, 24.0555, 20.7220]),
    ],
)
def test_openskill_newcomers(sizes, places, skills):
    assert [round(s.mu, 4) for s in among_newcomers(OpenSkill(), sizes, places)] == skills


def test_openskills_uncertainty_and_its_forecast_for_two_against_one():
    new = OpenSkill().start(PlayerSeed())
    assert round(among_newcomers(OpenSkill(), [1, 1], [0, 1])[0].sigma, 4) == 8.0659
    assert round(OpenSkill().forecast([[new, new], [new]])[0], 2) == 0.83


def test_openskill_matches_the_package_on_untied_games_and_two_sided_draws():
    chance, package = random.Random(1), PlackettLuce()
    for _ in range(300):
        teams = [
            [
                State(chance.uniform(5, 45), chance.uniform(0.5, 9))
                for _ in range(chance.randint(1, 4))
            ]
            for _ in range(chance.randint(2, 5))
        ]
        places = chance.sample(range(len(teams)), len(teams))
        if len(teams) == 2 and chance.random() < 0.5:
            places = [0, 0]
        theirs = package.rate(
            [[package.rating(*s[:2]) for s in team] for team in teams], ranks=places
        )
        ours = OpenSkill().rate(teams, RatedMatch(teams, places))
        assert [n for team in ours for s in team for n in s[:2]] == pytest.approx(
            [n for team in theirs for s in team for n in (s.mu, s.sigma)], abs=1e-9
        )


def test_every_nfl_forecast_and_the_next_rating_in_its_season(reference):
    system = Elo({"k": 20, "home_advantage": 65, "margin": 1})
    games, next_rating, followed = rows(reference / "nfl_games.csv"), {}, 0
    for row in games:
        teams = [[State(float(row["elo1"]))], [State(float(row["elo2"]))]]
        home = None if row["neutral"] == "1" else 0
        assert system.forecast(teams, home)[0] == pytest.approx(float(row["elo_prob1"]), abs=1e-5)
        scores = [int(row["score1"]), int(row["score2"])]
        after = system.rate(
            teams, RatedMatch(teams, [-score for score in scores], scores, home=home)
        )
        for name, [was], [now] in zip([row["team1"], row["team2"]], teams, after, strict=True):
            if (name, row["season"]) in next_rating:
                assert next_rating[name, row["season"]] == pytest.approx(was.mu, abs=0.002)
                followed += 1
            next_rating[name, row["season"]] = now.mu
    assert len(games) == 16_810
    assert followed > 30_000


def test_fides_table(reference):
    for row in rows(reference / "fide_expected_score.csv"):
        for gap in int(row["d_min"]), int(row["d_max"] or 1000):
            assert expected_hundredths(4000, 4000 - gap) / 100 == float(row["pd_high"])
            assert expected_hundredths(4000, 4000 + gap) / 100 == float(row["pd_low"])


def test_the_2025_us_championship(reference):
    players = {p["fide_id"]: p for p in rows(reference / "us_championship_2025_players.csv")}
    system, october, totals = Fide(), dt.date(2025, 10, 12).toordinal(), Counter()
    replay = Replay(
        system, lambda p: system.start(PlayerSeed(int(players[p]["rating_2025_10"]) - 1500))
    )
    games = rows(reference / "us_championship_2025_games.csv")
    for row in games:
        places = {"1-0": [1, 2], "0-1": [2, 1], "1/2-1/2": [1, 1]}[row["result"]]
        made = replay.play(RatedMatch([[row["white_id"]], [row["black_id"]]], places, day=october))
        assert round(made[0].change, 9) == float(row["fide_white_change"])
        totals.update({record.player: record.change for record in made})
    assert (len(games), len(players)) == (66, 12)
    for player, row in players.items():
        assert round(totals[player], 9) == float(row["fide_event_change"])
        if not row["other_events_change"]:
            november = system.on_day(replay.snapshots[player].state, october + 30)
            assert november.mu == int(row["rating_2025_11"])


FOOTBALL, NFL = "international_results.csv", "nfl_games.csv"


@pytest.mark.parametrize(
    ("file", "system", "params", "log_loss"),
    [
        (FOOTBALL, "elo", {}, 0.5807),
        (FOOTBALL, "elo", {"k": 48, "home_advantage": 100, "margin": 1}, 0.5575),
        (FOOTBALL, "openskill", {}, 0.5771),
        (FOOTBALL, "glicko2", {}, 0.5744),
        (FOOTBALL, "glicko2", {"home_advantage": 100}, 0.5560),
        (NFL, "elo", {}, 0.6601),
        (NFL, "elo", {"k": 16, "home_advantage": 50, "margin": 1}, 0.6420),
        (NFL, "openskill", {}, 0.6690),
    ],
)
def test_log_loss_on_the_second_half(reference, file, system, params, log_loss):
    rules, losses = SYSTEMS[system](params), []
    replay = Replay(rules, lambda player: rules.start(PlayerSeed()))
    for match in public_matches(reference / file):
        chance = replay.play(match)[0].chance
        score = (match.scores[0] > match.scores[1]) + (match.scores[0] == match.scores[1]) / 2
        losses.append(-score * math.log(chance) - (1 - score) * math.log(1 - chance))
    later = losses[len(losses) // 2 :]
    assert round(sum(later) / len(later), 4) == log_loss


def public_matches(file):
    for row in rows(file):
        sides = [[row.get("home_team") or row["team1"]], [row.get("away_team") or row["team2"]]]
        scores = [
            int(row.get("home_score") or row["score1"]),
            int(row.get("away_score") or row["score2"]),
        ]
        home = None if row["neutral"] in ("TRUE", "1") else 0
        day = dt.date.fromisoformat(row["date"]).toordinal()
        yield RatedMatch(sides, [-score for score in scores], scores, home=home, day=day)


def test_an_openskill_weight_scales_the_gain_and_the_fall_in_variance():
    teams = [[OpenSkill().start(PlayerSeed())]] * 2
    winner = OpenSkill().rate(teams, RatedMatch(teams, [1, 2], weight=2))[0][0]
    grown = (25 / 3) ** 2 + (25 / 300) ** 2
    assert winner.mu == pytest.approx(25 + 2 * 2.6354, abs=1e-3)
    assert winner.sigma**2 == pytest.approx(grown - 2 * (grown - 8.0659**2), abs=1e-2)
