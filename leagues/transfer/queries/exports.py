"""Everything that can be taken away."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from django.core.serializers.json import DjangoJSONEncoder

from leagues.core import log, roster
from leagues.core.results import Result, contradicts
from leagues.models import Board, League, Match
from leagues.standings.queries.table import Unranked, board_table
from leagues.transfer.readers import league_file
from leagues.transfer.readers.tables import EXPORT
from leagues.transfer.spreadsheet import Writable, write_csv
from ratings.database import batches
from ratings.engine import OUTCOME_NAMES, ranked

STANDINGS = [
    "rank",
    "player",
    "rating",
    "games",
    "wins",
    "draws",
    "losses",
    "peak",
    "status",
    "leaderboard_rank",
]


def standings_rows(league: League, board: Board) -> list[list[Any]]:
    """Everyone who has played, with all-time records. Only guests go unranked here."""
    rows = board_table(league, board).rows
    members = [row for row in rows if row.unranked_because != Unranked.GUEST]
    rank = {row.id: rank for rank, row in ranked(members, attrgetter("rating"))}
    return [
        [
            *(rank.get(row.id), row.name, row.rating, row.state.games),
            *(row.record.wins, row.record.draws, row.record.losses, row.record.peak),
            *(row.status or "active", row.rank),
        ]
        for row in rows
    ]


def _log(league: League, voids: bool = False) -> Iterator[tuple[Match, Result]]:
    """Matches in order, with players and games by name."""
    names, games = roster.names(league), dict(league.boards.values_list("id", "name"))
    matches = league.matches.all() if voids else league.matches.counting()
    for batch in batches(matches.oldest_first().iterator()):
        for match, result in zip(batch, log.results(batch).values(), strict=True):
            named = result.with_players(names.__getitem__)
            yield match, named._replace(game=games.get(match.game_id or 0))


def match_rows(league: League) -> Iterator[Sequence[Any]]:
    """A row for each player in each match, which holds any shape and any name."""
    yield list(EXPORT)
    lowest = dict(league.boards.values_list("id", "lowest_wins"))
    for number, (match, result) in enumerate(_log(league), start=1):
        usual = lowest[match.game_id] if match.game_id else league.lowest_wins
        lowest_wins = usual != contradicts(result, usual)
        for at, side in enumerate(result.sides):
            score = side.score if side.score is None or side.score % 1 else int(side.score)
            for player in side.players:
                yield (
                    *(
                        number,
                        result.date,
                        result.time,
                        result.game,
                        at + 1,
                        player,
                        side.place,
                        score,
                    ),
                    *(match.sets, result.weight, "yes" if at == result.home else ""),
                    *("yes" if lowest_wins else "", result.note),
                )


def history_rows(league: League) -> Iterator[Sequence[Any]]:
    yield ["date", "event", "player", "outcome", "before", "change", "rating", "mu", "sigma"]
    names, number, last = roster.names(league), 0, None
    for r in log.history(league, league.overall_board()).whole():
        number, last = number + (r.match not in (None, last)), r.match
        event = f"match {number}" if r.match else "new season"
        yield (
            r.date,
            event,
            names[r.player],
            OUTCOME_NAMES.get(r.outcome),
            r.before,
            r.change,
            r.rating,
            *r.state[:2],
        )


def api_request(league: League) -> dict[str, Any]:
    """The API knows nothing of seasons, so this rates the log straight through."""
    system, names = league.rating_system, roster.names(league)
    players = {}
    for pk, entry in log.seeds(league).items():
        state = system.start(entry)
        extra = dict(zip((each.name for each in system.extras), state.extra, strict=True))
        players[names[pk]] = state._asdict() | {"extra": extra}
    sent, played = [], set()
    for _, result in _log(league):
        teams, places, scores = zip(*result.sides, strict=True)
        played.update(result.players)
        match = {"teams": teams, "ranks": places, "timestamp": result.date, "weight": result.weight}
        if None not in scores:  # to the API, higher is always better
            scored = result._replace(sets=())
            match["scores"] = [-score for score in scores] if contradicts(scored, False) else scores
        sent.append(match if result.home is None else match | {"home": result.home})
    players = {name: state for name, state in players.items() if name in played}
    return {"algorithm": system.key, "params": system.params, "players": players, "matches": sent}


def whole_league(league: League) -> dict[str, Any]:
    aliases: dict[int, list[str]] = defaultdict(list)
    for key, pk in roster.by_key(league, former_names=True).items():
        aliases[pk].append(key)
    fields = [name for name in league_file.Player.model_fields if name != "aliases"]
    players = [
        {name: getattr(player, name) for name in fields}
        | {"aliases": sorted({*aliases[player.pk]} - {player.key})}
        for player in league.players.current()
    ]
    logged = []
    for match, result in _log(league, voids=True):
        details = result.as_json() | {"void": match.void, "source": match.source}
        logged.append({name: value for name, value in details.items() if value not in (None, "")})
    return {
        "format": league_file.FORMAT,
        "version": league_file.VERSION,
        "name": league.name,
        "settings": {name: getattr(league, name) for name in league_file.Settings.model_fields},
        "players": players,
        "boards": list(
            league.boards.exclude(kind=Board.Kind.OVERALL).values(*league_file.Board.model_fields)
        ),
        "seasons": list(league.seasons.values(*league_file.Season.model_fields)),
        "matches": logged,
    }


def standings_json(league: League) -> dict[str, Any]:
    rows = [
        dict(zip(STANDINGS, row, strict=True))
        for row in standings_rows(league, league.overall_board())
    ]
    return {"league": league.name, "system": league.system, "standings": rows}


class Export(NamedTuple):
    title: str
    purpose: str
    make: Callable[[League], Any]  # rows for CSV, or a value for JSON
    public: bool = False


EXPORTS = {
    "matches.csv": Export("Matches", "For a spreadsheet, and for importing again", match_rows),
    "standings.csv": Export(
        "Standings",
        "For a spreadsheet",
        lambda league: [STANDINGS, *standings_rows(league, league.overall_board())],
        public=True,
    ),
    "standings.json": Export(
        "Standings as JSON", "For your own site or program", standings_json, public=True
    ),
    "history.csv": Export("Rating history", "Every change of every rating", history_rows),
    "request.json": Export("Rating API request", "The log, ready to send to /rate", api_request),
    "league.json": Export("The whole league", "To move it to another installation", whole_league),
}


def write_export(league: League, name: str, out: Writable) -> None:
    made = EXPORTS[name].make(league)
    if name.endswith(".csv"):
        write_csv(out, made)
    else:
        out.write(json.dumps(made, cls=DjangoJSONEncoder, separators=(",", ":")) + "\n")
