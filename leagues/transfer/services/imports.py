"""Import a file as one change, and undo it as a whole."""

import datetime as dt
from collections.abc import Callable, Iterable
from typing import Any

from django.utils import timezone

from leagues.boards.services.boards import add_board
from leagues.core import roster
from leagues.core.change import Actor, Change, changing, set_attributes
from leagues.core.errors import Refusal
from leagues.core.events import Event
from leagues.core.names import name_key, tidy
from leagues.matches.services.writing import append_matches
from leagues.models import Alias, Board, League, Match, Season, Upload
from leagues.players.services.roster import create_players
from leagues.seasons.services import put_season
from leagues.transfer.queries.import_plan import ImportPlan, plan_for
from leagues.transfer.readers.reading import MAX_FILE, ParseResult

KEPT_FOR = dt.timedelta(days=1)
KEPT_UPLOADS = 3


def keep_upload(league: League, name: str, data: bytes, encoding: str = "") -> Upload:
    if len(data) > MAX_FILE:
        raise Refusal(
            f"The file is larger than {MAX_FILE // 2**20} MiB. Split it.",
            "file",
            code="file_too_large",
        )
    newest = list(league.uploads.order_by("-id").values_list("id", flat=True)[: KEPT_UPLOADS - 1])
    league.uploads.exclude(pk__in=newest).delete()
    return league.uploads.create(name=tidy(name)[:200], data=data, encoding=encoding)


def find_upload(league: League, pk: int) -> Upload | None:
    return league.uploads.filter(pk=pk, created_at__gte=timezone.now() - KEPT_FOR).first()


def delete_old_uploads() -> None:
    Upload.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()


def import_file(
    league: League,
    actor: Actor,
    reading: ParseResult,
    upload: int | None = None,
    watch: Callable[[Iterable[Any]], Iterable[Any]] = iter,
) -> ImportPlan:
    """Carry out the plan unless it is blocked, and return it either way."""
    with changing(league, actor) as change:
        plan = plan_for(change.league, reading)
        if plan.is_blocked:
            return plan
        if upload and not change.league.uploads.filter(pk=upload).delete()[0]:
            raise Refusal("That file has been imported already.", code="already_imported")
        change.show_progress = watch
        # Matches logged by hand learn their rows, so that later corrections cannot hide them.
        unsourced = change.league.matches.filter(source="").only("source")
        learning = [match for match in unsourced if match.pk in plan.known] if plan.known else []
        for match in learning:
            match.source = plan.known[match.pk]
        Match.objects.bulk_update(learning, ["source"], batch_size=200)
        if not plan.is_empty:
            _carry_out(change, plan)
        return plan


def _carry_out(change: Change, plan: ImportPlan) -> None:
    """`made` keeps what undoing it will need."""
    league = change.league
    had_boards = {board.pk for board in change.boards}
    settings = set_attributes(league, plan.settings)
    games = _add_boards(change, plan)
    had_seasons = set(league.seasons.values_list("id", flat=True))
    if had_seasons and plan.setup.get("seasons"):
        raise Refusal(
            "This league has seasons of its own. Import the file into a new league.",
            code="has_seasons",
        )
    for season in plan.setup.get("seasons", []):
        put_season(change, Season(league=league), **season)
    added = create_players(
        change,
        (
            {k: v for k, v in details.items() if k != "aliases"} | {"name": name}
            for name, details in plan.players.items()
        ),
    )
    for pk, details in plan.starts.items():
        league.players.filter(pk=pk).update(**details)
        change.touch_all()
    made = {
        "settings": settings,
        "players": [player.pk for player in added],
        "starts": [[pk, details["starting_rating"]] for pk, details in plan.starts.items()],
        "boards": sorted({board.pk for board in change.boards} - had_boards),
        "seasons": sorted(set(league.seasons.values_list("id", flat=True)) - had_seasons),
        "aliases": _remember_spellings(change, plan),
    }
    entry = change.emit(
        Event.IMPORT_DONE,
        after={"matches": len(plan.entries), "new_players": len(added), "undo": made},
        is_correction=league.match_count > 0,
    )
    ids: dict[Any, int] = {
        name: player.pk for name, player in zip(plan.players, added, strict=True)
    }
    results = [
        each.result.with_players(lambda p: ids.get(p, p)) if ids else each.result
        for each in plan.entries
    ]
    results = [
        r._replace(game=games[name_key(r.game)]) if isinstance(r.game, str) else r for r in results
    ]
    sources, voids = [e.source for e in plan.entries], [e.void for e in plan.entries]
    append_matches(change, results, sources, voids, imported_by=entry.pk)


def _add_boards(change: Change, plan: ImportPlan) -> dict[str, int]:
    """Add those that are missing, and return the games' ids by key."""

    def identity(kind: str, name: str) -> tuple[str, str]:
        return kind, name_key(name) if kind == Board.Kind.GAME else ""

    boards = {identity(board.kind, board.name): board for board in change.boards}
    games = [
        {"kind": Board.Kind.GAME, "name": name, "lowest_wins": low}
        for name, low in plan.games.items()
    ]
    for wanted in plan.setup.get("boards", []) + games:
        if (key := identity(wanted["kind"], wanted["name"])) not in boards:
            boards[key] = add_board(change, **wanted)
    return {key: board.pk for (_, key), board in boards.items()}


def _remember_spellings(change: Change, plan: ImportPlan) -> list[int]:
    """So that next month's longer file needs no mapping again. The newest alias wins."""
    known = roster.by_key(change.league, former_names=True)
    meant = dict(plan.reading.choices.players)
    for name, details in plan.players.items():
        meant |= dict.fromkeys(details.get("aliases", []), name)
    aliases = Alias.objects.bulk_create(
        Alias(key=name_key(spelling), player_id=known[name_key(name)])
        for spelling, name in meant.items()
        if name_key(name) in known
    )
    return [alias.pk for alias in aliases]
