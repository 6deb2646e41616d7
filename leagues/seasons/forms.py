from typing import Any

from django import forms

from leagues.core.edit_form import EditForm
from leagues.core.forms import DateInput, NameField
from leagues.models import Season


class SeasonForm(EditForm):
    name = NameField()
    start = forms.DateField(label="First day", widget=DateInput)
    ratings = forms.ChoiceField(
        label="When it starts, ratings",
        widget=forms.RadioSelect,
        initial="carry",
        choices={
            "carry": "carry over",
            "pull": "are pulled part of the way back to each player’s start",
            "reset": "are reset to each player’s start",
        },
    )
    pull = forms.IntegerField(
        label="If pulled back, by how much, in %",
        min_value=1,
        max_value=99,
        initial=50,
        required=False,
    )
    inactive_after = forms.IntegerField(
        label="Days until inactive, in its final table",
        min_value=0,
        max_value=32_767,
        required=False,
        help_text="0 ranks everyone who played in it. Leave it empty for the league’s setting.",
    )
    earlier = NameField(
        label="Keep the matches before it as a season called",
        required=False,
        initial="Earlier matches",
        help_text="It gets a final table and a champion. Leave this empty for none.",
    )

    @staticmethod
    def values_of(season: Season) -> dict[str, Any]:
        ratings = {0: "carry", 100: "reset"}.get(season.pull, "pull")
        pull = season.pull if ratings == "pull" else 50
        return {
            "name": season.name,
            "start": season.start,
            "ratings": ratings,
            "pull": pull,
            "inactive_after": season.inactive_after,
        }

    def clean_pull(self) -> int:
        data = self.cleaned_data
        pull: int | None = {"carry": 0, "reset": 100}.get(
            data.get("ratings", "carry"), data["pull"]
        )
        if pull is None:
            raise forms.ValidationError("Say how far, such as 50.")
        return pull
