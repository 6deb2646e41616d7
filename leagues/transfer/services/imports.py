"""Import a file as one change."""

from collections.abc import Callable, Iterable
from typing import Any

from leagues.boards.services.boards import add_board
from leagues.core import roster
from leagues.core.change import Actor, Change, changing, set_attributes
from leagues.core.errors import Refusal
from leagues.core.events import Event
from leagues.core.names import MAX_NAME, name_key, tidy
from leagues.core.results import Ref
from leagues.matches.services.writing import append_matches
from leagues.models import Alias, Board, League, Match, Season, Via
from leagues.players.services.roster import create_players
from leagues.seasons.services import write_season
from leagues.settings.services.leagues import create_league
from leagues.sharing.services import links
from leagues.transfer.queries.import_plan import ImportPlan, plan_for
from leagues.transfer.readers.parse_result import ParseResult
from leagues.transfer.services.import_undo import ImportReceipt


def create_league_for_import(name: str) -> League:
    """For the command, which has no user: the site's owner organises it, if there is one yet."""
    name = tidy(name)
    if not 0 < len(name) <= MAX_NAME:
        raise Refusal(f"A league's name has from 1 to {MAX_NAME} characters.", code="name_length")
    return create_league(Actor(links.owner(), Via.COMMAND), name=name)


def import_file(
    league: League,
    actor: Actor,
    parsed: ParseResult,
    upload: int | None = None,
    watch: Callable[[Iterable[Any]], Iterable[Any]] = iter,
) -> ImportPlan:
    """Carry out the plan unless it is blocked, and return it either way."""
    with changing(league, actor) as change:
        plan = plan_for(change.league, parsed)
        if plan.is_blocked:
            return plan
        if upload:
            _use_up(change.league, upload)
        change.show_progress = watch
        _store_sources_of_repeats(change.league, plan)
        if not plan.is_empty:
            _carry_out(change, plan)
        return plan


def _use_up(league: League, upload: int) -> None:
    deleted_count, _ = league.uploads.filter(pk=upload).delete()
    if not deleted_count:
        raise Refusal("That file has been imported already.", code="already_imported")


def _store_sources_of_repeats(league: League, plan: ImportPlan) -> None:
    """Matches logged by hand learn their rows, so that later corrections cannot hide them."""
    if not plan.repeat_count:
        return
    matches = []
    for match in league.matches.filter(source="").only("source"):
        if match.pk in plan.repeated_sources:
            match.source = plan.repeated_sources[match.pk]
            matches.append(match)
    Match.objects.bulk_update(matches, ["source"], batch_size=200)


def _carry_out(change: Change, plan: ImportPlan) -> None:
    changed_settings = set_attributes(change.league, plan.settings)
    board_ids = _add_boards(change, plan)
    season_ids = _add_seasons(change, plan)
    ids_of_new_players = _add_players(change, plan)
    starts = _set_starts(change, plan)
    alias_ids = _remember_spellings(change, plan)
    receipt = ImportReceipt(
        settings=changed_settings,
        players=list(ids_of_new_players.values()),
        starts=starts,
        boards=board_ids,
        seasons=season_ids,
        aliases=alias_ids,
    )
    audit_entry = change.emit(
        Event.IMPORT_DONE,
        after={
            "matches": len(plan.matches),
            "new_players": len(ids_of_new_players),
            "undo": receipt._asdict(),
        },
        is_correction=change.league.match_count > 0,
    )
    _add_matches(change, plan, ids_of_new_players, imported_by=audit_entry.pk)


def _add_boards(change: Change, plan: ImportPlan) -> list[int]:
    """Add those that are missing, and return their ids."""
    wanted = list(plan.setup.get("boards", []))
    for name, lowest_wins in plan.new_games.items():
        wanted.append({"kind": Board.Kind.GAME, "name": name, "lowest_wins": lowest_wins})
    present = {_board_identity(board.kind, board.name) for board in change.boards}
    added_ids = []
    for details in wanted:
        identity = _board_identity(details["kind"], details["name"])
        if identity not in present:
            present.add(identity)
            added_ids.append(add_board(change, **details).pk)
    return added_ids


def _board_identity(kind: str, name: str) -> tuple[str, str]:
    """Games differ by name. Of any other kind a league has one board, whatever it is called."""
    if kind == Board.Kind.GAME:
        return kind, name_key(name)
    return kind, ""


def _add_seasons(change: Change, plan: ImportPlan) -> list[int]:
    league = change.league
    seasons = plan.setup.get("seasons")
    if not seasons:
        return []
    for details in seasons:
        write_season(change, Season(league=league), **details)
    return sorted(league.seasons.values_list("id", flat=True))


def _add_players(change: Change, plan: ImportPlan) -> dict[str, int]:
    """Returns their ids, by the names that the plan has for them."""
    all_values = []
    for name, details in plan.new_players.items():
        values = details | {"name": name}
        values.pop("aliases", None)  # they have a table of their own
        all_values.append(values)
    players = create_players(change, all_values)
    return {name: player.pk for name, player in zip(plan.new_players, players, strict=True)}


def _set_starts(change: Change, plan: ImportPlan) -> list[tuple[int, float]]:
    starts = []
    for player, details in plan.starting_ratings.items():
        change.league.players.filter(pk=player).update(**details)
        change.touch_all()
        starts.append((player, details["starting_rating"]))
    return starts


def _remember_spellings(change: Change, plan: ImportPlan) -> list[int]:
    """So that next month's longer file needs no mapping again. The newest alias wins."""
    name_by_spelling = dict(plan.parsed.choices.players)
    for name, details in plan.new_players.items():
        for spelling in details.get("aliases", []):
            name_by_spelling[spelling] = name
    players_by_key = roster.by_key(change.league, former_names=True)
    aliases = []
    for spelling, name in name_by_spelling.items():
        player = players_by_key.get(name_key(name))
        if player is not None:
            aliases.append(Alias(key=name_key(spelling), player_id=player))
    return [alias.pk for alias in Alias.objects.bulk_create(aliases)]


def _add_matches(
    change: Change, plan: ImportPlan, ids_of_new_players: dict[str, int], imported_by: int
) -> None:
    """The players and games that the plan knew only by name have ids by now."""
    game_ids = {name_key(board.name): board.pk for board in change.boards if board.is_game}

    def id_of(player: Ref) -> int:
        if isinstance(player, str):
            return ids_of_new_players[player]
        return player

    results = []
    sources = []
    voids = []
    for match in plan.matches:
        result = match.result
        if ids_of_new_players:
            result = result.with_players(id_of)
        if isinstance(result.game, str):
            result = result._replace(game=game_ids[name_key(result.game)])
        results.append(result)
        sources.append(match.source)
        voids.append(match.void)
    append_matches(change, results, sources, voids, imported_by)
