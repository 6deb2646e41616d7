"""The competitions in league.json, one at a time. `readers.competitions` declares their format."""

from array import array
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from leagues.competitions.queries.loading import CompetitionState, Team
from leagues.core import roster
from leagues.models import Competition, League
from leagues.transfer.readers.competitions.layout import ExportedFixture


def exported_competitions(league: League) -> Iterator[dict[str, Any]]:
    if not league.competitions.exists():
        return
    names = roster.names(league)
    in_order = league.matches.oldest_first().values_list("moment", flat=True)
    moments = array("q", in_order.iterator())
    positions: dict[int | None, int] = {}  # in the file, by id
    for competition in league.competitions.select_related("game"):
        teams = CompetitionState(competition).teams.values()
        positions[competition.pk] = len(positions) + 1
        yield {
            "name": competition.name,
            "format": competition.format,
            "settings": competition.settings,
            "game": competition.game.name if competition.game else None,
            "is_rated": competition.is_rated,
            "started_on": competition.started_on,
            "is_cut_short": competition.is_cut_short,
            "deadlines": competition.deadlines,
            "decisions": competition.decisions,
            "kept": competition.kept,
            **_without_blanks({"previous": positions.get(competition.previous_id)}),
            "entrants": [_entrant(team, names) for team in teams],
            "fixtures": _fixtures(competition, moments),
        }


def _entrant(team: Team, names: Mapping[int, str]) -> dict[str, Any]:
    """A merged duplicate is not in the file, and a team has the player who was kept."""
    values = {
        "number": team.entrant.number,
        "name": team.entrant.name,
        "players": [names[player] for player in team.players],
        "replaced": sorted(names[player] for player in team.ever.difference(team.players)),
        "has_withdrawn": team.entrant.has_withdrawn,
        "byes": team.entrant.byes,
        "missed_turns": team.entrant.missed_turns,
        "box": team.entrant.box,
        "absence": team.entrant.absence,
    }
    return _without_blanks(values)


def _fixtures(competition: Competition, moments: Sequence[int]) -> list[dict[str, Any]]:
    """`moments` are those of all the league's matches, in the file's order."""
    fixtures = []
    for values in competition.fixtures.values(*ExportedFixture.model_fields, "match__moment"):
        moment = values.pop("match__moment")
        if values["match"]:
            values["match"] = bisect_left(moments, moment) + 1
        fixtures.append(_without_blanks(values))
    return fixtures


def _without_blanks(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value}
