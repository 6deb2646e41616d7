"""Create a competition, change its draft, start it, end it and delete it."""

import random
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from leagues.competitions.formats import FORMATS, OFFERED_FORMATS
from leagues.competitions.formats.base import MAX_ENTRANTS
from leagues.competitions.queries.loading import CompetitionState
from leagues.competitions.queries.strength import Strengths
from leagues.competitions.rules.boxes import Absence
from leagues.competitions.rules.values import WHOLE_COMPETITION
from leagues.competitions.services.editing import Edit, editing
from leagues.competitions.services.entrants import (
    NewEntrant,
    check_entrants,
    check_team_names,
    store_entrants,
)
from leagues.core.change import Actor, changing
from leagues.core.errors import Refusal
from leagues.core.events import Event
from leagues.core.names import check_name_length, tidy
from leagues.models import Competition, League
from leagues.models.competition import MAX_COMPETITIONS
from leagues.models.league import EVENING_LAPSES_AFTER, new_secret
from ratings.engine import ROUNDING_ERROR, best_first

OPEN_ONCE_STARTED = {"name", "tables", "points", "tiebreaks", "rounds", "deadline"}
OPEN_ONCE_STARTED |= {"score_points", "walkover_points", "match_points"}
OPEN_ONCE_STARTED |= {"promoted", "relegated", "matches_to_go_up", "matches_to_stay_in"}


def create_competition(
    league: League,
    actor: Actor,
    name: str,
    format_key: str,
    entrants: Sequence[NewEntrant],
    by_rating: bool = True,
    **options: Any,
) -> Competition:
    """A draft, seeded by rating or else in the order given. See `change_options` for `options`."""
    with changing(league, actor) as change:
        if change.league.competitions.named().count() >= MAX_COMPETITIONS:
            message = f"A league holds at most {MAX_COMPETITIONS:,} competitions."
            raise Refusal(message, code="too_many_competitions")
        competition = Competition(league=change.league, format=OFFERED_FORMATS[format_key].key)
        put_options(competition, {"name": name, **options})
        _put_entrants(competition, entrants, by_rating)
        Edit(change, checked(competition)).emit(Event.COMPETITION_CREATED, format=format_key)
        return competition


def change_field(
    competition: Competition,
    actor: Actor,
    name: str,
    format_key: str,
    entrants: Sequence[NewEntrant],
    **options: Any,
) -> None:
    """A draft's name and format, and who is in it. Those who stay keep their order."""
    with editing(competition, actor) as edit:
        edit.require_draft()
        competition = edit.competition
        is_new_format = format_key != competition.format
        if is_new_format:
            _put_format(competition, format_key)
        is_new_field = not _is_same_field(edit.state, entrants)
        if is_new_field:
            competition.entrants.all().delete()
            seeded = []
            if not edit.state.kind.has_boxes:  # whose joiners are placed by today's ratings
                seeded = [
                    NewEntrant(tuple(team.players), team.entrant.name)
                    for team in edit.state.teams.values()
                ]
            _put_entrants(competition, entrants, by_rating=True, seeded=seeded)
            if not is_new_format:
                _carry_over_placings(edit.state, CompetitionState(competition))
            _keep_only(competition, competition.settings.keys() - {"groups", "qualifiers"})
        if not (is_new_format or is_new_field or options) and name == competition.name:
            return
        put_options(competition, {"name": name, **options})
        checked(competition)
        edit.emit(Event.COMPETITION_CHANGED, format=format_key, entrant_count=len(entrants))


def _put_format(competition: Competition, format_key: str) -> None:
    """What belonged to the old format goes with it."""
    new_format = OFFERED_FORMATS[format_key]
    competition.format = new_format.key
    competition.previous = None
    competition.deadlines.pop(WHOLE_COMPETITION, None)
    _keep_only(competition, [] if new_format.kind.has_boxes else ["tables"])
    competition.entrants.update(byes={}, box=None, absence="")


def _is_same_field(state: CompetitionState, entrants: Sequence[NewEntrant]) -> bool:
    """In any order, but with nobody given twice."""
    before = {(frozenset(team.players), team.entrant.name) for team in state.teams.values()}
    after = {(frozenset(each.players), each.name) for each in entrants}
    return before == after and len(entrants) == len(before)


def _carry_over_placings(before: CompetitionState, after: CompetitionState) -> None:
    for number, number_before in after.numbers_in(before).items():
        chosen = before.teams[number_before].entrant
        if chosen.box or chosen.absence or chosen.byes:
            entrants = after.competition.entrants.filter(number=number)
            entrants.update(box=chosen.box, absence=chosen.absence, byes=chosen.byes)


def _keep_only(competition: Competition, names: Collection[str]) -> None:
    """The other settings go back to their defaults, which suit the format and the field."""
    competition.settings = {
        name: value for name, value in competition.settings.items() if name in names
    }


def _put_entrants(
    competition: Competition,
    entrants: Sequence[NewEntrant],
    by_rating: bool,
    seeded: Sequence[NewEntrant] = (),
) -> None:
    if len(entrants) > MAX_ENTRANTS:
        message = f"A competition has at most {MAX_ENTRANTS} entrants."
        raise Refusal(message, "players", code="entrant_count")
    check_entrants(competition.league, entrants, already_in=set())
    check_team_names([each.name for each in entrants], "teams")
    if by_rating:
        entrants = _in_seed_order(competition, entrants, seeded)
    store_entrants(competition, entrants, after=0)


def _in_seed_order(
    competition: Competition, entrants: Sequence[NewEntrant], seeded: Sequence[NewEntrant]
) -> list[NewEntrant]:
    """Those who are seeded already keep their order, and the others go in by their ratings."""
    players = [player for each in entrants for player in each.players]
    strengths = Strengths(competition.league, competition.game, players)
    ratings = {each: strengths.rating(each.players) for each in entrants}
    by_players = {frozenset(each.players): each for each in entrants}
    by_name = {each.name: each for each in entrants if each.name}
    ordered: list[NewEntrant] = []
    for earlier in seeded:
        staying = by_players.get(frozenset(earlier.players)) or by_name.get(earlier.name)
        if staying and staying not in ordered:
            ordered.append(staying)
    newcomers = [each for each in entrants if each not in ordered]
    for newcomer in best_first(newcomers, ratings.__getitem__):
        least = ratings[newcomer] - ROUNDING_ERROR
        ordered.insert(sum(ratings[each] >= least for each in ordered), newcomer)
    return ordered


def checked(competition: Competition) -> CompetitionState:
    state = CompetitionState(competition)
    # A draft's boxes may be the wrong size for a while, as people are moved about.
    if state.obstacle and state.obstacle.code != "box_size":
        raise state.obstacle
    if state.settings.team_size > 1 and competition.league.rating_system.only_singles:
        message = f"{competition.league.rating_system.name} rates only singles, and not doubles."
        raise Refusal(message, code="system_cannot_rate")
    return state


def change_options(competition: Competition, actor: Actor, **options: Any) -> None:
    """Its `name`, `game`, `is_rated` and `deadline`, and any of its format's settings."""
    with editing(competition, actor) as edit:
        if not options:
            return
        if options.keys() - OPEN_ONCE_STARTED:
            edit.require_draft()
        paired = len(edit.state.progress.rounds)
        if options.get("rounds", paired) < paired:
            raise Refusal(f"Round {paired} is paired already.", "rounds", code="setting_range")
        put_options(edit.competition, options)
        checked(edit.competition)
        options.pop("name", None)
        if "deadline" in options:
            options["deadline"] = edit.competition.deadlines.get(WHOLE_COMPETITION)
        if "game" in options:
            options["game"] = edit.competition.game and edit.competition.game.name
        edit.emit(Event.COMPETITION_CHANGED, **options)


def put_options(competition: Competition, options: Mapping[str, Any]) -> None:
    settings = dict(options)
    if "name" in settings:
        competition.name = tidy(settings.pop("name"))
        check_name_length(competition.name, "name")
    if "game" in settings:
        game = settings.pop("game")
        competition.game = competition.league.boards.filter(pk=game or 0, kind="game").first()
        if game and competition.game is None:
            raise Refusal("That game has been removed.", "game", code="game_gone")
    if "deadline" in settings:
        competition.deadlines.pop(WHOLE_COMPETITION, None)
        if deadline := settings.pop("deadline"):
            competition.deadlines[WHOLE_COMPETITION] = deadline.isoformat()
    competition.is_rated = settings.pop("is_rated", competition.is_rated)
    unknown = settings.keys() - {"tables", *FORMATS[competition.format].options}
    if unknown:
        raise Refusal(f"This format has no setting called {min(unknown)}.", code="no_such_setting")
    competition.settings |= settings
    competition.save()


def set_seeds(competition: Competition, actor: Actor, numbers: Sequence[int]) -> None:
    """Every entrant's number, the top seed first."""
    with editing(competition, actor) as edit:
        if sorted(numbers) != sorted(edit.state.teams):
            raise Refusal("The entrants have changed. Look at the list again.", code="conflict")
        if list(numbers) != list(edit.state.teams):
            _reseed(edit, numbers, "by_hand")


def seed_by_rating(competition: Competition, actor: Actor) -> None:
    with editing(competition, actor) as edit:
        teams = edit.state.teams
        strengths = Strengths.in_field(edit.state)
        numbers = best_first(sorted(teams), lambda number: strengths.rating(teams[number].players))
        _reseed(edit, numbers, "by_rating")


def seed_by_lot(competition: Competition, actor: Actor) -> None:
    with editing(competition, actor) as edit:
        numbers = list(edit.state.teams)
        random.SystemRandom().shuffle(numbers)
        _reseed(edit, numbers, "by_lot")


def _reseed(edit: Edit, numbers: Sequence[int], way: str) -> None:
    edit.require_draft()
    for seed, number in enumerate(numbers, start=1):
        entrant = edit.state.teams[number].entrant
        if entrant.seed != seed:
            entrant.seed = seed
            entrant.save()
    edit.emit(Event.COMPETITION_CHANGED, seeded=way)


def start_competition(
    competition: Competition, actor: Actor, seeds: Sequence[int] | None = None
) -> None:
    """Publish its draw. Its settings stop following the sport and the size of the field.

    `seeds` are the entrants in the order that the organiser saw, or typed beside the button.
    """
    with editing(competition, actor) as edit:
        edit.require_draft()
        state = edit.state
        if seeds is not None and list(seeds) != list(state.teams):
            set_seeds(competition, actor, seeds)
            state = CompetitionState(edit.competition)
        if state.obstacle:
            raise state.obstacle
        edit.store(state.draw())
        if state.kind.has_boxes:
            _settle_boxes(state, actor)
        settings = asdict(state.settings)
        edit.competition.settings = {
            name: settings[name] for name in ("tables", *state.format.options)
        }
        edit.competition.started_on = edit.change.league.today()
        edit.competition.save()
        edit.emit(Event.COMPETITION_STARTED, entrant_count=len(state.teams))


def _settle_boxes(state: CompetitionState, actor: Actor) -> None:
    """From now on they no longer follow the cycle before, which ends."""
    for number, (box, absence) in state.placings.items():
        entrants = state.competition.entrants.filter(number=number)
        if absence == Absence.LEAVING:
            entrants.delete()
        else:
            entrants.update(box=box, absence=absence or "")
    if state.previous:  # even if it is played out, or voiding a match would open it again
        set_cut_short(state.previous.competition, actor, True)


def set_cut_short(competition: Competition, actor: Actor, is_cut_short: bool) -> None:
    """End it as it stands, or take that back."""
    with editing(competition, actor) as edit:
        edit.require_started()
        if edit.state.kind.is_evening:
            raise Refusal("An evening is ended from Tonight.", code="conflict")
        if edit.competition.is_cut_short != is_cut_short:
            edit.competition.is_cut_short = is_cut_short
            edit.competition.save()
            edit.emit(Event.COMPETITION_CUT_SHORT if is_cut_short else Event.COMPETITION_RESUMED)


def set_embedded(competition: Competition, actor: Actor, wanted: bool) -> None:
    with editing(competition, actor, even_archived=True) as edit:
        if bool(edit.competition.embed_token) != wanted:
            edit.competition.embed_token = new_secret() if wanted else ""
            edit.competition.save()
            edit.emit(Event.COMPETITION_CHANGED, embedded=wanted)


def delete_competition(competition: Competition, actor: Actor) -> None:
    """Its matches stay."""
    with editing(competition, actor) as edit:
        edit.emit(Event.COMPETITION_DELETED)
        league = edit.change.league
        if league.evening_touched_at and edit.competition == league.competitions.evenings().first():
            league.evening_touched_at -= EVENING_LAPSES_AFTER  # or the one before would seem recent
        edit.competition.delete()
