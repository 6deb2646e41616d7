from leagues.models.audit import Action, AuditEntry, Via
from leagues.models.league import Board, League, Season
from leagues.models.link import OneTimeLink
from leagues.models.match import Match, Participant
from leagues.models.player import Alias, Player
from leagues.models.upload import Upload

__all__ = [
    "Action",
    "Alias",
    "AuditEntry",
    "Board",
    "League",
    "Match",
    "OneTimeLink",
    "Participant",
    "Player",
    "Season",
    "Upload",
    "Via",
]
