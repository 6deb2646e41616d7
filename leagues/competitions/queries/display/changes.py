"""What a correction does to a competition, in sentences: before it is saved, and after."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import ordinal

from leagues.competitions.queries.display.labels import Labels, points_text
from leagues.competitions.queries.loading import ChangedResults, CompetitionState
from leagues.competitions.rules.boxes import Move, moves
from leagues.competitions.rules.bracket import Departure
from leagues.competitions.rules.fixtures import Status
from leagues.competitions.rules.values import Origin
from leagues.models import Competition, Fixture, League
from ratings.database import batches

MOST_SENTENCES = 12
MOVES_IN_WORDS = {Move.UP: "go up", Move.STAY: "stay", Move.DOWN: "go down", Move.OUT: "drop out"}


class DepartureDisplay(NamedTuple):
    key: str
    sentence: str
    played_since: list[str]


def display_departures(labels: Labels, departures: Sequence[Departure]) -> list[DepartureDisplay]:
    """One for each question that an organiser has to answer."""
    displays = []
    for departure in departures:
        together = list(filter(departure.is_settled_with, departures))
        if departure != together[0]:
            continue
        played = []
        for later in labels.progress.bracket.after(*(each.source for each in together)):
            if later.status == Status.PLAYED:
                played.append(f"{labels.meeting(later)} ({labels.stage(later)})")
        sentence = " ".join(_departure_sentence(labels, each) for each in together)
        displays.append(DepartureDisplay(departure.key, sentence, played))
    return displays


def _departure_sentence(labels: Labels, departure: Departure) -> str:
    source = departure.source
    place = labels.source(source)
    if source.origin != Origin.GROUP:
        fixture = labels.progress.fixtures[source.number]
        place = f"the {source.origin} of {labels.meeting(fixture)} ({labels.stage(fixture)})"
    went_on = labels.entrants[departure.went_on] if departure.went_on else "Nobody"
    now = "the results no longer say who that is"
    if departure.should_have is not None:
        rightful = labels.entrants[departure.should_have] if departure.should_have else "nobody"
        now = f"that is now {rightful}"
    return f"{went_on} went on as {place}, but {now}."


class CompetitionChanges(NamedTuple):
    competition: Competition
    sentences: list[str]
    more: int
    departures: list[DepartureDisplay]


def competition_changes(league: League, changed: ChangedResults) -> list[CompetitionChanges]:
    """For each competition that has one of these matches."""
    ids: set[int] = set()
    for batch in batches(changed):
        ids.update(Fixture.objects.filter(match__in=batch).values_list("competition", flat=True))
    changes = []
    for competition in league.competitions.named().filter(pk__in=ids):
        before = Labels(CompetitionState(competition))
        after = Labels(CompetitionState(competition, changed))
        sentences = [
            *_champions(before, after),
            *_fixtures(before, after),
            *_tables(before, after),
        ]
        if before.state.kind.has_boxes:
            sentences = [*_moves(before, after), *sentences]
        if sentences and before.state.kind.pairs_as_it_goes:
            sentences.insert(0, "The rounds that are paired already stay as they are.")
        known = before.progress.open_departures
        new = [each for each in after.progress.open_departures if each not in known]
        departures = display_departures(after, new)
        more = max(0, len(sentences) - MOST_SENTENCES)
        changes.append(
            CompetitionChanges(competition, sentences[:MOST_SENTENCES], more, departures)
        )
    return changes


def _champions(before: Labels, after: Labels) -> Iterator[str]:
    was = " and ".join(before.champions()) or "nobody"
    will_be = " and ".join(after.champions()) or "nobody"
    if was != will_be:
        yield f"The champion changes from {was} to {will_be}."


def _fixtures(before: Labels, after: Labels) -> Iterator[str]:
    for number, fixture in after.progress.fixtures.items():
        earlier = before.progress.fixtures[number]
        stage, meeting = after.stage(fixture), after.meeting(fixture)
        if earlier.status == Status.PLAYED and fixture.status != Status.PLAYED:
            misfit = after.state.misfits.get(number)
            why = f", since {misfit}" if misfit else ""
            yield f"{stage}: {before.meeting(earlier)} has no result any more{why}."
        elif fixture.status == Status.PLAYED and earlier.status != Status.PLAYED:
            yield f"{stage}: {meeting} has its result again."
        elif fixture.sides != earlier.sides and Status.BYE not in (fixture.status, earlier.status):
            yield f"{stage}: {meeting}, in place of {before.meeting(earlier)}."


def _tables(before: Labels, after: Labels) -> Iterator[str]:
    for group in after.progress.group_numbers:
        earlier_rows = {row.entrant: row for row in before.progress.table(group)}
        for row in after.progress.table(group):
            earlier = earlier_rows.pop(row.entrant, None)
            name = after.entrants[row.entrant]
            now = f"{ordinal(row.rank)} on {points_text(row.tally.points)}"
            if earlier is None:
                yield f"{name} comes back into the table, {now}."
            elif (earlier.rank, earlier.tally.points) != (row.rank, row.tally.points):
                then = f"{ordinal(earlier.rank)} on {points_text(earlier.tally.points)}"
                yield f"{name} goes from {then} to {now}."
        for number in earlier_rows:
            why = "" if after.state.kind.mixes else ", having played less than half"
            yield f"{before.entrants[number]} leaves the table{why}."


def _moves(before: Labels, after: Labels) -> Iterator[str]:
    changed = []
    for box in after.progress.group_numbers:
        earlier = moves(before.progress, box)
        for number, move in moves(after.progress, box).items():
            if earlier.get(number, move) != move:
                changed.append(f"{after.entrants[number]} would now {MOVES_IN_WORDS[move]}.")
    competition = after.state.competition
    following = competition.league.competitions.started().filter(previous=competition)
    if changed and following.exists():
        yield "The next cycle has started, so its boxes stay as they are."
    else:
        yield from changed
