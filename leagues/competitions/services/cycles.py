"""Move people between a draft's boxes, and draft a box league's next cycle."""

import datetime as dt
import re
from collections.abc import Mapping

from leagues.competitions.queries.loading import CompetitionState
from leagues.competitions.rules.boxes import (
    Placing,
    boxes_in_use,
    changes_who_plays,
    where_boxes_went,
)
from leagues.competitions.services.editing import Edit, editing
from leagues.competitions.services.entrants import NewEntrant
from leagues.competitions.services.setting_up import create_competition, start_competition
from leagues.core.change import Actor
from leagues.core.errors import Refusal
from leagues.core.events import Event
from leagues.core.names import MAX_NAME
from leagues.models import Competition


def place_entrants(competition: Competition, actor: Actor, placings: Mapping[int, Placing]) -> None:
    """By entrant. These stay as they are put, whatever becomes of the cycle before."""
    with editing(competition, actor) as edit:
        edit.require_draft()
        if not edit.state.kind.has_boxes:
            raise Refusal("This format has no boxes.", code="conflict")
        # The boxes are numbered as they are shown, which leaves out any that has been emptied.
        before = edit.state.placings_as_stored
        in_use = boxes_in_use(before)
        for number, (box, absence) in placings.items():
            entrant = edit.state.team(number).entrant
            if box > len(in_use):
                entrant.box = max(in_use, default=0) + box - len(in_use)
            else:
                entrant.box = in_use[box - 1] if box else None
            entrant.absence = absence or ""
            entrant.save()
        if changes_who_plays(before, placings):
            _keep_chosen_company(edit.again(), before)
        if placings:
            edit.emit(Event.COMPETITION_CHANGED, entrants_placed=len(placings))


def _keep_chosen_company(edit: Edit, before: Mapping[int, Placing]) -> None:
    """Absences can renumber the boxes. Whoever was put in one by hand goes along with it."""
    entrants = {number: team.entrant for number, team in edit.state.teams.items()}
    unmoved = [number for number, entrant in entrants.items() if entrant.box is None]
    went = where_boxes_went(before, edit.state.placings_as_stored, unmoved)
    for number, entrant in entrants.items():
        if entrant.box not in went or went[entrant.box] == entrant.box:
            continue
        is_reopening_it = before[number].absence and went[entrant.box] > entrant.box
        if not is_reopening_it:
            entrant.box = went[entrant.box]
            entrant.save()


def start_cycle(competition: Competition, actor: Actor, placings: Mapping[int, Placing]) -> None:
    """With everyone where the organiser saw them, even if a result has come in since."""
    with editing(competition, actor) as edit:
        edit.require_draft()
        if placings.keys() != edit.state.teams.keys():
            raise Refusal("The entrants have changed. Look at the boxes again.", code="conflict")
        place_entrants(competition, actor, placings)
        start_competition(competition, actor)


def forget_placings(competition: Competition, actor: Actor) -> None:
    """But for those who are not playing."""
    with editing(competition, actor) as edit:
        edit.require_draft()
        edit.competition.entrants.filter(absence="").update(box=None)
        edit.emit(Event.COMPETITION_CHANGED, entrants_placed=0)


def draft_next_cycle(competition: Competition, actor: Actor) -> Competition:
    """Or find the one that there is. This cycle goes on until that one is started."""
    with editing(competition, actor) as edit:
        edit.require_started()
        change, state, current = edit.change, edit.state, edit.competition
        if not state.kind.has_boxes:
            raise Refusal("Only a box league has cycles.", code="conflict")
        if drafted := change.league.competitions.filter(previous=current).first():
            return drafted
        teams = list(state.teams.values())
        draft = create_competition(
            change.league,
            actor,
            _next_name(current.name),
            current.format,
            [NewEntrant(tuple(team.players), team.entrant.name) for team in teams],
            game=current.game_id,
            is_rated=current.is_rated,
            deadline=_next_deadline(state, change.league.today()),
            **current.settings,
        )
        draft.previous = current
        draft.save()
        return draft


def _next_name(name: str) -> str:
    """The number at its end goes up, unless it is a year."""
    if numbered := re.fullmatch(r"(.*\D)([0-9]{1,3})", name):
        stem, ending = numbered[1], str(int(numbered[2]) + 1)
    else:
        stem, ending = name, ", cycle 2"
    return stem[: MAX_NAME - len(ending)] + ending


def _next_deadline(cycle: CompetitionState, today: dt.date) -> dt.date | None:
    """It lasts as long as this one was given, leaving out a start that was a little early."""
    deadline, first_day = cycle.deadline, cycle.competition.started_on
    if not deadline or not first_day:
        return None
    due_to_start = cycle.previous.deadline if cycle.previous else None
    halfway = first_day + (deadline - first_day) / 2
    if due_to_start and first_day < due_to_start < halfway:
        first_day = due_to_start
    length = deadline - first_day
    return max(deadline, today) + length if length.days > 0 else None
