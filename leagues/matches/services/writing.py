"""Write checked results into the log, one or a hundred thousand, inside a change."""

from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import Max, QuerySet

from leagues.core import log
from leagues.core.change import Change
from leagues.core.errors import Refusal
from leagues.core.results import Result
from leagues.core.trust import WAITING, Review
from leagues.matches.services.placing import make_room
from leagues.models import Match, Participant
from leagues.models.league import MAX_MATCHES
from ratings.database import MANY_MATCHES, batches, insert_rows, refresh_statistics
from ratings.engine import moments
from ratings.places import places_by

NO_NAMES: Mapping[Any, int] = {}
INDEXED_COLUMNS = (
    "id",
    "league_id",
    "game_id",
    "moment",
    "void",
    "review",
    "ending",
    "submission_key",
)


def add_to_match_count(change: Change, more: int) -> None:
    change.league.match_count += more
    if more > 0 and change.league.match_count > MAX_MATCHES:
        raise Refusal(
            f"A league holds at most {MAX_MATCHES:,} matches. Start a new league.",
            code="too_many_matches",
        )


def append_match(change: Change, result: Result, submission_key: str, review: Review) -> Match:
    """Put a match last in its day. One that waits holds that place until it counts."""
    is_waiting = review in WAITING
    match = change.league.matches.create(
        **Match.values_from(result),
        moment=log.next_moment(change.league, result.date),
        submission_key=submission_key,
        device_id=change.actor.device_id,
        void=is_waiting,
        review=review,
        agreed_side=result.side_of(change.actor.player_id),
    )
    write_participants([(match.pk, result)])
    if not is_waiting:
        add_to_match_count(change, 1)
        change.touch_match(match)
    return match


class NewMatch(NamedTuple):
    result: Result
    moment: int  # from `make_room`
    source: str = ""
    void: bool = False
    review: str = Review.NONE.value


def append_matches(change: Change, results: Sequence[Result]) -> None:
    """Put many matches last in their days."""
    new_moments = make_room(change, [moments.last_in(result.date) for result in results])
    insert_matches(change, map(NewMatch, results, new_moments))


def insert_matches(
    change: Change,
    matches: Iterable[NewMatch],
    imported_by: int | None = None,
    ids_by_name: Mapping[Any, int] = NO_NAMES,
) -> None:
    """Several times faster than their model would, and a batch at a time.

    `ids_by_name` is for the players whom the results still give by name.
    """
    defaults = _stored_values(Match(league=change.league, imported_by=imported_by))
    count = 0
    for batch in batches(matches, size=5000):
        _insert_batch(change, batch, defaults, ids_by_name)
        count += len(batch)
    if count >= MANY_MATCHES:
        refresh_statistics(Match, *INDEXED_COLUMNS)
        refresh_statistics(Participant, "match_id", "player_id")


def _insert_batch(
    change: Change, batch: list[NewMatch], defaults: dict[str, Any], ids_by_name: Mapping[Any, int]
) -> None:
    def rows() -> Iterator[tuple[Any, ...]]:
        for result, moment, source, void, review in batch:
            values = defaults | Match.values_from(result)
            if result.time is not None:
                values["time"] = result.time.isoformat()
            values["moment"] = moment
            values["source"] = source
            values["void"] = void
            values["review"] = review
            yield tuple(values.values())

    add_to_match_count(change, sum(not match.void for match in batch))
    newest_id = Match.objects.aggregate(id=Max("id"))["id"] or 0
    insert_rows(Match, list(defaults), rows())
    span = (min(match.moment for match in batch), max(match.moment for match in batch))
    added = change.league.matches.filter(id__gt=newest_id, moment__range=span)
    id_by_moment = dict(added.values_list("moment", "id"))
    results = [(id_by_moment[match.moment], match.result) for match in batch]
    write_participants(results, ids_by_name)
    _touch_boards(change, batch)


def _stored_values(match: Match) -> dict[str, Any]:
    """By column, so that a field added to the model gets its default here too."""
    values = {}
    for field in Match._meta.concrete_fields:
        if not field.primary_key:
            value = getattr(match, field.attname)
            values[field.attname] = field.get_db_prep_save(value, connection)
    return values


def _touch_boards(change: Change, matches: list[NewMatch]) -> None:
    earliest: dict[tuple[str, Any], int] = {}
    for match in matches:
        shape_and_game = (match.result.shape, match.result.game)
        earliest[shape_and_game] = min(match.moment, earliest.get(shape_and_game, match.moment))
    for (shape, game), moment in earliest.items():
        change.touch_boards_taking(shape, game, moment)


def delete_matches(matches: QuerySet[Match]) -> None:
    """In batches, since Django loads whatever it deletes."""
    for batch in batches(array("q", matches.values_list("id", flat=True).iterator())):
        Match.objects.filter(pk__in=batch).only("id").delete()


def write_participants(
    matches: Iterable[tuple[int, Result]], ids_by_name: Mapping[Any, int] = NO_NAMES
) -> None:
    def rows() -> Iterator[tuple[Any, ...]]:
        for match_id, result in matches:
            places = places_by(result.places)
            for index, side in enumerate(result.sides):
                for player in side.players:
                    player_id = ids_by_name.get(player, player)
                    yield match_id, player_id, index, places[index], side.score

    insert_rows(Participant, ["match_id", "player_id", "side", "place", "score"], rows())
