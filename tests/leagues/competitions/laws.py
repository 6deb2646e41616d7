"""What must be true of any competition, whatever has happened to it."""

from collections import Counter

from leagues.competitions.rules.fixtures import Status
from leagues.competitions.rules.values import NOBODY, Origin
from leagues.competitions.services.summary import is_up_to_date
from leagues.transfer.queries.exports.competitions import exported_competitions
from leagues.transfer.readers.competitions.checks import check_competition
from leagues.transfer.readers.competitions.layout import ExportedCompetition
from tests.leagues.competitions.recounting import COLUMNS, recount


def check_laws(running):
    progress = running.progress
    nobody_is_twice_in_a_round(progress)
    nobody_is_in_two_branches(progress)
    no_bye_is_waited_for(progress)
    if progress.has_table:
        tables_equal_a_recount(running)
    assert is_up_to_date(running.state)


def its_export_is_sound(running):
    for values in exported_competitions(running.league):
        check_competition(ExportedCompetition.model_validate(values))


def nobody_is_twice_in_a_round(progress):
    for round_, fixtures in progress.rounds.items():
        entrants = [number for fixture in fixtures for number in fixture.entrants]
        assert len(entrants) == len(set(entrants)), round_
    if progress.kind.pairs_as_it_goes:
        for round_, fixtures in progress.rounds.items():
            resting = {
                each.number for each in progress.facts.entrants if round_.number in each.byes
            }
            assert not any(resting.intersection(each.entrants) for each in fixtures), round_


def nobody_is_in_two_branches(progress):
    """Each entrant comes into the bracket once, and leaves each fixture by one way at most."""
    fixtures = progress.bracket.fixtures
    ways = Counter()
    for fixture in fixtures.values():
        for source, side in zip(fixture.facts.pairing.sources, fixture.sides, strict=True):
            if not side:
                continue
            if source.origin in (Origin.WINNER, Origin.LOSER):
                assert side in fixtures[source.number].sides, fixture
                ways[side, source.number] += 1
            else:
                assert source.origin == Origin.GROUP or side == source.number, fixture
                ways[side, "in"] += 1
    assert [way for way, count in ways.items() if count > 1] == []


def no_bye_is_waited_for(progress):
    for fixture in progress.fixtures.values():
        if NOBODY in fixture.sides:
            assert fixture.status == Status.BYE, fixture
    for fixture in progress.bracket.fixtures.values():
        for source, side in zip(fixture.facts.pairing.sources, fixture.sides, strict=True):
            if source.origin == Origin.WINNER and fixture.status != Status.DROPPED:
                earlier = progress.fixtures[source.number]
                assert side is not None or earlier.winner is None, fixture


def tables_equal_a_recount(running):
    shown = {}
    for group in running.progress.group_numbers:
        table = running.progress.table(group)
        points = [row.tally.points for row in table]
        assert points == sorted(points, reverse=True)
        for row in table:
            assert row.entrant not in shown
            shown[row.entrant] = [getattr(row.tally, name) for name in COLUMNS]
    assert shown == recount(running.state.competition)
