"""Pair a round or take it back, swap a pairing by hand, postpone, and set deadlines."""

import datetime as dt

from leagues.competitions.queries.loading import CompetitionState
from leagues.competitions.queries.swapping import Slot, partners_for
from leagues.competitions.rules.fixtures import Status
from leagues.competitions.rules.progress import Progress
from leagues.competitions.rules.values import entrant
from leagues.competitions.services.dealing import note_rests
from leagues.competitions.services.editing import Edit, editing, reread
from leagues.core.change import Actor
from leagues.core.errors import Refusal
from leagues.core.events import Event
from leagues.core.wording import counted
from leagues.models import Competition
from ratings.database import snapshot


def pair_round(competition: Competition, actor: Actor, number: int, loosely: bool = False) -> None:
    """Pair and publish the next round. The thinking is done before the league is locked."""
    with snapshot():
        state = CompetitionState(reread(competition, competition.league))
        _check_can_pair(state, number)
    pairings = state.format.next_round(state.progress, loosely)
    with editing(competition, actor) as edit:
        _check_can_pair(edit.state, number)
        if edit.state.progress.facts != state.progress.facts:
            message = "Something changed while the round was being paired. Pair it again."
            raise Refusal(message, code="conflict")
        _close_earlier_rounds(edit)
        for withdrawn in edit.state.progress.withdrawn:  # who score nothing for a missed round
            _drop_requested_bye(edit, withdrawn, number)
        edit.store(pairings)
        if state.kind.mixes:
            note_rests(edit, pairings, edit.state.progress.present)
        edit.emit(Event.ROUND_PAIRED, round=number, by_the_rules=not loosely)


def _check_can_pair(state: CompetitionState, number: int) -> None:
    progress = state.progress
    if state.competition.is_draft:
        raise Refusal("It has not started yet.", code="competition_not_started")
    if number != len(progress.rounds) + 1:
        raise Refusal(f"Round {number} is not the next one to pair.", code="conflict")
    if not progress.rounds_to_pair:
        raise Refusal("There is no round left to pair.", code="nothing_to_pair")
    if awaited := results_awaited(progress):
        message = f"That needs {counted(awaited, 'more result')}. A game can be postponed instead."
        if state.reported_count:
            message += " One that has been sent counts once it is confirmed or accepted."
        raise Refusal(message, code="results_awaited")


def results_awaited(progress: Progress) -> int:
    return sum(each.is_open and not each.facts.is_postponed for each in progress.fixtures.values())


def _close_earlier_rounds(edit: Edit) -> None:
    """A game that a withdrawal gave away stays so, even if its entrant comes back."""
    progress = edit.state.progress
    for fixture in progress.fixtures.values():
        if fixture.status == Status.CONCEDED and not fixture.facts.defaulted:
            row = edit.state.rows[fixture.number]
            row.defaulted = sorted(progress.withdrawn.intersection(fixture.entrants))
            row.save()


def take_back_round(competition: Competition, actor: Actor, number: int) -> None:
    """The latest of a format that pairs as it goes, while it has no result."""
    with editing(competition, actor) as edit:
        rounds = list(edit.state.progress.rounds.values())
        kind = edit.state.kind
        if not kind.pairs_as_it_goes or kind.is_evening or not 0 < number == len(rounds):
            raise Refusal("Only the latest round can be taken back.", code="conflict")
        if any(each.status == Status.PLAYED or each.facts.is_reported for each in rounds[-1]):
            raise Refusal("That round has a result already.", code="round_played")
        edit.competition.fixtures.filter(round=number).delete()
        if kind.mixes:  # where they are rests, and not requests
            for each in edit.state.teams:
                _drop_requested_bye(edit, each, number)
        edit.emit(Event.ROUND_TAKEN_BACK, round=number)


def swap(competition: Competition, actor: Actor, slot: Slot, other: Slot) -> None:
    """Two sides change places. `swapping.partners_for` says which may."""
    with editing(competition, actor) as edit:
        state = edit.state
        partners = partners_for(state.progress, slot)
        if other not in partners:
            raise Refusal("Those two cannot change places any more.", code="conflict")
        pairing = state.fixture(slot.fixture).facts.pairing
        sources = {slot.fixture: list(pairing.sources)}
        if other.fixture:
            other_pairing = state.fixture(other.fixture).facts.pairing
            sources.setdefault(other.fixture, list(other_pairing.sources))
            coming = sources[other.fixture][other.side]
            sources[other.fixture][other.side] = pairing.sources[slot.side]
        else:  # someone who was to sit the round out
            coming = entrant(other.side)
            _drop_requested_bye(edit, other.side, pairing.round.number)
        sources[slot.fixture][slot.side] = coming
        swapped = []
        for number, (first, second) in sources.items():
            swapped.append(state.fixture(number).facts.pairing._replace(sources=(first, second)))
        edit.store(swapped)
        moved = [state.fixture(slot.fixture).sides[slot.side], partners[other]]
        edit.emit(Event.PAIRING_SWAPPED, [number for number in moved if number])


def _drop_requested_bye(edit: Edit, number: int, round_number: int) -> None:
    row = edit.state.teams[number].entrant
    if row.byes.pop(str(round_number), None):
        row.save()


def set_postponed(competition: Competition, actor: Actor, number: int, postponed: bool) -> None:
    """It gives up its table, and a Swiss can be paired on, counting it as a draw."""
    with editing(competition, actor) as edit:
        edit.require_started()
        fixture = edit.state.fixture(number)
        row = edit.state.rows[number]
        if row.is_postponed != postponed:
            row.is_postponed = postponed
            row.save()
            event = Event.FIXTURE_POSTPONED if postponed else Event.FIXTURE_RESUMED
            edit.emit(event, entrants=edit.state.players_in(fixture))


def set_deadline(
    competition: Competition, actor: Actor, round_code: str, day: dt.date | None
) -> None:
    with editing(competition, actor) as edit:
        if round_code not in [each.code for each in edit.state.progress.rounds]:
            raise Refusal("That round has been taken back.", code="conflict")
        deadlines = edit.competition.deadlines
        deadline = day.isoformat() if day else None
        if deadlines.get(round_code) == deadline:
            return
        deadlines.pop(round_code, None)
        if deadline:
            deadlines[round_code] = deadline
        edit.competition.save()
        edit.emit(Event.COMPETITION_CHANGED, deadline=deadline)
