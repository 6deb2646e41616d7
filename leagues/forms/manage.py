"""The small forms of the Manage pages."""

from typing import Any

from django import forms
from django.utils.text import slugify

from leagues.forms.base import DateInput, NameField
from leagues.forms.editing import EditForm
from leagues.models import League, Season
from leagues.queries import roster
from leagues.services.boards import SHAPES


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


class ShapesForm(EditForm):
    kinds = forms.MultipleChoiceField(
        label="Beside the overall leaderboard, show a board for",
        choices=[(kind, kind.label) for kind in SHAPES],
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )


class GameForm(EditForm):
    name = NameField(label="Name of the game")
    lowest_wins = forms.BooleanField(label="The lowest score wins", required=False)


class VisibilityForm(EditForm):
    visibility = forms.ChoiceField(
        label="Who can read it",
        widget=forms.RadioSelect,
        choices={
            "unlisted": "Unlisted: anyone who has its link",
            "listed": "Listed: everyone, from the home page and under a plain address",
            "closed": "Closed: only organisers and scorekeepers",
        },
    )
    slug = forms.SlugField(label="The plain address, if listed", max_length=50, required=False)

    @staticmethod
    def values_of(league: League) -> dict[str, Any]:
        return {"visibility": league.visibility, "slug": league.slug or slugify(league.name)[:50]}

    def clean_slug(self) -> str:
        if self.cleaned_data.get("visibility") == "listed" and not self.cleaned_data["slug"]:
            raise forms.ValidationError("A listed league needs one, such as riverside.")
        return str(self.cleaned_data["slug"]).lower()


class InvitationForm(forms.Form):
    meant_for = NameField(
        label="Who is it for?", required=False, help_text="Optional, and only for this list."
    )


class MergeForm(forms.Form):
    def __init__(self, league: League, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        players = roster.current(league).filter(anonymised=False)
        self.fields["duplicate"] = forms.ModelChoiceField(players, label="Move the matches of")
        self.fields["kept"] = forms.ModelChoiceField(
            players, label="To", help_text="This player’s name and starting rating are kept."
        )
