"""Whether a competition in a file is one that the rules can play.

The rules take for granted whatever the services ensure, so a file must be held to the same.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence, Set
from typing import TypeVar

from leagues.competitions.formats import FORMATS
from leagues.competitions.formats.base import Format
from leagues.competitions.formats.boxes import check_boxes, draw_boxes
from leagues.competitions.rules.boxes import Absence
from leagues.competitions.rules.settings import settings_from
from leagues.competitions.rules.values import NOBODY, Kind, Origin, Pairing, Round, Settings, Stage
from leagues.core.errors import Refusal
from leagues.core.sports import OTHER
from leagues.transfer.readers.competitions.layout import ExportedCompetition, ExportedFixture

FROM_A_FIXTURE = (Origin.WINNER, Origin.LOSER)

T = TypeVar("T", bound=Hashable)


class Damage(Refusal):
    def __init__(self, message: str) -> None:
        super().__init__(message, code="unreadable_file")


def repeated(values: Iterable[T]) -> list[T]:
    return [value for value, count in Counter(values).items() if count > 1]


def check_competition(competition: ExportedCompetition) -> None:
    """Raises a Refusal that names the first fault."""
    if competition.format not in FORMATS:
        raise Damage(f"The format “{competition.format}” is not one of {', '.join(FORMATS)}.")
    format_ = FORMATS[competition.format]
    settings = _checked_settings(competition, format_)
    entrants = _checked_entrants(competition)
    _check_suits_its_kind(competition, format_.kind)
    if competition.started_on is None:
        if competition.fixtures or competition.is_cut_short:
            raise Damage("It is a draft, and yet has fixtures or has been cut short.")
        return

    _check_fixtures(competition.fixtures, entrants)
    for_points, in_bracket = _by_stage(fixture.pairing for fixture in competition.fixtures)
    drawn_for_points, drawn_bracket = _by_stage(format_.draw(sorted(entrants), settings))
    _check_bracket(in_bracket, drawn_bracket)
    if format_.kind.is_evening:  # where a game that is called off stays in its round
        return
    _check_nobody_plays_twice(for_points)
    if format_.kind.pairs_as_it_goes:
        _check_paired_rounds(competition, for_points, settings)
    elif format_.kind.has_boxes:
        _check_boxes(competition, for_points)
    else:
        _check_groups(for_points, drawn_for_points)
        _check_everyone_is_drawn(for_points + in_bracket, entrants)


def _check_suits_its_kind(competition: ExportedCompetition, kind: Kind) -> None:
    if kind.is_evening and competition.started_on is None:
        raise Damage("An evening cannot be a draft.")
    is_placed = any(entrant.box or entrant.absence for entrant in competition.entrants)
    if (is_placed or competition.previous) and not kind.has_boxes:
        raise Damage("Its format has no boxes.")
    if kind.mixes and any(len(entrant.players) > 1 for entrant in competition.entrants):
        raise Damage("Its format has no fixed teams.")
    for fixture in competition.fixtures:
        if not _sides_suit(fixture, kind):
            raise Damage(f"Fixture {fixture.number} has sides that its format cannot have.")


def _sides_suit(fixture: ExportedFixture, kind: Kind) -> bool:
    if not kind.mixes:
        return not fixture.partners and not fixture.own_table
    is_two_or_four = len(_entrants_in(fixture.pairing)) in (2, 4) and len(fixture.partners) != 1
    has_both_sides = all(number for _, number, _ in fixture.sources)
    return is_two_or_four and has_both_sides and not fixture.group


def _checked_settings(competition: ExportedCompetition, format_: Format) -> Settings:
    chosen = competition.chosen_settings
    for name in sorted(chosen.keys() - {"tables", *format_.options}):
        raise Damage(f"Its format has no setting called {name}.")
    count = len(competition.entrants)
    settings = settings_from(format_.defaults(count, OTHER.competition) | chosen)
    format_.check(count, settings)
    return settings


def _checked_entrants(competition: ExportedCompetition) -> set[int]:
    """Returns their numbers."""
    numbers = [entrant.number for entrant in competition.entrants]
    for number in repeated(numbers):
        raise Damage(f"Two entrants have the number {number}.")
    for name in repeated(competition.player_names):
        raise Damage(f"{name} is in it twice.")
    for order in competition.decisions:
        if repeated(order) or not set(order) <= set(numbers):
            raise Damage("A decision on a tie names an entrant twice, or one that does not exist.")
    return set(numbers)


def _check_fixtures(fixtures: Sequence[ExportedFixture], entrants: Set[int]) -> None:
    for number in repeated(fixture.number for fixture in fixtures):
        raise Damage(f"Two fixtures have the number {number}.")
    for fixture in fixtures:
        _check_sides(fixture, entrants)
        if fixture.stage == Stage.TABLE:
            _check_is_between_entrants(fixture)


def _check_sides(fixture: ExportedFixture, entrants: Set[int]) -> None:
    drawn = _entrants_in(fixture.pairing)
    played = [number for number in fixture.played_by or () if number]
    for number in [*drawn, *played, *fixture.defaulted]:
        if number not in entrants:
            raise Damage(f"Fixture {fixture.number} has entrant {number}, who does not exist.")
    if repeated(drawn) or repeated(played):
        raise Damage(f"Fixture {fixture.number} has the same entrant on both sides.")
    if fixture.match:
        _check_who_played(fixture, played)


def _check_is_between_entrants(fixture: ExportedFixture) -> None:
    pairing = fixture.pairing
    origins = {source.origin for source in pairing.sources}
    if origins != {Origin.ENTRANT} or not _entrants_in(pairing):
        raise Damage(f"Fixture {fixture.number} is played for points, and needs its entrants.")


def _check_who_played(fixture: ExportedFixture, played: list[int]) -> None:
    if len(played) != 2:
        raise Damage(f"Fixture {fixture.number} has a match, and does not say who played it.")
    for source, side in zip(fixture.pairing.sources, played, strict=True):
        if source.origin == Origin.ENTRANT and side != source.number:
            raise Damage(f"Fixture {fixture.number} was played by someone who is not in it.")


def _entrants_in(pairing: Pairing) -> list[int]:
    """Those whom the draw put in it."""
    numbers = []
    for source in pairing.sources:
        if source.origin == Origin.ENTRANT and source.number != NOBODY:
            numbers.append(source.number)
    return [*numbers, *pairing.partners]


def _by_stage(pairings: Iterable[Pairing]) -> tuple[list[Pairing], list[Pairing]]:
    """Those that are played for points, and those of the bracket."""
    for_points = []
    in_bracket = []
    for pairing in pairings:
        if pairing.round.stage == Stage.TABLE:
            for_points.append(pairing)
        else:
            in_bracket.append(pairing)
    return for_points, in_bracket


def _seats(pairings: Iterable[Pairing]) -> list[tuple[int, int]]:
    """Each entrant, with each round in which they are drawn."""
    seats = []
    for pairing in pairings:
        seats += [(number, pairing.round.number) for number in _entrants_in(pairing)]
    return seats


def _check_nobody_plays_twice(pairings: Sequence[Pairing]) -> None:
    for number, round_number in repeated(_seats(pairings)):
        raise Damage(f"Entrant {number} is in two fixtures of round {round_number}.")


def _check_paired_rounds(
    competition: ExportedCompetition, pairings: Sequence[Pairing], settings: Settings
) -> None:
    rounds = {pairing.round.number for pairing in pairings}
    if rounds != set(range(1, len(rounds) + 1)) or len(rounds) > settings.rounds:
        raise Damage("A round is missing, or there are more than its settings allow.")
    if any(pairing.group for pairing in pairings):
        raise Damage("Its format has no groups.")
    seats = set(_seats(pairings))
    for entrant in competition.entrants:
        for round_number in entrant.byes:
            if (entrant.number, round_number) in seats:
                raise Damage(
                    f"Entrant {entrant.number} has a bye and a fixture in round {round_number}."
                )


def _check_groups(pairings: Sequence[Pairing], drawn: Sequence[Pairing]) -> None:
    if {pairing.group for pairing in pairings} != {pairing.group for pairing in drawn}:
        raise Damage("Its groups are not those of its format and settings.")
    group_of: dict[int, int] = {}
    for pairing in pairings:
        entrants = _entrants_in(pairing)
        if len(entrants) != 2:
            raise Damage(f"Fixture {pairing.number} is played for points, and needs two entrants.")
        for number in entrants:
            if group_of.setdefault(number, pairing.group) != pairing.group:
                raise Damage(f"Entrant {number} is in two groups.")


def _check_boxes(competition: ExportedCompetition, pairings: Sequence[Pairing]) -> None:
    boxes = defaultdict(list)
    for entrant in competition.entrants:
        if not entrant.box or entrant.absence == Absence.LEAVING:
            raise Damage(f"Entrant {entrant.number} is in no box.")
        if not entrant.absence:
            boxes[entrant.box].append(entrant.number)
    in_order = [boxes[box] for box in range(1, len(boxes) + 1)]
    check_boxes(in_order)
    if _meetings(pairings) != _meetings(draw_boxes(in_order)):
        raise Damage("Its fixtures are not those of its boxes.")


def _meetings(pairings: Iterable[Pairing]) -> Counter[Hashable]:
    """Who meets whom in each group, whatever the round."""
    return Counter((pairing.group, frozenset(pairing.sources)) for pairing in pairings)


def _check_everyone_is_drawn(pairings: Sequence[Pairing], entrants: Set[int]) -> None:
    for number in sorted(entrants - {number for number, _ in _seats(pairings)}):
        raise Damage(f"Entrant {number} is in no fixture.")


def _check_bracket(pairings: Sequence[Pairing], drawn: Sequence[Pairing]) -> None:
    rounds = {pairing.number: pairing.round for pairing in pairings}
    ways_in = []
    for pairing in pairings:
        for source in pairing.sources:
            if source.origin in FROM_A_FIXTURE:
                _check_follows(pairing, source.number, rounds)
            if source.number != NOBODY:
                ways_in.append(source)
    for source in repeated(ways_in):
        raise Damage(f"Two fixtures take the same side: {source.origin} {source.number}.")
    if _shape(pairings) != _shape(drawn):
        raise Damage("Its bracket is not one that its format, settings and entrants make.")


def _check_follows(pairing: Pairing, earlier: int, rounds: dict[int, Round]) -> None:
    """`rounds` has the round of each fixture in the bracket, by its number."""
    claim = f"Fixture {pairing.number} follows fixture {earlier}"
    if earlier not in rounds:
        raise Damage(f"{claim}, which is not in the bracket.")
    if rounds[earlier].order >= pairing.round.order:
        raise Damage(f"{claim}, which does not come before it.")


def _shape(bracket: Sequence[Pairing]) -> Counter[Hashable]:
    """How many sides each round takes from where. No swap or late entry changes that."""
    rounds = {pairing.number: pairing.round for pairing in bracket}
    shape: Counter[Hashable] = Counter()
    for pairing in bracket:
        for origin, number, rank in pairing.sources:
            whence: Hashable = None
            if origin in FROM_A_FIXTURE:
                whence = rounds[number]
            elif origin == Origin.GROUP:
                whence = number
            shape[pairing.round, pairing.group, origin, whence, rank] += 1
    return shape
