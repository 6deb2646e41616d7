"""The names in a match form: how many sides and seats it shows, and what they hold."""

import re
from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any

from leagues.core.results import Ref, Result
from leagues.core.sports import Sport
from ratings.systems.base import MAX_SIDE_SIZE, MAX_SIDES

# For each side, the name in each seat, which may be blank. A co-operative game has one side.
Lineup = list[list[str]]
SIDE_SIZES = {
    "singles": (1, 1),
    "doubles": (2, 2),
    "teams": (3, 3),
    "free": (1, 1, 1, 1),
    "coop": (4,),
}
_SEAT_NAME = re.compile(r"p(?P<side>\d\d?)_(?P<seat>\d\d?)")


def seat_name(side: int, seat: int) -> str:
    return f"p{side}_{seat}"


def read(data: Mapping[str, Any]) -> Lineup:
    lineup = []
    for side, size in enumerate(_side_sizes_in(data)):
        names = [data.get(seat_name(side, seat), "") for seat in range(size)]
        lineup.append(names)
    if data.get("together"):
        return lineup[:1]
    return lineup


def _side_sizes_in(field_names: Iterable[str]) -> list[int]:
    """There are always two sides or more, each with a seat or more."""
    sizes = [1, 1]
    for field_name in field_names:
        parts = _SEAT_NAME.fullmatch(field_name)
        if parts is None:
            continue
        side = int(parts["side"])
        seats_needed = min(int(parts["seat"]) + 1, MAX_SIDE_SIZE)
        while len(sizes) <= side:
            sizes.append(1)
        sizes[side] = max(sizes[side], seats_needed)
    return sizes


def as_data(lineup: Lineup) -> dict[str, Any]:
    data = {"together": "yes" if len(lineup) == 1 else ""}
    for side, names in enumerate(lineup):
        for seat, name in enumerate(names):
            data[seat_name(side, seat)] = name
    return data


def as_query(sides: Iterable[Iterable[Ref]]) -> list[tuple[str, str]]:
    """What an address needs to open the form with these players in it."""
    query = []
    for players in sides:
        ids = ",".join(str(player) for player in players)
        query.append(("side", ids))
    return query


def blank(shape: str) -> Lineup:
    return _in_shape([], shape)


def blank_like(result: Result) -> Lineup:
    if result.is_co_operative:
        return blank("coop")
    lineup = [[""] * len(side.players) for side in result.sides]
    if len(lineup) > 2:
        return _with_another_side(lineup)  # a row to spare
    return lineup


def suited_to(sport: Sport, lineup: Lineup) -> Lineup:
    """As it is if the sport has its shape, and otherwise in the sport's usual one."""
    if shape_of(lineup, sport) in sport.shapes:
        return lineup
    return _in_shape(lineup, sport.usual_shape)


def for_game(lineup: Lineup, sport: Sport, usual_shape: str) -> Lineup:
    """In the shape that a game is usually played in, unless that has no seat for someone."""
    in_usual_shape = _in_shape(lineup, usual_shape)
    has_everyone = set(chain(*lineup)) - {""} <= set(chain(*in_usual_shape))
    if has_everyone and shape_of(lineup, sport) != usual_shape:
        return in_usual_shape
    return suited_to(sport, lineup)


def reshaped(lineup: Lineup, button: str) -> Lineup:
    """A named shape, the sides swapped, one more side, or one more seat on each."""
    if button in SIDE_SIZES:
        return _in_shape(lineup, button)
    if button in ("swap", "colours"):
        return list(reversed(lineup))
    if button == "side":
        return _with_another_side(lineup)
    larger_sizes = [min(len(names) + 1, MAX_SIDE_SIZE) for names in lineup]
    return _with_sizes(lineup, larger_sizes)


def _in_shape(lineup: Lineup, shape: str) -> Lineup:
    sizes = SIDE_SIZES[shape]
    everyone = [name for name in chain(*lineup) if name][:MAX_SIDE_SIZE]
    if shape == "coop":
        return _with_sizes([everyone], [max(*sizes, len(everyone))])
    if len(lineup) == 1:
        lineup = [[name] for name in everyone]
    if shape == "free":
        sizes = (1,) * min(max(len(sizes), len(lineup)), MAX_SIDES)
    return _with_sizes(lineup, sizes)


def _with_sizes(lineup: Lineup, sizes: Iterable[int]) -> Lineup:
    """Names keep their seats, as far as those remain."""
    resized = []
    for side, size in enumerate(sizes):
        names = []
        if side < len(lineup):
            names = lineup[side][:size]
        blanks = [""] * (size - len(names))
        resized.append(names + blanks)
    return resized


def _with_another_side(lineup: Lineup) -> Lineup:
    blank_side = [""] * len(lineup[-1])
    return [*lineup, blank_side][:MAX_SIDES]


def shape_of(lineup: Lineup, sport: Sport) -> str:
    if len(lineup) == 1:
        return "coop"
    if len(lineup) > 2:
        return "free"
    sizes = tuple(len(names) for names in lineup)
    if sizes == SIDE_SIZES["singles"]:
        return "singles"
    if sizes == SIDE_SIZES["doubles"] and "doubles" in sport.shapes:
        return "doubles"
    return "teams"
