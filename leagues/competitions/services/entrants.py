"""Entries, late entries, withdrawals, substitutes and requested byes."""

from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from typing import NamedTuple

from django.db.models import F

from leagues.competitions.formats.boxes import admit_to_box
from leagues.competitions.queries.loading import pairing_of
from leagues.competitions.queries.strength import Strengths
from leagues.competitions.rules.boxes import nearest_box
from leagues.competitions.rules.memory import Memory
from leagues.competitions.rules.values import RequestedBye, Stage
from leagues.competitions.services.editing import Edit, editing
from leagues.core import roster
from leagues.core.change import Actor, changing
from leagues.core.errors import Refusal
from leagues.core.events import Event
from leagues.core.names import check_name_length, name_key, tidy
from leagues.models import Competition, Entrant, EntrantPlayer, League
from leagues.players.services.roster import add_players
from ratings.systems.base import MAX_SIDE_SIZE


class NewEntrant(NamedTuple):
    players: tuple[int, ...]
    name: str = ""  # of a team


def check_entrants(league: League, entrants: Sequence[NewEntrant], already_in: Set[int]) -> None:
    current = set(league.players.current().values_list("id", flat=True))
    entered = set(already_in)
    for each in entrants:
        if each.name:
            check_name_length(each.name, "teams")
        if not 1 <= len(each.players) <= MAX_SIDE_SIZE:
            message = f"A team has from 1 to {MAX_SIDE_SIZE} players."
            raise Refusal(message, "teams", code="side_size")
        if len(each.players) > 1 and league.rating_system.only_singles:
            message = f"{league.rating_system.name} rates only single players, and not teams."
            raise Refusal(message, "teams", code="system_cannot_rate")
        for player in each.players:
            if player not in current:
                raise Refusal(
                    "One of these players has been merged or removed.", code="player_gone"
                )
            if player in entered:
                name = roster.names(league, [player])[player]
                raise Refusal(f"{name} cannot be in it twice.", code="player_twice")
            entered.add(player)


def check_team_names(names: Iterable[str], field: str) -> None:
    """A draw shows a team by its name alone."""
    taken = set()
    for name in filter(None, names):
        if name_key(name) in taken:
            raise Refusal(f"Two teams cannot both be called {name}.", field, code="name_taken")
        taken.add(name_key(name))


def _team_names(edit: Edit) -> list[str]:
    return [team.entrant.name for team in edit.state.teams.values()]


def store_entrants(competition: Competition, entrants: Sequence[NewEntrant], after: int) -> None:
    """Their numbers and seeds follow on from `after`."""
    rows = []
    for number, each in enumerate(entrants, start=after + 1):
        rows.append(Entrant(competition=competition, number=number, seed=number, name=each.name))
    Entrant.objects.bulk_create(rows)
    seats = []
    for row, each in zip(rows, entrants, strict=True):
        seats += [EntrantPlayer(entrant=row, player_id=player) for player in each.players]
    EntrantPlayer.objects.bulk_create(seats, batch_size=500)


def enter_late(
    competition: Competition, actor: Actor, newcomer: NewEntrant, box: int | None = None
) -> int:
    """Returns their number. In a box league they go in the `box`, or else by their rating."""
    with editing(competition, actor) as edit:
        edit.require_started()
        state = edit.state
        if state.kind.is_evening:
            raise Refusal("People are ticked in under Tonight.", code="conflict")
        number = _number_if_resting(edit, newcomer)
        if number is None:
            number = _add_entrant(edit, newcomer)
        else:
            box = box or min(state.teams[number].entrant.box or 1, len(state.progress.groups))
        if state.kind.has_boxes:
            box = box or _box_by_rating(edit, newcomer)
            edit.store(admit_to_box(state.progress, number, box))
            edit.competition.entrants.filter(number=number).update(box=box, absence="")
        else:
            edit.store(state.format.admit(state.progress, number))
        if not state.kind.pairs_as_it_goes:
            _note_who_had_withdrawn(edit, number)
        if state.kind.is_swiss:
            _seed_by_rating(edit, number, newcomer)
        if state.kind.mixes:
            count_missed_turns(edit, [number])
        edit.emit(Event.ENTRANT_ADDED, entrants=[list(newcomer.players)])
        return number


def _note_who_had_withdrawn(edit: Edit, newcomer: int) -> None:
    """Their fixture with a latecomer was never theirs to play, unless they come back."""
    withdrawn = edit.state.progress.withdrawn
    if not withdrawn:
        return
    for row in edit.competition.fixtures.filter(stage=Stage.TABLE):
        sides = {source.number for source in pairing_of(row).sources}
        if newcomer in sides and sides & withdrawn:
            row.defaulted = sorted(sides & withdrawn)
            row.save()


def _number_if_resting(edit: Edit, newcomer: NewEntrant) -> int | None:
    """Someone who was to sit a cycle of boxes out can change their mind."""
    for number, team in edit.state.teams.items():
        if team.entrant.absence and set(team.players) == set(newcomer.players):
            return number
    return None


def _add_entrant(edit: Edit, newcomer: NewEntrant) -> int:
    state = edit.state
    if len(state.teams) >= state.format.most_entrants:
        message = f"This format takes at most {state.format.most_entrants} entrants."
        raise Refusal(message, code="entrant_count")
    if state.kind.mixes and len(newcomer.players) > 1:
        raise Refusal("Partners change in this format, so enter one player.", code="side_size")
    check_entrants(state.league, [newcomer], _ever_in(edit))
    check_team_names([*_team_names(edit), newcomer.name], "teams")
    store_entrants(edit.competition, [newcomer], after=max(state.teams))
    return max(state.teams) + 1


def _box_by_rating(edit: Edit, newcomer: NewEntrant) -> int:
    state = edit.state
    strengths = Strengths.in_field(state, *newcomer.players)
    ratings = {}
    for box in state.progress.group_numbers:
        members = state.progress.members_of(box)
        ratings[box] = [strengths.rating(state.teams[number].players) for number in members]
    return nearest_box(ratings, strengths.rating(newcomer.players))


def count_missed_turns(edit: Edit, arrivals: Collection[int]) -> None:
    """Whoever comes late to a mixer is level with the others, and not owed all that they missed."""
    progress = edit.again().state.progress  # in which a stand-in has the game that they played
    turns = Memory.of(progress).turns
    others = [number for number in progress.present if number not in arrivals]
    level = min((turns[number] for number in others), default=0)
    for number in arrivals:
        if missed := max(0, level - turns[number]):
            entrants = edit.competition.entrants.filter(number=number)
            entrants.update(missed_turns=F("missed_turns") + missed)


def add_and_enter_late(
    competition: Competition, actor: Actor, name: str, box: int | None = None
) -> int:
    """Someone new to the league, who is not added if they cannot be entered."""
    with changing(competition.league, actor):
        [player] = add_players(competition.league, actor, [{"name": name}])
        return enter_late(competition, actor, NewEntrant((player.pk,)), box)


def _ever_in(edit: Edit, but_for: int | None = None) -> set[int]:
    """Nobody plays for two entrants, or a match could not be told to be the one's."""
    teams = edit.state.teams
    return set().union(*(team.ever for number, team in teams.items() if number != but_for))


def _seed_by_rating(edit: Edit, number: int, newcomer: NewEntrant) -> None:
    """Seeds still decide the pairings to come."""
    strengths = Strengths.in_field(edit.state, *newcomer.players)
    rating = strengths.rating(newcomer.players)
    teams = edit.state.teams.values()
    seed = 1 + sum(strengths.rating(team.players) >= rating for team in teams)
    entrants = edit.competition.entrants
    entrants.filter(seed__gte=seed).update(seed=F("seed") + 1)
    entrants.filter(number=number).update(seed=seed)


def set_withdrawn(competition: Competition, actor: Actor, number: int, withdrawn: bool) -> None:
    """What follows from it is derived, so a return takes it all back."""
    with editing(competition, actor) as edit:
        edit.require_started()
        entrant = edit.state.team(number).entrant
        if entrant.has_withdrawn != withdrawn:
            entrant.has_withdrawn = withdrawn
            entrant.save()
            if not withdrawn:
                _come_back(edit, number)
            edit.emit(Event.ENTRANT_WITHDRAWN if withdrawn else Event.ENTRANT_RETURNED, [number])


def _come_back(edit: Edit, number: int) -> None:
    if edit.state.kind.mixes:
        count_missed_turns(edit, [number])
    elif not edit.state.kind.is_swiss:  # whose closed rounds stay as they were
        for row in edit.state.rows.values():
            if number in row.defaulted:
                row.defaulted = []
                row.save()


def substitute(
    competition: Competition, actor: Actor, number: int, leaving: int, coming: int
) -> None:
    """From now on. The entrant keeps its results, and each player their own matches."""
    with editing(competition, actor) as edit:
        if edit.state.progress.is_finished and not edit.competition.is_draft:
            message = "It has finished, so a substitute would take a place without playing."
            raise Refusal(message, code="competition_finished")
        team = edit.state.team(number)
        if leaving not in team.players:
            raise Refusal("That player has been replaced already.", code="conflict")
        unavailable = _ever_in(edit, but_for=number).union(team.players)
        check_entrants(edit.state.league, [NewEntrant((coming,))], unavailable)
        kept = roster.kept_players(edit.state.league)
        for seat in team.entrant.players.all():
            if kept.get(seat.player_id, seat.player_id) == leaving:
                seat.is_replaced = True
                seat.save()
        EntrantPlayer.objects.create(entrant=team.entrant, player_id=coming)
        edit.emit(Event.ENTRANT_SUBSTITUTED, entrants=[[leaving], [coming]])


def request_byes(
    competition: Competition, actor: Actor, number: int, byes: Mapping[int, RequestedBye | None]
) -> None:
    """By round, in a Swiss. None takes a request back."""
    with editing(competition, actor) as edit:
        entrant = edit.state.team(number).entrant
        progress = edit.state.progress
        paired = len(progress.rounds)
        for round_number, bye in byes.items():
            is_to_come = paired < round_number <= paired + progress.rounds_to_pair
            if not is_to_come or not progress.kind.is_swiss:
                message = f"Round {round_number} is not one that is still to be paired."
                raise Refusal(message, code="round_paired")
            entrant.byes.pop(str(round_number), None)
            if bye:
                entrant.byes[str(round_number)] = str(bye)
            edit.emit(Event.ENTRANT_CHANGED, [number], round=round_number, bye=bye)
        entrant.save()


def rename_team(competition: Competition, actor: Actor, number: int, name: str) -> None:
    with editing(competition, actor) as edit:
        entrant = edit.state.team(number).entrant
        entrant.name = tidy(name)
        if entrant.name:
            check_name_length(entrant.name, "name")
            check_team_names(_team_names(edit), "name")
        entrant.save()
        edit.emit(Event.ENTRANT_CHANGED, [number], renamed=True)
