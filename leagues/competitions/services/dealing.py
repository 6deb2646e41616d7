"""Give out an evening's next games. It follows whatever could have freed a table or a player."""

from collections.abc import Collection, Sequence

from django.utils import timezone

from leagues.competitions.formats.club_night import Dealer, available, last_round
from leagues.competitions.queries.recent_play import remember_matches, remember_rests
from leagues.competitions.queries.strength import Strengths
from leagues.competitions.rules.floor import Floor
from leagues.competitions.rules.memory import Memory
from leagues.competitions.rules.values import Lineup, Pairing, RequestedBye
from leagues.competitions.services.editing import Edit
from leagues.core.events import Event


def deal(edit: Edit) -> None:
    edit.change.league.evening_touched_at = timezone.now()
    edit = _without_next_game_of_leavers(edit)
    state = edit.state
    floor = Floor(state.progress)
    people = available(floor)
    if len(people) < 2 * state.settings.team_size and not floor.next_on:
        return
    pairings = _dealer(edit, floor, people).deal()
    edit.store(pairings)
    new = [pairing for pairing in pairings if pairing.number not in state.rows]
    if not new:
        return
    round_number = new[0].round.number
    # Table by table, everyone waits now and then, and only missing the start counts as a rest.
    is_new_round = state.settings.by_rounds and round_number > last_round(state.progress)
    is_the_start = not state.rows
    offered = people if is_new_round or is_the_start else []
    note_rests(edit, new, offered)
    edit.emit(Event.GAMES_PAIRED, games=len(new))


def _without_next_game_of_leavers(edit: Edit) -> Edit:
    """It has not begun, so nobody is disturbed."""
    progress = edit.state.progress
    spoilt = [each.number for each in Floor(progress).next_on if each.paired & progress.withdrawn]
    if not spoilt:
        return edit
    edit.competition.fixtures.filter(number__in=spoilt).update(is_postponed=True)
    return edit.again()


def _dealer(edit: Edit, floor: Floor, people: list[int]) -> Dealer:
    state, league = edit.state, edit.state.league
    board = state.competition.game or league.overall_board()
    memory = Memory.of(state.progress)
    remember_matches(memory, league, board, state.entrant_of, is_tonight=False)
    remember_rests(memory, state.competition, state.entrant_of)
    strengths = Strengths(league, board, state.players_of(people))

    def chance(first: Lineup, second: Lineup) -> float:
        return strengths.chance(state.players_of(first), state.players_of(second))

    players = strengths.strongest_first(state.players_of(people))
    return Dealer(floor, [state.entrant_of[player] for player in players], memory, chance)


def note_rests(edit: Edit, pairings: Sequence[Pairing], offered: Collection[int]) -> None:
    """Those who were `offered` a game in a mixer's round, and are in none of these, sit it out."""
    round_key = str(pairings[0].round.number)
    playing = {number for pairing in pairings for side in pairing.lineups for number in side}
    for number in {*playing, *offered}:
        entrant = edit.state.teams[number].entrant
        if number in playing and round_key in entrant.byes:
            del entrant.byes[round_key]
            entrant.save(update_fields=["byes"])
        elif number not in playing:
            entrant.byes[round_key] = str(RequestedBye.ZERO)
            entrant.save(update_fields=["byes"])
