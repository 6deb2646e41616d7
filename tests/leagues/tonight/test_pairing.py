from collections import Counter

from leagues.tonight import pairing


def chance(one, other):
    """A player's number is their strength, in hundreds of points."""
    lead = sum(one) / len(one) - sum(other) / len(other)
    return 1 / (1 + 10 ** (-lead / 4))


def as_sets(pairings):
    return {frozenset(map(frozenset, match)) for match in pairings}


def evening(present, size, tables, rounds):
    tonight, rests = [], Counter()
    for _ in range(rounds):
        pairings, resting = pairing.next_round(present, size, tables, tonight, chance)
        tonight += pairings
        rests.update(resting)
    return tonight, rests


def test_singles_are_close():
    pairings, _ = pairing.next_round([20, 19, 11, 10, 2, 1], 1, 9, [], chance)
    assert as_sets(pairings) == as_sets([([20], [19]), ([11], [10]), ([2], [1])])


def test_doubles_are_fair():
    assert as_sets(pairing.next_round([4, 3, 2, 1], 2, 1, [], chance).pairings) == as_sets(
        [([4, 1], [3, 2])]
    )


def test_nobody_meets_twice_while_that_can_be_avoided():
    assert len(as_sets(evening([4, 3, 2, 1], 1, 2, rounds=3)[0])) == 6


def test_partners_change():
    tonight, _ = evening(list(range(12, 0, -1)), 2, 3, rounds=5)
    assert len({frozenset(side) for match in tonight for side in match}) == 30


def test_people_sit_out_in_turn_for_the_tables_there_are():
    tonight, rests = evening([6, 5, 4, 3, 2, 1], 1, 2, rounds=3)
    assert (len(tonight), rests) == (6, dict.fromkeys(range(1, 7), 1))


def test_two_teams_are_even():
    [(one, other)] = pairing.two_teams([12, 9, 8, 5, 4, 2], chance).pairings
    assert (sum(one), sum(other)) in [(19, 21), (21, 19)]


def test_who_goes_first_alternates():
    assert pairing.with_first_move(((1,), (2,)), [[[1], [3]], [[4], [2]]]) == ((2,), (1,))
    assert pairing.with_first_move(
        ((1,), (2,)), [[[3], [1]], [[1], [3]], [[2], [4]], [[4], [2]]]
    ) == ((2,), (1,))


def make_the_round(browser, league, names):
    tonight = browser.open(league.get_absolute_url()).follow("Tonight")
    return tonight.press("Make the round", dict.fromkeys(names, True))


def sitting_out(page):
    return page.text.partition("Sitting out: ")[2].split()[0]


def test_a_proposal_opens_the_form_and_the_next_round_follows(league, olga):
    page = make_the_round(olga, league, ["Ana", "Ben", "Cat"])
    first, second = page.texts("main ol bdi")
    assert page.texts("main ol li") == [f"Table 1 {first} 50% {second} 50% Log"]
    assert {first, second, sitting_out(page)} == {"Ana", "Ben", "Cat"}

    saved = page.follow("Log").press("Save", {f"{first} won": True})
    assert saved.heading == f"{first} beat {second}"
    next_round = saved.follow("Tonight")
    assert sitting_out(next_round) in (first, second)
    assert sitting_out(page) in next_round.texts("main ol bdi")

    too_few = next_round.press("Make a new round", {"Kind": "Doubles"})
    assert "Tick from 4" in too_few.text


def test_logging_one_table_leaves_the_other_as_it_was(league, olga):
    page = make_the_round(olga, league, ["Ana", "Ben", "Cat", "Dev"])
    first_table, second_table = page.texts("main ol li")
    winner = page.texts("main ol bdi")[0]
    form = page.follow("Log", within="main ol li:first-child")
    saved = form.press("Save", {f"{winner} won": True})
    assert saved.follow("Tonight").texts("main ol li") == [
        first_table.replace("Log", "logged"),
        second_table,
    ]
