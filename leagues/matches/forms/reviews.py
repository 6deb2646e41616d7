"""A player's answer to a result, and the results that an organiser has ticked."""

from django import forms
from django.http import QueryDict

from leagues.core import params
from leagues.core.names import tidy
from leagues.core.trust import MAX_REASON
from leagues.matches.queries.reviews import Answer


class AnswerForm(forms.Form):
    version = forms.IntegerField()
    answer = forms.TypedChoiceField(choices=[(each, each) for each in Answer], coerce=Answer)
    reason = forms.CharField(required=False, max_length=MAX_REASON)

    def clean_reason(self) -> str:
        return tidy(self.cleaned_data["reason"])


def versions_in(data: QueryDict, name: str) -> dict[int, int]:
    """By match, from values such as "17,2": a match, and the version of it that was shown."""
    versions = {}
    for value in data.getlist(name):
        numbers = params.whole_numbers(value)
        if len(numbers) == 2:
            match, version = numbers
            versions[match] = version
    return versions
