"""What a match form holds after one of its buttons has changed the sides on show."""

import re
from itertools import chain
from typing import Any
from urllib.parse import parse_qsl, urlencode

from django.http import QueryDict

from leagues.core.sports import Sport
from leagues.matches.forms import lineup

OTHER_SIDE = {"0": "1", "1": "0"}
_OF_A_ROW = re.compile(r"together|(?:score|place)\d\d?|p\d\d?_\d\d?")

Values = dict[str, Any]


def reshape(data: QueryDict, sport: Sport, usual_shape: str | None) -> tuple[lineup.Lineup, Values]:
    """`usual_shape` is that of the chosen game, if it has been played."""
    values: Values = data.dict()
    button = values["reshape"]
    before = lineup.read(values)
    after = _pressed(before, button, sport, usual_shape)
    if lineup.shape_of(after, sport) != lineup.shape_of(before, sport):
        after, values = _in_another_shape(after, values, sport)

    if button in ("swap", "colours"):  # home goes with its players
        values["home"] = OTHER_SIDE.get(values.get("home", ""))
    if button == "colours":  # and so does the result, which in a swap stays with its side
        winner = values.get("winner", "")
        values["winner"] = OTHER_SIDE.get(winner, winner)
        values["score0"], values["score1"] = values.get("score1"), values.get("score0")
    return after, values


def _in_another_shape(
    after: lineup.Lineup, values: Values, sport: Sport
) -> tuple[lineup.Lineup, Values]:
    """The rows are set aside, and come back whole with their shape, unless someone new is in."""
    rows = _rows_in(values)
    earlier = _rows_in(dict(parse_qsl(values.get("set_aside", ""), keep_blank_values=True)))
    others = {name: value for name, value in values.items() if name not in rows}
    if not earlier or not _names_in(rows) <= _names_in(earlier):
        others["set_aside"] = urlencode(rows) if _names_in(rows) else ""
    elif lineup.shape_of(lineup.read(earlier), sport) == lineup.shape_of(after, sport):
        return lineup.read(earlier), others | earlier | {"set_aside": ""}
    if len(after) == 1 or rows.get("together"):  # one player's score is not everyone's
        return after, others
    return after, others | rows


def _rows_in(values: Values) -> Values:
    return {name: value for name, value in values.items() if _OF_A_ROW.fullmatch(name)}


def _names_in(rows: Values) -> set[str]:
    return set(chain(*lineup.read(rows))) - {""}


def _pressed(
    names: lineup.Lineup, button: str, sport: Sport, usual_shape: str | None
) -> lineup.Lineup:
    if button != "game":
        return lineup.reshaped(names, button)
    if usual_shape:
        return lineup.for_game(names, sport, usual_shape)
    return lineup.suited_to(sport, names)
