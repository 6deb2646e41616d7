"""How a draft of boxes follows from the cycle before."""

from leagues.competitions.queries.display.labels import Labels
from leagues.competitions.queries.loading import CompetitionState, Team
from leagues.competitions.rules.boxes import Move, Placing, moves
from leagues.competitions.rules.round_names import box_name

STEPS = {Move.UP: -1, Move.STAY: 0, Move.DOWN: 1}


def left_out(draft: CompetitionState) -> list[str]:
    """Those of the cycle before who are not in it, as one who came in after it was drafted."""
    if draft.previous is None:
        return []
    missing = draft.previous.teams.keys() - set(draft.numbers_in(draft.previous).values())
    missing -= draft.previous.progress.withdrawn
    names = Labels(draft.previous).entrants
    return [names[number] for number in missing if not draft.previous.teams[number].is_archived]


def origins(draft: CompetitionState) -> dict[int, str]:
    """By entrant, how they come from the cycle before."""
    previous = draft.previous
    if previous is None:
        return {}
    moved: dict[int, Move] = {}
    for box in previous.progress.group_numbers:
        moved |= moves(previous.progress, box)
    phrases = dict.fromkeys(draft.teams, "joins")
    for number, number_then in draft.numbers_in(previous).items():
        team_then, placing = previous.teams[number_then], draft.placings_as_stored[number]
        is_renumbered = draft.placings[number] != placing
        is_by_hand = bool(draft.teams[number].entrant.box)
        move = moved.get(number_then, Move.STAY)
        step = _step(team_then, placing, is_renumbered)
        phrases[number] = step + _remark(team_then, placing, move, is_by_hand)
    for number, team in draft.teams.items():
        if team.is_archived:
            phrases[number] = "is archived on the roster"
    return phrases


def _step(team_then: Team, placing: Placing, is_renumbered: bool) -> str:
    """Such as "up from Box 2"."""
    box_then = team_then.entrant.box or 1
    if team_then.entrant.absence:
        return f"sat out, due in {box_name(box_then)}"
    if placing.absence or placing.box == box_then or is_renumbered:
        return f"was in {box_name(box_then)}"
    direction = "up" if placing.box < box_then else "down"
    return f"{direction} from {box_name(box_then)}"


def _remark(team_then: Team, placing: Placing, move: Move, is_by_hand: bool) -> str:
    """What the step leaves unexplained, if anything."""
    box_then = team_then.entrant.box or 1
    if team_then.entrant.has_withdrawn:
        return ", and withdrew"
    if move == Move.OUT:
        return ", and played too few"
    if placing.absence:
        return "" if placing.box == box_then else f", and was due in {box_name(placing.box)}"
    if placing.box == box_then + STEPS[move]:
        return ""
    return ", placed by hand" if is_by_hand else ", placed to even the boxes"
