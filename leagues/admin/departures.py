"""The admin site cannot ask what to do with a bracket that a correction contradicts. It says so."""

from collections.abc import Iterable

from django.contrib import messages
from django.http import HttpRequest
from django.utils.html import format_html

from leagues.competitions.queries.display.changes import display_departures
from leagues.competitions.queries.display.labels import Labels
from leagues.competitions.queries.loading import CompetitionState
from leagues.models import Competition, Fixture
from ratings.database import batches


def warn_of_departures(request: HttpRequest, changed_matches: Iterable[int]) -> None:
    ids: set[int] = set()
    for batch in batches(changed_matches):
        ids.update(Fixture.objects.filter(match__in=batch).values_list("competition", flat=True))
    for competition in Competition.objects.filter(pk__in=ids):
        labels = Labels(CompetitionState(competition))
        departures = labels.progress.open_departures
        if not departures:
            continue
        warning = format_html(
            'The bracket of <a href="{}"><bdi>{}</bdi></a> is kept as played. {} '
            "On its page, an organiser can accept that or reopen the later fixtures.",
            competition.get_absolute_url(),
            competition.name,
            " ".join(each.sentence for each in display_departures(labels, departures)),
        )
        messages.warning(request, warning)
