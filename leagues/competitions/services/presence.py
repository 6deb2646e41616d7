"""In a mixer or an evening: people come and go, and change places."""

from collections.abc import Collection

from leagues.competitions.rules.floor import Floor
from leagues.competitions.rules.values import Pairing
from leagues.competitions.services.dealing import deal, note_rests
from leagues.competitions.services.editing import Edit, editing
from leagues.competitions.services.entrants import (
    NewEntrant,
    check_entrants,
    count_missed_turns,
    store_entrants,
)
from leagues.core import roster
from leagues.core.change import Actor
from leagues.core.errors import Refusal
from leagues.core.events import Event
from leagues.core.results import Ref
from leagues.matches.services.newcomers import check_no_name_is_guessed
from leagues.matches.services.scorekeeping import check_limits
from leagues.models import Competition, League
from leagues.players.services.roster import add_players

MOST_PRESENT = 100


def change_presence(
    competition: Competition, actor: Actor, coming: Collection[Ref], going: Collection[int]
) -> None:
    """Both are players. Games in play go on as they are."""
    with editing(competition, actor) as edit:
        require_running(edit)
        come_and_go(edit, with_ids(competition.league, actor, coming), going)
        if edit.competition.is_on_tonight:
            deal(edit.again())


def with_ids(league: League, actor: Actor, players: Collection[Ref]) -> list[int]:
    """Those who are given by name join the league."""
    ids = [player for player in players if isinstance(player, int)]
    if archived := league.players.filter(pk__in=ids, archived=True).first():
        name = roster.names(league, [archived.pk])[archived.pk]
        message = f"{name} has left the league. An organiser can bring them back under Players."
        raise Refusal(message, "newcomer", code="player_archived")
    names = [player for player in players if isinstance(player, str)]
    if not names:
        return ids
    try:
        check_no_name_is_guessed(league, names, allowed=[])
        added = add_players(league, actor, [{"name": name} for name in names])
    except Refusal as refusal:
        raise Refusal(str(refusal), "newcomer", code=refusal.code) from refusal
    return ids + [player.pk for player in added]


def require_running(edit: Edit) -> None:
    edit.require_started()
    state = edit.state
    if not state.kind.mixes:
        raise Refusal("People do not come and go in this format.", code="not_a_mixer")
    if state.kind.is_evening and not edit.competition.is_on_tonight:
        raise Refusal("That evening has ended.", code="evening_ended")
    check_limits(edit.change, 1)


def come_and_go(edit: Edit, coming: Collection[int], going: Collection[int]) -> None:
    state = edit.state
    present = set(state.players_of(state.progress.present))
    leavers = sorted(present.intersection(going))
    arrivals = [player for player in coming if player not in present]
    if len(present) - len(leavers) + len(arrivals) > MOST_PRESENT:
        raise Refusal(f"At most {MOST_PRESENT} people can be there.", code="entrant_count")
    for player in leavers:
        _leave(edit, state.entrant_of[player])
    if leavers:
        edit.emit(Event.PEOPLE_LEFT, entrants=[[player] for player in leavers])
    if arrivals:
        _arrive(edit, arrivals)
        edit.emit(Event.PEOPLE_CAME, entrants=[[player] for player in arrivals])


def take_in_stand_ins(edit: Edit, players: Collection[Ref]) -> None:
    """Whoever has played one of an evening's games is evidently there, if there is room."""
    state = edit.state
    new = [int(player) for player in players if player not in state.entrant_of]
    has_room = len(state.teams) + len(new) <= MOST_PRESENT
    if new and has_room:
        come_and_go(edit, new, going=[])


def _leave(edit: Edit, number: int) -> None:
    entrant = edit.state.teams[number].entrant
    fixtures = edit.state.progress.fixtures.values()
    has_had_a_game = any(number in (*each.paired, *each.everyone) for each in fixtures)
    if edit.state.kind.is_evening and not has_had_a_game:  # ticked by mistake, as like as not
        entrant.delete()
    else:
        entrant.has_withdrawn = True
        entrant.save()


def _arrive(edit: Edit, players: list[int]) -> None:
    state = edit.state
    newcomers = [NewEntrant((player,)) for player in players if player not in state.entrant_of]
    if len(state.teams) + len(newcomers) > state.format.most_entrants:
        message = f"At most {state.format.most_entrants} people can take part."
        raise Refusal(message, code="entrant_count")
    check_entrants(state.league, newcomers, already_in=set())
    replaced = state.entrant_of.keys() - state.players_of(state.teams)
    if replaced.intersection(players):
        message = "One of these has been replaced by a substitute, who has their results."
        raise Refusal(message, code="player_twice")
    last_number = max(state.teams)
    numbers = list(range(last_number + 1, last_number + len(newcomers) + 1))
    for number in numbers:
        state.format.admit(state.progress, number)  # only to let it refuse: it adds no pairings
    store_entrants(edit.competition, newcomers, after=last_number)
    numbers += [state.entrant_of[player] for player in players if player in state.entrant_of]
    edit.competition.entrants.filter(number__in=numbers).update(has_withdrawn=False)
    count_missed_turns(edit, numbers)


def swap_people(competition: Competition, actor: Actor, game: int, one: int, other: int) -> None:
    """An entrant in that fixture changes places with another, who is in a game or waiting."""
    with editing(competition, actor) as edit:
        require_running(edit)
        floor = Floor(edit.state.progress)
        own, theirs = floor.game_of(one), floor.game_of(other)
        if own is None or own.number != game or other not in floor.can_swap_with(one):
            raise Refusal("Those two cannot change places any more.", code="conflict")
        swapped = {}
        for fixture in filter(None, (own, theirs)):
            swapped[fixture.number] = _with_places_changed(fixture.facts.pairing, one, other)
        edit.store(list(swapped.values()))
        sits_out = not theirs and edit.state.settings.by_rounds
        for pairing in swapped.values():
            note_rests(edit, [pairing], [one] if sits_out else [])
        edit.emit(Event.PAIRING_SWAPPED, [one, other])
        if edit.competition.is_on_tonight:
            deal(edit.again())


def _with_places_changed(pairing: Pairing, one: int, other: int) -> Pairing:
    stand_ins = {one: other, other: one}
    lineups = []
    for lineup in pairing.lineups:
        lineups.append(tuple(stand_ins.get(number, number) for number in lineup))
    return pairing.between(*lineups)
