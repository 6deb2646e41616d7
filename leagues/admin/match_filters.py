"""Filters for the list of matches. Django's own would read every match to find their choices."""

import calendar
import datetime as dt
import re
from typing import Any

from django.contrib import admin
from django.db.models import OuterRef, Subquery
from django.http import HttpRequest

from leagues.models import League, Match

PERIOD = re.compile(r"(?P<year>[12][0-9]{3})(?P<month>0[1-9]|1[0-2])?")


class Shape(admin.SimpleListFilter):
    title = "shape"
    parameter_name = "shape"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(shape, shape.capitalize()) for shape in ("singles", "doubles", "other")]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        return queryset.filter(shape=self.value()) if self.value() else queryset


class PlayedIn(admin.SimpleListFilter):
    title = "date"
    parameter_name = "played"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        """Each year, the latest first, and the months of the one that is chosen."""
        chosen_year = (self.value() or "")[:4]
        choices = []
        for year in reversed(_years_of_play()):
            choices.append((str(year), str(year)))
            if str(year) == chosen_year:
                for month in range(12, 0, -1):
                    choices.append((f"{year}{month:02}", f"{calendar.month_name[month]} {year}"))
        return choices

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        if not self.value():
            return queryset
        period = PERIOD.fullmatch(self.value() or "")
        if period is None:
            return queryset.none()
        year = int(period["year"])
        first_month, last_month = int(period["month"] or 1), int(period["month"] or 12)
        _, day_count = calendar.monthrange(year, last_month)
        first, last = dt.date(year, first_month, 1), dt.date(year, last_month, day_count)
        return queryset.between_days(first, last)


def _years_of_play() -> range:
    dates = Match.objects.filter(league=OuterRef("pk")).values("date")
    spans = League.objects.values_list(
        Subquery(dates.order_by("moment")[:1]), Subquery(dates.order_by("-moment")[:1])
    )
    years = [day.year for span in spans for day in span if day]
    return range(min(years, default=0), max(years, default=-1) + 1)
