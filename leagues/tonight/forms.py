from django import forms
from django.http import QueryDict

from leagues.core.roster import Named
from leagues.models import League
from ratings.systems.base import MAX_SIDE_SIZE

MOST_PRESENT = 2 * MAX_SIDE_SIZE
KINDS = {"singles": "Singles", "doubles": "Doubles", "teams": "Two teams"}


class TonightForm(forms.Form):
    here = forms.TypedMultipleChoiceField(
        coerce=int, error_messages={"required": "Tick who is here."}
    )
    at = forms.IntegerField(required=False, min_value=1, max_value=10**14)  # the round’s moment
    kind = forms.ChoiceField()
    tables = forms.IntegerField(
        required=False, min_value=1, widget=forms.NumberInput({"placeholder": "any"})
    )

    def __init__(self, league: League, players: list[Named], data: QueryDict | None) -> None:
        super().__init__(data)
        only_singles = league.rating_system.only_singles
        self.kinds = {"singles": KINDS["singles"]} if only_singles else KINDS
        for name, choices in ("here", players), ("kind", self.kinds):
            self.fields[name].choices = choices  # type: ignore[attr-defined]

    def clean(self) -> None:
        data = self.cleaned_data
        data["here"] = sorted(set(data.get("here", [])))
        least = 4 if data.get("kind") == "doubles" else 2
        if not self.errors and not least <= len(data["here"]) <= MOST_PRESENT:
            self.add_error("here", f"Tick from {least} to {MOST_PRESENT} people.")
