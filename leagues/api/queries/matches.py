"""Matches as the API gives them."""

import datetime as dt
from operator import attrgetter
from typing import Any

from leagues.api.queries.finding import find_board, find_player
from leagues.api.queries.paging import cut
from leagues.api.schemas.matches import MatchFilter
from leagues.core import log, roster
from leagues.core.match_display import MatchDisplay, display_matches
from leagues.models import Board, Fixture, League, Match
from ratings.engine import moments

Reply = dict[str, Any]


def match_page(league: League, boards: list[Board], wanted: MatchFilter) -> Reply:
    """The newest first."""
    board = find_board(boards, wanted.board)
    before = wanted.position if wanted.cursor else moments.END
    if wanted.until:
        before = min(before, moments.end_of(dt.date.fromisoformat(wanted.until)))
    if wanted.player:
        player = find_player(league, wanted.player)
        matches = log.candidates_for_page(board, player, before, wanted.limit + 1)
    else:
        matches = Match.objects.taken_by(board)
    if not wanted.all:
        matches = matches.counting()
    if wanted.since:
        matches = matches.filter(moment__gte=moments.start_of(dt.date.fromisoformat(wanted.since)))
    matches = matches.filter(moment__lt=before).newest_first()
    shown, following = cut(matches[: wanted.limit + 1], wanted, attrgetter("moment"))
    return {"items": match_replies(league, board, shown), "next": following}


def match_replies(league: League, board: Board, matches: list[Match]) -> list[Reply]:
    fixtures = {}
    if league.may_have_fixtures:
        fixtures = dict(Fixture.objects.filter(match__in=matches).values_list("match", "id"))
    private_notes = set()
    if league.is_for_public:
        notes = {match.note for match in matches if match.note}
        private_notes = roster.with_private_names(league, notes)
    replies = []
    for match, display in zip(matches, display_matches(league, board, matches), strict=True):
        reply = {"id": match.pk, "version": match.version, "status": match.state or "counts"}
        reply |= result_reply(display)
        reply["note"] = "" if match.note in private_notes else match.note
        reply["fixture"] = fixtures.get(match.pk)
        reply["changes"] = _changes(display)
        replies.append(reply)
    return replies


def result_reply(display: MatchDisplay) -> Reply:
    result = display.result
    winners = [index for index, place in enumerate(result.places) if place == 1]
    return {
        "summary": display.sentence,
        "teams": [list(map(display.name, side.players)) for side in result.sides],
        "team_ids": [list(side.players) for side in result.sides],
        "winner": winners[0] if len(winners) == 1 and display.has_places else None,
        "ranks": result.places,
        "scores": result.scores if result.has_scores else None,
        "sets": list(map(list, result.sets)),
        "weight": result.weight,
        "home": result.home,
        "date": result.date.isoformat(),
        "time": result.time and result.time.isoformat("seconds"),
        "game": display.game and display.game.name,
        "ending": result.ending.value,
        "overrules_scores": result.overrules_scores,
    }


def _changes(display: MatchDisplay) -> list[Reply]:
    changes = []
    for player in display.result.players:
        if snapshot := display.snapshots.get(player):
            changes.append(
                change_reply(player, display.name(player), snapshot.before, snapshot.rating)
            )
    return changes


def change_reply(player: Any, name: str, before: float, after: float) -> Reply:
    return {"id": player, "name": name, "before": before, "after": after, "change": after - before}
