from typing import Any

from django import forms
from django.http import QueryDict

from leagues.core.edit_form import EditForm
from leagues.core.forms import DateInput, NameField
from leagues.models import League, Season

# How far ratings are pulled back when a season starts, in %.
NO_PULL = 0
SUGGESTED_PULL = 50
FULL_PULL = 100

LARGEST_STORED = 32_767  # in a small integer's column


class SeasonForm(EditForm):
    name = NameField()
    start = forms.DateField(
        label="First day",
        widget=DateInput,
        help_text="That day’s matches belong to it. With a day to come, it starts by itself.",
    )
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
        initial=SUGGESTED_PULL,
        required=False,
    )
    inactive_after = forms.IntegerField(
        label="Days until inactive, in its final table",
        min_value=0,
        max_value=LARGEST_STORED,
        required=False,
        help_text="0 ranks everyone who played in it. Leave it empty for the league’s setting.",
    )
    fewest_matches = forms.IntegerField(
        label="Matches needed to be ranked, in its final table",
        min_value=0,
        max_value=LARGEST_STORED,
        required=False,
        help_text="Leave it empty for the league’s setting.",
    )
    earlier = NameField(
        label="Keep the matches before it as a season called",
        required=False,
        help_text="It gets a champion. Without a name, those matches keep only a table.",
    )

    def __init__(self, league: League, season: Season | None, data: QueryDict | None) -> None:
        """For None, a new season."""
        if season:
            super().__init__(data, initial=_values_of(season))
        else:
            super().__init__(data, initial={"start": league.today()})
        if league.seasons.exists() or not league.match_count:
            del self.fields["earlier"]
        started = league.seasons.started_by(league.today())
        has_ended = season is not None and started.filter(start__gt=season.start).exists()
        if not has_ended:
            del self.fields["inactive_after"], self.fields["fewest_matches"]

    def clean_pull(self) -> int:
        ratings = self.cleaned_data.get("ratings", "carry")
        if ratings == "carry":
            return NO_PULL
        if ratings == "reset":
            return FULL_PULL
        pull: int | None = self.cleaned_data["pull"]
        if pull is None:
            raise forms.ValidationError("Say how far, such as 50.")
        return pull


def _values_of(season: Season) -> dict[str, Any]:
    values = {
        "name": season.name,
        "start": season.start,
        "pull": SUGGESTED_PULL,
        "inactive_after": season.inactive_after,
        "fewest_matches": season.fewest_matches,
    }
    if season.pull == NO_PULL:
        values["ratings"] = "carry"
    elif season.pull == FULL_PULL:
        values["ratings"] = "reset"
    else:
        values["ratings"] = "pull"
        values["pull"] = season.pull
    return values
