"""Find moments for many matches at once.

A match's *place* is the moment that it is to go just before, or `moments.last_in` its day.
"""

from array import array
from collections import defaultdict
from collections.abc import Sequence

from django.db.models import F, Max

from leagues.core.change import Change
from ratings.engine import moments


def make_room(change: Change, places: Sequence[int]) -> Sequence[int]:
    """A free moment for each place. Matches that share a place keep their order."""
    new_moments = array("q", places)
    if not places:
        return new_moments
    day_by_place = {place: moments.date_of(place) for place in set(places)}
    ends_of_days = set(map(moments.last_in, day_by_place.values()))
    inserted_by_day = defaultdict(list)
    for index, place in enumerate(places):
        if place not in ends_of_days:
            inserted_by_day[day_by_place[place]].append(index)
    for indexes in inserted_by_day.values():
        indexes.sort(key=places.__getitem__)
        _move_along(change, [places[index] for index in indexes])
        for rank, index in enumerate(indexes):
            new_moments[index] += rank

    first_day, last_day = moments.date_of(min(places)), moments.date_of(max(places))
    already_there = change.league.matches.between_days(first_day, last_day)
    last_by_day = dict(already_there.values_list("date").annotate(last=Max("moment")))
    for day, indexes in inserted_by_day.items():
        last_by_day[day] = max(last_by_day.get(day, 0), new_moments[indexes[-1]])
    for index, place in enumerate(places):
        if place in ends_of_days:
            day = day_by_place[place]
            last = last_by_day.get(day) or moments.start_of(day)
            new_moments[index] = last_by_day[day] = moments.just_after(last)
    return new_moments


def _move_along(change: Change, places: list[int]) -> None:
    """Each of a day's matches moves by the number of places before it, the latest first."""
    end = moments.end_of(moments.date_of(places[0]))
    for count in range(len(places), 0, -1):
        start = places[count - 1]
        if start < end:
            passed = change.league.matches.filter(moment__gte=start, moment__lt=end)
            passed.update(moment=F("moment") + count)
        end = start
    change.touch_all(places[0])
