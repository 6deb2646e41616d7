"""Import a file as one change, and undo it as a whole."""

import datetime as dt
from collections.abc import Callable, Iterable
from typing import Any

from django.db.models import Min
from django.utils import timezone

from leagues.importing.reading import MAX_FILE, Reading
from leagues.models import Action, Alias, AuditEntry, Board, League, Participant, Season, Upload
from leagues.names import name_key, tidy
from leagues.queries import roster
from leagues.queries.import_plan import Plan, plan_for
from leagues.results import Refusal
from leagues.services.boards import add_board, drop_board
from leagues.services.change import Actor, Change, apply, changing
from leagues.services.log import append, count_matches
from leagues.services.players import create_players
from leagues.services.seasons import put_season

KEPT_FOR = dt.timedelta(days=1)
KEPT_UPLOADS = 3


def keep_upload(league: League, name: str, data: bytes, encoding: str = "") -> Upload:
    if len(data) > MAX_FILE:
        raise Refusal(f"The file is larger than {MAX_FILE // 2**20} MiB. Split it.", "file")
    newest = list(league.uploads.order_by("-id").values_list("id", flat=True)[: KEPT_UPLOADS - 1])
    league.uploads.exclude(pk__in=newest).delete()
    Upload.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
    return league.uploads.create(name=tidy(name)[:200], data=data, encoding=encoding)


def import_file(
    league: League,
    actor: Actor,
    reading: Reading,
    upload: int | None = None,
    watch: Callable[[Iterable[Any]], Iterable[Any]] = iter,
) -> Plan:
    """Carry out the plan unless it is blocked, and return it either way."""
    with changing(league, actor) as change:
        plan = plan_for(change.league, reading)
        if plan.is_blocked:
            return plan
        if upload and not change.league.uploads.filter(pk=upload).delete()[0]:
            raise Refusal("That file has been imported already.")
        change.watch = watch
        if not plan.is_empty:
            _carry_out(change, plan)
        _remember_spellings(change, plan)
        return plan


def _carry_out(change: Change, plan: Plan) -> None:
    league = change.league
    before, after = apply(league, plan.settings)
    if after:
        change.record(Action.SETTINGS, before=before, after=after)
    boards_before = {board.pk for board in change.boards}
    games = _add_boards(change, plan)
    for season in plan.setup.get("seasons", []):
        put_season(
            change,
            league.seasons.filter(start=season["start"]).first() or Season(league=league),
            **season,
        )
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
        "players": [player.pk for player in added],
        "starts": list(plan.starts),
        "boards": sorted({board.pk for board in change.boards} - boards_before),
    }
    entry = change.record(
        Action.IMPORTED,
        after={"matches": len(plan.entries), "new players": len(added), "made": made},
        is_correction=league.match_count > 0,
    )
    ids: dict[Any, int] = dict(zip(plan.players, made["players"], strict=True))
    results = [
        each.result.with_players(lambda p: ids.get(p, p)) if ids else each.result
        for each in plan.entries
    ]
    results = [
        r._replace(game=games[name_key(r.game)]) if isinstance(r.game, str) else r for r in results
    ]
    sources, voids = [e.source for e in plan.entries], [e.void for e in plan.entries]
    append(change, results, sources, voids, imported_by=entry.pk)


def _add_boards(change: Change, plan: Plan) -> dict[str, int]:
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


def _remember_spellings(change: Change, plan: Plan) -> None:
    """So that next month's longer file needs no mapping again."""
    known = roster.by_key(change.league, former_names=True)
    meant = dict(plan.reading.choices.players)
    meant |= {
        alias: name
        for name, details in plan.players.items()
        for alias in details.get("aliases", [])
    }
    Alias.objects.bulk_create(
        Alias(key=name_key(spelling), player_id=known[name_key(name)])
        for spelling, name in meant.items()
        if name_key(name) in known and name_key(spelling) not in known
    )


def undo_import(change: Change, entry: AuditEntry) -> None:
    league, made = change.league, entry.after["made"]
    if league.audit.filter(action=Action.IMPORT_UNDONE, before__made=entry.pk).exists():
        raise Refusal("That import has been undone already.")
    matches = league.matches.filter(imported_by=entry.pk)
    count = matches.count()
    count_matches(change, -matches.filter(void=False).count())
    if made["starts"] or count:
        change.touch_all(0 if made["starts"] else matches.aggregate(first=Min("moment"))["first"])
    Participant.objects.filter(match__in=matches).delete()
    matches.only("id").delete()
    league.players.filter(pk__in=made["starts"]).update(starting_rating=None)
    # A merged duplicate goes too, unless undoing the merge could still give it matches back.
    added = league.players.filter(pk__in=made["players"], participations=None)
    added.filter(merged_into__in=added.values("id")).delete()
    added.filter(duplicates=None, merged_into=None).delete()
    for board in [b for b in change.boards if b.pk in made["boards"]]:
        if not league.matches.filter(game=board).exists():
            drop_board(change, board)
    change.record(
        Action.IMPORT_UNDONE,
        before={"made": entry.pk},
        after={"matches": count},
        is_correction=True,
    )
