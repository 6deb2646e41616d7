"""Give fixtures their matches, take them away, and settle what the results cannot."""

from collections.abc import Sequence

from leagues.competitions.queries.loading import CompetitionState
from leagues.competitions.queries.open_fixtures import is_of_its_game
from leagues.competitions.queries.outcomes import Misfit
from leagues.competitions.rules.bracket import Departure
from leagues.competitions.rules.fixtures import FixtureState, Status
from leagues.competitions.services.dealing import deal
from leagues.competitions.services.editing import Edit, editing
from leagues.competitions.services.presence import take_in_stand_ins
from leagues.core import log
from leagues.core.change import Actor
from leagues.core.errors import Refusal
from leagues.core.events import Event
from leagues.core.results import Result
from leagues.matches.services.states import locked_match
from leagues.models import Competition, Fixture, Match

NOT_OPEN = {
    Status.WAITING: "it is not known yet who plays it",
    Status.PLAYED: "it has a result already",
    Status.BYE: "it is a bye",
    Status.CONCEDED: "one of its sides has withdrawn",
    Status.DROPPED: "it is no longer to be played",
}


def obstacle_to(state: CompetitionState, fixture: FixtureState, result: Result) -> str:
    """Why a result cannot be a fixture's, as the end of a sentence. Empty if it can."""
    outlasted_its_evening = state.kind.is_evening and fixture.status == Status.DROPPED
    if fixture.status != Status.READY and not outlasted_its_evening:
        if fixture.status == Status.DROPPED and state.competition.is_cut_short:
            return "the competition has ended. An organiser can resume it, under Organise"
        return NOT_OPEN[fixture.status]
    if fixture.facts.is_reported:
        return "a result has been sent for it already, which an organiser can correct or reject"
    if not is_of_its_game(state, result):
        return "it is of another game"
    outcome = state.outcome_for(fixture, result)
    return str(outcome) if isinstance(outcome, Misfit) else ""


def attach_match(competition: Competition, actor: Actor, number: int, match_id: int) -> None:
    with editing(competition, actor) as edit:
        edit.require_started()
        fixture = edit.state.fixture(number)
        match = locked_match(edit.change, match_id)
        if edit.state.rows[number].match_id == match_id:
            return
        obstacle = obstacle_to(edit.state, fixture, log.result_of(match))
        if match.void:
            obstacle = f"it is {match.state}"
        elif Fixture.objects.filter(match=match).exists():
            obstacle = "it is the match of another"
        if obstacle:
            raise Refusal(f"That cannot count for this fixture: {obstacle}.", code="does_not_fit")
        link(edit, fixture, match)


def link(edit: Edit, fixture: FixtureState, match: Match) -> None:
    """Make a match that fits it a fixture's result."""
    _part_with_stale_matches(edit)
    row = edit.state.rows[fixture.number]
    row.match = match
    row.played_by = list(fixture.sides)
    row.is_postponed = False
    row.save(update_fields=["match", "played_by", "is_postponed"])
    _record_who_played(edit, fixture)
    edit.emit(Event.FIXTURE_LINKED, match_id=match.pk, entrants=edit.state.players_in(fixture))
    if edit.competition.is_on_tonight:
        take_in_stand_ins(edit, log.result_of(match).players)
        deal(edit.again())


def _record_who_played(edit: Edit, fixture: FixtureState) -> None:
    """In a bracket, also of the fixtures that led to it."""
    for each in edit.state.progress.bracket.leading_to(fixture.number) or [fixture]:
        row = edit.state.rows[each.number]
        if row.played_by != list(each.sides):
            row.played_by = list(each.sides)
            row.save()


def _part_with_stale_matches(edit: Edit) -> None:
    """A void match keeps its fixture, to count again if it is restored.

    But once play goes on with others in that fixture, it would put someone in two places.
    """
    for fixture in edit.state.progress.bracket.fixtures.values():
        row = edit.state.rows[fixture.number]
        if row.match_id is None or fixture.status == Status.PLAYED:
            continue
        if row.played_by == list(fixture.sides):
            _record_who_played(edit, fixture)
        else:
            edit.unlink(fixture.number)


def detach_match(competition: Competition, actor: Actor, number: int, match_id: int) -> None:
    """The match stays, as an ordinary one."""
    with editing(competition, actor) as edit:
        fixture = edit.state.fixture(number)
        if edit.state.rows[number].match_id == match_id:
            edit.unlink(fixture.number)


def keep_as_played(competition: Competition, actor: Actor, departure_key: str) -> None:
    with editing(competition, actor) as edit:
        for departure in _departures(edit, departure_key):
            if departure.key not in edit.competition.kept:
                edit.competition.kept.append(departure.key)
                edit.competition.save()
                edit.emit(Event.BRACKET_KEPT, filter(None, [departure.went_on]))


def reopen_after(competition: Competition, actor: Actor, departure_key: str) -> None:
    """The fixtures that depend on it are to be played again. Their matches stay, and stay rated."""
    with editing(competition, actor) as edit:
        departures = _departures(edit, departure_key)
        for fixture in edit.state.progress.bracket.after(*(each.source for each in departures)):
            edit.unlink(fixture.number)
        settled = {departure.key for departure in departures}
        edit.competition.kept = [key for key in edit.competition.kept if key not in settled]
        edit.competition.save()


def _departures(edit: Edit, key: str) -> list[Departure]:
    """All that the answer about one of them settles."""
    departures = edit.state.progress.bracket.departures
    for departure in departures:
        if departure.key == key:
            return list(filter(departure.is_settled_with, departures))
    raise Refusal("The results have changed, and that question is settled.", code="conflict")


def decide_tie(competition: Competition, actor: Actor, order: Sequence[int]) -> None:
    """Put entrants who are level in order, as a play-off or a lot has. The first is the best."""
    with editing(competition, actor) as edit:
        if set(order) not in [set(tie) for tie in edit.state.progress.ties_to_decide()]:
            raise Refusal("Those entrants are no longer level.", code="conflict")
        others = [each for each in edit.competition.decisions if set(each) != set(order)]
        edit.competition.decisions = [*others, list(order)]
        edit.competition.save()
        edit.emit(Event.TIE_DECIDED, order)
