from leagues.core import log
from leagues.core.results import sets_won
from leagues.models import League
from tests.helpers import player, ratings


def test_the_demo_has_a_finished_cup_and_a_championship_under_way(olga):
    listed = olga.open("/").press("Try a demo league").follow("On now").follow("Competitions")
    demo = League.objects.get()
    cup, championship = demo.competitions.all()
    assert (cup.is_finished, championship.is_finished) == (True, False)
    champion = cup.entrants.get(place=1).players.get().player
    assert champion.name in listed.text
    assert "To play now" in listed.follow("Club Championship").text
    assert "overdue" not in listed.follow("Club Championship").text
    for competition in cup, championship:
        dates = demo.matches.filter(fixture__competition=competition).dates("date", "day")
        assert competition.started_on == dates[0] < demo.today()
    assert player(demo, "Yusuf Demir").participations.count() < 10
    assert ratings(demo)


def test_the_demos_rules_describe_the_matches_that_it_holds(olga):
    olga.open("/").press("Try a demo league")
    demo = League.objects.get()
    results = log.results(list(demo.matches.all())).values()
    assert {max(sets_won(result.sets)) for result in results} == {2}
    assert "best of three" in olga.open(demo.url("about")).text
