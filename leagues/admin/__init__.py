from leagues.admin import competitions, leagues, matches, players

__all__ = ["competitions", "leagues", "matches", "players"]
