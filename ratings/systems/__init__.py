"""The rating systems. Each is one file, registered here."""

from ratings.systems.base import System
from ratings.systems.elo import Elo

SYSTEMS: dict[str, type[System]] = {system.key: system for system in (Elo,)}
