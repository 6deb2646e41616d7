from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.http import HttpRequest, QueryDict

from leagues.core.errors import Refusal
from leagues.core.names import MAX_NAME, tidy


class NameField(forms.CharField):
    """Tidied first, so that a name of invisible characters counts as none."""

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=MAX_NAME, **options)

    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


class DateInput(forms.DateInput):
    input_type = "date"

    def __init__(self) -> None:
        super().__init__(format="%Y-%m-%d")


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


@contextmanager
def refusals_on(form: forms.BaseForm) -> Iterator[None]:
    """Show a service's refusal beside the field that it is about."""
    try:
        yield
    except Refusal as refusal:
        show_refusal(form, refusal, refusal.field)


def show_refusal(form: forms.BaseForm, refusal: Refusal, field: str | None) -> None:
    """Beside a field, or above the form if it has no such field."""
    if field not in form.fields:
        field = None
    form.add_error(field, as_validation_error(refusal))


def as_validation_error(refusal: Refusal) -> forms.ValidationError:
    return forms.ValidationError(str(refusal), code=refusal.code)


def number(label: str, **options: Any) -> forms.FloatField:
    return forms.FloatField(label=label, widget=forms.NumberInput({"step": "any"}), **options)
