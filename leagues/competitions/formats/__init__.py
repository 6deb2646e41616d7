"""The formats. Each is one file, which knows nothing of Django, and one line here."""

from leagues.competitions.formats.base import Format
from leagues.competitions.formats.double_elimination import DoubleElimination
from leagues.competitions.formats.groups_knockout import GroupsKnockout
from leagues.competitions.formats.knockout import Knockout
from leagues.competitions.formats.round_robin import RoundRobin
from leagues.competitions.formats.swiss import Swiss

_REGISTERED: list[Format] = [
    RoundRobin(),
    Knockout(),
    DoubleElimination(),
    GroupsKnockout(),
    Swiss(),
]

FORMATS = {each.key: each for each in _REGISTERED}
