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
        contested = self._take_in_later_changes() if self.is_bound else []
        super().full_clean()
        for name in contested:
            self.add_error(name, CONFLICT)

    def changed_values(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data}

    def _stored_values(self) -> dict[str, Any]:
        return {name: self[name].initial for name in self.fields if name != "drawn_with"}

    def _drawn_values(self) -> dict[str, Any]:
        try:
            sent = dict(json.loads(self["drawn_with"].data))
            return {
                name: field.to_python(sent[name])
                for name, field in self.fields.items()
                if name in sent and name != "drawn_with"
            }
        except (TypeError, ValueError, AttributeError, RecursionError, forms.ValidationError):
            return {}

    def _take_in_later_changes(self) -> list[str]:
        """Give untouched fields their stored values. Returns those that both people changed."""
        assert isinstance(self.data, QueryDict)
        data, contested = self.data.copy(), []
        for name, drawn in self._drawn_values().items():
            field, typed, stored = self.fields[name], self[name].data, self[name].initial
            if not field.has_changed(drawn, stored):
                continue
            if not field.has_changed(drawn, typed):
                values = stored if isinstance(stored, list) else [stored]
                data.setlist(name, ["" if value is None else str(value) for value in values])
            elif field.has_changed(field.to_python(stored), typed):
                contested.append(name)
        data["drawn_with"] = self["drawn_with"].initial
        self.data = data
        return contested
