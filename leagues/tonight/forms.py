from django import forms
from django.http import QueryDict

from leagues.core.roster import PlayerChoice
from leagues.core.sports import Sport
from leagues.core.wording import plural
from leagues.models import League
from ratings.systems.base import MAX_SIDE_SIZE

MOST_PRESENT = 2 * MAX_SIDE_SIZE
KINDS = ("singles", "doubles", "teams")


class TonightForm(forms.Form):
    here = forms.TypedMultipleChoiceField(
        coerce=int, error_messages={"required": "Tick who is here."}
    )
    at = forms.IntegerField(required=False, min_value=1, max_value=10**14)  # the round’s moment
    kind = forms.ChoiceField()
    tables = forms.IntegerField(
        required=False, min_value=1, widget=forms.NumberInput({"placeholder": "any"})
    )

    def __init__(
        self, league: League, sport: Sport, players: list[PlayerChoice], data: QueryDict | None
    ) -> None:
        super().__init__(data)
        kinds = {shape: label for shape, label in sport.shapes.items() if shape in KINDS}
        if "teams" in kinds:
            kinds["teams"] = "Two teams"
        if league.rating_system.only_singles:
            kinds = {"singles": kinds["singles"]}
        self.has_one_kind = len(kinds) == 1
        self.fields["tables"].label = plural(sport.table_word)
        self.fields["here"].choices = players  # type: ignore[attr-defined]
        self.fields["kind"].choices = kinds  # type: ignore[attr-defined]

    def clean_here(self) -> list[int]:
        return sorted(set(self.cleaned_data["here"]))

    def clean(self) -> None:
        if self.errors:
            return
        fewest = 4 if self.cleaned_data["kind"] == "doubles" else 2
        if not fewest <= len(self.cleaned_data["here"]) <= MOST_PRESENT:
            self.add_error("here", f"Tick from {fewest} to {MOST_PRESENT} people.")
