"""What importing a file would do to a league."""

import copy
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from leagues.core import log, roster
from leagues.core.errors import Refusal
from leagues.core.names import MAX_NAME, close_names, name_key, tidy
from leagues.core.results import Ref, Result, check, check_ratable
from leagues.core.wording import sentence
from leagues.models import Board, League
from leagues.models.board import MAX_GAMES
from leagues.models.league import MAX_MATCHES, MAX_PLAYERS
from leagues.standings.queries.previews import project_league
from leagues.standings.queries.table import Table
from leagues.transfer.queries import repeats
from leagues.transfer.readers import files
from leagues.transfer.readers.reading import ImportChoices, ParsedMatch, ParseResult, Target
from ratings.engine import BoardRater, in_order, moments


def read_for(league: League, data: bytes, choices: ImportChoices) -> ParseResult:
    names = roster.names(league)
    known = {key: names[pk] for key, pk in roster.by_key(league, former_names=True).items()}
    games = {name_key(b.name): b.lowest_wins for b in league.boards.filter(kind=Board.Kind.GAME)}
    return files.read(
        data,
        choices,
        Target(league.today(), league.zone, known, league.lowest_wins, games, MAX_MATCHES),
    )


@dataclass
class ImportPlan:
    league: League  # a copy, with the file's settings where those apply
    reading: ParseResult
    settings: dict[str, Any] = field(default_factory=dict)
    entries: list[ParsedMatch] = field(default_factory=list)  # with ids, or names for what is new
    known: dict[int, str] = field(default_factory=dict)  # the rows of matches already there
    players: dict[str, dict[str, Any]] = field(default_factory=dict)  # new ones, by name
    starts: dict[int, dict[str, Any]] = field(default_factory=dict)  # for those who had none
    games: dict[str, bool] = field(default_factory=dict)  # new ones, and whether lowest wins
    bad: dict[str, list[int]] = field(default_factory=dict)
    obstacle: Refusal | None = None

    @property
    def repeats(self) -> int:
        return len(self.known)

    @property
    def bad_count(self) -> int:
        return sum(map(len, self.bad.values()))

    @property
    def is_blocked(self) -> bool:
        return bool(self.obstacle or (self.bad and not self.reading.choices.skip_bad_rows))

    @property
    def is_empty(self) -> bool:
        return not (self.entries or self.players or self.starts or self.reading.setup)

    @property
    def setup(self) -> dict[str, Any]:
        """A league export's boards and seasons, which only a league with no matches takes."""
        return {} if self.league.match_count else self.reading.setup

    def examples(self) -> list[tuple[Result, str]]:
        """The first and last few matches, as sentences."""
        names: dict[Any, str] = roster.names(self.league)
        shown = self.entries if len(self.entries) <= 6 else self.entries[:3] + self.entries[-3:]
        return [(e.result, sentence(e.result, lambda p: names.get(p, p))) for e in shown]

    def lookalikes(self) -> dict[str, str]:
        """New names that are close to a known one, or to one that the file uses more."""
        games = Counter(
            p for entry in self.entries for side in entry.result.sides for p in side.players
        )
        others = list(self.league.players.current().values_list("name", flat=True))
        found = {}
        for name in sorted(self.players, key=lambda name: -games[name])[:500]:
            if close := close_names(name, others, most=1):
                found[name] = close[0]
            others.append(name)
        return found

    def table(self) -> Table:
        league, board = self.league, self.league.overall_board()
        system, known = league.rating_system, log.seeds(league)
        newcomers: dict[Any, dict[str, Any]] = {**self.players}
        for player, details in (newcomers | self.starts).items():
            known[player] = log.seed_from(league, details)
        games = [
            entry.result.as_rated_match(moment=moments.last_in(entry.result.date))
            for entry in self.entries
            if not entry.void
        ]
        seasons = sorted(
            log.season_start(s["start"], s["pull"]) for s in self.setup.get("seasons", [])
        )
        items = in_order(log.items(board), seasons, games)
        return project_league(league, BoardRater(board.pk, system, known), items, 0).table


def plan_for(league: League, reading: ParseResult) -> ImportPlan:
    plan = ImportPlan(copy.copy(league), reading, bad={k: list(v) for k, v in reading.bad.items()})
    try:
        if reading.obstacle:
            raise reading.obstacle
        _settle(plan)
    except Refusal as obstacle:
        plan.obstacle, plan.entries, plan.players = obstacle, [], {}
    return plan


def _settle(plan: ImportPlan) -> None:
    league, reading = plan.league, plan.reading
    plan.settings = dict(plan.setup.get("settings", {}))
    plain = [entry.lowest_wins for entry in reading.entries if not entry.result.game]
    if plain and all(plain) and not (league.match_count or plan.setup):
        plan.settings["lowest_wins"] = True
    vars(league).update(plan.settings)

    refs = _players(plan)
    games: dict[str, Ref] = {
        name_key(b.name): b.pk for b in league.boards.filter(kind=Board.Kind.GAME)
    }
    today, system = league.today(), league.rating_system
    entries, sources = [], []
    for entry in reading.entries:
        result = entry.result.with_players(refs.__getitem__)
        try:
            check(result, today, entry.lowest_wins)
            if not entry.void:
                check_ratable(system, result.as_rated_match())
        except Refusal as refusal:
            plan.bad.setdefault(str(refusal), []).append(entry.row)
            continue
        if isinstance(result.game, str):
            result = result._replace(game=games.setdefault(name_key(result.game), result.game))
        sources.append(repeats.source_of(entry))
        entries.append(
            ParsedMatch(entry.row, result, entry.dated, entry.lowest_wins, entry.void, sources[-1])
        )
    seen = repeats.already_there(
        league, sources, [e.result for e in entries], reading.choices.repeats
    )
    plan.entries = [entry for at, entry in enumerate(entries) if at not in seen]
    plan.known = {match: sources[at] for at, match in seen.items()}
    plan.games = {
        e.result.game: e.lowest_wins for e in plan.entries if isinstance(e.result.game, str)
    }
    _newcomers(plan, refs)
    if plan.is_empty and not (plan.repeats or plan.bad or reading.roster):
        why = ", ".join(f"{len(rows):,} {why}" for why, rows in reading.left_out.items())
        raise Refusal(
            f"No results were found{f', only {why}' if why else ''}.", code="nothing_to_import"
        )
    for count, most, what in (
        (league.match_count + len(plan.entries), MAX_MATCHES, "matches"),
        (league.players.count() + len(plan.players), MAX_PLAYERS, "players"),
        (len(games), MAX_GAMES, "games"),
    ):
        if count > most:
            raise Refusal(
                f"That would make {count:,} {what}, and a league holds at most {most:,}.",
                code="league_full",
            )


def _players(plan: ImportPlan) -> dict[Any, Ref]:
    """Each spelling's player: an id, or for someone new the spelling that the file uses most."""
    reading = plan.reading
    written = Counter(
        str(p) for entry in reading.entries for side in entry.result.sides for p in side.players
    )
    by_key: dict[str, Ref] = {**roster.by_key(plan.league)}
    return {
        spelling: by_key.setdefault(
            reading.who(spelling), tidy(reading.meant.get(name_key(spelling), spelling))
        )
        for spelling in [
            *reading.roster,
            *(name for name, _ in written.most_common()),
            *reading.offered,
        ]
    }


def _newcomers(plan: ImportPlan, refs: dict[Any, Ref]) -> None:
    reading = plan.reading
    playing = (p for entry in plan.entries for side in entry.result.sides for p in side.players)
    plan.players = {player: {} for player in playing if isinstance(player, str)}
    for name, details in reading.offered.items() if reading.choices.use_ratings else ():
        if isinstance(player := refs[name], str) and player in plan.players:
            plan.players[player] = plan.players[player] or details
    unrated = set(plan.league.players.filter(starting_rating=None).values_list("id", flat=True))
    for name, details in reading.roster.items():
        if isinstance(player := refs[name], str):
            if len(player) > MAX_NAME:
                raise Refusal(
                    f"The name “{player[:30]}…” has more than {MAX_NAME} characters.",
                    code="name_length",
                )
            plan.players[player] = details
        elif player in unrated and details["starting_rating"] is not None:
            plan.starts[player] = {"starting_rating": details["starting_rating"]}
