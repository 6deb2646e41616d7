"""Log a match that is, or may be, a fixture's result."""

from django.db.models import Q

from leagues.competitions.queries.elsewhere import find_fixture
from leagues.competitions.queries.open_fixtures import (
    OpenFixture,
    games_tonight_for,
    open_fixtures_for,
)
from leagues.competitions.rules.values import Outcome
from leagues.competitions.services.editing import Edit, editing
from leagues.competitions.services.results import link, obstacle_to
from leagues.core import params, roster
from leagues.core.change import Actor, Change, changing
from leagues.core.endings import Ending
from leagues.core.errors import Refusal
from leagues.core.match_display import MatchDisplay
from leagues.core.results import Result, contradicts
from leagues.core.trust import PLAYERS_LOG_WITHIN, Review
from leagues.core.wording import together
from leagues.matches.services.entries import log_match, saved_by
from leagues.matches.services.occasions import NO_OCCASION, Entry, Logged, WhichOccasion
from leagues.matches.services.states import refer_to_organisers
from leagues.matches.services.twins import (
    ANY_MATCH,
    NEEDS_THE_OTHER_SIDE,
    Twins,
    is_a_winners_word,
    second_account,
    withdraw_in_favour_of,
)
from leagues.models import Competition, League, Match

NEEDS_AN_ORGANISER = "Only an organiser can count that match for this fixture."


def log_entry(league: League, actor: Actor, entry: Entry) -> Logged:
    """An entry's occasion is a fixture's id. One that could have one, but has none, is asked."""
    with changing(league, actor) as change:
        if fixture_id := params.whole_number(entry.occasion):
            row = find_fixture(league, pk=fixture_id)
            if row is None:
                raise WhichOccasion("That fixture is no longer in the competition.", {})
            return _log_for_fixture(row.competition, actor, row.number, entry)
        is_ordinary = entry.occasion == NO_OCCASION
        if entry.other_than:  # unless the fixture has lost that result meanwhile
            is_ordinary = league.matches.counting_or_waiting().filter(pk=entry.other_than).exists()
        if not is_ordinary and (game := _fixture_it_is_for(change.league, entry)):
            game.state.competition.league = league
            return _log_for_fixture(game.state.competition, actor, game.fixture.number, entry)
        twins = Twins(~Q(pk=entry.other_than)) if entry.other_than else ANY_MATCH
        return Logged(log_match(league, actor, entry.result, entry.key, entry.is_rematch, twins))


def _fixture_it_is_for(league: League, entry: Entry) -> OpenFixture | None:
    """Only a game of tonight's, between just these players, goes without asking."""
    if not league.has_competitions and not league.has_recent_evening:
        return None
    if saved_by(league, entry.key):
        return None
    fixtures = open_fixtures_for(league, entry.result)
    tonight = games_tonight_for(league, entry.result)
    if not fixtures and len(tonight) == 1 and tonight[0].is_between(entry.result):
        return tonight[0]
    choices = _choices(fixtures + tonight, entry.result)
    if fixtures:
        raise WhichOccasion("These two have a fixture to play. Does this count for it?", choices)
    if tonight:
        raise WhichOccasion("Is this one of tonight’s games, with someone standing in?", choices)
    return None


def _choices(fixtures: list[OpenFixture], result: Result) -> dict[str, str]:
    choices = {}
    for each in fixtures:
        title = each.title
        outcome = each.state.outcome_for(each.fixture, result)
        if each.state.sport.is_chess and isinstance(outcome, Outcome) and outcome.is_reversed:
            title += ", with the colours reversed"
        choices[str(each.state.rows[each.fixture.number].pk)] = title
    return choices


def log_fixture(
    competition: Competition, actor: Actor, number: int, result: Result, key: str = ""
) -> Logged:
    return _log_for_fixture(competition, actor, number, Entry(result, key))


def _log_for_fixture(competition: Competition, actor: Actor, number: int, entry: Entry) -> Logged:
    league = competition.league
    with editing(competition, actor) as edit:
        edit.require_started()
        fixture = edit.state.fixture(number)
        result = _as_its_own(edit.competition, entry.result)
        next_page = edit.competition.get_absolute_url()
        if edit.state.kind.has_boxes and fixture.group > 1:
            next_page += f"#box-{fixture.group}"
        if saved_by(league, entry.key):  # sent again, which saves nothing more
            return Logged(log_match(league, actor, result, entry.key), next_page)

        row = edit.state.rows[number]
        first = row.match if fixture.facts.outcome or fixture.facts.is_reported else None
        could_be_it = not entry.is_rematch and actor.token_id is None  # a program has its keys
        if first and could_be_it and second_account(edit.change, league, first, result):
            return Logged(first, next_page)  # another phone was quicker
        if obstacle := obstacle_to(edit.state, fixture, result):
            asked_for = OpenFixture(edit.state, fixture)
            if actor.token_id is None and not asked_for.is_between(result):
                _ask_about_their_own_fixture(edit.change, league, entry.result)
            title = asked_for.title
            message = (
                f"This cannot count for {title}: {obstacle}.{_its_result(edit, league, number)}"
            )
            raise WhichOccasion(message, {})
        match = _match_for_fixture(edit.change, league, entry._replace(result=result))
        link(edit, fixture, match)
        return Logged(match, next_page)


def _ask_about_their_own_fixture(change: Change, shown: League, result: Result) -> None:
    """Other names have been typed into a fixture's form."""
    if fixtures := open_fixtures_for(change.league, result):
        names = roster.names(shown)
        sides = [together(names[int(each)] for each in side.players) for side in result.sides]
        message = f"This form was for another fixture. Count this for {' v '.join(sides)} instead?"
        raise WhichOccasion(message, _choices(fixtures, result))


def _match_for_fixture(change: Change, league: League, entry: Entry) -> Match:
    """A new one, or an ordinary one that is in already and that a player says was this."""
    actor = change.actor
    match = _match_said_to_be_it(change, league, entry) if entry.same_as else None
    if match is None:
        twins = Twins(Q(fixture=None), is_for_occasion=True)
        match = log_match(league, actor, entry.result, entry.key, entry.is_rematch, twins)
    is_in_doubt = is_a_winners_word(change.league, actor, entry.result)
    if is_in_doubt and match.device_id != actor.device_id and match.review != Review.DISPUTED:
        refer_to_organisers(change, match, Review.FOR_ORGANISER)
    return match


def _match_said_to_be_it(change: Change, league: League, entry: Entry) -> Match | None:
    """None if it has changed since the sender saw it, so that they are asked afresh."""
    actor, result = change.actor, entry.result
    ordinary = change.league.matches.counting_or_waiting().filter(fixture=None)
    recent = ordinary.filter(date__gte=change.league.today() - PLAYERS_LOG_WITHIN)
    match = recent.filter(pk=entry.same_as or 0).first()
    version_now = match.version if match else None
    if entry.same_as_version not in (None, version_now):
        return None
    if match is None:
        raise Refusal(NEEDS_AN_ORGANISER, code="needs_an_organiser")
    if not match.void and is_a_winners_word(change.league, actor, result):
        raise Refusal(NEEDS_THE_OTHER_SIDE, code="needs_the_other_side")
    if instead := withdraw_in_favour_of(change, match, result):
        return log_match(league, actor, instead, entry.key, is_rematch=True)
    if actor.player_id not in result.players or not second_account(change, league, match, result):
        raise Refusal(NEEDS_AN_ORGANISER, code="needs_an_organiser")
    return match


def _as_its_own(competition: Competition, result: Result) -> Result:
    """Of the competition's game. What is played in an unrated one is a friendly."""
    if result.game is None:
        result = result._replace(game=competition.game_id)
    if competition.is_rated or not result.is_rated:
        return result
    was_cut_short = result.ending == Ending.RETIRED
    result = result._replace(ending=Ending.FRIENDLY)
    if was_cut_short and contradicts(result, lowest_wins=False):
        return result._replace(overrules_scores=True)
    return result


def _its_result(edit: Edit, league: League, number: int) -> str:
    if not edit.state.fixture(number).facts.outcome:
        return ""
    result = edit.state.results[number]
    names = roster.names(league, [int(player) for player in result.players])
    sentence = MatchDisplay(result, names, {}, sport=edit.state.sport).sentence
    only_if = "Save this only if it was another match."
    return f" That is “{sentence}”, which an organiser can correct. {only_if}"
