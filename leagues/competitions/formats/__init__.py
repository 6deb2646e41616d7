"""The formats. Each is one file, which knows nothing of Django, and one line here."""

from leagues.competitions.formats.americano import Americano
from leagues.competitions.formats.base import Format
from leagues.competitions.formats.boxes import BoxLeague
from leagues.competitions.formats.club_night import ClubNight
from leagues.competitions.formats.double_elimination import DoubleElimination
from leagues.competitions.formats.groups_knockout import GroupsKnockout
from leagues.competitions.formats.knockout import Knockout
from leagues.competitions.formats.mexicano import Mexicano
from leagues.competitions.formats.round_robin import RoundRobin
from leagues.competitions.formats.swiss import Swiss

_REGISTERED: list[Format] = [
    RoundRobin(),
    Knockout(),
    DoubleElimination(),
    GroupsKnockout(),
    Swiss(),
    BoxLeague(),
    Americano(),
    Mexicano(),
    ClubNight(),
]

FORMATS = {each.key: each for each in _REGISTERED}
# An evening is started from Tonight, with no name and no draft.
OFFERED_FORMATS = {key: each for key, each in FORMATS.items() if not each.kind.is_evening}
