"""Turn earlier results round, after a league's or a game's scoring direction has changed."""

from leagues.boards.queries import Turn, find_turns, fingerprint_of_turns
from leagues.boards.services.boards import locked_game
from leagues.core.change import Actor, Change, changing
from leagues.core.errors import Refusal
from leagues.core.events import Event
from leagues.matches.services.writing import write_participants
from leagues.models import AuditEntry, League, Match, Participant
from ratings.database import batches


def turn_results(league: League, actor: Actor, game: int | None, previewed: str) -> None:
    """Those of one game, or for None those of no particular game."""
    with changing(league, actor) as change:
        lowest_wins = (locked_game(change, game) if game else change.league).lowest_wins
        found = find_turns(change.league.matches.filter(game=game), lowest_wins)
        if fingerprint_of_turns(found) != previewed:
            raise Refusal(
                "The results changed while you had this open. Here they are again.", code="conflict"
            )
        _turn(change, found, lowest_wins)


def turn_back(change: Change, entry: AuditEntry) -> None:
    """Only matches that are still as the entry left them."""
    lowest_wins = not entry.after["lowest_wins"]
    changed_since = change.league.audit.filter(event=Event.MATCH_CORRECTED, id__gt=entry.pk)
    corrected = set(changed_since.values_list("match_id", flat=True))
    found = []
    for ids in batches(pk for pk in entry.after["undo"] if pk not in corrected):
        found += find_turns(change.league.matches.filter(pk__in=ids), lowest_wins)
    _turn(change, found, lowest_wins)


def _turn(change: Change, found: list[Turn], lowest_wins: bool) -> None:
    if not found:
        raise Refusal("None of those results is left to turn round.", code="nothing_to_turn")
    ids = [turn.match.pk for turn in found]
    for batch in batches(ids):
        Participant.objects.filter(match__in=batch).delete()
        Match.objects.filter(pk__in=batch).raise_versions()
    write_participants((turn.match.pk, turn.now) for turn in found)
    change.touch_all(min(turn.match.moment for turn in found))
    after = {"matches": len(ids), "lowest_wins": lowest_wins, "undo": ids}
    change.emit(Event.RESULTS_TURNED, after=after, is_correction=True)
