import html
import re
from collections import Counter

from leagues import pairing
from tests.helpers import player, singles, text


def chance(one, other):
    """A player's number is their strength, in hundreds of points."""
    lead = sum(one) / len(one) - sum(other) / len(other)
    return 1 / (1 + 10 ** (-lead / 4))


def as_sets(games):
    return {frozenset(map(frozenset, game)) for game in games}


def evening(present, size, tables, rounds):
    tonight, rests = [], Counter()
    for _ in range(rounds):
        games, resting = pairing.next_round(present, size, tables, tonight, chance)
        tonight += games
        rests.update(resting)
    return tonight, rests


def test_singles_are_close():
    games, _ = pairing.next_round([20, 19, 11, 10, 2, 1], 1, 9, [], chance)
    assert as_sets(games) == as_sets([([20], [19]), ([11], [10]), ([2], [1])])


def test_doubles_are_fair():
    assert as_sets(pairing.next_round([4, 3, 2, 1], 2, 1, [], chance).games) == as_sets(
        [([4, 1], [3, 2])]
    )


def test_nobody_meets_twice_while_that_can_be_avoided():
    assert len(as_sets(evening([4, 3, 2, 1], 1, 2, rounds=3)[0])) == 6


def test_partners_change():
    tonight, _ = evening(list(range(12, 0, -1)), 2, 3, rounds=5)
    assert len({frozenset(side) for game in tonight for side in game}) == 30


def test_people_sit_out_in_turn_for_the_tables_there_are():
    tonight, rests = evening([6, 5, 4, 3, 2, 1], 1, 2, rounds=3)
    assert (len(tonight), rests) == (6, dict.fromkeys(range(1, 7), 1))


def test_two_teams_are_even():
    [(one, other)] = pairing.two_teams([12, 9, 8, 5, 4, 2], chance).games
    assert (sum(one), sum(other)) in [(19, 21), (21, 19)]


def test_who_goes_first_alternates():
    assert pairing.with_first_move(((1,), (2,)), [[[1], [3]], [[4], [2]]]) == ((2,), (1,))
    assert pairing.with_first_move(
        ((1,), (2,)), [[[3], [1]], [[1], [3]], [[2], [4]], [[4], [2]]]
    ) == ((2,), (1,))


def test_a_proposal_opens_the_form_and_the_next_round_follows(league, signed_in):
    here = [player(league, name).pk for name in ("Ana", "Ben", "Cat")]
    page = signed_in.get(league.url("tonight"), {"here": here, "kind": "singles"}, follow=True)
    [resting] = page.context["resting"]
    link = html.unescape(re.search(r'href="([^"]*\?side=[^"]+)', page.content.decode())[1])
    [[first], [second]] = signed_in.get(link).context["form"].lineup
    assert {first, second, resting} == {"Ana", "Ben", "Cat"}
    signed_in.post(league.url("log"), singles(first, second, date=""))
    assert signed_in.get(league.url("tonight"), follow=True).context["resting"] in (
        [first],
        [second],
    )
    assert "Tick from 4" in text(
        signed_in.get(league.url("tonight"), {"here": here, "kind": "doubles"})
    )


def test_logging_one_table_leaves_the_other_as_it_was(league, signed_in):
    query = {"here": list(league.players.values_list("id", flat=True)), "kind": "singles"}
    first, second = signed_in.get(league.url("tonight"), query, follow=True).context["proposals"]
    signed_in.post(league.url("log"), singles(*(names[0] for names, _ in first[0]), date=""))
    assert signed_in.get(league.url("tonight")).context["proposals"] == [(*first[:2], True), second]
