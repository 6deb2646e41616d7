from leagues.admin import leagues, matches, players

__all__ = ["leagues", "matches", "players"]
