"""What importing a file would do to a league."""

import copy
import hashlib
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, BinaryIO, NamedTuple

from leagues.core import roster
from leagues.core.endings import RATED, Ending
from leagues.core.errors import Refusal
from leagues.core.names import MAX_NAME, name_key
from leagues.core.results import Ref, Result
from leagues.core.wording import sentence
from leagues.models import League
from leagues.models.board import MAX_GAMES
from leagues.models.league import MAX_MATCHES, MAX_PLAYERS
from leagues.players.services.roster import as_established
from leagues.transfer.queries.again.changes import ChangedRow
from leagues.transfer.queries.again.comparison import Arrival, Comparison, compare
from leagues.transfer.queries.again.undated import SURE_RUN
from leagues.transfer.queries.competition_import import entered_players
from leagues.transfer.queries.fingerprints import source_of
from leagues.transfer.queries.labels import Labels, labels_for
from leagues.transfer.queries.merges import Merge, mapped_players, respelt_players
from leagues.transfer.queries.resolving import Resolver, games_by_key
from leagues.transfer.queries.revisions import Revision, with_results
from leagues.transfer.queries.whole_league_import import (
    check_nothing_is_lost,
    settings_to_take,
    takes_setup,
)
from leagues.transfer.readers import files
from leagues.transfer.readers.choices import CORRECT, KEEP, ImportChoices
from leagues.transfer.readers.competitions.packed import CompetitionList
from leagues.transfer.readers.match_list import MatchList, ParsedMatch
from leagues.transfer.readers.parse_result import ParseResult, TargetLeague
from ratings.engine import moments

EXAMPLES_AT_EACH_END = 3
BAD_ROWS_SHOWN = 2  # for each cause

PlayerDetails = dict[str, Any]  # by the name of the model's field


class Example(NamedTuple):
    result: Result
    sentence: str


@dataclass
class ImportPlan:
    league: League  # a copy, with the file's settings where those apply
    parsed: ParseResult
    setup: dict[str, Any] = field(default_factory=dict)  # a league export's, where it is taken
    settings: dict[str, Any] = field(default_factory=dict)
    competitions: CompetitionList = field(default_factory=CompetitionList)  # with the setup
    entered_players: dict[str, Ref] = field(default_factory=dict)  # in those, by the file's names
    linked_count: int = 0  # of the new matches, those that fixtures have
    matches: MatchList = field(default_factory=MatchList)  # with ids, or names for what is new
    void_count: int = 0  # of those
    endings: Counter[Ending] = field(default_factory=Counter)  # of those that are not void
    comparison: Comparison = field(default_factory=Comparison)
    # Where each new or moved match goes (see `make_room`), and which of those are moved.
    places: "array[int]" = field(default_factory=lambda: array("q"))
    moved: dict[int, ChangedRow] = field(default_factory=dict)
    new_players: dict[str, PlayerDetails] = field(default_factory=dict)  # by name
    starting_ratings: dict[int, PlayerDetails] = field(default_factory=dict)  # where there was none
    labels: Labels = field(default_factory=Labels)
    new_games: dict[str, bool] = field(default_factory=dict)  # whether the lowest score wins
    bad_rows: dict[str, list[int]] = field(default_factory=dict)  # row numbers, by cause
    bad_results: dict[int, Result] = field(default_factory=dict)  # of the first few, by row
    merges: list[Merge] = field(default_factory=list)  # to be offered afterwards
    sources_digest: str = ""
    error: Refusal | None = None

    @property
    def repeat_count(self) -> int:
        return self.comparison.known_count

    @property
    def bad_count(self) -> int:
        return sum(len(rows) for rows in self.bad_rows.values())

    @property
    def corrected(self) -> list[ChangedRow]:
        return self._changed_rows(CORRECT)

    @property
    def kept(self) -> list[ChangedRow]:
        return self._changed_rows(KEEP)

    @property
    def unanswered(self) -> list[ChangedRow]:
        return self._changed_rows("")

    def _changed_rows(self, answer: str) -> list[ChangedRow]:
        return [changed for changed in self.comparison.changed if changed.answer == answer]

    @property
    def voided(self) -> list[int]:
        return self.comparison.voided(self.parsed.choices, bool(self.bad_rows))

    @property
    def new_count(self) -> int:
        return len(self.matches) - self.void_count

    @property
    def adds_rated_matches(self) -> bool:
        return any(self.endings[ending] for ending in RATED)

    @property
    def is_roster(self) -> bool:
        return bool(self.parsed.roster) and not self.parsed.matches

    @property
    def still_differing(self) -> list[ChangedRow]:
        return [changed for changed in self.comparison.differing if changed.answer != CORRECT]

    @property
    def changes_matches(self) -> bool:
        return bool(self.comparison.changed or self.comparison.reordered or self.voided)

    @property
    def has_rows_to_mend(self) -> bool:
        return bool(self.bad_rows) and not self.parsed.choices.skip_bad_rows

    @property
    def is_blocked(self) -> bool:
        return bool(self.error or self.has_rows_to_mend or self.unanswered)

    @property
    def is_empty(self) -> bool:
        if self.changes_matches or self.setup or self.labels.players:
            return False
        return not (self.matches or self.new_players or self.starting_ratings)

    @property
    def digest(self) -> str:
        """Lets a confirmation prove that it was shown this very plan."""
        changes = [(each.match.pk, each.before, each.after) for each in self.corrected]
        changes += [(each.match.pk, each.before, each.after) for each in self.moved.values()]
        facts = (self.sources_digest, changes, self.voided, self.new_players, self.starting_ratings)
        described = repr((facts, self.labels, self.settings, bool(self.setup)))
        return hashlib.sha256(described.encode()).hexdigest()

    def revisions(self) -> list[Revision]:
        revisions = []
        for changed in self.corrected + self.comparison.reordered:
            revision = Revision(changed.match, changed.before, changed.after, void=False)
            revisions.append(revision._replace(is_reordered=changed.is_reordered))
        for match, result in with_results(self.league, self.voided):
            revisions.append(Revision(match, result, result, void=True))
        return revisions

    def numbered_matches(self) -> Iterator[tuple[int, ParsedMatch]]:
        """The new matches, each with its index in `places`."""
        indexes = (index for index in range(len(self.places)) if index not in self.moved)
        return zip(indexes, self.matches, strict=True)

    def examples(self) -> list[Example]:
        """The first and last few matches, as sentences."""
        shown = self.matches.first(2 * EXAMPLES_AT_EACH_END)
        if len(self.matches) > len(shown):
            shown[EXAMPLES_AT_EACH_END:] = self.matches.last(EXAMPLES_AT_EACH_END)
        names = roster.names(self.league)

        def name_of(player: Ref) -> str:
            if isinstance(player, str):
                return player
            return names[player]

        return [Example(match.result, sentence(match.result, name_of)) for match in shown]


def target_of(league: League) -> TargetLeague:
    """The league's players, games and scoring, for a reader."""
    names = roster.names(league)
    players_by_key = roster.by_any_name(league, former_names=True)
    publicly_named = league.players.current().exclude(public_name="")
    owners = publicly_named.values_list("public_name", "key")
    return TargetLeague(
        today=league.today(),
        zone=league.zone,
        names={key: names[player] for key, player in players_by_key.items()},
        public_names={name_key(public_name): key for public_name, key in owners},
        lowest_wins=league.lowest_wins,
        games={key: game.lowest_wins for key, game in games_by_key(league).items()},
        most_matches=MAX_MATCHES,
    )


def read_file_for(league: League, file: BinaryIO, choices: ImportChoices) -> ParseResult:
    return files.read(file, choices, target_of(league))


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
        # Its traceback would keep the whole comparison in memory.
        refusal = error.with_traceback(None)
        return ImportPlan(plan.league, parsed, bad_rows=plan.bad_rows, error=refusal)
    return plan


def _fill_in(plan: ImportPlan) -> None:
    league = plan.league
    check_nothing_is_lost(league, plan.parsed)
    _take_settings(plan)
    resolver = Resolver(league, plan.parsed)
    plan.comparison, arrivals = compare(league, plan.parsed, resolver, plan.bad_rows)
    _take_arrivals(plan, resolver, arrivals)
    _take_new_names(plan)
    _take_offered_ratings(plan, resolver)
    _take_roster(plan, resolver)
    plan.entered_players = entered_players(plan.competitions, resolver)
    plan.labels = labels_for(league, plan.parsed, resolver)
    plan.merges += mapped_players(league, plan.parsed)
    plan.merges += respelt_players(league, resolver, plan.corrected)

    _check_something_was_found(plan)
    match_count = league.match_count + len(plan.matches) - len(plan.voided)
    _check_room(match_count, MAX_MATCHES, "matches")
    _check_room(league.players.count() + len(plan.new_players), MAX_PLAYERS, "players")
    _check_room(len(games_by_key(league)) + len(plan.new_games), MAX_GAMES, "games")


def _take_settings(plan: ImportPlan) -> None:
    if takes_setup(plan.league, plan.parsed):
        plan.setup = plan.parsed.setup
        plan.competitions = plan.parsed.competitions
    if plan.setup:
        plan.settings = settings_to_take(plan.league, plan.parsed)
    elif not plan.league.match_count and _lowest_always_wins(plan.parsed):
        plan.settings = {"lowest_wins": True}
    for name, value in plan.settings.items():
        setattr(plan.league, name, value)


def _lowest_always_wins(parsed: ParseResult) -> bool:
    """In the matches that name no game, since a game has a direction of its own."""
    has_any = False
    for match in parsed.matches:
        if not match.result.game:
            if not match.lowest_wins:
                return False
            has_any = True
    return has_any


def _take_arrivals(plan: ImportPlan, resolver: Resolver, arrivals: Iterable[Arrival]) -> None:
    """A new row that breaks a rule joins the plan's bad rows."""
    digest = hashlib.sha256()
    for row, place, moved in arrivals:
        if moved:
            plan.moved[len(plan.places)] = moved
            plan.places.append(place or moments.last_in(moved.after.date))
            continue
        result = resolver.resolve(row.result)
        if fault := resolver.fault_in(result, row):
            plan.bad_rows.setdefault(fault, []).append(row.row)
            if len(plan.bad_rows[fault]) <= BAD_ROWS_SHOWN:
                plan.bad_results[row.row] = row.result
            continue
        source = source_of(row)
        digest.update(source.encode())
        plan.matches.append(
            ParsedMatch(
                row.row, result, row.dated, row.lowest_wins, row.void, source, review=row.review
            )
        )
        if row.row in plan.competitions.match_positions:
            plan.linked_count += 1
        if row.void:
            plan.void_count += 1
        else:
            plan.endings[result.ending] += 1
        plan.places.append(place or moments.last_in(result.date))
        if isinstance(result.game, str):
            plan.new_games[result.game] = row.lowest_wins
    plan.sources_digest = digest.hexdigest()
    if len(plan.matches) == len(plan.parsed.matches) >= SURE_RUN:  # also where none was compared
        plan.comparison.rows_digest = plan.sources_digest


def _take_new_names(plan: ImportPlan) -> None:
    players = list(plan.matches.appearances)
    for changed in plan.corrected:
        players += changed.after.players
        if isinstance(game := changed.after.game, str):
            plan.new_games.setdefault(game, plan.parsed.lowest_wins(game))
    for player in players:
        if isinstance(player, str):
            plan.new_players[player] = {}


def _take_offered_ratings(plan: ImportPlan, resolver: Resolver) -> None:
    """The first that the file offers, for each player in it who has no rating or match yet."""
    if not plan.parsed.choices.use_ratings or not plan.parsed.offered_ratings:
        return
    unrated = plan.league.players.filter(starting_rating=None, participations=None).in_bulk()
    for spelling, offered in plan.parsed.offered_ratings.items():
        details = as_established(offered)
        player = resolver.players[spelling]
        if isinstance(player, str):
            if player in plan.new_players and not plan.new_players[player]:
                plan.new_players[player] = details
        elif player in unrated and "starting_rating" in details:
            known = vars(unrated[player])
            unknown = {name: value for name, value in details.items() if not known[name]}
            plan.starting_ratings.setdefault(player, unknown)


def _take_roster(plan: ImportPlan, resolver: Resolver) -> None:
    without_start = plan.league.players.filter(starting_rating=None)
    earlier_games = dict(without_start.values_list("id", "earlier_games"))
    for spelling, details in plan.parsed.roster.items():
        player = resolver.players[spelling]
        if isinstance(player, str):
            _check_name_length(player)
            plan.new_players[player] = as_established(details)
        elif player in earlier_games and details["starting_rating"] is not None:
            start = {"starting_rating": details["starting_rating"]}
            if not earlier_games[player]:
                start["earlier_games"] = as_established(details)["earlier_games"]
            plan.starting_ratings[player] = start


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
        left_out = [f"{reason} ({len(rows):,})" for reason, rows in parsed.left_out.items()]
        message = f"No results were found, only {', '.join(left_out)}."
    raise Refusal(message, code="nothing_to_import")


def _check_room(count: int, limit: int, plural_noun: str) -> None:
    if count > limit:
        raise Refusal(
            f"That would make {count:,} {plural_noun}, and a league holds at most {limit:,}.",
            code="league_full",
        )
