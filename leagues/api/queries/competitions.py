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
from leagues.competitions.rules.tables import Standing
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
        "places": _places(labels),
    }


def _places(labels: Labels) -> list[Reply]:
    """The best first."""
    places = labels.progress.places()
    shown = []
    for entrant in sorted(places, key=places.__getitem__):
        if not labels.state.league.hides_rank(places[entrant]):
            shown.append({"place": places[entrant], "entrant": _names(labels, [entrant])})
    return shown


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
    has_match = fixture.status == Status.PLAYED or fixture.facts.is_reported
    return {
        "id": row.pk,
        "round": fixture.round.number,
        "round_name": labels.rounds.get(fixture.round, ""),
        "stage": fixture.round.stage.value,
        "group": fixture.group or None,
        "teams": _teams(labels, fixture),
        "winner": fixture.outcome and fixture.outcome.winner,
        "match": row.match_id if has_match else None,
        "status": _status(fixture).value,
        "table": row.table or row.own_table or None,
    }


def _teams(labels: Labels, fixture: FixtureState) -> list[list[str]]:
    if labels.state.kind.mixes:
        return [_names(labels, lineup) for lineup in fixture.lineups]
    teams: list[list[str]] = []
    for side in fixture.sides:
        if side == NOBODY:
            continue
        if side:
            teams.append(_names(labels, [side]))
        else:  # it is not known yet
            teams.append([])
    return teams


def _status(fixture: FixtureState) -> Status:
    """The API has fewer of them than the rules do."""
    if fixture.facts.is_reported:
        return Status.WAITING
    if fixture.status == Status.CONCEDED:
        return Status.PLAYED
    return fixture.status


def _table(labels: Labels) -> list[Reply]:
    rows = []
    for group in labels.progress.group_numbers:
        for standing in labels.progress.table(group):
            if not labels.state.league.hides_rank(standing.rank):
                rows.append(_table_row(labels, group, standing))
    return rows


def _table_row(labels: Labels, group: int, standing: Standing) -> Reply:
    tally = standing.tally
    tiebreaks = {name: float(as_shown(name, value)) for name, value in standing.tiebreaks.items()}
    return {
        "group": group or None,
        "rank": standing.rank,
        "entrant": _names(labels, [standing.entrant]),
        "points": float(tally.points),
        "played": tally.played,
        "wins": tally.wins,
        "draws": tally.draws,
        "losses": tally.losses,
        "tiebreaks": tiebreaks,
    }
