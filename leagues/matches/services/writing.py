"""Write checked results into the log, one or a hundred thousand, inside a change."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django.db import connection
from django.db.models import Max

from leagues.core import log
from leagues.core.change import Change
from leagues.core.errors import Refusal
from leagues.core.results import Result
from leagues.models import League, Match, Participant
from leagues.models.league import MAX_MATCHES
from ratings.database import insert_rows, refresh_statistics
from ratings.engine import moments
from ratings.places import places_by

MANY_MATCHES = 1000  # enough to change how PostgreSQL should plan its queries


def add_to_match_count(change: Change, more: int) -> None:
    change.league.match_count += more
    if more > 0 and change.league.match_count > MAX_MATCHES:
        raise Refusal(
            f"A league holds at most {MAX_MATCHES:,} matches. Start a new league.",
            code="too_many_matches",
        )


def append_match(change: Change, result: Result, submission_key: str) -> Match:
    """Put a match last in its day."""
    add_to_match_count(change, 1)
    match = change.league.matches.create(
        **Match.values_from(result),
        moment=log.next_moment(change.league, result.date),
        submission_key=submission_key,
        device_id=change.actor.device_id,
    )
    write_participants([(match.pk, result)])
    change.touch_match(match)
    return match


def append_matches(
    change: Change,
    results: Sequence[Result],
    sources: Sequence[str] = (),
    voids: Sequence[bool] = (),
    imported_by: int | None = None,
) -> None:
    """Put many matches last in their days, several times faster than their model would."""
    if not results:
        return
    league = change.league
    add_to_match_count(change, len(results) - sum(voids))
    new_moments = list(_next_moments(league, results))
    newest_id = Match.objects.aggregate(id=Max("id"))["id"] or 0

    defaults = _stored_values(Match(league=league, imported_by=imported_by))

    def rows() -> Iterator[tuple[Any, ...]]:
        for index, result in enumerate(results):
            values = defaults | Match.values_from(result)
            if result.time is not None:
                values["time"] = result.time.isoformat()
            values["moment"] = new_moments[index]
            if sources:
                values["source"] = sources[index]
            if voids:
                values["void"] = voids[index]
            yield tuple(values.values())

    insert_rows(Match, list(defaults), rows())
    added = league.matches.filter(id__gt=newest_id, moment__gte=min(new_moments))
    id_by_moment = dict(added.values_list("moment", "id"))
    new_ids = [id_by_moment[moment] for moment in new_moments]
    write_participants(zip(new_ids, results, strict=True))
    _touch_boards(change, results, new_moments)
    if len(results) >= MANY_MATCHES:
        refresh_statistics(Match, "id", "league_id", "moment", "void", "submission_key")
        refresh_statistics(Participant, "match_id", "player_id")


def _stored_values(match: Match) -> dict[str, Any]:
    """By column, so that a field added to the model gets its default here too."""
    values = {}
    for field in Match._meta.concrete_fields:
        if not field.primary_key:
            value = getattr(match, field.attname)
            values[field.attname] = field.get_db_prep_save(value, connection)
    return values


def _next_moments(league: League, results: Sequence[Result]) -> Iterator[int]:
    days = [result.date for result in results]
    already_there = league.matches.between_days(min(days), max(days))
    last_by_day = dict(already_there.values_list("date").annotate(last=Max("moment")))
    for day in days:
        last = last_by_day.get(day) or moments.start_of(day)
        last_by_day[day] = moments.just_after(last)
        yield last_by_day[day]


def _touch_boards(change: Change, results: Sequence[Result], new_moments: list[int]) -> None:
    earliest: dict[tuple[str, Any], int] = {}
    for result, moment in zip(results, new_moments, strict=True):
        shape_and_game = (result.shape, result.game)
        earliest[shape_and_game] = min(moment, earliest.get(shape_and_game, moment))
    for (shape, game), moment in earliest.items():
        change.touch_boards_taking(shape, game, moment)


def write_participants(matches: Iterable[tuple[int, Result]]) -> None:
    def rows() -> Iterator[tuple[Any, ...]]:
        for match_id, result in matches:
            places = places_by(result.places)
            for index, side in enumerate(result.sides):
                for player in side.players:
                    yield match_id, player, index, places[index], side.score

    insert_rows(Participant, ["match_id", "player_id", "side", "place", "score"], rows())
