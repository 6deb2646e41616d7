"""Import a file as one change."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from django.db import transaction

from leagues.boards.services.boards import add_board
from leagues.club.queries import lacked_by
from leagues.club.services import change_look
from leagues.core import roster
from leagues.core.change import Actor, Change, Values, changing, set_attributes
from leagues.core.errors import Refusal
from leagues.core.events import Event
from leagues.core.names import MAX_NAME, name_key, tidy
from leagues.core.results import Result
from leagues.core.tags import SEPARATOR
from leagues.matches.services.placing import make_room
from leagues.matches.services.writing import NewMatch, insert_matches
from leagues.models import Alias, Board, Competition, League, Player, Season, Upload, Via
from leagues.players.services.roster import create_players
from leagues.seasons.services import write_season
from leagues.settings.services.leagues import create_league
from leagues.sharing.services import links
from leagues.transfer.queries.again.comparison import MOST_COMPARED
from leagues.transfer.queries.import_plan import ImportPlan, plan_for, target_of
from leagues.transfer.queries.labels import Labels
from leagues.transfer.queries.receipts import ImportReceipt
from leagues.transfer.queries.revisions import Revision
from leagues.transfer.queries.whole_league_import import board_identity
from leagues.transfer.readers.choices import ImportChoices
from leagues.transfer.readers.parse_result import ParseResult
from leagues.transfer.services.competitions import store_competition, store_fixtures
from leagues.transfer.services.revisions import revise_matches, store_sources
from ratings.database import batches


class PreviewOutOfDate(Refusal):
    pass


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
    file_name: str = "",
    previewed: str | None = None,
) -> ImportPlan:
    """Carry out the plan unless it is blocked, and return it either way.

    `previewed` is the digest of the plan that was confirmed.
    """
    with changing(league, actor) as change:
        plan = plan_for(change.league, parsed)
        if plan.is_blocked:
            return plan
        if previewed not in (None, plan.digest):
            raise PreviewOutOfDate(
                "The league changed while you had this open, and nothing was imported. "
                "This is what the file would do now.",
                code="conflict",
            )
        if upload:
            _use_up(change.league, upload)
        change.show_progress = watch
        # Matches logged by hand learn their rows, so that later corrections cannot hide them.
        store_sources(plan.comparison.learnt_sources)
        if not plan.is_empty:
            _carry_out(change, plan, file_name)
        return plan


@transaction.atomic
def import_as_new_league(
    offered_to: League, actor: Actor, parsed: ParseResult, upload: Upload
) -> ImportPlan:
    """A league's export, which was uploaded to another league."""
    _use_up(offered_to, upload.pk)
    name = tidy(parsed.setup["name"])[:MAX_NAME] or offered_to.name
    league = create_league(actor, name=name)
    unaffected = replace(parsed, choices=ImportChoices(), target=target_of(league))
    plan = import_file(league, actor, unaffected, file_name=upload.name)
    if plan.is_blocked:
        raise plan.error or Refusal(next(iter(plan.bad_rows)), code="unreadable_file")
    return plan


def _use_up(league: League, upload: int) -> None:
    deleted_count, _ = league.uploads.filter(pk=upload).delete()
    if not deleted_count:
        raise Refusal("That file has been imported already.", code="already_imported")


def _carry_out(change: Change, plan: ImportPlan, file_name: str) -> None:
    had_matches = change.league.match_count > 0
    changed_settings = set_attributes(change.league, plan.settings)
    if look := lacked_by(change.league, plan.setup.get("look")):
        change_look(change.league, change.actor, **look)
    board_ids = _add_boards(change, plan)
    season_ids = _add_seasons(change, plan)
    ids_of_new_players = _add_players(change, plan)
    _set_starts(change, plan)
    _add_labels(change, plan.labels)
    alias_ids = _remember_spellings(change, plan)

    game_ids = _game_ids(change)
    competitions = _add_competitions(change, plan, ids_of_new_players, game_ids)
    revisions = _revisions_with_ids(plan, ids_of_new_players, game_ids)
    new_moments = make_room(change, plan.places)
    moves = {changed.match.pk: new_moments[index] for index, changed in plan.moved.items()}
    starts = plan.starting_ratings.items()
    receipt = ImportReceipt(
        settings=changed_settings,
        players=list(ids_of_new_players.values()),
        starts=[(player, details["starting_rating"]) for player, details in starts],
        backgrounds=[(player, list(details)) for player, details in starts],
        boards=board_ids,
        seasons=season_ids,
        aliases=alias_ids,
        revisions=revise_matches(change, revisions, moves),
        sources=_replace_sources(plan, revisions),
        continues=plan.comparison.continues,
        missing=[] if plan.bad_rows else plan.comparison.missing[-MOST_COMPARED:],
        rows_digest=plan.comparison.rows_digest,
        chosen_date=str(plan.parsed.choices.date or ""),
        tags=list(plan.labels.tags.items()),
        public_names=list(plan.labels.public_names),
        competitions=[competition.pk for competition in competitions],
    )
    audit_entry = change.emit(
        Event.IMPORT_DONE,
        after=_counts(plan, file_name) | {"undo": receipt._asdict()},
        is_correction=had_matches and (plan.adds_rated_matches or bool(plan.starting_ratings)),
    )
    new_matches = (
        NewMatch(
            _with_game_id(match.result, game_ids),
            new_moments[index],
            match.source,
            match.void,
            match.review,
        )
        for index, match in plan.numbered_matches()
    )
    insert_matches(change, new_matches, audit_entry.pk, ids_of_new_players)
    _add_fixtures(plan, competitions, new_moments)


def _counts(plan: ImportPlan, file_name: str) -> Values:
    counts: Values = {"matches": len(plan.matches), "new_players": len(plan.new_players)}
    where_any = {
        "corrected": len(plan.corrected),
        "kept": len(plan.kept),
        "reordered": len(plan.comparison.reordered),
        "voided": len(plan.voided),
        "file": file_name,
    }
    return counts | {name: value for name, value in where_any.items() if value}


def _replace_sources(plan: ImportPlan, revisions: list[Revision]) -> list[tuple[int, str, str]]:
    """A changed row is known from now on, even one passed over. A voided match has no row."""
    replaced = []
    for changed in plan.corrected + plan.kept:
        replaced.append((changed.match.pk, changed.match.source, changed.source))
    for revision in revisions:
        if revision.void:
            replaced.append((revision.match.pk, revision.match.source, ""))
    store_sources({match: source for match, _, source in replaced})
    return replaced


def _add_boards(change: Change, plan: ImportPlan) -> list[int]:
    """Add those that are missing, and return their ids."""
    wanted = list(plan.setup.get("boards", []))
    for name, lowest_wins in plan.new_games.items():
        wanted.append({"kind": Board.Kind.GAME, "name": name, "lowest_wins": lowest_wins})
    present = {board_identity(board.kind, board.name) for board in change.boards}
    added_ids = []
    for details in wanted:
        identity = board_identity(details["kind"], details["name"])
        if identity not in present:
            present.add(identity)
            added_ids.append(add_board(change, **details).pk)
    return added_ids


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


def _add_competitions(
    change: Change, plan: ImportPlan, ids_of_new_players: dict[str, int], game_ids: dict[str, int]
) -> list[Competition]:
    player_ids = {}
    for name, player in plan.entered_players.items():
        player_ids[name] = ids_of_new_players[player] if isinstance(player, str) else player
    stored: list[Competition] = []
    for each in plan.competitions:
        previous = stored[each.previous - 1] if each.previous else None
        stored.append(store_competition(change, each, previous, player_ids, game_ids))
    return stored


def _add_fixtures(
    plan: ImportPlan, competitions: list[Competition], new_moments: Sequence[int]
) -> None:
    if not competitions:
        return
    moments = {}
    for index, match in plan.numbered_matches():
        if match.row in plan.competitions.match_positions:
            moments[match.row] = new_moments[index]
    for competition, exported in zip(competitions, plan.competitions, strict=True):
        store_fixtures(competition, exported, moments)


def _set_starts(change: Change, plan: ImportPlan) -> None:
    for player, details in plan.starting_ratings.items():
        change.league.players.filter(pk=player).update(**details)
        change.touch_all()


def _add_labels(change: Change, labels: Labels) -> None:
    if not labels.players:
        return
    known_tags = roster.tags(change.league)
    for batch in batches(labels.players):
        players = list(change.league.players.filter(pk__in=batch))
        for player in players:
            added_tags = labels.tags.get(player.pk, "")
            player.tags = known_tags.to_store(player.tags + SEPARATOR + added_tags)
            player.public_name = labels.public_names.get(player.pk, player.public_name)
        Player.objects.bulk_update(players, ["tags", "public_name"], batch_size=200)


def _remember_spellings(change: Change, plan: ImportPlan) -> list[int]:
    """So that next month's longer file needs no mapping again. The newest alias wins."""
    name_by_spelling = dict(plan.parsed.choices.players)
    for name, details in plan.new_players.items():
        for spelling in details.get("aliases", []):
            name_by_spelling[spelling] = name
    players_by_key = roster.by_any_name(change.league, former_names=True)
    aliases = []
    for spelling, name in name_by_spelling.items():
        player = players_by_key.get(name_key(name))
        if player is not None:
            aliases.append(Alias(key=name_key(spelling), player_id=player))
    return [alias.pk for alias in Alias.objects.bulk_create(aliases)]


def _game_ids(change: Change) -> dict[str, int]:
    return {name_key(board.name): board.pk for board in change.boards if board.is_game}


def _with_game_id(result: Result, game_ids: dict[str, int]) -> Result:
    if isinstance(result.game, str):
        return result._replace(game=game_ids[name_key(result.game)])
    return result


def _revisions_with_ids(
    plan: ImportPlan, ids_of_new_players: dict[str, int], game_ids: dict[str, int]
) -> list[Revision]:
    """The players and games that the plan knew only by name have ids by now."""
    revisions = []
    for revision in plan.revisions():
        after = revision.after.with_players(lambda player: ids_of_new_players.get(player, player))
        revisions.append(revision._replace(after=_with_game_id(after, game_ids)))
    return revisions
