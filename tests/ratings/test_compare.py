import math
import random

import pytest

from leagues.settings.services.demo import create_demo
from leagues.settings.services.leagues import change_settings
from ratings.compare import Comparison, trial
from ratings.systems.base import PlayerSeed, RatedMatch
from ratings.systems.elo import Elo, expected_score
from tests.helpers import ratings, run, text
from tests.ratings.test_published_values import FOOTBALL, public_matches


def starts(system):
    return lambda player: system.start(PlayerSeed())


def compared(matches, current=None):
    comparison = Comparison(matches, current or Elo(), {}, 1500)
    list(comparison.run())
    return comparison


def simulated(count, spread, seed, home=0):
    chance = random.Random(seed)
    skills = [chance.gauss(0, spread) for _ in range(16)]
    for number in range(count):
        a, b = chance.sample(range(16), 2)
        places = (
            [1, 2] if chance.random() < expected_score(skills[a] - skills[b] + home) else [2, 1]
        )
        yield RatedMatch([[a], [b]], places, home=0 if home else None, day=730_000 + number // 10)


def test_scores_are_for_forecasts_made_before_each_game():
    sides = [["a"], ["b"]]
    scored = trial(
        Elo(),
        starts(Elo()),
        [
            RatedMatch(sides, [1, 1]),
            RatedMatch(sides, [1, 1]),
            RatedMatch(sides, [1, 2]),
            RatedMatch(sides, [2, 1]),
        ],
    )
    assert scored.earlier_loss == pytest.approx(math.log(2))
    assert scored.later_losses == pytest.approx([math.log(2), -math.log(0.454078)], abs=1e-5)
    assert scored.picked == 0.25  # half a mark for an even forecast, none for the upset


@pytest.mark.parametrize("seed", range(4))
def test_coin_flips_show_no_skill(seed):
    comparison = compared(list(simulated(600, 0, seed)))
    assert (comparison.shows_skill, comparison.recommended) == (False, None)


def test_a_lead_within_chance_is_not_recommended():
    comparison = compared(list(simulated(200, 250, seed=4)))
    assert comparison.pick.later_loss < comparison.current.later_loss
    assert (comparison.shows_skill, comparison.recommended) == (True, None)


def test_a_real_home_advantage_is_found():
    comparison = compared(list(simulated(1000, 150, seed=1, home=150)))
    assert comparison.recommended.system.params["home_advantage"] == 100


@pytest.mark.slow
def test_the_pick_on_the_first_half_of_the_football_log_holds_up(reference):
    comparison = compared(list(public_matches(reference / FOOTBALL)))
    assert round(comparison.current.later_loss, 4) == 0.5807
    assert comparison.recommended.later_loss <= 0.560


def test_the_page_and_the_command_agree_and_a_switch_asks_first(actor, olga):
    demo = create_demo(actor)
    change_settings(demo, actor, parameters={"elo": {"k": 1}})
    before = ratings(demo)
    page = olga.open(demo.url("compare"))
    verdict = run("compare_systems", demo.name).splitlines()[-1]
    assert verdict.startswith("Switch to")
    assert verdict in page.text
    [form] = [form for form in page.forms if "recommended" in form.element.text]
    shown = [row.text.split() for row in form.element.select("tr")]
    asked = form.press()
    assert asked.texts("main section:last-child tr") == list(map(" ".join, shown))
    assert ratings(demo) == before
    applied = asked.press("Rate them again")
    assert verdict.removeprefix("Switch to ").partition(". It")[0] in applied.text
    assert [ratings(demo)[" ".join(name)] for _, *name, _ in shown] == pytest.approx(
        [float(row[-1]) for row in shown], abs=0.5
    )
    assert ratings(demo) != before


def test_a_short_log_is_told_to_wait(league, signed_in):
    assert "at least 60 matches" in text(signed_in.get(league.url("compare")))
