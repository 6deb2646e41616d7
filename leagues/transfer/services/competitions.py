"""Store the competitions of a league's export, once its players, games and matches are in."""

from collections.abc import Mapping, Sequence

from leagues.core.change import Change
from leagues.core.names import name_key
from leagues.models import Competition, Entrant, EntrantPlayer, Fixture
from leagues.transfer.readers.competitions.layout import ExportedCompetition, ExportedEntrant
from ratings.database import batches

OWN_FIELDS = {
    "name",
    "format",
    "is_rated",
    "started_on",
    "is_cut_short",
    "deadlines",
    "decisions",
    "kept",
}


def store_competition(
    change: Change,
    exported: ExportedCompetition,
    previous: Competition | None,
    player_ids: Mapping[str, int],
    game_ids: Mapping[str, int],
) -> Competition:
    """Without its fixtures. Players are given by name, and games by their names' keys."""
    competition = change.league.competitions.create(
        **exported.model_dump(mode="json", include=OWN_FIELDS),
        previous=previous,
        settings=exported.chosen_settings,
        game_id=game_ids[name_key(exported.game)] if exported.game else None,
    )
    _store_entrants(competition, exported.entrants, player_ids)
    return competition


def _store_entrants(
    competition: Competition, entrants: Sequence[ExportedEntrant], player_ids: Mapping[str, int]
) -> None:
    rows = []
    for seed, entrant in enumerate(entrants, start=1):
        values = entrant.model_dump(mode="json", exclude={"players", "replaced"})
        rows.append(Entrant(competition=competition, seed=seed, **values))
    Entrant.objects.bulk_create(rows)
    seats = []
    for row, entrant in zip(rows, entrants, strict=True):
        for name in entrant.replaced + entrant.players:
            is_replaced = name in entrant.replaced
            seats.append(
                EntrantPlayer(entrant=row, player_id=player_ids[name], is_replaced=is_replaced)
            )
    EntrantPlayer.objects.bulk_create(seats, batch_size=500)


def store_fixtures(
    competition: Competition, exported: ExportedCompetition, moments: Mapping[int, int]
) -> None:
    """`moments` say where the file's matches went, by position. One that was left out has none."""
    matches = competition.league.matches
    wanted = [moments[position] for position in exported.match_positions if position in moments]
    ids_by_moment: dict[int, int] = {}
    for batch in batches(wanted):
        ids_by_moment.update(matches.filter(moment__in=batch).values_list("moment", "id"))
    rows = []
    for fixture in exported.fixtures:
        row = Fixture(competition=competition, **fixture.model_dump(mode="json", exclude={"match"}))
        if fixture.match and fixture.match in moments:
            row.match_id = ids_by_moment[moments[fixture.match]]
        rows.append(row)
    Fixture.objects.bulk_create(rows, batch_size=500)
