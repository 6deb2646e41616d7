from typing import Any

from django import forms
from django.utils.text import slugify

from leagues.core.edit_form import EditForm
from leagues.core.forms import NameField
from leagues.models import League

MAX_SLUG = 50


class VisibilityForm(EditForm):
    visibility = forms.ChoiceField(
        label="Who can read it",
        widget=forms.RadioSelect,
        choices={
            "unlisted": "Unlisted: anyone who has its link",
            "listed": "Listed: everyone, from the home page and under a plain address",
            "closed": "Closed: only organisers, scorekeepers and players with their own link",
        },
    )
    slug = forms.SlugField(
        label="The plain address, if listed", max_length=MAX_SLUG, required=False
    )

    @staticmethod
    def values_of(league: League) -> dict[str, Any]:
        slug = league.slug or slugify(league.name)[:MAX_SLUG]
        return {"visibility": league.visibility, "slug": slug}

    def clean_slug(self) -> str:
        if self.cleaned_data.get("visibility") == "listed" and not self.cleaned_data["slug"]:
            raise forms.ValidationError("A listed league needs one, such as riverside.")
        return str(self.cleaned_data["slug"]).lower()


class SharingActionForm(forms.Form):
    """Carries a secret as the page showed it."""

    # Not a CharField, which could not tell a secret shown as empty from none being sent.
    shown = forms.Field(required=False)

    def shown_secret(self) -> str | None:
        self.full_clean()
        shown: str | None = self.cleaned_data["shown"]
        return shown


class InvitationForm(forms.Form):
    meant_for = NameField(
        label="Who is it for?", required=False, help_text="Optional, and only for this list."
    )
