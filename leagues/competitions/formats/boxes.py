"""One cycle of a box league: a round robin in each box, in any order, by a deadline."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from leagues.competitions.formats.base import Draw, Format
from leagues.competitions.formats.round_robin import add_all_play_all, admit_to_group
from leagues.competitions.rules.boxes import LARGEST_BOX, Boxes, first_boxes
from leagues.competitions.rules.progress import Progress
from leagues.competitions.rules.values import Kind, Pairing, Settings
from leagues.core.errors import Refusal
from leagues.core.sports import CompetitionDefaults

POINTS_OPTIONS = ("points", "score_points", "walkover_points")
SCORES = [(3, 0), (3, 1), (3, 2), (2, 0), (2, 1)]  # in games won and lost
EIGHT_SHARED = [(7, 1), (6, 2), (5, 3), (7, 1), (5, 3)]  # the points for each of those scores


class Scheme(NamedTuple):
    name: str
    settings: dict[str, Any]


def schemes(sport: CompetitionDefaults) -> dict[str, Scheme]:
    """Tables of points to start from."""
    for_a_win = (sport.games_to_win or 3) + 2
    one_each = {
        "points": (for_a_win, 2, 1),
        "score_points": [(won, lost, won + 2, lost + 1) for won, lost in SCORES],
        "walkover_points": (for_a_win, 0),
    }
    eight_shared = {
        "points": (6, 4, 2),
        "score_points": [
            score + points for score, points in zip(SCORES, EIGHT_SHARED, strict=True)
        ],
        "walkover_points": (7, 0),
    }
    plain = {"points": sport.points, "score_points": [], "walkover_points": (sport.points[0], 0)}
    return {
        "one_each": Scheme("One for playing, one a game, one for winning", one_each),
        "eight_shared": Scheme("Eight shared", eight_shared),
        "plain": Scheme("Win, draw or loss", plain),
    }


class BoxLeague(Format):
    key = "boxes"
    name = "Box league"
    good_for = "A club’s whole year. Small boxes play in their own time, and then go up and down."
    options = (
        "box_size",
        "promoted",
        "relegated",
        "matches_to_go_up",
        "matches_to_stay_in",
        "tiebreaks",
        *POINTS_OPTIONS,
    )
    kind = Kind.BOXES

    def defaults(self, count: int, sport: CompetitionDefaults) -> dict[str, Any]:
        scheme = schemes(sport)["one_each" if sport.games_to_win else "plain"]
        tiebreaks = sport.tiebreaks
        if not sport.has_colours:
            tiebreaks = ("direct_encounter", "sets_for", "sets_lost")
        return scheme.settings | {"tiebreaks": tiebreaks}

    def draw(self, seeds: Sequence[int], settings: Settings) -> list[Pairing]:
        return draw_boxes(first_boxes(seeds, settings.box_size))

    def admit(self, progress: Progress, newcomer: int) -> list[Pairing]:
        return admit_to_box(progress, newcomer, max(progress.groups))


def check_boxes(boxes: Boxes) -> None:
    if not boxes:
        raise Refusal("Nobody is playing.", code="box_size")
    for number, box in enumerate(boxes, start=1):
        if not 2 <= len(box) <= LARGEST_BOX:
            message = (
                f"A box has from 2 to {LARGEST_BOX} entrants, and box {number} has {len(box)}."
            )
            raise Refusal(message, code="box_size")


def draw_boxes(boxes: Boxes) -> list[Pairing]:
    draw = Draw()
    add_all_play_all(draw, dict(enumerate(boxes, start=1)), cycles=1)
    return draw.pairings


def admit_to_box(progress: Progress, newcomer: int, box: int) -> list[Pairing]:
    if box not in progress.groups:
        raise Refusal(f"There is no box {box}.", code="no_room")
    if len(progress.members_of(box)) >= LARGEST_BOX:
        raise Refusal(f"Box {box} is full.", code="no_room")
    return admit_to_group(progress, newcomer, box)
