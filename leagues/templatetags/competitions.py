"""Competitions on the pages of earlier features, which cannot import them."""

from django import template

from leagues.competitions.queries import elsewhere
from leagues.competitions.queries.display import changes
from leagues.competitions.queries.display.fixtures import FixtureDisplay
from leagues.core.access import Visit
from leagues.core.names import tidy
from leagues.core.params import whole_number
from leagues.models import Competition, League, Match
from leagues.standings.queries.previews import Preview
from leagues.standings.queries.rows import Table

register = template.Library()


@register.filter
def initials(name: str) -> str:
    """For a narrow column: "AS" for Ana Silva, and "Ana" for Anabel."""
    words = [word for word in tidy(name).split() if word != "&"]
    if len(words) == 1:
        return words[0][:3]
    return "".join(word[0] for word in words[:4])


@register.filter
def can_log(visit: Visit, fixture: FixtureDisplay) -> bool:
    return fixture.is_ready and visit.can_enter and visit.can_log_for(fixture.players)


@register.simple_tag
def fixture_of_occasion(league: League, occasion: str | None) -> FixtureDisplay | None:
    fixture_id = whole_number(occasion or "")
    if fixture_id and (row := elsewhere.find_fixture(league, pk=fixture_id)):
        return elsewhere.display_fixture(row)
    return None


@register.simple_tag
def fixture_of_match(league: League, match: Match) -> FixtureDisplay | None:
    if league.may_have_fixtures and (row := elsewhere.find_fixture(league, match_id=match.pk)):
        return elsewhere.display_fixture(row)
    return None


@register.simple_tag
def competition_of_match(league: League, match: Match) -> Competition | None:
    if league.may_have_fixtures and (row := elsewhere.find_fixture(league, match_id=match.pk)):
        return row.competition
    return None


@register.simple_tag
def open_departures(fixture: FixtureDisplay) -> list[changes.DepartureDisplay]:
    """Of the competition that it is in."""
    labels = fixture.labels
    return changes.display_departures(labels, labels.progress.open_departures)


@register.simple_tag
def competition_changes(league: League, preview: Preview) -> list[changes.CompetitionChanges]:
    if not league.has_competitions:
        return []
    return changes.competition_changes(league, getattr(preview, "results", {}))


@register.simple_tag
def competitions_of(league: League, table: Table, player: int) -> elsewhere.PlayersCompetitions:
    return elsewhere.competitions_of(league, table, player)
