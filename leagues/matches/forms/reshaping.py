"""What a match form holds after one of its buttons has changed the sides on show."""

import re
from typing import Any
from urllib.parse import parse_qsl, urlencode

from django.http import QueryDict

from leagues.core.sports import Sport
from leagues.matches.forms import lineup

OTHER_SIDE = {"0": "1", "1": "0"}
_OF_A_LATER_ROW = re.compile(r"(?:p|score|place)(?:[2-9]|[1-9]\d)(?:_0)?")


def reshape(
    data: QueryDict, sport: Sport, usual_shape: str
) -> tuple[lineup.Lineup, dict[str, Any]]:
    """The rows that a free-for-all loses are set aside, and come back if it does."""
    values: dict[str, Any] = data.dict()
    button = values["reshape"]
    before = lineup.read(values)
    after = _pressed(before, button, sport, usual_shape)
    if len(before) > 2 and len(after) == 2:
        rows = {name: value for name, value in values.items() if _OF_A_LATER_ROW.fullmatch(name)}
        values["set_aside"] = urlencode(rows)
    elif len(before) == 2 and len(after) > 2:
        rows = dict(parse_qsl(values.pop("set_aside", "")))
        values |= {name: value for name, value in rows.items() if _OF_A_LATER_ROW.fullmatch(name)}
        after = _pressed(lineup.read(values), "free", sport, usual_shape)

    if button in ("swap", "colours"):  # home goes with its players
        values["home"] = OTHER_SIDE.get(values.get("home", ""))
    if button == "colours":  # and so does the result, which in a swap stays with its side
        winner = values.get("winner", "")
        values["winner"] = OTHER_SIDE.get(winner, winner)
        values["score0"], values["score1"] = values.get("score1"), values.get("score0")
    return after, values


def _pressed(names: lineup.Lineup, button: str, sport: Sport, usual_shape: str) -> lineup.Lineup:
    if button == "game":
        return lineup.for_game(names, sport, usual_shape)
    return lineup.reshaped(names, button)
