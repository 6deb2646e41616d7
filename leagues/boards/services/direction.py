"""Turn earlier results round, after a league's or a game's scoring direction has changed."""

from leagues.boards.queries import Turn, fingerprint_of_turns, lowest_wins_of, turns_back, turns_in
from leagues.boards.services.boards import locked_game
from leagues.core.change import Actor, Change, changing
from leagues.core.errors import Refusal
from leagues.core.events import Event
from leagues.matches.services.writing import write_participants
from leagues.models import AuditEntry, League, Match, Participant
from ratings.database import batches


def turn_results(league: League, actor: Actor, game_id: int | None, previewed: str) -> None:
    """Those of one game, or for None those of no particular game."""
    with changing(league, actor) as change:
        game = None
        if game_id:
            game = locked_game(change, game_id)
        turns = turns_in(change.league, game)
        if fingerprint_of_turns(turns) != previewed:
            raise Refusal(
                "The results changed while you had this open. Here they are again.", code="conflict"
            )
        _turn(change, turns, lowest_wins_of(change.league, game))


def turn_back(change: Change, entry: AuditEntry) -> None:
    _turn(change, turns_back(change.league, entry), not entry.after["lowest_wins"])


def _turn(change: Change, turns: list[Turn], lowest_wins: bool) -> None:
    if not turns:
        raise Refusal("None of those results is left to turn round.", code="nothing_to_turn")
    match_ids = [turn.match.pk for turn in turns]
    for batch in batches(match_ids):
        Participant.objects.filter(match__in=batch).delete()
        Match.objects.filter(pk__in=batch).raise_versions()
    write_participants((turn.match.pk, turn.after) for turn in turns)
    change.touch_all(min(turn.match.moment for turn in turns))
    after = {"matches": len(match_ids), "lowest_wins": lowest_wins, "undo": match_ids}
    change.emit(Event.RESULTS_TURNED, after=after, is_correction=True)
