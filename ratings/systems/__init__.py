"""The rating systems. Each is one file, registered here."""

from ratings.systems import elo, fide, glicko2, openskill
from ratings.systems.base import System

_REGISTERED: list[type[System]] = [elo.Elo, glicko2.Glicko2, openskill.OpenSkill, fide.Fide]
SYSTEMS = {system.key: system for system in _REGISTERED}
