"""ORM queries that are built once. The ORM takes ten times as long to build a small query as the
database takes to run it, and logging a match makes dozens.

    @prepared
    def seasons_of(league_id: int) -> QuerySet[Season]:
        return Season.objects.filter(league=league_id).order_by("start")

Calling that gives a list. The function itself runs only once, with stand-ins for its arguments, so
it can do nothing with them but filter. It gives whole models, or a `values_list` that is not flat.
"""

import datetime as dt
from collections.abc import Callable, Iterable, Sequence
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Expression, Field
from django.db.models.query import get_related_populators  # type: ignore[attr-defined]

from ratings.database import fetch_all, marks

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")


class _StandIn(Expression):
    def __init__(self, position: int) -> None:
        super().__init__(output_field=Field())
        self.position = position

    def as_sql(self, *args: Any, **kwargs: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class _Statement:
    def __init__(self, queryset: Any) -> None:
        query = queryset.query
        self.compiler = query.get_compiler(DEFAULT_DB_ALIAS)
        sql, self.parameters = self.compiler.as_sql()
        self.start, *self.after_each_parameter = sql.split("%s")
        columns = [column for column, _, _ in self.compiler.select]
        self.converters = self.compiler.get_converters(columns)
        self.model = queryset.model if query.default_cols else None
        self.field_names = [field.attname for field in queryset.model._meta.concrete_fields]
        self.annotations = self.compiler.annotation_col_map
        self.related = []
        if query.select_related:
            layout = self.compiler.klass_info, self.compiler.select
            self.related = get_related_populators(*layout, DEFAULT_DB_ALIAS)

    def run(self, arguments: Sequence[Any]) -> list[Any]:
        rows = fetch_all(*self._filled_in(arguments))
        if self.converters:
            rows = list(map(tuple, self.compiler.apply_converters(rows, self.converters)))
        if self.model is None:
            return rows
        instances = []
        for row in rows:
            fields = row[: len(self.field_names)]
            instance = self.model.from_db(DEFAULT_DB_ALIAS, self.field_names, fields)
            for name, position in self.annotations.items():
                setattr(instance, name, row[position])
            for populator in self.related:
                populator.populate(row, instance)
            instances.append(instance)
        return instances

    def _filled_in(self, arguments: Sequence[Any]) -> tuple[str, list[Any]]:
        sql, values = self.start, []
        for parameter, following in zip(self.parameters, self.after_each_parameter, strict=True):
            own_values = [parameter]
            if isinstance(parameter, _StandIn):
                own_values = _as_values(arguments[parameter.position])
            sql += marks(own_values) + following
            values += own_values
        return sql, values


def _as_values(argument: Any) -> list[Any]:
    if isinstance(argument, list | set):  # for an `__in`
        return list(argument)
    if isinstance(argument, dt.datetime):
        return [connection.ops.adapt_datetimefield_value(argument)]
    return [argument]


def prepared(build: Callable[Arguments, Iterable[Row]]) -> Callable[Arguments, list[Row]]:
    """Pass it numbers, text, datetimes, or lists or sets of numbers, and not by keyword."""

    @cache
    def statement(argument_count: int) -> _Statement:
        stand_ins: Any = map(_StandIn, range(argument_count))
        return _Statement(build(*stand_ins))  # type: ignore[call-arg]

    @wraps(build)
    def run(*arguments: Any) -> list[Row]:
        return statement(len(arguments)).run(arguments)

    return run  # type: ignore[return-value]
