from collections import Counter

from leagues.transfer.readers.errors import Question
from ratings.places import places_by
from tests.leagues.transfer.random_sheets import RandomSheet
from tests.leagues.transfer.test_layouts import read

SEEDS = range(500)


def outcome(date, sides, places):
    return date, set(zip(map(frozenset, sides), places_by(places), strict=True))


def verdict_on(sheet):
    parsed = read(sheet.data)
    if isinstance(parsed.error, Question):
        return "asked"
    if parsed.error or parsed.bad_rows:
        return "refused"
    truth = [outcome(match.date, match.sides, match.places) for match in sheet.matches]
    results = [match.result for match in parsed.matches]
    as_read = [
        outcome(result.date, [side.players for side in result.sides], result.places)
        for result in results
    ]
    return "right" if as_read == truth else "misread"


def test_a_random_sheet_is_read_rightly_or_asked_about_and_seldom_asked():
    verdicts = {seed: verdict_on(RandomSheet(seed)) for seed in SEEDS}
    wrong = {seed: said for seed, said in verdicts.items() if said not in ("right", "asked")}
    assert wrong == {}
    assert Counter(verdicts.values())["right"] >= 0.9 * len(SEEDS)
