"""Competitions as the API gives them."""

from collections.abc import Iterable
from dataclasses import asdict
from operator import attrgetter

from leagues.api.queries.matches import Reply
from leagues.api.queries.paging import cut
from leagues.api.schemas.common import Paging
from leagues.competitions.queries.display.changes import display_departures
from leagues.competitions.queries.display.labels import Labels
from leagues.competitions.queries.display.tables import as_shown
from leagues.competitions.queries.loading import CompetitionState
from leagues.competitions.rules.fixtures import FixtureState, Status
from leagues.competitions.rules.values import NOBODY
from leagues.models import Competition, League


def competition_page(league: League, paging: Paging) -> Reply:
    """The newest first. Drafts are only for organisers."""
    competitions = league.competitions.started().order_by("-id")
    if paging.cursor:
        competitions = competitions.filter(pk__lt=paging.position)
    shown, following = cut(competitions[: paging.limit + 1], paging, attrgetter("pk"))
    return {"items": list(map(_summary, shown)), "next": following}


def _summary(competition: Competition) -> Reply:
    return {
        "id": competition.pk,
        "name": competition.name,
        "format": competition.format,
        "started_on": competition.started_on,
        "finished": competition.is_finished,
    }


def competition_reply(competition: Competition) -> Reply:
    state = CompetitionState(competition)
    labels, progress = Labels(state), state.progress
    fixtures = [each for each in progress.fixtures.values() if _is_listed(state, each)]
    places = []
    for number, place in sorted(progress.places().items(), key=lambda pair: pair[1]):
        if not state.league.hides_rank(place):
            places.append({"place": place, "entrant": _names(labels, [number])})
    return _summary(competition) | {
        "game": competition.game and competition.game.name,
        "rated": competition.is_rated,
        "settings": _settings(state),
        "entrants": [_names(labels, [number]) for number in state.teams],
        "rounds_to_pair": progress.rounds_to_pair,
        "fixtures": [_fixture(labels, fixture) for fixture in fixtures],
        "table": _table(labels),
        "contradictions": [
            {"key": each.key, "message": each.sentence}
            for each in display_departures(labels, progress.open_departures)
        ],
        "places": places,
    }


def _settings(state: CompetitionState) -> Reply:
    values = asdict(state.settings)
    values["score_points"] = [row._asdict() for row in state.settings.score_points]
    return {name: values[name] for name in ("tables", *state.format.options)}


def _names(labels: Labels, entrants: Iterable[int]) -> list[str]:
    return [labels.names[player] for player in labels.state.players_of(entrants)]


def _is_listed(state: CompetitionState, fixture: FixtureState) -> bool:
    """Not one that will never be played, or a bye that nobody has."""
    is_called_off = state.kind.is_evening and fixture.facts.is_postponed
    is_empty_bye = fixture.status == Status.BYE and fixture.sides == (NOBODY, NOBODY)
    return fixture.status != Status.DROPPED and not is_called_off and not is_empty_bye


def _fixture(labels: Labels, fixture: FixtureState) -> Reply:
    row = labels.state.rows[fixture.number]
    if labels.state.kind.mixes:
        teams = [_names(labels, lineup) for lineup in fixture.lineups]
    else:
        teams = [_names(labels, [side] if side else []) for side in fixture.sides if side != NOBODY]
    status = fixture.status
    if fixture.facts.is_reported:
        status = Status.WAITING
    elif status == Status.CONCEDED:
        status = Status.PLAYED
    has_match = fixture.status == Status.PLAYED or fixture.facts.is_reported
    return {
        "id": row.pk,
        "round": fixture.round.number,
        "round_name": labels.rounds.get(fixture.round, ""),
        "stage": fixture.round.stage.value,
        "group": fixture.group or None,
        "teams": teams,
        "winner": fixture.outcome and fixture.outcome.winner,
        "match": row.match_id if has_match else None,
        "status": status.value,
        "table": row.table or row.own_table or None,
    }


def _table(labels: Labels) -> list[Reply]:
    rows = []
    for group in labels.progress.group_numbers:
        for standing in labels.progress.table(group):
            if labels.state.league.hides_rank(standing.rank):
                continue
            tally, tiebreaks = standing.tally, standing.tiebreaks.items()
            rows.append(
                {
                    "group": group or None,
                    "rank": standing.rank,
                    "entrant": _names(labels, [standing.entrant]),
                    "points": float(tally.points),
                    "played": tally.played,
                    "wins": tally.wins,
                    "draws": tally.draws,
                    "losses": tally.losses,
                    "tiebreaks": {name: float(as_shown(name, value)) for name, value in tiebreaks},
                }
            )
    return rows
