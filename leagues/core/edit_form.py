"""Forms that edit something which another organiser may change while the page is open."""

import json
from typing import Any

from django import forms
from django.core.serializers.json import DjangoJSONEncoder
from django.http import QueryDict

CONFLICT = (
    "Someone else changed this while you had the page open. "
    "Save again to use yours, or reload the page to see theirs."
)


class EditForm(forms.Form):
    """Carries the values that it was drawn with, and so changes only what its user changed."""

    drawn_with = forms.CharField(required=False, widget=forms.HiddenInput)

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> Any:
        if field_name == "drawn_with":
            return json.dumps(self._stored_values(), cls=DjangoJSONEncoder)
        return super().get_initial_for_field(field, field_name)

    def full_clean(self) -> None:
        contested = []
        if self.is_bound:
            contested = self._take_in_later_changes()
        super().full_clean()
        for name in contested:
            self.add_error(name, forms.ValidationError(CONFLICT, code="conflict"))

    def changed_values(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data}

    def _stored_values(self) -> dict[str, Any]:
        return {name: self[name].initial for name in self.fields if name != "drawn_with"}

    def _drawn_values(self) -> dict[str, Any]:
        """None at all if the hidden field has been tampered with."""
        drawn = {}
        try:
            sent = dict(json.loads(self["drawn_with"].data))
            for name in self._stored_values().keys() & sent.keys():
                drawn[name] = self.fields[name].to_python(sent[name])
        except (TypeError, ValueError, AttributeError, RecursionError, forms.ValidationError):
            return {}
        return drawn

    def _take_in_later_changes(self) -> list[str]:
        """Give untouched fields their stored values. Returns those that both people changed."""
        assert isinstance(self.data, QueryDict)
        data = self.data.copy()
        contested = []
        for name, drawn in self._drawn_values().items():
            field = self.fields[name]
            typed = self[name].data
            stored = self[name].initial
            if not field.has_changed(drawn, stored):
                continue
            if not field.has_changed(drawn, typed):
                data.setlist(name, _as_sent(stored))
            elif field.has_changed(field.to_python(stored), typed):
                contested.append(name)
        data["drawn_with"] = self["drawn_with"].initial
        self.data = data
        return contested


def _as_sent(value: Any) -> list[str]:
    if value is None:
        return [""]
    if isinstance(value, list):
        return [str(choice) for choice in value]
    return [str(value)]
