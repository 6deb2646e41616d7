from leagues.models.audit import AuditEntry, Via
from leagues.models.board import Board
from leagues.models.competition import Competition, Entrant, EntrantPlayer, Fixture
from leagues.models.league import League
from leagues.models.link import OneTimeLink, PlayerLink
from leagues.models.logo import Logo
from leagues.models.match import Match, Participant
from leagues.models.player import Alias, Player
from leagues.models.season import Season
from leagues.models.token import Token
from leagues.models.upload import Upload, UploadPart
from leagues.models.webhook import Announced, Delivery, Webhook

__all__ = [
    "Alias",
    "Announced",
    "AuditEntry",
    "Board",
    "Competition",
    "Delivery",
    "Entrant",
    "EntrantPlayer",
    "Fixture",
    "League",
    "Logo",
    "Match",
    "OneTimeLink",
    "Participant",
    "Player",
    "PlayerLink",
    "Season",
    "Token",
    "Upload",
    "UploadPart",
    "Via",
    "Webhook",
]
