"""What importing a file would do to a league."""

import copy
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, BinaryIO, NamedTuple

from leagues.core import roster
from leagues.core.errors import Refusal
from leagues.core.names import MAX_NAME, name_key, tidy
from leagues.core.results import Ref, Result, check, check_ratable
from leagues.core.wording import sentence
from leagues.models import Board, League
from leagues.models.board import MAX_GAMES
from leagues.models.league import MAX_MATCHES, MAX_PLAYERS
from leagues.transfer.queries.fingerprints import source_of
from leagues.transfer.queries.repeats import find_repeats
from leagues.transfer.readers import files
from leagues.transfer.readers.choices import ImportChoices
from leagues.transfer.readers.match_list import ParsedMatch
from leagues.transfer.readers.parse_result import ParseResult, TargetLeague

EXAMPLES_AT_EACH_END = 3

PlayerDetails = dict[str, Any]  # by the name of the model's field


class Example(NamedTuple):
    result: Result
    sentence: str


@dataclass
class ImportPlan:
    league: League  # a copy, with the file's settings where those apply
    parsed: ParseResult
    settings: dict[str, Any] = field(default_factory=dict)
    matches: list[ParsedMatch] = field(default_factory=list)  # with ids, or names for what is new
    repeated_sources: dict[int, str] = field(default_factory=dict)  # by the match already there
    new_players: dict[str, PlayerDetails] = field(default_factory=dict)  # by name
    starting_ratings: dict[int, PlayerDetails] = field(default_factory=dict)  # where there was none
    new_games: dict[str, bool] = field(default_factory=dict)  # whether the lowest score wins
    bad_rows: dict[str, list[int]] = field(default_factory=dict)  # row numbers, by cause
    error: Refusal | None = None

    @property
    def repeat_count(self) -> int:
        return len(self.repeated_sources)

    @property
    def bad_count(self) -> int:
        return sum(len(rows) for rows in self.bad_rows.values())

    @property
    def is_blocked(self) -> bool:
        if self.error:
            return True
        return bool(self.bad_rows) and not self.parsed.choices.skip_bad_rows

    @property
    def is_empty(self) -> bool:
        return not (self.matches or self.new_players or self.starting_ratings or self.parsed.setup)

    @property
    def setup(self) -> dict[str, Any]:
        """A league export's boards and seasons, which only a league with no matches takes."""
        if self.league.match_count:
            return {}
        return self.parsed.setup

    def examples(self) -> list[Example]:
        """The first and last few matches, as sentences."""
        shown = self.matches
        if len(shown) > 2 * EXAMPLES_AT_EACH_END:
            shown = shown[:EXAMPLES_AT_EACH_END] + shown[-EXAMPLES_AT_EACH_END:]
        names = roster.names(self.league)

        def name_of(player: Ref) -> str:
            if isinstance(player, str):
                return player
            return names[player]

        return [Example(match.result, sentence(match.result, name_of)) for match in shown]


def read_file_for(league: League, file: BinaryIO, choices: ImportChoices) -> ParseResult:
    """Read a file, knowing the league's players, games and scoring."""
    names = roster.names(league)
    players_by_key = roster.by_key(league, former_names=True)
    target = TargetLeague(
        today=league.today(),
        zone=league.zone,
        names={key: names[player] for key, player in players_by_key.items()},
        lowest_wins=league.lowest_wins,
        games={key: game.lowest_wins for key, game in _games_by_key(league).items()},
        most_matches=MAX_MATCHES,
    )
    return files.read(file, choices, target)


def plan_for(league: League, parsed: ParseResult) -> ImportPlan:
    """Nothing is written. What stands in the way, if anything, is the plan's `error`."""
    plan = ImportPlan(copy.copy(league), parsed, error=parsed.error)
    for cause, rows in parsed.bad_rows.items():
        plan.bad_rows[cause] = list(rows)
    if plan.error:
        return plan
    try:
        _fill_in(plan)
    except Refusal as error:
        plan.error = error
        plan.matches = []
        plan.new_players = {}
    return plan


def count_appearances(matches: Iterable[ParsedMatch]) -> Counter[Ref]:
    """How many matches each player is in, in the order in which they first appear."""
    players: list[Ref] = []
    for match in matches:
        for side in match.result.sides:
            players.extend(side.players)
    return Counter(players)


def _fill_in(plan: ImportPlan) -> None:
    _check_seasons_do_not_clash(plan)
    _take_settings(plan)
    players_by_spelling = _players_by_spelling(plan.league, plan.parsed)
    games_by_key: dict[str, Ref] = {}
    for key, game in _games_by_key(plan.league).items():
        games_by_key[key] = game.pk
    matches = _checked_matches(plan, players_by_spelling, games_by_key)
    _take_new_matches(plan, matches)
    _take_new_players(plan, players_by_spelling)
    _take_roster(plan, players_by_spelling)

    _check_something_was_found(plan)
    _check_room(plan.league.match_count + len(plan.matches), MAX_MATCHES, "matches")
    _check_room(plan.league.players.count() + len(plan.new_players), MAX_PLAYERS, "players")
    _check_room(len(games_by_key), MAX_GAMES, "games")


def _games_by_key(league: League) -> dict[str, Board]:
    return {name_key(game.name): game for game in league.boards.filter(kind=Board.Kind.GAME)}


def _take_settings(plan: ImportPlan) -> None:
    if plan.setup:
        plan.settings = dict(plan.setup.get("settings", {}))
    elif not plan.league.match_count and _lowest_always_wins(plan.parsed):
        plan.settings = {"lowest_wins": True}
    for name, value in plan.settings.items():
        setattr(plan.league, name, value)


def _lowest_always_wins(parsed: ParseResult) -> bool:
    """In the matches that name no game, since a game has a direction of its own."""
    directions = {match.lowest_wins for match in parsed.matches if not match.result.game}
    return bool(directions) and all(directions)


def _players_by_spelling(league: League, parsed: ParseResult) -> dict[str, Ref]:
    """Each spelling's player: an id, or for someone new the spelling that the file uses most."""
    appearances = parsed.matches.appearances
    commonest_first = [str(spelling) for spelling, _ in appearances.most_common()]
    players_by_key: dict[str, Ref] = dict(roster.by_key(league))
    players_by_spelling = {}
    for spelling in [*parsed.roster, *commonest_first, *parsed.offered_ratings]:
        key = parsed.player_key(spelling)
        if key not in players_by_key:
            players_by_key[key] = tidy(parsed.name_by_key.get(name_key(spelling), spelling))
        players_by_spelling[spelling] = players_by_key[key]
    return players_by_spelling


def _checked_matches(
    plan: ImportPlan, players_by_spelling: dict[str, Ref], games_by_key: dict[str, Ref]
) -> list[ParsedMatch]:
    """Those that keep the rules, each with its source. The rest join the plan's bad rows.

    A new game joins `games_by_key`, as the file first spells it.
    """
    today = plan.league.today()
    system = plan.league.rating_system
    matches = []
    for match in plan.parsed.matches:
        result = match.result.with_players(players_by_spelling.__getitem__)
        try:
            check(result, today, match.lowest_wins)
            if not match.void:
                check_ratable(system, result.as_rated_match())
        except Refusal as refusal:
            plan.bad_rows.setdefault(str(refusal), []).append(match.row)
            continue
        if isinstance(result.game, str):
            game = games_by_key.setdefault(name_key(result.game), result.game)
            result = result._replace(game=game)
        source = source_of(match)
        matches.append(
            ParsedMatch(match.row, result, match.dated, match.lowest_wins, match.void, source)
        )
    return matches


def _take_new_matches(plan: ImportPlan, matches: list[ParsedMatch]) -> None:
    repeats = find_repeats(plan.league, matches, plan.parsed.choices.repeats)
    for index, match in enumerate(matches):
        if index in repeats:
            plan.repeated_sources[repeats[index]] = match.source
            continue
        plan.matches.append(match)
        if isinstance(match.result.game, str):
            plan.new_games[match.result.game] = match.lowest_wins


def _take_new_players(plan: ImportPlan, players_by_spelling: dict[str, Ref]) -> None:
    """Those in the new matches, each at the first rating that the file offers, if it is wanted."""
    for player in count_appearances(plan.matches):
        if isinstance(player, str):
            plan.new_players[player] = {}
    if not plan.parsed.choices.use_ratings:
        return
    for spelling, details in plan.parsed.offered_ratings.items():
        player = players_by_spelling[spelling]
        if isinstance(player, str) and player in plan.new_players and not plan.new_players[player]:
            plan.new_players[player] = details


def _take_roster(plan: ImportPlan, players_by_spelling: dict[str, Ref]) -> None:
    without_start = plan.league.players.filter(starting_rating=None)
    ids_without_start = set(without_start.values_list("id", flat=True))
    for spelling, details in plan.parsed.roster.items():
        player = players_by_spelling[spelling]
        if isinstance(player, str):
            _check_name_length(player)
            plan.new_players[player] = details
        elif player in ids_without_start and details["starting_rating"] is not None:
            plan.starting_ratings[player] = {"starting_rating": details["starting_rating"]}


def _check_seasons_do_not_clash(plan: ImportPlan) -> None:
    if plan.setup.get("seasons") and plan.league.seasons.exists():
        raise Refusal(
            "This league has seasons of its own. Import the file into a new league.",
            code="has_seasons",
        )


def _check_name_length(name: str) -> None:
    if len(name) > MAX_NAME:
        raise Refusal(
            f"The name “{name[:30]}…” has more than {MAX_NAME} characters.", code="name_length"
        )


def _check_something_was_found(plan: ImportPlan) -> None:
    parsed = plan.parsed
    if not plan.is_empty or plan.repeat_count or plan.bad_rows or parsed.roster:
        return
    message = "No results were found."
    if parsed.left_out:
        left_out = [f"{len(rows):,} {reason}" for reason, rows in parsed.left_out.items()]
        message = f"No results were found, only {', '.join(left_out)}."
    raise Refusal(message, code="nothing_to_import")


def _check_room(count: int, limit: int, plural_noun: str) -> None:
    if count > limit:
        raise Refusal(
            f"That would make {count:,} {plural_noun}, and a league holds at most {limit:,}.",
            code="league_full",
        )
