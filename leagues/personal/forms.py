from django import forms

from leagues.core.edit_form import EditForm
from leagues.core.trust import TRUST_NAMES, Trust
from leagues.models import Player

WHAT_TRUST_MEANS = {
    Trust.AT_ONCE: "Anyone in it can flag it for a week. It counts until you decide.",
    Trust.OPPONENT: "Silence for 48 hours confirms it too. A dispute comes to you.",
    Trust.ORGANISER: "It waits until you accept it.",
}


class TrustForm(EditForm):
    trust = forms.TypedChoiceField(
        label="A result from a player or a scorekeeper",
        widget=forms.RadioSelect,
        coerce=Trust,
        choices={each.value: f"{TRUST_NAMES[each]}. {WHAT_TRUST_MEANS[each]}" for each in Trust},
    )


class ContactForm(EditForm, forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Player
        fields = ["contact"]
        labels = {"contact": "Your phone number or e-mail address"}
        help_texts = {
            "contact": "Optional. Only organisers see it, and players in your box or fixtures."
        }


class LinkForm(forms.Form):
    link = forms.CharField(
        label="Your link",
        max_length=500,
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "off"}),
    )

    def clean_link(self) -> str:
        """Its code. A link that was pasted from a sentence may have taken the full stop along."""
        code = self.cleaned_data["link"].rpartition("#")[2]
        return "".join(filter(str.isalnum, code)).lower()
